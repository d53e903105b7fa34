/* The ADSP-21xx's interpreter: what each op does. An op makes all its checks before it changes anything, and
 * if one fails the instruction is left to step.c. */
#include "emu/adsp21xx/ops.h"
#include "emu/adsp21xx/pairs.h"
#include "emu/blocks/dispatch.h"

// clang-format off

#define NEED(condition) if (EMU_UNLIKELY(!(condition))) goto trapped
#define SLOT(name) ((size_t)op->slots[SLOT_##name])
#define REG(name) reg[SLOT(name)]
#define MOVED_VALUE (REG(FROM) + op->first)
/* The compiler may not narrow this load, which would make it wait for the store before it. */
#define WHOLE(place) (*(volatile adsp_value_t *)&(place))

/* Memory. A NEAR op leaves whatever is in the least unusual to its FAR twin. */
#define NEED_NEAR(name, condition) if (EMU_UNLIKELY(!(condition))) goto handler_OP_##name##_FAR
#define STEP_NEAR adsp_step_straight
#define BEGIN_NEAR()
#define FIND_NEAR(space, address) (address)
#define PAY_NEAR()

/* The budget had room for the block's fixed cycles, so wait states must come out of what is left. */
#define NEED_FAR(name, condition) NEED(condition)
#define STEP_FAR adsp_step_round
#define BEGIN_FAR() bus = adsp_bus_after_fetch(cpu, op->pc)
#define FIND_FAR(space, address) adsp_reach(cpu, &bus, space, address)
#define PAY_FAR() \
    if (bus.stall_cycles) { \
        NEED(bus.stall_cycles <= fuel >> 32); \
        fuel -= (int64_t)bus.stall_cycles << 32; \
        emu_add_count(&cpu->emu, blocks_address(op), 0, bus.stall_cycles); \
    }

#define TRAPS_EMU_DATA data_traps
#define TRAPS_EMU_CODE cpu->emu.memory[EMU_CODE].traps
#define PROGRAM cpu->emu.memory[EMU_CODE].words
#define PLAN_ACCESS(name, reach, cell, space, address, access) \
    cell = FIND_##reach(space, address); \
    NEED_##reach(name, !(TRAPS_##space[cell] & EMU_TRAPS_##access))
#define PLAN_STEP(name, reach, moved, index, modifier) \
    moved = reg[index]; \
    NEED_##reach(name, STEP_##reach(&cpu->limits, index, reg[modifier], &moved))
#define DIRECT(name, reach, access) \
    BEGIN_##reach(); \
    PLAN_ACCESS(name, reach, cell, EMU_DATA, op->second, access); \
    PAY_##reach()
#define INDIRECT(name, reach, space, index, access) \
    BEGIN_##reach(); \
    PLAN_ACCESS(name, reach, cell, space, reg[index], access); \
    PLAN_STEP(name, reach, moved, index, SLOT(MODIFIER)); \
    PAY_##reach(); \
    reg[index] = moved

#define READ_THROUGH(reach, index) INDIRECT(READ, reach, EMU_DATA, index, READ); REG(TO) = loaded = data[cell]
#define READ(reach) READ_THROUGH(reach, SLOT(INDEX))
#define READ_THREAD(...) READ_THROUGH(NEAR, ADSP_THREAD_INDEX)
#define WRITE(reach) INDIRECT(WRITE, reach, EMU_DATA, SLOT(INDEX), WRITE); data[cell] = MOVED_VALUE
#define READ_DIRECT(reach) DIRECT(READ_DIRECT, reach, READ); REG(TO) = data[cell]
#define WRITE_DIRECT(reach) DIRECT(WRITE_DIRECT, reach, WRITE); data[cell] = REG(FROM)
#define READ_PM(reach) \
    INDIRECT(READ_PM, reach, EMU_CODE, SLOT(INDEX), READ); \
    REG(TO) = loaded = adsp_split_word(reg, PROGRAM[cell])
#define WRITE_PM(reach) \
    INDIRECT(WRITE_PM, reach, EMU_CODE, SLOT(INDEX), WRITE); \
    PROGRAM[cell] = adsp_join_word(reg, REG(FROM))
/* What it replaces goes to the latches, for the computation. */
#define READ_BOTH(reach) \
    BEGIN_##reach(); \
    PLAN_ACCESS(READ_BOTH, reach, cell, EMU_DATA, REG(INDEX), READ); \
    PLAN_ACCESS(READ_BOTH, reach, other_cell, EMU_CODE, reg[op->first], READ); \
    PLAN_STEP(READ_BOTH, reach, moved, SLOT(INDEX), SLOT(MODIFIER)); \
    PLAN_STEP(READ_BOTH, reach, other_moved, op->first, op->second); \
    PAY_##reach(); \
    REG(INDEX) = moved; \
    reg[op->first] = other_moved; \
    reg[ADSP_LATCH_X] = REG(TO); \
    reg[ADSP_LATCH_Y] = REG(FROM); \
    REG(TO) = data[cell]; \
    REG(FROM) = adsp_split_word(reg, PROGRAM[other_cell])
#define MODIFY(reach) PLAN_STEP(MODIFY, reach, moved, SLOT(INDEX), SLOT(MODIFIER)); REG(INDEX) = moved

/* Registers. */
#define MOVE(...) REG(TO) = MOVED_VALUE
#define MOVE_NARROW(...) adsp_store(reg, SLOT(TO), MOVED_VALUE)
#define SET_MODIFIER(...) REG(TO) = adsp_fit_signed(WHOLE(REG(FROM)), ADSP_ADDRESS_BITS)
#define SET_INDEX(...) LOAD_INDEX(WHOLE(REG(FROM)) + op->first)
#define LOAD_INDEX(value) \
    moved = (value) & ADSP_ADDRESS_MASK; \
    if (EMU_UNLIKELY(!adsp_within_limits(&cpu->limits, SLOT(TO), moved))) \
        goto index_is_new; \
    REG(TO) = moved
#define SET_LENGTH(...) \
    if (REG(TO) != MOVED_VALUE) \
        adsp_write_register(cpu, SLOT(TO), MOVED_VALUE, EMU_MOVE_LOAD)
#define SET_COUNTER(...) NEED(cpu->count_depth < ADSP_COUNT_STACK_ENTRIES); adsp_load_counter(cpu, MOVED_VALUE)
#define GET_STATUS(...) REG(TO) = adsp_pack_status(reg, flags)
#define SET_STATUS(...) flags = adsp_unpack_status(reg, MOVED_VALUE)
/* The second operand has the modes that are kept. */
#define SET_MODES(...) \
    moved = (reg[ADSP_MSTAT] & op->second) | (MOVED_VALUE & ADSP_ALL_MODES); \
    NEED(!((moved ^ reg[ADSP_MSTAT]) & ADSP_TIMER)); \
    adsp_set_modes(cpu, moved)
#define SELECT_OVERLAY(overlay) \
    NEED((overlay) < ADSP_OVERLAYS); \
    emu_select_bank(&cpu->emu, overlay, INSTRUCTION_NUMBER()); \
    adsp_map_overlay(cpu); \
    GO_ON_IN_NEW_CONTEXT()
#define SET_OVERLAY(...) SELECT_OVERLAY(op->first)
#define COPY_OVERLAY(...) SELECT_OVERLAY(reg[op->first])

/* Arithmetic. */
#define COMPUTE(function) \
    if ((function) != ADSP_NO_FUNCTION) \
        flags = adsp_calculate(function, reg, flags, SLOT(TO), REG(X), REG(Y) + op->first, cpu->biased_rounding)
#define DIVS(...) adsp_divide_sign(reg, REG(X), REG(Y))
#define DIVQ(...) adsp_divide_step(reg, REG(X))
#define SATURATE(...) adsp_saturate(reg)

/* The PC stack, and jumps. A computed one has its index register as its first operand. */
#define CAN_POP adsp_in_range(cpu->pc_range, cpu->pc_depth - 1)
#define TOP_OF_STACK cpu->pc_stack[cpu->pc_depth - 1]
#define PUSH(address) NEED(adsp_in_range(cpu->pc_range, cpu->pc_depth + 1)); cpu->pc_stack[cpu->pc_depth++] = (address)

#define PUSH_PC(...) PUSH(MOVED_VALUE & ADSP_ADDRESS_MASK)
#define POP_PC(...) NEED(CAN_POP); REG(TO) = cpu->pc_stack[--cpu->pc_depth]
#define POP_PC_TO_INDEX(...) NEED(CAN_POP && adsp_within_limits(&cpu->limits, SLOT(TO), TOP_OF_STACK)); POP_PC()
#define JUMP_IF(number) BRANCH_IF(adsp_test_and_count(cpu, (number) - OP_JUMP_IF, flags))
#define JUMP_INDIRECT(...) JUMP_TO(reg[op->first])
/* These stand for the SET_INDEX before a jump and do both, so that the host need not wait for the address to pass
 * through `reg`. The second takes it from the read just before. */
#define JUMP_VIA(value) LOAD_INDEX(value); op++; JUMP_TO(moved)
#define JUMP_TO_MOVED(...) JUMP_VIA(WHOLE(REG(FROM)) + op->first)
#define JUMP_TO_LOADED(...) JUMP_VIA(loaded)
#define CALL_IN_LINE(...) PUSH(op->second); cpu->emu.totals.calls++
#define CALL(...) CALL_IN_LINE(); JUMP()
#define CALL_INDIRECT(...) CALL_IN_LINE(); JUMP_INDIRECT()
#define RETURN_IN_LINE(...) NEED(CAN_POP); cpu->pc_depth--
#define RETURN(...) NEED(CAN_POP); JUMP_TO(WHOLE(cpu->pc_stack[--cpu->pc_depth]))
#define ONLY_IF(number) \
    if (!adsp_holds((number) - OP_ONLY_IF, reg, flags)) \
        goto *(op += 2)->handler

/* Loops. One that ends on a flag tests it before its last instruction, and acts on that afterwards. */
#define LOOP cpu->loop_stack[cpu->loop_depth]
#define START_LOOP(...) \
    NEED(cpu->loop_depth < ADSP_LOOP_STACK_ENTRIES); \
    PUSH(op->target); \
    cpu->loop_stack[++cpu->loop_depth] = (adsp_loop_t){op->first, op->second}
#define TEST_LOOP(...) cpu->loop_flag_held = adsp_holds(LOOP.repeats_while, reg, flags)
/* Its link is for where it went back to last time. */
#define END_LOOP(...) \
    if (LOOP.end == op->pc) { \
        if (EMU_UNLIKELY(!CAN_POP)) \
            goto loop_has_no_entry; \
        if (adsp_loop_repeats(cpu)) { \
            if (EMU_UNLIKELY(op->target != TOP_OF_STACK)) { \
                op->target = TOP_OF_STACK; \
                op->link = BLOCKS_NOT_DECODED; \
            } \
            JUMP(); \
        } \
        cpu->loop_depth--; \
        cpu->pc_depth--; \
    } \
    op++; \
    JUMP()
#define SUM_PRODUCTS(...) moved = adsp_sum_products(cpu, op, fuel >> 32); fuel -= ((int64_t)moved << 32) - moved

#define BEHAVIOUR(name, variant, unused) name(variant)

blocks_result_t adsp_execute(blocks_t *blocks, blocks_op_t *op, int64_t fuel)
{
    static const void *const singles[] = {ADSP_OPS(HANDLER_LABEL)};
    DESCRIBE_HANDLERS_IF(!op)

    adsp_t *cpu = (adsp_t *)blocks;
    adsp_value_t *reg = cpu->reg;
    uint32_t *data = cpu->emu.memory[EMU_DATA].words;
    const uint8_t *data_traps = cpu->emu.memory[EMU_DATA].traps;
    adsp_flags_t flags = cpu->flags;
    adsp_bus_t bus;
    uint32_t cell, other_cell, moved, other_moved, next, loaded = 0;
    goto *op->handler;

    ADSP_OPS(HANDLER)
    EACH_PAIR(PAIR_HANDLER)

index_is_new:
    NEED(cpu->limits.wrap_length[SLOT(TO)]); /* it is only going to another circular buffer */
    adsp_write_register(cpu, SLOT(TO), MOVED_VALUE, EMU_MOVE_LOAD);
    NEXT();
loop_has_no_entry:
    cpu->loop_is_ending = true;
    EXITS

leave:
    cpu->flags = flags;
    return (blocks_result_t){op, fuel};
}
// clang-format on

/* The ADSP-21xx's fast path: threaded code over decoded ops, with the flags and the budget in locals.
 *
 * A handler makes all its checks before it changes anything. If one fails it gives up, and execute.c runs
 * the op instead. `next` is the op that follows, so a loop's test can redirect it before the body runs. */
#include "emu/adsp21xx/cpu.h"

/* An access that has been checked and is yet to happen. */
typedef struct {
    uint32_t *cell;
    uint32_t index; /* the index register's value afterwards */
    unsigned stall_cycles;
} access_t;

ADSP_INLINE bool plan_step_from(const adsp_t *cpu, adsp_register_t index, uint32_t value,
                                adsp_register_t modifier, access_t *access)
{
    const adsp_value_t *reg = cpu->reg;
    uint32_t moved = value + (int16_t)reg[modifier];
    if (EMU_UNLIKELY(!adsp_in_range(cpu->ranges[index], moved))) {
        moved = adsp_modified(value, reg[modifier], reg[index + ADSP_INDEX_TO_LENGTH]);
        if (!adsp_in_range(cpu->ranges[index], moved))
            return false;
    }
    access->index = moved;
    return true;
}

ADSP_INLINE bool plan_step(const adsp_t *cpu, adsp_register_t index, adsp_register_t modifier,
                           access_t *access)
{
    return plan_step_from(cpu, index, cpu->reg[index], modifier, access);
}

ADSP_INLINE bool plan_data(const adsp_t *cpu, const adsp_op_t *op, uint32_t address, uint8_t traps,
                           access_t *access)
{
    const emu_memory_t *data = &cpu->emu.memory[EMU_DATA];
    access->stall_cycles = 0;
    if (EMU_UNLIKELY(address < cpu->data_on_chip_start)) {
        access->stall_cycles = adsp_data_stall(cpu, op, address);
        address |= (uint32_t)cpu->reg[ADSP_DMOVLAY] << 16;
    }
    access->cell = &data->words[address];
    return !(data->traps[address] & traps);
}

ADSP_INLINE bool plan_indirect(const adsp_t *cpu, const adsp_op_t *op, adsp_register_t index, uint8_t traps,
                               access_t *access)
{
    return plan_step(cpu, index, op->modifier, access) && plan_data(cpu, op, cpu->reg[index], traps, access);
}

ADSP_INLINE bool plan_code(const adsp_t *cpu, uint32_t address, uint8_t traps, access_t *access)
{
    const emu_memory_t *code = &cpu->emu.memory[EMU_CODE];
    access->cell = &code->words[address];
    return address < cpu->program_on_chip_end && !(code->traps[address] & traps);
}

ADSP_INLINE bool plan_program(const adsp_t *cpu, adsp_register_t index, adsp_register_t modifier,
                              uint8_t traps, access_t *access)
{
    return plan_code(cpu, cpu->reg[index], traps, access) && plan_step(cpu, index, modifier, access);
}

/* Gives the cycles, to be taken from the budget. */
ADSP_INLINE unsigned stall(adsp_t *cpu, adsp_op_t *op, unsigned cycles)
{
    if (EMU_UNLIKELY(cycles)) {
        op->stall_cycles += cycles;
        cpu->fast_stall_cycles += cycles;
    }
    return cycles;
}

ADSP_INLINE void load(adsp_value_t *reg, const adsp_op_t *op, adsp_value_t value)
{
    if (EMU_UNLIKELY(op->narrow))
        adsp_store(reg, op->to, value);
    else
        reg[op->to] = value;
}

ADSP_INLINE void latch_operands(adsp_value_t *reg, const adsp_op_t *op)
{
    reg[ADSP_LATCH_X] = reg[op->instruction.compute.x];
    reg[ADSP_LATCH_Y] = reg[op->instruction.compute.y];
}

ADSP_INLINE uint16_t split_word(adsp_value_t *reg, uint32_t word)
{
    reg[ADSP_PX] = word & 0xFF;
    return word >> 8;
}

/* The filter kernel: a loop of one instruction that adds a product and reads both of the next factors. This
 * runs some of its passes, never the last, with its registers in locals. */
__attribute__((noinline)) static int64_t repeat_products(adsp_t *cpu, adsp_op_t *op, int64_t most)
{
    adsp_value_t *reg = cpu->reg;
    const adsp_loop_t *loop = &cpu->loop_stack[cpu->loop_depth];
    if (loop->end != op->address || loop->repeats_while != ADSP_IF_NOT_CE || !cpu->pc_depth ||
        cpu->pc_stack[cpu->pc_depth - 1] != op->address)
        return 0;
    const adsp_compute_t *compute = &op->instruction.compute;
    adsp_place_t first = op->instruction.transfers[0].from, second = op->instruction.transfers[1].from;
    uint32_t x = reg[compute->x], data = reg[first.reg], program = reg[second.reg];
    uint32_t word = reg[compute->y] << 8 | reg[ADSP_PX];
    uint64_t sum = adsp_accumulator(reg);
    int64_t passes = 0, limit = most < (int64_t)reg[ADSP_CNTR] - 1 ? most : (int64_t)reg[ADSP_CNTR] - 1;
    for (access_t sample, coefficient; passes < limit; passes++) {
        if (EMU_UNLIKELY(!plan_step_from(cpu, first.reg, data, first.modifier, &sample) ||
                         data < cpu->data_on_chip_start ||
                         !plan_data(cpu, op, data, EMU_TRAPS_READ, &sample) ||
                         !plan_step_from(cpu, second.reg, program, second.modifier, &coefficient) ||
                         !plan_code(cpu, program, EMU_TRAPS_READ, &coefficient)))
            break;
        sum += adsp_product(ADSP_ADD_PRODUCT, reg, x, word >> 8);
        x = *sample.cell;
        word = *coefficient.cell;
        data = sample.index;
        program = coefficient.index;
    }
    if (passes == 0)
        return 0;
    adsp_deliver_sum(reg, ADSP_MR0, sum);
    reg[compute->x] = x;
    reg[compute->y] = split_word(reg, word);
    reg[first.reg] = data;
    reg[second.reg] = program;
    reg[ADSP_CNTR] -= passes;
    op->arrivals += passes;
    op->departures += passes;
    return passes;
}

ADSP_INLINE adsp_op_t *change_course(adsp_t *cpu, adsp_op_t *op, uint32_t address)
{
    adsp_op_t *target = adsp_op_at(cpu, address);
    op->departures++;
    target->arrivals++;
    cpu->last_branch = op;
    cpu->last_target = target;
    return target;
}

ADSP_INLINE uint16_t address_of(const adsp_t *cpu, const adsp_op_t *op)
{
    size_t slot = (size_t)(op - cpu->ops);
    return slot < ADSP_PAGE_CELLS ? slot : ADSP_PAGE_CELLS + slot % ADSP_PAGE_CELLS;
}

/* clang-format off */
#define EACH_OF_16(MACRO, high) \
    MACRO(high##0) MACRO(high##1) MACRO(high##2) MACRO(high##3) MACRO(high##4) MACRO(high##5) \
    MACRO(high##6) MACRO(high##7) MACRO(high##8) MACRO(high##9) MACRO(high##A) MACRO(high##B) \
    MACRO(high##C) MACRO(high##D) MACRO(high##E) MACRO(high##F)
#define EACH_INDEX(MACRO) MACRO(0) MACRO(1) MACRO(2) MACRO(3) MACRO(4) MACRO(5) MACRO(6) MACRO(7)
#define EACH_PROGRAM_INDEX(MACRO) MACRO(4) MACRO(5) MACRO(6) MACRO(7)
#define EACH_CONDITION(MACRO) EACH_OF_16(MACRO, 0x0)
#define EACH_FUNCTION(MACRO) EACH_OF_16(MACRO, 0x0) EACH_OF_16(MACRO, 0x1) EACH_OF_16(MACRO, 0x2)

#define PLAIN_LABEL(name) [ADSP_RUN_##name] = &&name,
#define CONDITION_LABELS(code) \
    [ADSP_RUN_IF_THEN + code] = &&IF_THEN_##code, [ADSP_RUN_JUMP_IF + code] = &&JUMP_IF_##code,
#define INDEX_LABELS(n) \
    [ADSP_RUN_SET_INDEX + n] = &&SET_INDEX_##n, [ADSP_RUN_MODIFY + n] = &&MODIFY_##n, \
    [ADSP_RUN_READ + n] = &&READ_##n, [ADSP_RUN_WRITE + n] = &&WRITE_##n, \
    [ADSP_RUN_READ_THEN + n] = &&READ_THEN_##n, [ADSP_RUN_WRITE_THEN + n] = &&WRITE_THEN_##n,
#define DUAL_LABEL(data, program) \
    [ADSP_RUN_READ_BOTH_THEN + 4 * (program - 4) + data] = &&READ_BOTH_THEN_##data##program,
#define PROGRAM_LABELS(n) \
    [ADSP_RUN_READ_PM + n - 4] = &&READ_PM_##n, [ADSP_RUN_READ_PM_THEN + n - 4] = &&READ_PM_THEN_##n, \
    DUAL_LABEL(0, n) DUAL_LABEL(1, n) DUAL_LABEL(2, n) DUAL_LABEL(3, n)
#define FUNCTION_LABEL(code) [ADSP_RUN_COMPUTE + code] = &&COMPUTE_##code,

#define NEED(condition) do { if (EMU_UNLIKELY(!(condition))) goto give_up; } while (0)
#define GO_ON(handler) goto *handlers[handler]
#define FINISH() \
    do { \
        op = next++; \
        if (EMU_UNLIKELY(--budget <= 0)) \
            goto SLOW; \
        GO_ON(op->entry); \
    } while (0)
#define FINISH_AT(address) do { next = change_course(cpu, op, address); FINISH(); } while (0)

#define MOVED_VALUE (reg[op->from] + op->immediate)
#define PLAN_DIRECT(traps) NEED(plan_data(cpu, op, op->instruction.value, traps, &access))
#define PAY() (budget -= stall(cpu, op, access.stall_cycles))
#define ACCESS_DM(pointer, traps) \
    do { \
        NEED(plan_indirect(cpu, op, pointer, traps, &access)); \
        PAY(); \
        reg[pointer] = access.index; \
    } while (0)
#define ACCESS_PM(pointer, traps) \
    do { \
        NEED(plan_program(cpu, pointer, op->modifier, traps, &access)); \
        reg[pointer] = access.index; \
    } while (0)
#define CAN_PUSH_PC adsp_in_range(cpu->pc_range, cpu->pc_depth + 1)
#define CAN_POP_PC adsp_in_range(cpu->pc_range, cpu->pc_depth - 1)

/* With the register's place fixed, the host hands its value from one op to the next without delay. */
#define INDEX_HANDLERS(n) \
SET_INDEX_##n: \
    NEED(adsp_in_range(cpu->ranges[ADSP_I##n], MOVED_VALUE & ADSP_ADDRESS_MASK)); \
    reg[ADSP_I##n] = MOVED_VALUE & ADSP_ADDRESS_MASK; \
    FINISH(); \
MODIFY_##n: \
    NEED(plan_step(cpu, ADSP_I##n, op->modifier, &access)); \
    reg[ADSP_I##n] = access.index; \
    FINISH(); \
READ_##n: \
    ACCESS_DM(ADSP_I##n, EMU_TRAPS_READ); \
    load(reg, op, *access.cell); \
    FINISH(); \
WRITE_##n: \
    ACCESS_DM(ADSP_I##n, EMU_TRAPS_WRITE); \
    *access.cell = MOVED_VALUE; \
    FINISH(); \
READ_THEN_##n: \
    ACCESS_DM(ADSP_I##n, EMU_TRAPS_READ); \
    latch_operands(reg, op); \
    load(reg, op, *access.cell); \
    GO_ON(op->then); \
WRITE_THEN_##n: \
    ACCESS_DM(ADSP_I##n, EMU_TRAPS_WRITE); \
    *access.cell = reg[op->from]; \
    GO_ON(op->then);

#define DUAL_HANDLER(data, program) \
READ_BOTH_THEN_##data##program: \
    NEED(plan_program(cpu, ADSP_I##program, op->instruction.transfers[1].from.modifier, EMU_TRAPS_READ, &second)); \
    ACCESS_DM(ADSP_I##data, EMU_TRAPS_READ); \
    latch_operands(reg, op); \
    reg[ADSP_I##program] = second.index; \
    reg[op->instruction.transfers[1].to.reg] = split_word(reg, *second.cell); \
    reg[op->to] = *access.cell; \
    GO_ON(op->then);

#define PROGRAM_HANDLERS(n) \
READ_PM_##n: \
    ACCESS_PM(ADSP_I##n, EMU_TRAPS_READ); \
    load(reg, op, split_word(reg, *access.cell)); \
    FINISH(); \
READ_PM_THEN_##n: \
    ACCESS_PM(ADSP_I##n, EMU_TRAPS_READ); \
    latch_operands(reg, op); \
    load(reg, op, split_word(reg, *access.cell)); \
    GO_ON(op->then); \
    DUAL_HANDLER(0, n) DUAL_HANDLER(1, n) DUAL_HANDLER(2, n) DUAL_HANDLER(3, n)

#define CONDITION_HANDLERS(code) \
IF_THEN_##code: \
    if (adsp_holds(code, reg, flags)) \
        GO_ON(op->then); \
    FINISH(); \
JUMP_IF_##code: \
    if (adsp_holds(code, reg, flags)) \
        FINISH_AT(op->immediate); \
    FINISH();

#define FUNCTION_HANDLER(code) \
COMPUTE_##code: \
    if (code != ADSP_NO_FUNCTION) \
        flags = adsp_calculate(code, reg, flags, op->instruction.compute.result, reg[op->x], \
                               reg[op->y] + op->instruction.compute.constant, cpu->biased_rounding); \
    FINISH();
/* clang-format on */

adsp_op_t *adsp_run_fast(adsp_t *cpu, int64_t budget_cycles)
{
    static const void *const handlers[ADSP_HANDLER_COUNT] = {
        ADSP_PLAIN_HANDLERS(PLAIN_LABEL) EACH_INDEX(INDEX_LABELS) EACH_PROGRAM_INDEX(PROGRAM_LABELS)
            EACH_CONDITION(CONDITION_LABELS) EACH_FUNCTION(FUNCTION_LABEL)};
    adsp_value_t *const reg = cpu->reg;
    adsp_op_t *op = adsp_op_at(cpu, cpu->pc), *next = op + 1, *unfinished;
    adsp_flags_t flags = cpu->flags;
    int64_t budget = budget_cycles;
    access_t access, second;
    cpu->fast_stall_cycles = 0;
    cpu->last_target = NULL;
    op->arrivals++;
    GO_ON(op->entry);

FETCH_WAIT:
    budget -= stall(cpu, op, cpu->program_waits);
    GO_ON(op->body);
SUM_OF_PRODUCTS:
    budget -= repeat_products(cpu, op, budget - 1);
LOOP_END:
    if (EMU_UNLIKELY(!CAN_POP_PC)) { /* a loop's entry should be on the PC stack */
        op->entry = ADSP_RUN_SLOW;
        goto SLOW;
    }
    if (EMU_UNLIKELY(op->off_chip))
        budget -= stall(cpu, op, cpu->program_waits);
    if (cpu->loop_stack[cpu->loop_depth].end != op->address)
        GO_ON(op->body);
    if (adsp_test_and_count(cpu, cpu->loop_stack[cpu->loop_depth].repeats_while, flags)) {
        next = change_course(cpu, op, cpu->pc_stack[cpu->pc_depth - 1]);
    } else {
        cpu->loop_depth--;
        cpu->pc_depth--;
    }
    GO_ON(op->body);
DO:
    NEED(CAN_PUSH_PC && cpu->loop_depth < ADSP_LOOP_STACK_ENTRIES);
    cpu->loop_stack[++cpu->loop_depth] = (adsp_loop_t){op->instruction.value, op->instruction.condition};
    cpu->pc_stack[cpu->pc_depth++] = op->address + 1;
    FINISH();
NOP:
    FINISH();

MOVE:
    reg[op->to] = MOVED_VALUE;
    FINISH();
MOVE_NARROW:
    adsp_store(reg, op->to, MOVED_VALUE);
    FINISH();
MOVE_THEN:
    latch_operands(reg, op);
    load(reg, op, reg[op->from]);
    GO_ON(op->then);
SET_COUNTER:
    NEED(cpu->count_depth < ADSP_COUNT_STACK_ENTRIES);
    adsp_load_counter(cpu, MOVED_VALUE);
    FINISH();
SET_OVERLAY:
    NEED(MOVED_VALUE < ADSP_OVERLAYS);
    emu_select_bank(&cpu->emu, MOVED_VALUE,
                    cpu->emu.totals.instructions + (budget_cycles - budget) - cpu->fast_stall_cycles + 1);
    adsp_map_overlay(cpu);
    FINISH();
SET_LENGTH:
    NEED(MOVED_VALUE == reg[op->to]); /* as it mostly is, in routines that make sure of it */
    FINISH();
SET_STATUS:
    flags = adsp_unpack_status(reg, MOVED_VALUE);
    FINISH();
SET_MODES:
    reg[ADSP_MSTAT] = adsp_modes_after(cpu, op);
    FINISH();
POP_PC:
    NEED(CAN_POP_PC);
    load(reg, op, cpu->pc_stack[--cpu->pc_depth]);
    FINISH();
POP_PC_TO_INDEX:
    NEED(CAN_POP_PC && adsp_in_range(cpu->ranges[op->to], cpu->pc_stack[cpu->pc_depth - 1]));
    reg[op->to] = cpu->pc_stack[--cpu->pc_depth];
    FINISH();
PUSH_PC:
    NEED(CAN_PUSH_PC);
    cpu->pc_stack[cpu->pc_depth++] = reg[op->from] & ADSP_ADDRESS_MASK;
    FINISH();

READ_DIRECT:
    PLAN_DIRECT(EMU_TRAPS_READ);
    PAY();
    load(reg, op, *access.cell);
    FINISH();
READ_DIRECT_TO_INDEX:
    PLAN_DIRECT(EMU_TRAPS_READ);
    NEED(adsp_in_range(cpu->ranges[op->to], *access.cell & ADSP_ADDRESS_MASK));
    PAY();
    reg[op->to] = *access.cell & ADSP_ADDRESS_MASK;
    FINISH();
WRITE_DIRECT:
    PLAN_DIRECT(EMU_TRAPS_WRITE);
    PAY();
    *access.cell = reg[op->from];
    FINISH();
WRITE_PM_THEN:
    ACCESS_PM(op->instruction.transfers[0].to.reg, EMU_TRAPS_WRITE);
    *access.cell = (uint32_t)reg[op->from] << 8 | reg[ADSP_PX];
    GO_ON(op->then);
    EACH_INDEX(INDEX_HANDLERS)
    EACH_PROGRAM_INDEX(PROGRAM_HANDLERS)

SPIN:
    NEED(cpu->expects_interrupt);
JUMP:
    FINISH_AT(op->immediate);
JUMP_INDIRECT:
    FINISH_AT(reg[op->from]);
JUMP_NOT_CE:
    if (adsp_test_and_count(cpu, ADSP_IF_NOT_CE, flags))
        FINISH_AT(op->immediate);
    FINISH();
CALL:
    NEED(CAN_PUSH_PC);
    cpu->pc_stack[cpu->pc_depth++] = op->address + 1;
    cpu->emu.totals.calls++;
    FINISH_AT(MOVED_VALUE);
RETURN:
    NEED(CAN_POP_PC);
    FINISH_AT(cpu->pc_stack[--cpu->pc_depth]);
    EACH_CONDITION(CONDITION_HANDLERS)

DIVS:
    adsp_divide_sign(reg, reg[op->x], reg[op->y]);
    FINISH();
DIVQ:
    adsp_divide_step(reg, reg[op->x]);
    FINISH();
SATURATE:
    adsp_saturate(reg);
    FINISH();
    EACH_FUNCTION(FUNCTION_HANDLER)

give_up:
    unfinished = op;
    next->arrivals--;
    cpu->pc = address_of(cpu, next);
    goto leave;
SLOW:
    unfinished = NULL;
    op->arrivals--;
    cpu->pc = address_of(cpu, op);
    if (budget < budget_cycles)
        cpu->previous_pc = adsp_op_address(op == cpu->last_target ? cpu->last_branch : op - 1);
leave:
    cpu->flags = flags;
    cpu->emu.totals.cycles += budget_cycles - budget;
    cpu->emu.totals.instructions += budget_cycles - budget - cpu->fast_stall_cycles;
    return unfinished;
}

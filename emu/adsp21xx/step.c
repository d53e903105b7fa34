/* Runs any one ADSP-21xx instruction, with every check and side effect. All parts of an instruction see the
 * values from before it. */
#include "emu/adsp21xx/cpu.h"

static uint16_t address_in_progress(const adsp_t *cpu)
{
    return cpu->blocks.previous_pc & ADSP_ADDRESS_MASK;
}

static emu_space_t space_of(adsp_place_t place)
{
    return place.kind == ADSP_PM_INDIRECT ? EMU_CODE : place.kind == ADSP_IO_PORT ? EMU_IO : EMU_DATA;
}

static uint16_t address_of(const adsp_t *cpu, adsp_place_t place, uint16_t value)
{
    if (place.kind < ADSP_DM_INDIRECT)
        return value;
    bool reversed = place.reg < ADSP_I4 && cpu->reg[ADSP_MSTAT] & ADSP_BIT_REV;
    return reversed ? adsp_bit_reversed(cpu->reg[place.reg]) : cpu->reg[place.reg];
}

static void modify(adsp_t *cpu, adsp_place_t place)
{
    const adsp_value_t *reg = cpu->reg;
    if (place.kind >= ADSP_DM_INDIRECT)
        adsp_write_register(
            cpu, place.reg,
            adsp_modified(reg[place.reg], reg[place.modifier], reg[place.reg + ADSP_INDEX_TO_LENGTH]),
            EMU_MOVE_STEP);
}

static uint16_t fetch(adsp_t *cpu, adsp_bus_t *bus, adsp_place_t from, uint16_t value)
{
    if (from.kind == ADSP_IN_REGISTER)
        return adsp_read_register(cpu, from.reg);
    if (from.kind <= ADSP_IMMEDIATE)
        return value;
    uint32_t word = adsp_read(cpu, bus, space_of(from), address_of(cpu, from, value));
    modify(cpu, from);
    return from.kind == ADSP_PM_INDIRECT ? adsp_split_word(cpu->reg, word) : word;
}

static void deliver(adsp_t *cpu, adsp_bus_t *bus, const adsp_transfer_t *transfer, uint16_t value,
                    uint16_t address)
{
    adsp_place_t to = transfer->to;
    if (to.kind == ADSP_IN_REGISTER) {
        adsp_write_register(cpu, to.reg, value,
                            transfer->from.kind == ADSP_IMMEDIATE ? EMU_MOVE_CONSTANT : EMU_MOVE_LOAD);
    } else if (to.kind != ADSP_NO_PLACE) {
        uint32_t word = to.kind == ADSP_PM_INDIRECT ? adsp_join_word(cpu->reg, value) : value;
        adsp_write(cpu, bus, space_of(to), address_of(cpu, to, address), word);
        modify(cpu, to);
    }
}

static void move_and_compute(adsp_t *cpu, const adsp_instruction_t *instruction)
{
    const adsp_transfer_t *transfers = instruction->transfers;
    const adsp_compute_t *compute = &instruction->compute;
    adsp_bus_t bus = adsp_bus_after_fetch(cpu, address_in_progress(cpu));
    uint16_t first = fetch(cpu, &bus, transfers[0].from, instruction->value);
    uint16_t second = fetch(cpu, &bus, transfers[1].from, instruction->value);
    if (compute->function != ADSP_NO_FUNCTION)
        cpu->flags =
            adsp_calculate(compute->function, cpu->reg, cpu->flags, compute->result, cpu->reg[compute->x],
                           cpu->reg[compute->y] + compute->constant, cpu->biased_rounding);
    deliver(cpu, &bus, &transfers[0], first, instruction->value);
    deliver(cpu, &bus, &transfers[1], second, instruction->value);
}

static void branch(adsp_t *cpu, const adsp_instruction_t *instruction)
{
    bool computed = instruction->pointer.kind != ADSP_NO_PLACE;
    uint16_t following = cpu->blocks.pc;
    cpu->blocks.pc = computed ? cpu->reg[instruction->pointer.reg] : instruction->value;
    if (instruction->operation == ADSP_DO_CALL) {
        cpu->emu.totals.calls++;
        adsp_push_pc(cpu, following);
        emu_notify(&cpu->emu, EMU_EVENT_CALL, cpu->blocks.previous_pc);
    } else if (computed) {
        emu_notify(&cpu->emu, EMU_EVENT_COMPUTED_JUMP, cpu->blocks.previous_pc);
    } else if (cpu->blocks.pc == address_in_progress(cpu) && instruction->condition != ADSP_IF_NOT_CE) {
        blocks_idle(&cpu->blocks, cpu->blocks.stepped, cpu->expects_interrupt);
    }
}

static void return_from(adsp_t *cpu, bool interrupt)
{
    cpu->blocks.pc = adsp_pop_pc(cpu);
    if (interrupt && cpu->status_depth == 0)
        emu_stop_stack(&cpu->emu, EMU_STOP_STACK_UNDERFLOW, cpu->blocks.previous_pc, -1);
    else if (interrupt)
        adsp_pop_status(cpu);
    if (!cpu->emu.stopped)
        emu_notify(&cpu->emu, interrupt ? EMU_EVENT_INTERRUPT_RETURN : EMU_EVENT_RETURN,
                   cpu->blocks.previous_pc);
}

/* With either stack full, DO sets the overflow bit and does nothing else: User's Manual, 15-81. */
static void start_loop(adsp_t *cpu, const adsp_instruction_t *instruction)
{
    bool pc_full = cpu->pc_depth == ADSP_PC_STACK_ENTRIES,
         loops_full = cpu->loop_depth == ADSP_LOOP_STACK_ENTRIES;
    if (pc_full)
        adsp_overflow(cpu, ADSP_PC_OVERFLOW);
    if (loops_full)
        adsp_overflow(cpu, ADSP_LOOP_OVERFLOW);
    if (pc_full || loops_full)
        return;
    adsp_note_loop(cpu, instruction);
    cpu->loop_stack[++cpu->loop_depth] = (adsp_loop_t){instruction->value, instruction->condition};
    adsp_push_pc(cpu, address_in_progress(cpu) + 1);
}

/* Popping an empty stack is harmless, and start-up code does it to be sure. */
static void control_stacks(adsp_t *cpu, unsigned controls)
{
    if ((controls & ADSP_POP_STS) == ADSP_PUSH_STS)
        adsp_push_status(cpu);
    if ((controls & ADSP_POP_STS) == ADSP_POP_STS && cpu->status_depth)
        adsp_pop_status(cpu);
    if (controls & ADSP_POP_CNTR)
        adsp_pop_counter(cpu);
    if (controls & ADSP_POP_LOOP && cpu->loop_depth)
        cpu->loop_depth--;
    if (controls & ADSP_POP_PC && cpu->pc_depth)
        adsp_pop_pc(cpu);
    if (controls & ADSP_DIS_INTS)
        cpu->interrupts.enabled = (controls & ADSP_ENA_INTS) == ADSP_ENA_INTS;
}

static void control_flags(adsp_t *cpu, const adsp_instruction_t *instruction)
{
    for (const adsp_control_t *control = adsp_controls; control < adsp_controls + adsp_control_count;
         control++) {
        bool sets = control->bits == control->mask, toggles = control->bits == control->mask / 3;
        if (adsp_has_control(instruction, control))
            cpu->flags_out[control->target] = sets || (toggles && !cpu->flags_out[control->target]);
    }
}

uint16_t adsp_modes_after(const adsp_instruction_t *instruction, uint16_t mstat)
{
    for (const adsp_control_t *control = adsp_controls; control < adsp_controls + adsp_control_count;
         control++)
        if (adsp_has_control(instruction, control))
            mstat = control->bits == control->mask ? mstat | control->target : mstat & ~control->target;
    return mstat;
}

/* A breakpoint on the next instruction is not reached until the wait is over. */
static void go_idle(adsp_t *cpu)
{
    cpu->idle = true;
    cpu->blocks.passing = blocks_pc(&cpu->emu);
}

static void perform(adsp_t *cpu, const adsp_instruction_t *instruction)
{
    adsp_value_t *reg = cpu->reg;
    switch (instruction->operation) {
    case ADSP_DO_DATA: move_and_compute(cpu, instruction); break;
    case ADSP_DO_JUMP:
    case ADSP_DO_CALL: branch(cpu, instruction); break;
    case ADSP_DO_RTS:
    case ADSP_DO_RTI: return_from(cpu, instruction->operation == ADSP_DO_RTI); break;
    case ADSP_DO_LOOP: start_loop(cpu, instruction); break;
    case ADSP_DO_MODIFY: modify(cpu, instruction->pointer); break;
    case ADSP_DO_DIVS: adsp_divide_sign(reg, reg[instruction->compute.x], reg[instruction->compute.y]); break;
    case ADSP_DO_DIVQ: adsp_divide_step(reg, reg[instruction->compute.x]); break;
    case ADSP_DO_SATURATE: adsp_saturate(reg); break;
    case ADSP_DO_STACKS: control_stacks(cpu, instruction->value); break;
    case ADSP_DO_MODES: adsp_set_modes(cpu, adsp_modes_after(instruction, reg[ADSP_MSTAT])); break;
    case ADSP_DO_FLAGS: control_flags(cpu, instruction); break;
    case ADSP_DO_IDLE: go_idle(cpu); break;
    }
}

static bool condition_holds(adsp_t *cpu, const adsp_instruction_t *instruction)
{
    adsp_condition_t condition = instruction->condition;
    if (condition == ADSP_ALWAYS || instruction->operation == ADSP_DO_LOOP)
        return true;
    if (condition > ADSP_ALWAYS)
        return cpu->flag_in == (condition == ADSP_IF_FLAG_IN);
    if (instruction->operation == ADSP_DO_JUMP || instruction->operation == ADSP_DO_CALL)
        return adsp_test_and_count(cpu, condition, cpu->flags);
    return adsp_holds(condition, cpu->reg, cpu->flags);
}

static void end_loop(adsp_t *cpu)
{
    if (adsp_loop_repeats(cpu) && cpu->pc_depth) {
        cpu->blocks.pc = cpu->pc_stack[cpu->pc_depth - 1];
    } else {
        cpu->loop_depth--;
        adsp_pop_pc(cpu);
    }
}

static void advance_pc(blocks_t *blocks)
{
    blocks->previous_pc = blocks_pc(&blocks->emu);
    blocks->pc = (blocks->pc + 1) & ADSP_ADDRESS_MASK;
}

static void run_instruction(adsp_t *cpu, const adsp_instruction_t *instruction)
{
    bool holds = condition_holds(cpu, instruction);
    const adsp_loop_t *loop = &cpu->loop_stack[cpu->loop_depth];
    if (loop->end == address_in_progress(cpu)) {
        /* A branch that is taken, or an IDLE, overrides the loop: User's Manual, 3-7. */
        bool leaves = adsp_flow(instruction) != EMU_FLOW_NEXT || instruction->operation == ADSP_DO_IDLE;
        cpu->loop_flag_held = adsp_holds(loop->repeats_while, cpu->reg, cpu->flags);
        if (!holds || !leaves)
            end_loop(cpu);
    }
    if (holds)
        perform(cpu, instruction);
}

void adsp_step(blocks_t *blocks)
{
    adsp_t *cpu = (adsp_t *)blocks;
    if (cpu->loop_is_ending) {
        cpu->loop_is_ending = false;
        advance_pc(blocks);
        end_loop(cpu);
        return;
    }
    const adsp_instruction_t *instruction = adsp_instruction_at(cpu, blocks->pc);
    blocks_op_t *op = blocks->stepped;
    blocks_start_op(blocks, op, BLOCKS_GOTO, blocks->pc, 1);
    op->cycles = instruction ? adsp_fetch_cycles(cpu, blocks->pc) : 0;
    if (!blocks_is_executable(blocks, op, 1) || !instruction)
        return;
    blocks_count_one(blocks, op);
    advance_pc(blocks);
    run_instruction(cpu, instruction);
}

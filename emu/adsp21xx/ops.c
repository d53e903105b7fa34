/* Turns words of ADSP-21xx code into ops, choosing for each the fast handler that suits it, and keeps the
 * list of ops that have counts. */
#include "emu/adsp21xx/cpu.h"

/* Whether a move from it is no more than reading `reg`. */
static bool is_plain_source(adsp_register_t from)
{
    return from != ADSP_ASTAT && from != ADSP_SSTAT && from != ADSP_TOPPCSTACK;
}

static bool is_plain_destination(adsp_register_t to)
{
    return adsp_is_data_register(to) || adsp_is_modifier(to) || to == ADSP_SB || to == ADSP_PX;
}

static adsp_handler_t for_index(adsp_handler_t first, adsp_register_t index)
{
    return first + (index < ADSP_I4 ? index - ADSP_I0 : 4 + index - ADSP_I4);
}

static adsp_handler_t move_handler(adsp_op_t *op)
{
    if (op->from == ADSP_TOPPCSTACK)
        return is_plain_destination(op->to) ? ADSP_RUN_POP_PC
               : adsp_is_index(op->to)      ? ADSP_RUN_POP_PC_TO_INDEX
                                            : ADSP_RUN_SLOW;
    if (!is_plain_source(op->from))
        return ADSP_RUN_SLOW;
    if (is_plain_destination(op->to)) {
        op->immediate = adsp_fit(op->to, op->immediate);
        bool fitted = op->to != ADSP_MR1 && (!op->narrow || op->from == ADSP_ZERO);
        return fitted ? ADSP_RUN_MOVE : ADSP_RUN_MOVE_NARROW;
    }
    switch (op->to) {
    case ADSP_ASTAT: return ADSP_RUN_SET_STATUS;
    case ADSP_CNTR: return ADSP_RUN_SET_COUNTER;
    case ADSP_TOPPCSTACK: return ADSP_RUN_PUSH_PC;
    /* In the window, the op that follows depends on the value. */
    case ADSP_PMOVLAY:
        return op->address < ADSP_PAGE_CELLS && !op->ends_loop ? ADSP_RUN_SET_OVERLAY : ADSP_RUN_SLOW;
    default:
        if (adsp_is_length(op->to))
            return ADSP_RUN_SET_LENGTH;
        return adsp_is_index(op->to) ? for_index(ADSP_RUN_SET_INDEX, op->to) : ADSP_RUN_SLOW;
    }
}

static adsp_handler_t transfer_handler(adsp_op_t *op, bool computes)
{
    adsp_place_t to = op->instruction.transfers[0].to, from = op->instruction.transfers[0].from;
    adsp_place_t memory = to.kind == ADSP_IN_REGISTER ? from : to;
    op->to = to.reg;
    op->from = from.kind == ADSP_IN_REGISTER ? from.reg : ADSP_ZERO;
    op->immediate = from.kind == ADSP_IMMEDIATE ? op->instruction.value : 0;
    op->modifier = memory.modifier;
    op->narrow = adsp_registers[to.reg].bits < 16 || to.reg == ADSP_MR1;
    bool reads = to.kind == ADSP_IN_REGISTER;
    switch (memory.kind) {
    case ADSP_IO_PORT: return ADSP_RUN_SLOW;
    case ADSP_DM_DIRECT:
        if (!reads)
            return is_plain_source(from.reg) ? ADSP_RUN_WRITE_DIRECT : ADSP_RUN_SLOW;
        return is_plain_destination(to.reg) ? ADSP_RUN_READ_DIRECT
               : adsp_is_index(to.reg)      ? ADSP_RUN_READ_DIRECT_TO_INDEX
                                            : ADSP_RUN_SLOW;
    case ADSP_DM_INDIRECT:
        if (op->instruction.transfers[1].to.kind != ADSP_NO_PLACE)
            return for_index(ADSP_RUN_READ_BOTH_THEN, memory.reg) +
                   4 * (op->instruction.transfers[1].from.reg - ADSP_I4);
        if (reads)
            return for_index(computes ? ADSP_RUN_READ_THEN : ADSP_RUN_READ, memory.reg);
        return for_index(computes ? ADSP_RUN_WRITE_THEN : ADSP_RUN_WRITE, memory.reg);
    case ADSP_PM_INDIRECT:
        if (!reads)
            return ADSP_RUN_WRITE_PM_THEN;
        return (computes ? ADSP_RUN_READ_PM_THEN : ADSP_RUN_READ_PM) + (memory.reg - ADSP_I4);
    default: return computes ? ADSP_RUN_MOVE_THEN : move_handler(op);
    }
}

/* The fast path does the transfer first, so that must not load what the computation takes from elsewhere than
 * X and Y, or writes. */
static bool loads_too_early(const adsp_instruction_t *instruction)
{
    adsp_place_t to = instruction->transfers[0].to;
    const adsp_compute_t *compute = &instruction->compute;
    if (to.kind != ADSP_IN_REGISTER)
        return false;
    if (adsp_unit(compute->function) == ADSP_MAC)
        return to.reg >= ADSP_MR0 && to.reg <= ADSP_MR2;
    return to.reg == compute->result || (compute->result == ADSP_SR0 && to.reg == ADSP_SR1);
}

static adsp_handler_t data_handler(adsp_op_t *op)
{
    const adsp_instruction_t *instruction = &op->instruction;
    bool computes = instruction->compute.function != ADSP_NO_FUNCTION;
    op->then = computes ? ADSP_RUN_COMPUTE + instruction->compute.function : ADSP_RUN_NOP;
    if (instruction->transfers[0].to.kind == ADSP_NO_PLACE)
        return op->then;
    if (computes && loads_too_early(instruction))
        return ADSP_RUN_SLOW;
    if (instruction->transfers[0].to.kind == ADSP_IN_REGISTER) {
        op->x = (adsp_register_t)ADSP_LATCH_X;
        op->y = (adsp_register_t)ADSP_LATCH_Y;
    }
    return transfer_handler(op, computes);
}

static adsp_handler_t flow_handler(const adsp_t *cpu, adsp_op_t *op)
{
    const adsp_instruction_t *instruction = &op->instruction;
    bool computed = instruction->pointer.kind != ADSP_NO_PLACE, observed = cpu->emu.observes_flow;
    bool counts = instruction->condition == ADSP_IF_NOT_CE;
    op->from = computed ? instruction->pointer.reg : ADSP_ZERO;
    op->immediate = instruction->value;
    if (instruction->operation == ADSP_DO_JUMP && !computed)
        return counts                              ? ADSP_RUN_JUMP_NOT_CE
               : instruction->value == op->address ? ADSP_RUN_SPIN
                                                   : ADSP_RUN_JUMP;
    if (observed || counts || instruction->operation == ADSP_DO_RTI)
        return ADSP_RUN_SLOW;
    return instruction->operation == ADSP_DO_JUMP   ? ADSP_RUN_JUMP_INDIRECT
           : instruction->operation == ADSP_DO_CALL ? ADSP_RUN_CALL
                                                    : ADSP_RUN_RETURN;
}

static adsp_handler_t modes_handler(adsp_op_t *op)
{
    op->immediate = 0;
    for (const adsp_control_t *control = adsp_controls; control < adsp_controls + adsp_control_count;
         control++)
        if (adsp_has_control(&op->instruction, control))
            op->immediate |= control->bits == control->mask ? control->target : control->target << 8;
    return (op->immediate | op->immediate >> 8) & (ADSP_SEC_REG | ADSP_BIT_REV | ADSP_TIMER)
               ? ADSP_RUN_SLOW
               : ADSP_RUN_SET_MODES;
}

static adsp_handler_t unconditional_handler(const adsp_t *cpu, adsp_op_t *op)
{
    op->x = op->instruction.compute.x;
    op->y = op->instruction.compute.y;
    op->modifier = op->instruction.pointer.modifier;
    switch (op->instruction.operation) {
    case ADSP_DO_DATA: return data_handler(op);
    case ADSP_DO_JUMP:
    case ADSP_DO_CALL:
    case ADSP_DO_RTS:
    case ADSP_DO_RTI: return op->ends_loop ? ADSP_RUN_SLOW : flow_handler(cpu, op);
    case ADSP_DO_LOOP: return ADSP_RUN_DO;
    case ADSP_DO_MODIFY: return for_index(ADSP_RUN_MODIFY, op->instruction.pointer.reg);
    case ADSP_DO_DIVS: return ADSP_RUN_DIVS;
    case ADSP_DO_DIVQ: return ADSP_RUN_DIVQ;
    case ADSP_DO_MODES: return modes_handler(op);
    case ADSP_DO_SATURATE: return ADSP_RUN_SATURATE;
    default: return ADSP_RUN_SLOW;
    }
}

static adsp_handler_t body_handler(const adsp_t *cpu, adsp_op_t *op)
{
    adsp_condition_t condition = op->instruction.condition;
    adsp_handler_t handler = unconditional_handler(cpu, op);
    if (condition == ADSP_ALWAYS || handler == ADSP_RUN_SLOW || handler == ADSP_RUN_DO ||
        handler == ADSP_RUN_JUMP_NOT_CE)
        return handler;
    if (condition > ADSP_ALWAYS || (condition == ADSP_IF_NOT_CE && op->ends_loop))
        return ADSP_RUN_SLOW;
    op->then = handler;
    return (handler == ADSP_RUN_JUMP ? ADSP_RUN_JUMP_IF : ADSP_RUN_IF_THEN) + condition;
}

static bool ends_loop(const adsp_t *cpu, uint16_t address)
{
    return cpu->loop_ends[address / 8] >> address % 8 & 1;
}

/* The loop comparator knows nothing of overlays, so the address ends a loop in all of them. */
static void note_loop_end(adsp_t *cpu, uint16_t address)
{
    if (ends_loop(cpu, address))
        return;
    cpu->loop_ends[address / 8] |= 1U << address % 8;
    for (int overlay = 0; overlay < (address < ADSP_PAGE_CELLS ? 1 : ADSP_OVERLAYS); overlay++)
        adsp_forget_op(&cpu->ops[overlay * ADSP_PAGE_CELLS + address]);
}

static bool sums_products(const adsp_op_t *op)
{
    const adsp_compute_t *compute = &op->instruction.compute;
    const adsp_transfer_t *transfers = op->instruction.transfers;
    return compute->function == ADSP_ADD_PRODUCT && transfers[1].to.kind != ADSP_NO_PLACE && !op->off_chip &&
           compute->x == transfers[0].to.reg && compute->y == transfers[1].to.reg;
}

static void choose_handlers(const adsp_t *cpu, adsp_op_t *op)
{
    bool ends_page = op->address % ADSP_PAGE_CELLS == ADSP_PAGE_CELLS - 1;
    op->body = body_handler(cpu, op);
    if (op->body == ADSP_RUN_SLOW || ends_page || emu_flags_at(&cpu->emu, adsp_op_address(op)))
        op->entry = ADSP_RUN_SLOW;
    else if (op->ends_loop)
        op->entry = sums_products(op) ? ADSP_RUN_SUM_OF_PRODUCTS : ADSP_RUN_LOOP_END;
    else
        op->entry = op->off_chip && cpu->program_waits ? ADSP_RUN_FETCH_WAIT : op->body;
}

bool adsp_prepare(adsp_t *cpu, adsp_op_t *op)
{
    emu_t *emu = &cpu->emu;
    emu_memory_t *code = &emu->memory[EMU_CODE];
    emu_address_t cell = adsp_locate_code(cpu, cpu->pc);
    adsp_instruction_t instruction;
    if (code->traps[cell] & EMU_TRAP_NO_EXECUTE) {
        emu_stop_access(emu, EMU_STOP_EXECUTE_DENIED, cpu->previous_pc, EMU_CODE, cell);
        return false;
    }
    if (!adsp_decode(code->words[cell], &instruction) ||
        (!adsp_is_218x(cpu) && adsp_needs_218x(&instruction))) {
        emu_stop(emu, EMU_STOP_ILLEGAL_OPCODE, cell);
        return false;
    }
    if (instruction.operation == ADSP_DO_LOOP)
        note_loop_end(cpu, instruction.value);
    if (!op->listed)
        cpu->listed[cpu->listed_count++] = (uint16_t)(op - cpu->ops);
    code->traps[cell] |= EMU_TRAP_DECODED;
    op->listed = op->decoded = true;
    op->instruction = instruction;
    op->address = cpu->pc;
    op->overlay = cell >> 16;
    op->off_chip = cpu->pc >= cpu->program_on_chip_end;
    op->ends_loop = ends_loop(cpu, cpu->pc);
    choose_handlers(cpu, op);
    return true;
}

void adsp_forget_op(adsp_op_t *op)
{
    op->decoded = false;
    op->entry = ADSP_RUN_SLOW;
}

/* Works out the counts of a stretch of listed ops, from its first. */
static void settle_stretch(adsp_t *cpu, adsp_op_t *op)
{
    for (uint64_t count = 0; op < cpu->ops + ADSP_OP_COUNT; op++) {
        count += op->arrivals;
        op->arrivals = 0;
        if (!op->listed)
            return;
        if (count || op->stall_cycles)
            emu_add_count(&cpu->emu, adsp_op_address(op), count, count + op->stall_cycles);
        count -= op->departures;
        op->departures = op->stall_cycles = 0;
    }
}

void adsp_settle_counts(emu_t *emu)
{
    adsp_t *cpu = (adsp_t *)emu;
    for (uint32_t index = 0; index < cpu->listed_count; index++) {
        adsp_op_t *op = &cpu->ops[cpu->listed[index]];
        if (op == cpu->ops || !op[-1].listed)
            settle_stretch(cpu, op);
    }
}

void adsp_forget_code(emu_t *emu)
{
    adsp_t *cpu = (adsp_t *)emu;
    adsp_settle_counts(emu);
    while (cpu->listed_count) {
        adsp_op_t *op = &cpu->ops[cpu->listed[--cpu->listed_count]];
        emu->memory[EMU_CODE].traps[adsp_op_address(op)] &= ~EMU_TRAP_DECODED;
        adsp_forget_op(op);
        op->listed = false;
    }
}

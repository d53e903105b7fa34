/* Turns ADSP-21xx instructions into ops. A function here that returns false has the instruction stepped. */
#include "emu/adsp21xx/ops.h"

static const adsp_register_t latch = (adsp_register_t)ADSP_LATCH_X;

typedef struct {
    adsp_t *cpu;
    const adsp_instruction_t *instruction;
    uint16_t pc, next_pc;
    bool ends_block;
} translation_t;

/* What is moved: a register, or ADSP_ZERO and a constant. */
typedef struct {
    adsp_register_t reg;
    uint16_t constant;
} source_t;

const adsp_instruction_t *adsp_instruction_at(adsp_t *cpu, uint16_t pc)
{
    uint32_t word = cpu->emu.memory[EMU_CODE].words[adsp_locate_code(cpu, pc)];
    adsp_known_word_t *known = &cpu->known_words[word * 0x9E3779B1U >> (32 - ADSP_KNOWN_WORD_BITS)];
    if (known->word != word || !known->valid) {
        known->word = word;
        known->valid = adsp_decode(word, &known->instruction);
    }
    return known->valid && (adsp_is_218x(cpu) || !adsp_needs_218x(&known->instruction)) ? &known->instruction
                                                                                        : NULL;
}

static blocks_op_t *append(const translation_t *translation, int number)
{
    blocks_op_t *op = blocks_append_helper(&translation->cpu->blocks, number, translation->pc, 1);
    op->target &= ADSP_ADDRESS_MASK;
    return op;
}

static blocks_op_t *append_move(const translation_t *translation, int number, adsp_register_t to,
                                source_t from)
{
    blocks_op_t *op = append(translation, number);
    op->slots[SLOT_TO] = to;
    op->slots[SLOT_FROM] = from.reg;
    op->first = from.constant;
    return op;
}

static void append_computation(const translation_t *translation, int number, const adsp_compute_t *compute)
{
    blocks_op_t *op = append(translation, number);
    op->slots[SLOT_TO] = compute->result;
    op->slots[SLOT_X] = compute->x;
    op->slots[SLOT_Y] = compute->y;
    op->first = compute->constant;
}

static void set_pointer(blocks_op_t *op, adsp_place_t place)
{
    op->slots[SLOT_INDEX] = place.reg;
    op->slots[SLOT_MODIFIER] = place.modifier;
}

static bool is_far(const adsp_t *cpu, adsp_place_kind_t kind)
{
    return kind == ADSP_PM_INDIRECT ? cpu->program_on_chip_end < ADSP_MEMORY_CELLS
                                    : cpu->data_on_chip_start > 0;
}

static void append_access(const translation_t *translation, adsp_place_t memory, bool writes,
                          adsp_register_t to, source_t from)
{
    static const int numbers[][2] = {[ADSP_DM_DIRECT] = {OP_READ_DIRECT, OP_WRITE_DIRECT},
                                     [ADSP_DM_INDIRECT] = {OP_READ, OP_WRITE},
                                     [ADSP_PM_INDIRECT] = {OP_READ_PM, OP_WRITE_PM}};
    int number = numbers[memory.kind][writes] + is_far(translation->cpu, memory.kind);
    if (number == OP_READ && memory.reg == ADSP_THREAD_INDEX)
        number = OP_READ_THREAD;
    blocks_op_t *op = append_move(translation, number, to, from);
    set_pointer(op, memory);
    op->second = translation->instruction->value;
}

/* Whether a move to it does no more than keep some of the bits. */
static bool only_holds(adsp_register_t to)
{
    return adsp_is_data_register(to) || adsp_is_modifier(to) || to == ADSP_SB || to == ADSP_PX;
}

static bool holds_a_word(adsp_register_t to)
{
    return adsp_is_data_register(to) && adsp_registers[to].bits == 16 && to != ADSP_MR1;
}

static bool append_store(translation_t *translation, adsp_register_t to, source_t from)
{
    from.constant = adsp_fit(to, from.constant);
    if (only_holds(to)) {
        bool fits = holds_a_word(to) || (from.reg == ADSP_ZERO && to != ADSP_MR1);
        return append_move(translation,
                           fits                   ? OP_MOVE
                           : adsp_is_modifier(to) ? OP_SET_MODIFIER
                                                  : OP_MOVE_NARROW,
                           to, from);
    }
    if (adsp_is_index(to) || adsp_is_length(to))
        return append_move(translation, adsp_is_index(to) ? OP_SET_INDEX : OP_SET_LENGTH, to, from);
    switch (to) {
    case ADSP_ASTAT: return append_move(translation, OP_SET_STATUS, to, from);
    case ADSP_MSTAT: return append_move(translation, OP_SET_MODES, to, from);
    case ADSP_CNTR: return append_move(translation, OP_SET_COUNTER, to, from);
    case ADSP_TOPPCSTACK: return append_move(translation, OP_PUSH_PC, to, from);
    case ADSP_PMOVLAY:
        if (from.reg == ADSP_ZERO)
            append(translation, OP_SET_OVERLAY)->first = from.constant;
        else
            append(translation, OP_COPY_OVERLAY)->first = from.reg;
        return translation->ends_block = true;
    default: return false;
    }
}

/* Whether its value is in `reg`, or in the instruction. */
static bool is_at_hand(adsp_place_t from)
{
    if (from.kind == ADSP_IN_REGISTER)
        return from.reg != ADSP_ASTAT && from.reg != ADSP_SSTAT && from.reg != ADSP_TOPPCSTACK;
    return from.kind == ADSP_IMMEDIATE;
}

static source_t source_of(const translation_t *translation, adsp_place_t from)
{
    if (from.kind == ADSP_IMMEDIATE)
        return (source_t){ADSP_ZERO, translation->instruction->value};
    return (source_t){from.reg, 0};
}

/* Into a latch, or a register that holds a word. */
static bool append_fetch(const translation_t *translation, adsp_register_t to, adsp_place_t from)
{
    if (is_at_hand(from))
        return append_move(translation, OP_MOVE, to, source_of(translation, from));
    if (from.kind == ADSP_IN_REGISTER)
        return from.reg != ADSP_SSTAT &&
               append_move(translation, from.reg == ADSP_ASTAT ? OP_GET_STATUS : OP_POP_PC, to,
                           (source_t){0});
    append_access(translation, from, false, to, (source_t){0});
    return true;
}

static bool translate_transfer(translation_t *translation, adsp_place_t to, adsp_place_t from)
{
    bool pops = from.kind == ADSP_IN_REGISTER && from.reg == ADSP_TOPPCSTACK;
    if (to.kind == ADSP_IN_REGISTER && holds_a_word(to.reg))
        return append_fetch(translation, to.reg, from);
    if (to.kind == ADSP_IN_REGISTER && adsp_is_index(to.reg) && pops)
        return append_move(translation, OP_POP_PC_TO_INDEX, to.reg, (source_t){0});

    source_t source = source_of(translation, from);
    if (!is_at_hand(from)) {
        bool fetch_has_effects = pops || (from.kind == ADSP_DM_DIRECT && is_far(translation->cpu, from.kind));
        bool store_may_trap = to.kind != ADSP_IN_REGISTER || !only_holds(to.reg);
        if ((fetch_has_effects && store_may_trap) || !append_fetch(translation, latch, from))
            return false;
        source = (source_t){latch, 0};
    }
    if (to.kind == ADSP_IN_REGISTER)
        return append_store(translation, to.reg, source);
    append_access(translation, to, true, ADSP_ZERO, source);
    return true;
}

static adsp_register_t latched(const adsp_transfer_t *transfers, adsp_register_t operand)
{
    return operand == transfers[0].to.reg   ? (adsp_register_t)ADSP_LATCH_X
           : operand == transfers[1].to.reg ? (adsp_register_t)ADSP_LATCH_Y
                                            : operand;
}

static void translate_dual_read(const translation_t *translation)
{
    adsp_t *cpu = translation->cpu;
    const adsp_transfer_t *transfers = translation->instruction->transfers;
    adsp_compute_t compute = translation->instruction->compute;
    compute.x = latched(transfers, compute.x);
    compute.y = latched(transfers, compute.y);
    if (compute.function == ADSP_ADD_PRODUCT && compute.x == (adsp_register_t)ADSP_LATCH_X &&
        compute.y == (adsp_register_t)ADSP_LATCH_Y && cpu->loop_ends[translation->pc] &&
        translation->pc < cpu->program_on_chip_end)
        append(translation, OP_SUM_PRODUCTS);

    bool far = is_far(cpu, ADSP_DM_INDIRECT) || is_far(cpu, ADSP_PM_INDIRECT);
    blocks_op_t *op =
        append_move(translation, OP_READ_BOTH + far, transfers[0].to.reg, (source_t){transfers[1].to.reg, 0});
    set_pointer(op, transfers[0].from);
    op->first = transfers[1].from.reg;
    op->second = transfers[1].from.modifier;
    append_computation(translation, compute.function, &compute);
}

/* For a data register, and erring towards true. */
static bool may_change(const adsp_compute_t *compute, adsp_register_t reg)
{
    return reg == compute->result || (adsp_unit(compute->function) != ADSP_ALU && reg >= ADSP_SE);
}

/* Both parts see the values from before, so if neither can go first the transfer goes through a latch. */
static bool translate_multifunction(translation_t *translation, adsp_place_t to, adsp_place_t from)
{
    const adsp_compute_t *compute = &translation->instruction->compute;
    bool disturbs =
        to.reg == compute->x || to.reg == compute->y || to.reg == ADSP_MR1 || may_change(compute, to.reg);
    if (to.kind != ADSP_IN_REGISTER || !disturbs) {
        bool done = translate_transfer(translation, to, from);
        append_computation(translation, compute->function, compute);
        return done;
    }
    source_t source = {from.reg, 0};
    if (from.kind != ADSP_IN_REGISTER || may_change(compute, from.reg)) {
        append_fetch(translation, latch, from);
        source.reg = latch;
    }
    append_computation(translation, compute->function, compute);
    return append_store(translation, to.reg, source);
}

static bool translate_data(translation_t *translation)
{
    const adsp_instruction_t *instruction = translation->instruction;
    adsp_place_t to = instruction->transfers[0].to, from = instruction->transfers[0].from;
    if (to.kind == ADSP_IO_PORT || from.kind == ADSP_IO_PORT)
        return false;
    if (to.kind == ADSP_NO_PLACE)
        append_computation(translation, instruction->compute.function, &instruction->compute);
    else if (instruction->transfers[1].to.kind != ADSP_NO_PLACE)
        translate_dual_read(translation);
    else if (instruction->compute.function != ADSP_NO_FUNCTION)
        return translate_multifunction(translation, to, from);
    else
        return translate_transfer(translation, to, from);
    return true;
}

static bool is_direct_jump(const adsp_instruction_t *instruction)
{
    return instruction->operation == ADSP_DO_JUMP && instruction->pointer.kind == ADSP_NO_PLACE;
}

static bool is_indirect_read(int number)
{
    return number == OP_READ || number == OP_READ_THREAD || number == OP_READ_PM;
}

static void join_to_index_load(blocks_block_t *block, blocks_op_t *jump)
{
    if (jump == block->ops || jump[-1].number != OP_SET_INDEX || jump[-1].slots[SLOT_TO] != jump->first)
        return;
    blocks_op_t *load = jump - 1;
    bool follows_read = load > block->ops && is_indirect_read(load[-1].number) &&
                        load[-1].slots[SLOT_TO] == load->slots[SLOT_FROM];
    load->number = follows_read ? OP_JUMP_TO_LOADED : OP_JUMP_TO_MOVED;
}

/* The call in this block that a return at its end would go back to, or NULL. */
static const blocks_op_t *open_call(const blocks_block_t *block)
{
    unsigned returns = 0;
    for (uint32_t index = block->op_count; index-- > 0;) {
        int number = block->ops[index].number;
        if (number == OP_PUSH_PC || number == OP_POP_PC || number == OP_POP_PC_TO_INDEX ||
            number == OP_START_LOOP)
            return NULL;
        returns += number == OP_RETURN_IN_LINE;
        if (number == OP_CALL_IN_LINE && returns-- == 0)
            return &block->ops[index];
    }
    return NULL;
}

/* Blocks would be short if each jump ended one, so they go on wherever the destination is certain. */
static bool follow_flow(translation_t *translation)
{
    const adsp_instruction_t *instruction = translation->instruction;
    if (instruction->condition != ADSP_ALWAYS || instruction->pointer.kind != ADSP_NO_PLACE ||
        translation->cpu->emu.observes_flow)
        return false;
    if (instruction->operation == ADSP_DO_RTS) {
        const blocks_op_t *call = open_call(translation->cpu->blocks.open_block);
        if (call)
            translation->next_pc = call->second;
        return call && append(translation, OP_RETURN_IN_LINE);
    }
    if (instruction->value == translation->pc)
        return false;
    if (instruction->operation == ADSP_DO_CALL)
        append(translation, OP_CALL_IN_LINE)->second = translation->next_pc;
    else
        append_move(translation, OP_MOVE, latch, (source_t){0}); /* only to have the cycles */
    translation->next_pc = instruction->value;
    return true;
}

/* Only a direct jump counts as it tests NOT CE here, and one to itself may be a halt. */
static bool translate_flow(translation_t *translation)
{
    const adsp_instruction_t *instruction = translation->instruction;
    bool computed = instruction->pointer.kind != ADSP_NO_PLACE,
         counts = instruction->condition == ADSP_IF_NOT_CE;
    translation->ends_block = true;
    if (is_direct_jump(instruction)) {
        append(translation, OP_JUMP_IF + instruction->condition)->target = instruction->value;
        return counts || instruction->value != translation->pc;
    }
    if (instruction->operation == ADSP_DO_RTS) {
        append(translation, OP_RETURN)->event = EMU_EVENT_RETURN;
        return true;
    }
    bool calls = instruction->operation == ADSP_DO_CALL;
    blocks_op_t *op = append(translation, !calls ? OP_JUMP_INDIRECT : computed ? OP_CALL_INDIRECT : OP_CALL);
    op->event = calls ? EMU_EVENT_CALL : EMU_EVENT_COMPUTED_JUMP;
    op->first = instruction->pointer.reg;
    op->second = op->target;
    op->target = instruction->value;
    if (!calls)
        join_to_index_load(translation->cpu->blocks.open_block, op);
    return !counts;
}

static uint8_t kind_of_loop(const adsp_instruction_t *instruction)
{
    return instruction->condition == ADSP_IF_NOT_CE ? ADSP_ENDS_ON_COUNT : ADSP_ENDS_ON_FLAG;
}

/* The loop comparator knows nothing of overlays, so the address ends a loop in all of them. */
static bool was_translated_without_loop(const adsp_t *cpu, const adsp_instruction_t *loop)
{
    const emu_memory_t *code = &cpu->emu.memory[EMU_CODE];
    if (cpu->loop_ends[loop->value] & kind_of_loop(loop))
        return false;
    for (uint32_t bank = 0; bank < code->banks; bank++)
        if (code->traps[emu_locate(code, bank, loop->value)] & EMU_TRAP_DECODED)
            return true;
    return false;
}

void adsp_note_loop(adsp_t *cpu, const adsp_instruction_t *loop)
{
    if (was_translated_without_loop(cpu, loop))
        blocks_forget_code(&cpu->emu);
    cpu->loop_ends[loop->value] |= kind_of_loop(loop);
}

static bool translate_loop(const translation_t *translation)
{
    const adsp_instruction_t *loop = translation->instruction;
    if (was_translated_without_loop(translation->cpu, loop))
        return false;
    adsp_note_loop(translation->cpu, loop);
    blocks_op_t *op = append(translation, OP_START_LOOP);
    op->first = loop->value;
    op->second = loop->condition;
    return true;
}

static bool translate_operation(translation_t *translation)
{
    const adsp_instruction_t *instruction = translation->instruction;
    switch (instruction->operation) {
    case ADSP_DO_DATA: return translate_data(translation);
    case ADSP_DO_JUMP:
    case ADSP_DO_CALL:
    case ADSP_DO_RTS: return follow_flow(translation) || translate_flow(translation);
    case ADSP_DO_LOOP: return translate_loop(translation);
    case ADSP_DO_MODIFY: set_pointer(append(translation, OP_MODIFY), instruction->pointer); return true;
    case ADSP_DO_DIVS: append_computation(translation, OP_DIVS, &instruction->compute); return true;
    case ADSP_DO_DIVQ: append_computation(translation, OP_DIVQ, &instruction->compute); return true;
    case ADSP_DO_SATURATE: return append(translation, OP_SATURATE);
    case ADSP_DO_MODES: {
        source_t set = {ADSP_ZERO, adsp_modes_after(instruction, 0)};
        append_move(translation, OP_SET_MODES, ADSP_MSTAT, set)->second =
            adsp_modes_after(instruction, ADSP_ALL_MODES);
        return true;
    }
    default: return false;
    }
}

static bool belongs_to_sequencer(adsp_place_t place)
{
    return place.kind == ADSP_IN_REGISTER &&
           (place.reg == ADSP_CNTR || place.reg == ADSP_TOPPCSTACK || place.reg == ADSP_PMOVLAY);
}

/* The chip ends a loop before the last instruction has its effect, and the ops do so after it. */
static bool can_tell_when_loop_ends(const adsp_instruction_t *instruction)
{
    return adsp_flow(instruction) != EMU_FLOW_NEXT || instruction->operation == ADSP_DO_LOOP ||
           belongs_to_sequencer(instruction->transfers[0].to) ||
           belongs_to_sequencer(instruction->transfers[0].from);
}

blocks_translation_t adsp_translate(blocks_t *blocks, uint16_t *pc)
{
    adsp_t *cpu = (adsp_t *)blocks;
    const adsp_instruction_t *instruction = adsp_instruction_at(cpu, *pc);
    translation_t translation = {
        .cpu = cpu, .instruction = instruction, .pc = *pc, .next_pc = (*pc + 1) & ADSP_ADDRESS_MASK};
    uint8_t loop_end = cpu->loop_ends[*pc];
    if (!instruction || instruction->condition > ADSP_ALWAYS || !blocks_claim_code(blocks, *pc, 1) ||
        (loop_end && can_tell_when_loop_ends(instruction)))
        return BLOCKS_STEP_IT;

    if (loop_end & ADSP_ENDS_ON_FLAG)
        append(&translation, OP_TEST_LOOP);
    if (instruction->condition != ADSP_ALWAYS && instruction->operation != ADSP_DO_LOOP &&
        !is_direct_jump(instruction))
        append(&translation, OP_ONLY_IF + instruction->condition);
    if (!translate_operation(&translation))
        return BLOCKS_STEP_IT;
    blocks->open_block->ops[blocks->open_block->op_count - 1].cycles = adsp_fetch_cycles(cpu, *pc);
    if (loop_end)
        append(&translation, OP_END_LOOP);
    *pc = translation.next_pc;
    return loop_end || translation.ends_block ? BLOCKS_END : BLOCKS_CONTINUE;
}

/* Instructions over bytes. Each one brings the knowledge up to date, and a move that it shows to be needless
 * is left out. */
#include "bench/backend/mcs51/emitter.h"

asm_record_t *mcs51_put(emitter_t *out, const mcs51_instruction_t *instruction)
{
    asm_record_t *record = mcs51_add(out->unit, instruction);
    mcs51_forget_registers(out, mcs51_isa.effects(record).writes);
    return record;
}

mcs51_arg_t mcs51_register_arg(emitter_t *out, unsigned number)
{
    switch (number) {
    case R0 ... R7: return mcs51_register(number);
    case ACC: return A_ARG;
    case B: return mcs51_direct(asm_number(MCS51_SFR_B));
    case DPL: return mcs51_direct(asm_number(MCS51_SFR_DPL));
    case DPH: return mcs51_direct(asm_number(MCS51_SFR_DPH));
    default: break;
    }
    asm_symbol_t **symbol = &out->scratch_symbols[number - FIRST_SCRATCH];
    if (!*symbol)
        *symbol = asm_symbol(out->unit, arena_printf(out->gen->arena, "__scratch%u", number - FIRST_SCRATCH));
    return mcs51_direct(asm_address(*symbol, 0));
}

static void mark_access(asm_record_t *record, byte_t byte)
{
    if (byte.kind != BYTE_MEMORY)
        return;
    record->pinned |= byte.area->is_volatile;
    mcs51_mnemonic_t mnemonic = mcs51_opcodes[record->opcode].mnemonic;
    if ((mnemonic == MCS51_MOV || mnemonic == MCS51_MOVX) && record->cause == CAUSE_BODY)
        record->cause = byte.area->access_cause;
}

static content_t unknown_content(emitter_t *out)
{
    return mcs51_content(out, (byte_t){.kind = BYTE_PUSHED});
}

void mcs51_apply(emitter_t *out, mcs51_mnemonic_t mnemonic, byte_t first, byte_t second)
{
    bool copies = mnemonic == MCS51_MOV || mnemonic == MCS51_MOVX || mnemonic == MCS51_MOVC;
    content_t content = copies || mnemonic == MCS51_XCH ? mcs51_content(out, second) : unknown_content(out);
    content_t exchanged = mnemonic == MCS51_XCH ? mcs51_content(out, first) : 0;
    mcs51_instruction_t instruction = {mnemonic, {mcs51_reach(out, first)}};
    instruction.args[1] = mcs51_reach(out, second);
    asm_record_t *record = mcs51_put(out, &instruction);
    mark_access(record, first);
    mark_access(record, second);
    mcs51_note_content(out, first, content);
    if (mnemonic == MCS51_XCH)
        mcs51_note_content(out, second, exchanged);
}

void mcs51_apply_to(emitter_t *out, mcs51_mnemonic_t mnemonic, byte_t only)
{
    mark_access(mcs51_put(out, &(mcs51_instruction_t){mnemonic, {mcs51_reach(out, only)}}), only);
    if (mnemonic != MCS51_PUSH)
        mcs51_note_content(out, only, unknown_content(out));
}

void mcs51_combine(emitter_t *out, mcs51_mnemonic_t mnemonic, byte_t with_a)
{
    mcs51_apply(out, mnemonic, byte_register(ACC), with_a);
}

static mcs51_mnemonic_t move_for(byte_t byte)
{
    if (!byte_is_far(byte))
        return MCS51_MOV;
    return byte_is_in(byte, SPACE_CODE) ? MCS51_MOVC : MCS51_MOVX;
}

void mcs51_load_a(emitter_t *out, byte_t source)
{
    content_t content = mcs51_content(out, source);
    if (content == out->known.contents[ACC])
        return;
    if (content == 0) {
        PUT(out, CLR, A_ARG);
        out->known.contents[ACC] = 0;
    } else {
        mcs51_combine(out, move_for(source), source);
    }
}

static void push(emitter_t *out, byte_t source)
{
    cause_t cause = out->unit->cause;
    out->unit->cause = CAUSE_ARGS;
    mcs51_apply_to(out, MCS51_PUSH, source);
    out->unit->cause = cause;
    out->pushed_cells[0]++;
}

void mcs51_store_a(emitter_t *out, byte_t destination)
{
    if (destination.kind == BYTE_PUSHED)
        push(out, byte_register(ACC));
    else if (!mcs51_is_in_a(out, destination))
        mcs51_apply(out, move_for(destination), destination, byte_register(ACC));
}

/* Whether MOV can do it without A, and no worse. */
static bool copies_directly(byte_t destination, byte_t source)
{
    if (byte_is_far(destination) || byte_is_far(source))
        return false;
    if (byte_is_in(destination, SPACE_DIRECT) && byte_equals(source, 0))
        return false;
    return !byte_is_in(destination, SPACE_INTERNAL) || !byte_is_in(source, SPACE_INTERNAL);
}

void mcs51_copy(emitter_t *out, byte_t destination, byte_t source)
{
    if (mcs51_content(out, destination) == mcs51_content(out, source))
        return;
    if (destination.kind == BYTE_PUSHED && byte_is_direct(source)) {
        push(out, mcs51_is_in_a(out, source) && !byte_is_rn(source) ? byte_register(ACC) : source);
    } else if (mcs51_same_place(destination, byte_register(ACC))) {
        mcs51_load_a(out, source);
    } else if (!mcs51_is_in_a(out, source) && copies_directly(destination, source)) {
        mcs51_apply(out, MCS51_MOV, destination, source);
    } else {
        mcs51_load_a(out, source);
        mcs51_store_a(out, destination);
    }
}

label_t mcs51_new_label(emitter_t *out)
{
    return (label_t){.symbol = asm_new_label(out->unit)};
}

void mcs51_place_label(emitter_t *out, label_t *label)
{
    asm_label(out->unit, label->symbol);
    if (label->heads_loop) {
        mcs51_forget_registers(out, ~(register_set_t)0);
        mcs51_forget_memory(out);
    } else if (label->knowledge && out->unreachable) {
        out->known = *label->knowledge;
    } else if (label->knowledge) {
        mcs51_meet(out, &out->known, label->knowledge);
    }
    out->unreachable = false;
}

asm_record_t *mcs51_put_jump(emitter_t *out, label_t *label, mcs51_instruction_t instruction)
{
    mcs51_arg_t *last = instruction.args;
    while (last->kind != MCS51_NONE)
        last++;
    *last = mcs51_target(label->symbol);
    asm_record_t *record = mcs51_put(out, &instruction);
    if (label->knowledge)
        mcs51_meet(out, label->knowledge, &out->known);
    else if (!label->heads_loop)
        label->knowledge = arena_copy(out->gen->arena, &out->known, sizeof out->known);
    out->unreachable = mcs51_opcodes[record->opcode].flow == EMU_FLOW_JUMP;
    return record;
}

void mcs51_pin_after(asm_record_t *last)
{
    for (asm_record_t *record = last->next; record; record = record->next)
        record->pinned = true;
}

/* The 8051 has no base-plus-offset addressing, so every access to memory beyond direct RAM goes through R0,
 * R1 or DPTR. These functions bring a pointer to a byte: by steps if it is near, and otherwise afresh. */
#include "bench/backend/mcs51/emitter.h"

#include <stdlib.h>

/* Forming an address takes three instructions, and the bytes of a value are at most three apart. */
enum { LONGEST_WALK = 3, OUT_OF_REACH = LONGEST_WALK + 1 };

static unsigned aim_index(unsigned pointer)
{
    return pointer == DPL ? 2 : pointer;
}

/* How far the byte is beyond where the pointer points; INT_MAX if that is not known. */
static int32_t gap_to(const emitter_t *out, unsigned pointer, byte_t byte)
{
    address_t aim = out->known.aims[aim_index(pointer)], wanted = mcs51_address_of(byte);
    return mcs51_same_origin(aim, wanted) ? wanted.offset - aim.offset : INT32_MAX;
}

unsigned mcs51_distance(const emitter_t *out, unsigned pointer, byte_t byte)
{
    int32_t gap = gap_to(out, pointer, byte);
    return gap < 0 && pointer == DPL ? OUT_OF_REACH : MIN((unsigned)abs(gap), OUT_OF_REACH);
}

static void aim_at(emitter_t *out, byte_t byte)
{
    out->known.aims[aim_index(byte.area->pointer)] = mcs51_address_of(byte);
}

/* Gives the cause that was in force. */
static cause_t begin_addressing(emitter_t *out, const area_t *area)
{
    cause_t cause = out->unit->cause;
    if (area->address_cause != CAUSE_BODY)
        out->unit->cause = area->address_cause;
    return cause;
}

static void walk_to(emitter_t *out, byte_t byte)
{
    unsigned pointer = byte.area->pointer;
    g_assert(mcs51_distance(out, pointer, byte) <= LONGEST_WALK);
    int32_t gap = gap_to(out, pointer, byte);
    mcs51_arg_t arg = pointer == DPL ? MCS51_ARG(DPTR_PAIR) : mcs51_register(pointer);
    for (; gap > 0; gap--)
        PUT(out, INC, arg);
    for (; gap < 0; gap++)
        PUT(out, DEC, arg);
    aim_at(out, byte);
}

void mcs51_form_address(emitter_t *out, byte_t byte)
{
    codegen_t *gen = out->gen;
    address_t address = mcs51_address_of(byte);
    const strategy_t *strategy = gen->convention->strategy;
    const char *macro = "load_base";
    if (address.origin == ORIGIN_OUTGOING) {
        strategy = out->callee->strategy;
        macro = "load_args";
    } else {
        address.offset += codegen_locals_offset(gen, out->pushed_cells[gen->convention->stack]) -
                          codegen_locals_offset(gen, 0);
    }
    asm_record_t *last = out->unit->section->last;
    register_set_t written =
        codegen_macro(gen, strategy, macro, byte.area->address_cause,
                      BINDINGS({"offset", .value = asm_number(address.offset)},
                               {"count", .value = asm_number((int32_t)out->outgoing_cells)}));
    register_set_t result = space_uses_dptr(byte.area->space) ? MCS51_A | MCS51_DPTR : MCS51_A;
    codegen_check_clobbers(gen, strategy, macro, written, (VARIABLE_REGISTERS | WORKING_REGISTERS) & ~result,
                           "a value of the statement that needs the address");
    mcs51_forget_registers(out, result);
    for (asm_record_t *record = last->next; record; record = record->next)
        if (record->kind != ASM_INSTRUCTION || mcs51_opcodes[record->opcode].flow != EMU_FLOW_NEXT)
            mcs51_pin_after(last);
}

void mcs51_note_aim(emitter_t *out, byte_t byte)
{
    if (byte.area->pointer != DPL)
        mcs51_store_a(out, byte_register(byte.area->pointer));
    aim_at(out, byte);
}

static void load_symbol(emitter_t *out, byte_t byte)
{
    address_t address = mcs51_address_of(byte);
    PUT(out, MOV, MCS51_ARG(DPTR_PAIR), mcs51_immediate(asm_address(address.symbol, address.offset)));
    aim_at(out, byte);
}

static void load_pointer(emitter_t *out, byte_t byte)
{
    const area_t *area = byte.area;
    int32_t offset = mcs51_address_of(byte).offset;
    if (offset == 0 || offset == 1) {
        mcs51_copy(out, byte_register(area->pointer), area->low);
        if (area->pointer == DPL)
            mcs51_copy(out, byte_register(DPH), area->high);
        byte_t start = byte;
        start.number -= offset;
        aim_at(out, start);
        walk_to(out, byte);
        return;
    }
    mcs51_load_a(out, area->low);
    mcs51_combine(out, MCS51_ADD, byte_constant((uint32_t)offset));
    mcs51_store_a(out, byte_register(area->pointer));
    if (area->pointer == DPL) {
        mcs51_load_a(out, byte_constant((uint32_t)offset >> 8));
        mcs51_combine(out, MCS51_ADDC, area->high);
        mcs51_store_a(out, byte_register(DPH));
    }
    aim_at(out, byte);
}

/* MOVC adds A to DPTR, so DPTR need only be somewhere in the 256 bytes before. */
static bool movc_reaches(const emitter_t *out, byte_t byte)
{
    int32_t gap = gap_to(out, DPL, byte);
    return byte.area->space == SPACE_CODE && gap >= 0 && gap <= UINT8_MAX;
}

void mcs51_point_at(emitter_t *out, byte_t byte)
{
    const area_t *area = byte.area;
    if (area->address.origin == ORIGIN_SYMBOL)
        return;
    int32_t offset = mcs51_address_of(byte).offset;
    if (area->space == SPACE_CODE && offset >= 0 && offset <= UINT8_MAX - LONGEST_WALK)
        byte.number -= offset;
    cause_t cause = begin_addressing(out, area);
    if (mcs51_distance(out, area->pointer, byte) <= LONGEST_WALK) {
        walk_to(out, byte);
    } else if (area->address.origin == ORIGIN_POINTER) {
        load_pointer(out, byte);
    } else {
        mcs51_form_address(out, byte);
        mcs51_note_aim(out, byte);
    }
    out->unit->cause = cause;
}

static mcs51_arg_t reach_memory(emitter_t *out, byte_t byte)
{
    const area_t *area = byte.area;
    if (!movc_reaches(out, byte)) {
        if (area->address.origin == ORIGIN_SYMBOL && mcs51_distance(out, DPL, byte) > 1)
            load_symbol(out, byte);
        walk_to(out, byte);
    }
    if (area->space != SPACE_CODE)
        return area->pointer == DPL ? MCS51_ARG(AT_DPTR) : mcs51_indirect(area->pointer);
    mcs51_load_a(out, byte_constant((uint32_t)gap_to(out, DPL, byte)));
    return MCS51_ARG(AT_A_DPTR);
}

mcs51_arg_t mcs51_reach(emitter_t *out, byte_t byte)
{
    if (byte.kind == BYTE_CONSTANT)
        return mcs51_immediate(byte.constant);
    if (byte.kind == BYTE_REGISTER)
        return mcs51_register_arg(out, (unsigned)byte.number);
    if (byte.area->space == SPACE_DIRECT)
        return mcs51_direct(asm_address(byte.area->address.symbol, mcs51_address_of(byte).offset));
    cause_t cause = begin_addressing(out, byte.area);
    mcs51_arg_t arg = reach_memory(out, byte);
    out->unit->cause = cause;
    return arg;
}

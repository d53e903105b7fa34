/* Calls of the run-time routines in parts/runtime.inc: long products, quotients, and accesses through
 * pointers with a tag. They take their operands in fixed registers, whatever the strategy. */
#include "bench/backend/mcs51/function.h"

#define REGISTERS(...)                                                                                       \
    {                                                                                                        \
        sizeof((uint8_t[]){__VA_ARGS__}), {__VA_ARGS__}, 0                                                   \
    }
#define WORD_OPERANDS REGISTERS(R6, R7), REGISTERS(DPL, DPH)
#define LONG REGISTERS(R4, R5, R6, R7)
#define LONG_OPERANDS LONG, REGISTERS(DPL, DPH, R0, FIRST_SCRATCH)
#define LONG_REMAINDER REGISTERS(FIRST_SCRATCH + 1, FIRST_SCRATCH + 2, FIRST_SCRATCH + 3, FIRST_SCRATCH + 4)

enum { LARGEST_DIGIT = 16 };

/* Each pair is unsigned, then signed. */
static const routine_t long_product = {"__multiply_32", LONG_OPERANDS, LONG};
static const routine_t widening_products[] = {
    {"__multiply_u16", REGISTERS(R4, R5), REGISTERS(DPL, DPH), LONG},
    {"__multiply_s16", REGISTERS(R4, R5), REGISTERS(DPL, DPH), LONG},
};
static const routine_t word_quotients[] = {
    {"__divide_u16", WORD_OPERANDS, REGISTERS(R6, R7)},
    {"__divide_s16", WORD_OPERANDS, REGISTERS(R6, R7)},
};
static const routine_t word_remainders[] = {
    {"__divide_u16", WORD_OPERANDS, REGISTERS(R0, B)},
    {"__divide_s16", WORD_OPERANDS, REGISTERS(R0, B)},
};
static const routine_t digit_quotient = {"__divide_u16_by_digit", REGISTERS(R6, R7), REGISTERS(DPL),
                                         REGISTERS(R6, R7)};
static const routine_t digit_remainder = {"__divide_u16_by_digit", REGISTERS(R6, R7), REGISTERS(DPL),
                                          REGISTERS(R0, B)};
static const routine_t long_quotients[] = {
    {"__divide_u32", LONG_OPERANDS, LONG},
    {"__divide_s32", LONG_OPERANDS, LONG},
};
static const routine_t long_remainders[] = {
    {"__divide_u32", LONG_OPERANDS, LONG_REMAINDER},
    {"__divide_s32", LONG_OPERANDS, LONG_REMAINDER},
};

const routine_t *mcs51_routine_for(const ir_instruction_t *instruction)
{
    bool is_long = instruction->result.bytes == MAX_VALUE_BYTES, is_signed = instruction->is_signed;
    if (instruction->op == IR_MULTIPLY && is_long)
        return instruction->a.bytes == MAX_VALUE_BYTES ? &long_product : &widening_products[is_signed];
    if (instruction->result.bytes == 1 && !is_signed)
        return NULL;
    bool by_digit =
        !is_long && !is_signed && instruction->b.kind == IR_CONSTANT && instruction->b.value <= LARGEST_DIGIT;
    if (by_digit && (instruction->op == IR_DIVIDE || instruction->op == IR_REMAINDER))
        return instruction->op == IR_DIVIDE ? &digit_quotient : &digit_remainder;
    if (instruction->op == IR_DIVIDE)
        return is_long ? &long_quotients[is_signed] : &word_quotients[is_signed];
    if (instruction->op == IR_REMAINDER)
        return is_long ? &long_remainders[is_signed] : &word_remainders[is_signed];
    return NULL;
}

static void call_routine(function_t *function, const char *name, register_set_t reads)
{
    emitter_t *out = &function->out;
    asm_symbol_t *routine = codegen_runtime(function->gen, name).symbol;
    asm_record_t *last = out->unit->section->last;
    PUT(out, LCALL, mcs51_target(routine));
    register_set_t writes = asm_routine_writes(out->unit, routine);
    mcs51_note_call(function, last, reads, writes);
    mcs51_forget_registers(out, writes);
}

static transfer_t pass(function_t *function, ir_operand_t operand, const register_list_t *registers)
{
    transfer_t transfer = {mcs51_in_registers(registers), mcs51_operand(function, operand)};
    if (operand.bytes < registers->count) {
        value_t wide = mcs51_take(&function->out, registers->count);
        mcs51_extend_sign(&function->out, &wide, transfer.source);
        transfer.source = wide;
    }
    return transfer;
}

void mcs51_use_routine(function_t *function, const ir_instruction_t *instruction, const routine_t *routine)
{
    emitter_t *out = &function->out;
    size_t already_saved = mcs51_save_registers(function, function->index, CAUSE_SPILL);
    transfer_t operands[2] = {pass(function, instruction->a, &routine->a)};
    operands[1] = pass(function, instruction->b, &routine->b);
    if (instruction->op == IR_MULTIPLY &&
        mcs51_same_place(operands[1].source.bytes[0], operands[0].destination.bytes[0])) {
        value_t first = operands[1].source;
        operands[1].source = operands[0].source;
        operands[0].source = first;
    }
    mcs51_move_all(out, operands, 2);
    call_routine(function, routine->name,
                 mcs51_registers_of(&operands[0].destination) | mcs51_registers_of(&operands[1].destination));
    mcs51_forget_registers(out, SCRATCH_CELLS);
    mcs51_take_result(function, &routine->result);
    mcs51_lose_registers(function, already_saved);
}

/* A pointer with a tag, as the place that DPTR must point at and the byte for A. */
typedef struct {
    value_t place;
    byte_t tag;
} tagged_t;

static tagged_t follow_tagged(function_t *function, const ir_instruction_t *instruction, unsigned count)
{
    value_t pointer = mcs51_operand(function, instruction->a);
    mcs51_fetch(&function->out, &pointer, 0);
    area_t area = {SPACE_EXTERNAL, .address.offset = instruction->offset};
    return (tagged_t){mcs51_through_pointer(&function->out, pointer, area, count),
                      pointer.bytes[TAGGED_BYTES - 1]};
}

/* The routines leave DPTR at the last byte that they reach. */
static void access_bytes(function_t *function, const tagged_t *pointer, unsigned first, bool is_pair,
                         bool stores)
{
    static const char *const names[2][2] = {{"__load_8", "__load_16"}, {"__store_8", "__store_16"}};
    emitter_t *out = &function->out;
    mcs51_load_a(out, pointer->tag);
    register_set_t values = !stores ? 0 : is_pair ? MCS51_R0 | MCS51_B : MCS51_R0;
    call_routine(function, names[stores][is_pair], MCS51_A | MCS51_DPTR | values);
    mcs51_note_aim(out, pointer->place.bytes[first + is_pair]);
}

void mcs51_load_generic(function_t *function, const ir_instruction_t *instruction)
{
    emitter_t *out = &function->out;
    unsigned count = instruction->result.bytes;
    tagged_t pointer = follow_tagged(function, instruction, count);
    value_t result = mcs51_result(function, &(value_t){0}), tag = {1, {pointer.tag}};
    /* A second call needs the tag again, and a pointer may be loaded through itself. */
    bool is_tag_lost =
        count > 2 && (mcs51_area_of(&result) || mcs51_registers_of(&result) & mcs51_registers_of(&tag));
    value_t written = is_tag_lost ? mcs51_take(out, count) : mcs51_workspace(out, &result, 0);
    for (unsigned first = 0; first < count; first += 2) {
        bool is_pair = first + 1 < count;
        mcs51_point_at(out, pointer.place.bytes[first]);
        access_bytes(function, &pointer, first, is_pair, false);
        mcs51_store_a(out, written.bytes[first + is_pair]);
        if (is_pair)
            mcs51_copy(out, written.bytes[first], byte_register(R0));
    }
    mcs51_deliver(out, &result, &written);
}

void mcs51_store_generic(function_t *function, const ir_instruction_t *instruction)
{
    emitter_t *out = &function->out;
    value_t value = mcs51_operand(function, instruction->b);
    mcs51_fetch(out, &value, 0);
    tagged_t pointer = follow_tagged(function, instruction, value.count);
    for (unsigned first = 0; first < value.count; first += 2) {
        bool is_pair = first + 1 < value.count;
        if (is_pair)
            mcs51_copy(out, byte_register(B), value.bytes[first + 1]);
        mcs51_copy(out, byte_register(R0), value.bytes[first]);
        mcs51_point_at(out, pointer.place.bytes[first]);
        access_bytes(function, &pointer, first, is_pair, true);
    }
    mcs51_forget_shared_memory(out);
}

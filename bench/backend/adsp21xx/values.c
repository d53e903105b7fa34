/* Where operands are, and moves between those places. */
#include "bench/backend/adsp21xx/function.h"

/* The high word of a long comes first in memory. */
value_t adsp21xx_value_at(asm_value_t address, int32_t offset, unsigned count)
{
    return (value_t){count, {word_at(address, offset + (int32_t)count - 1), word_at(address, offset)}};
}

value_t adsp21xx_value_in_list(const register_list_t *list)
{
    return value_in(list->count, (adsp_register_t)list->items[0], (adsp_register_t)list->items[1]);
}

static value_t variable_value(const function_t *function, ir_operand_t operand)
{
    const home_t *home = &function->homes.variables[operand.index];
    if (home->kind == HOME_REGISTERS)
        return adsp21xx_value_in_list(&home->registers);
    value_t value = adsp21xx_value_at(home->kind == HOME_ARGUMENT ? function->arguments : function->slots,
                                      (int32_t)home->offset_cells, operand.bytes / 2);
    value.words[0].is_temporary = value.words[1].is_temporary =
        home->kind == HOME_SLOT && !function->ir->variables.items[operand.index].name;
    return value;
}

value_t adsp21xx_value(const function_t *function, ir_operand_t operand)
{
    value_t value = {operand.bytes / 2, {word_number(0), word_number(0)}};
    switch (operand.kind) {
    case IR_NONE: value.count = 0; break;
    case IR_VARIABLE: return variable_value(function, operand);
    case IR_CONSTANT:
        value.words[0] = word_number((uint16_t)operand.value);
        value.words[1] = word_number((uint16_t)(operand.value >> 16));
        break;
    case IR_OBJECT:
        value.words[0].value = function->objects;
        value.words[0].value.addend +=
            (int32_t)function->homes.object_offsets[operand.index] + (int16_t)operand.value;
        break;
    default: value.words[0].value = codegen_address(function->gen, operand);
    }
    return value;
}

bool adsp21xx_in_frame(const function_t *function, asm_value_t address)
{
    return address.symbol == function->frame;
}

static adsp_place_t place_of(word_t word)
{
    return word.kind == WORD_REGISTER ? adsp_reg(word.reg)
           : word.kind == WORD_MEMORY ? ADSP_DM_AT_VALUE
                                      : ADSP_VALUE;
}

/* A slot will be reached through an index register, and that way leads only to the data registers. */
static bool has_direct_way(const function_t *function, word_t to, word_t from)
{
    if (to.kind != WORD_MEMORY && from.kind != WORD_MEMORY)
        return true;
    word_t memory = to.kind == WORD_MEMORY ? to : from, other = to.kind == WORD_MEMORY ? from : to;
    return other.kind == WORD_REGISTER &&
           (adsp_is_data_register(other.reg) || !adsp21xx_in_frame(function, memory.value));
}

static void move_directly(function_t *function, word_t to, word_t from)
{
    asm_value_t operand = to.kind == WORD_MEMORY ? to.value : from.value;
    if (word_is_number(from) && !adsp_is_data_register(to.reg))
        operand.addend = fourteen_bits(operand.addend);
    asm_record_t *record = adsp_emit_with(function->unit, adsp_move(place_of(to), place_of(from)), operand);
    if (adsp21xx_in_frame(function, operand))
        record->operands[1] = asm_number((int32_t)function->pushed_cells);
    if ((to.is_temporary || from.is_temporary) && record->cause == CAUSE_BODY)
        record->cause = CAUSE_SPILL;
    if (word_is_in(to, SET_OF(I0)))
        function->cursor.access = NULL;
}

void adsp21xx_move(function_t *function, word_t to, word_t from)
{
    if (word_same(to, from))
        return;
    if (!has_direct_way(function, to, from)) {
        move_directly(function, word_in(ADSP_AY0), from);
        from = word_in(ADSP_AY0);
    }
    move_directly(function, to, from);
}

adsp_register_t adsp21xx_bring(function_t *function, word_t word, register_set_t set, adsp_register_t scratch)
{
    if (word_is_in(word, set))
        return word.reg;
    adsp21xx_move(function, word_in(scratch), word);
    return scratch;
}

void adsp21xx_add_moves(function_t *function, moves_t *moves, value_t to, value_t from)
{
    for (unsigned part = to.count; part-- > 0;)
        if (!word_same(to.words[part], from.words[part]))
            *VECTOR_ADD(function->arena, *moves) = (word_move_t){to.words[part], from.words[part]};
}

static bool is_between_registers(const word_move_t *move)
{
    return move->to.kind == WORD_REGISTER && move->from.kind == WORD_REGISTER &&
           move->to.reg != move->from.reg;
}

static bool is_awaited(moves_t moves, adsp_register_t reg)
{
    VECTOR_EACH (move, moves)
        if (is_between_registers(move) && move->from.reg == reg)
            return true;
    return false;
}

static void carry_out(function_t *function, word_move_t *move)
{
    adsp21xx_move(function, move->to, move->from);
    move->from = move->to;
}

static void shuffle_registers(function_t *function, moves_t moves)
{
    for (;;) {
        word_move_t *blocked = NULL;
        bool moved = false;
        VECTOR_EACH (move, moves) {
            if (is_between_registers(move) && is_awaited(moves, move->to.reg)) {
                blocked = move;
            } else if (is_between_registers(move)) {
                carry_out(function, move);
                moved = true;
            }
        }
        if (!blocked)
            return;
        if (!moved) { /* only rings are left, and AY0 is in none */
            adsp21xx_move(function, word_in(ADSP_AY0), blocked->from);
            blocked->from = word_in(ADSP_AY0);
        }
    }
}

void adsp21xx_move_all(function_t *function, moves_t moves)
{
    VECTOR_EACH (move, moves)
        if (move->to.kind == WORD_MEMORY && move->from.kind == WORD_REGISTER)
            carry_out(function, move);
    shuffle_registers(function, moves);
    VECTOR_EACH (move, moves)
        carry_out(function, move);
}

void adsp21xx_move_value(function_t *function, value_t to, value_t from)
{
    word_move_t items[2];
    for (unsigned part = 0; part < to.count; part++)
        items[to.count - 1 - part] = (word_move_t){to.words[part], from.words[part]};
    adsp21xx_move_all(function, (moves_t){items, to.count, to.count});
}

/* Loads and stores through pointers. The chip has no offsets: an access uses an index register as it is and
 * then adds a modifier, so each access is made to leave I0 where the next one wants it. M0, M1 and M2 hold 0,
 * 1 and -1, and M3 is scratch. */
#include "bench/backend/adsp21xx/function.h"

#define SET_INDEXES (SET_POINTERS | SET_OF(I0))

/* The modifier that holds the amount, which may have to be loaded. */
static adsp_register_t modifier_for(function_t *function, word_t amount)
{
    if (word_is_number(amount) && abs(fourteen_bits(amount.value.addend)) <= 1)
        return (adsp_register_t[]){ADSP_M2, ADSP_M0, ADSP_M1}[fourteen_bits(amount.value.addend) + 1];
    adsp21xx_move(function, word_in(ADSP_M3), amount);
    return ADSP_M3;
}

static void advance(function_t *function, adsp_register_t index, word_t amount)
{
    if (!word_equals(amount, 0))
        adsp_emit(function->unit, adsp_modify(index, modifier_for(function, amount)));
}

/* The constant goes into the index register, since M3 may still hold the other from an earlier sum. */
static void add_into(function_t *function, adsp_register_t index, word_t a, word_t b)
{
    bool is_step = word_equals(b, 0) || word_equals(b, 1) || word_equals(b, -1);
    if (word_is_in(a, ADSP_BIT(index)) || is_step) {
        adsp21xx_move(function, word_in(index), a);
        advance(function, index, b);
    } else {
        word_move_t items[] = {{word_in(ADSP_M3), a}, {word_in(index), b}};
        adsp21xx_move_all(function, (moves_t){items, 2, 2});
        adsp_emit(function->unit, adsp_modify(index, ADSP_M3));
    }
}

static bool fits_alu(word_t x, word_t y)
{
    return word_is_in(x, SET_ALU_X) &&
           (word_is_in(y, SET_ALU_Y) ||
            (word_is_number(y) && adsp_is_alu_constant((uint16_t)y.value.addend)));
}

bool adsp21xx_add_to_pointer(function_t *function, const ir_instruction_t *instruction)
{
    word_t result = adsp21xx_value(function, instruction->result).words[0];
    word_t a = adsp21xx_value(function, instruction->a).words[0];
    word_t b = adsp21xx_value(function, instruction->b).words[0];
    if (!word_is_in(result, SET_INDEXES) || (instruction->op == IR_SUBTRACT && !word_is_number(b)))
        return false;
    if (instruction->op == IR_SUBTRACT)
        b = word_number(-b.value.addend);
    if (fits_alu(a, b) || fits_alu(b, a))
        return false;
    add_into(function, result.reg, a, b);
    if (result.reg == ADSP_I0)
        function->cursor.access = NULL;
    return true;
}

/* Changes the modifier of the last access through I0. */
static void move_cursor(function_t *function, int32_t offset)
{
    asm_section_t *section = function->unit->section;
    asm_record_t *access = function->cursor.access;
    adsp_register_t modifier = modifier_for(function, word_number(offset - function->cursor.offset));
    if (modifier == ADSP_M3) {
        asm_record_t *load = section->last;
        asm_remove(section, load);
        asm_insert_after(section, access->previous, load);
    }
    adsp_instruction_t instruction;
    adsp_instruction_of(access, &instruction);
    adsp_pointer_of(&instruction)->modifier = modifier;
    adsp_rewrite(access, instruction);
}

/* Gives an index register that points at the first word. `stored` is what must not be disturbed. */
static adsp_register_t point(function_t *function, const ir_instruction_t *instruction, word_t stored)
{
    word_t pointer = adsp21xx_value(function, instruction->a).words[0];
    word_t offset = word_number(instruction->offset);
    const cursor_t *cursor = &function->cursor;
    bool is_last_use = function->request.liveness.instructions[function->index].a_dies &&
                       !ir_same(instruction->a, instruction->b);
    if (cursor->access && instruction->a.kind == IR_VARIABLE && cursor->variable == instruction->a.index) {
        move_cursor(function, (uint16_t)instruction->offset);
        return ADSP_I0;
    }
    if (word_is_in(pointer, SET_INDEXES) && (word_equals(offset, 0) || is_last_use)) {
        advance(function, pointer.reg, offset);
        return pointer.reg;
    }

    adsp_register_t spare = word_is_in(stored, SET_OF(AR)) ? ADSP_AY0 : ADSP_AR;
    if (pointer.kind == WORD_MEMORY)
        pointer = word_in(adsp21xx_bring(function, pointer, 0, spare));
    if (fits_alu(pointer, offset) && spare == ADSP_AR) {
        adsp_emit(function->unit,
                  adsp_compute_constant(ADSP_AR, ADSP_X_PLUS_Y, pointer.reg, offset.value.addend));
        adsp21xx_move(function, word_in(ADSP_I0), word_in(ADSP_AR));
    } else {
        add_into(function, ADSP_I0, pointer, offset);
    }
    return ADSP_I0;
}

static asm_record_t *load_word(function_t *function, word_t to, adsp_place_t from)
{
    word_t through = word_is_in(to, SET_WORDS) ? to : word_in(ADSP_AY0);
    asm_record_t *access = adsp_emit(function->unit, adsp_move(adsp_reg(through.reg), from));
    adsp21xx_move(function, to, through);
    return access;
}

static asm_record_t *store_word(function_t *function, adsp_place_t to, word_t from)
{
    if (from.kind == WORD_CONSTANT && !adsp21xx_in_frame(function, from.value))
        return adsp_emit_with(function->unit, adsp_move(to, ADSP_VALUE), from.value);
    return adsp_emit(function->unit,
                     adsp_move(to, adsp_reg(adsp21xx_bring(function, from, SET_WORDS, ADSP_AY0))));
}

static void access_through_pointer(function_t *function, const ir_instruction_t *instruction, value_t value)
{
    bool loads = instruction->op == IR_LOAD;
    word_t pointer = adsp21xx_value(function, instruction->a).words[0];
    adsp_register_t index = point(function, instruction, loads ? word_number(0) : value.words[0]);
    bool is_borrowed = !word_is_in(pointer, ADSP_BIT(index));

    /* A pointer's own register must end where it began. */
    asm_record_t *access = NULL;
    for (unsigned part = value.count; part-- > 0;) {
        adsp_register_t modifier = part ? ADSP_M1 : value.count == 2 && !is_borrowed ? ADSP_M2 : ADSP_M0;
        access = loads ? load_word(function, value.words[part], adsp_dm(index, modifier))
                       : store_word(function, adsp_dm(index, modifier), value.words[part]);
    }
    if (index != ADSP_I0)
        return;
    bool remains =
        is_borrowed && instruction->a.kind == IR_VARIABLE && !word_is_in(value.words[0], SET_OF(I0));
    function->cursor = (cursor_t){remains ? access : NULL, instruction->a.index,
                                  (uint16_t)instruction->offset + (int32_t)value.count - 1};
}

void adsp21xx_access(function_t *function, const ir_instruction_t *instruction)
{
    bool loads = instruction->op == IR_LOAD;
    value_t value = adsp21xx_value(function, loads ? instruction->result : instruction->b);
    function->unit->pinned = instruction->is_volatile;
    if (instruction->a.kind == IR_GLOBAL || instruction->a.kind == IR_OBJECT) {
        asm_value_t address = adsp21xx_value(function, instruction->a).words[0].value;
        value_t memory = adsp21xx_value_at(address, instruction->offset, value.count);
        adsp21xx_move_value(function, loads ? value : memory, loads ? memory : value);
    } else {
        access_through_pointer(function, instruction, value);
    }
    function->unit->pinned = false;
}

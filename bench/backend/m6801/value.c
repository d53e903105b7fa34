/* Turns nodes into operands. Widening, narrowing, masking and shifting by whole bytes cost nothing here: they
 * only choose which bytes later instructions address. */
#include "bench/backend/m6801/select.h"

/* An index that is shifted this far is cheaper to add again and again. */
enum { LARGEST_REPEATED_SHIFT = 2 };
/* So many DEX are cheaper than taking a pointer through D. */
enum { MOST_POINTER_STEPS = 4 };

static const byte_t zero_byte = {.operand = {.area = AREA_ABSOLUTE, .immediate = true}};

static value_t zero_value(void)
{
    return (value_t){{zero_byte, zero_byte, zero_byte, zero_byte}};
}

value_t m6801_value_at(operand_t first, unsigned bytes)
{
    value_t value = zero_value();
    for (unsigned byte = 0; byte < bytes; byte++) {
        if (first.immediate) {
            value.bytes[byte].operand = m6801_byte_of(first, byte);
        } else {
            value.bytes[byte].operand = first;
            value.bytes[byte].operand.offset += (int32_t)(bytes - 1 - byte);
        }
    }
    return value;
}

static void set_pseudo_word(value_t *value, unsigned word, unsigned index)
{
    value->bytes[2 * word].operand = m6801_byte_of(pseudo(index), 0);
    value->bytes[2 * word + 1].operand = m6801_byte_of(pseudo(index), 1);
}

value_t m6801_value_in_registers(const register_list_t *registers)
{
    value_t value = zero_value();
    for (unsigned word = 0; word < registers->count; word++)
        set_pseudo_word(&value, word, registers->items[word] - FIRST_PSEUDO_NUMBER);
    return value;
}

value_t m6801_variable(const function_t *function, uint32_t index)
{
    const home_t *home = function->homes.variables ? &function->homes.variables[index] : NULL;
    if (home && home->kind == HOME_REGISTERS)
        return m6801_value_in_registers(&home->registers);
    return m6801_value_at((operand_t){.area = AREA_VARIABLE, .index = index},
                          function->ir->variables.items[index].bytes);
}

value_t m6801_temporary(function_t *function, unsigned bytes)
{
    value_t value = zero_value();
    for (unsigned word = 0; 2 * word < bytes; word++) {
        g_assert(function->next_temporary < PSEUDO_COUNT);
        set_pseudo_word(&value, word, function->next_temporary++);
    }
    return value;
}

value_t m6801_accumulator_copy(function_t *function)
{
    value_t value = m6801_temporary(function, 2);
    set_pseudo_word(&value, 1, PSEUDO_UPPER);
    return value;
}

value_t m6801_from_byte(const value_t *value, unsigned first)
{
    value_t rest = zero_value();
    for (unsigned byte = first; byte < 4; byte++)
        rest.bytes[byte - first] = value->bytes[byte];
    return rest;
}

static operand_t word_operand(const value_t *value)
{
    operand_t high = value->bytes[1].operand;
    if (is_number(high))
        high.offset = high.offset << 8 | (value->bytes[0].operand.offset & 0xFF);
    high.part = ASM_WHOLE;
    return high;
}

bool m6801_is_word(const value_t *value)
{
    operand_t word = word_operand(value);
    return value->bytes[0].pointer == value->bytes[1].pointer &&
           same_operand(m6801_byte_of(word, 0), value->bytes[0].operand) &&
           same_operand(m6801_byte_of(word, 1), value->bytes[1].operand) &&
           (word.area != AREA_PSEUDO || word.offset == 0);
}

bool m6801_needs_x(const function_t *function, const value_t *value)
{
    for (const byte_t *byte = value->bytes; byte < value->bytes + 2; byte++)
        if (byte->pointer || needs_base(function, byte->operand))
            return true;
    return false;
}

bool m6801_suits_x(const function_t *function, const value_t *value)
{
    return m6801_is_word(value) && !m6801_needs_x(function, value) &&
           (!function->is_6801 || !function->stacked || value->bytes[0].operand.area == AREA_PSEUDO);
}

static void point_x(function_t *function, const value_t *pointer)
{
    if (!pointer || pointer == function->pointer_in_x)
        return;
    m6801_put_word(function, M6801_LDX, pointer);
    function->pointer_in_x = pointer;
}

void m6801_put_byte(function_t *function, m6801_mnemonic_t mnemonic, const value_t *value, unsigned byte)
{
    point_x(function, value->bytes[byte].pointer);
    m6801_put(function, mnemonic, value->bytes[byte].operand);
}

void m6801_put_word(function_t *function, m6801_mnemonic_t mnemonic, const value_t *value)
{
    g_assert(m6801_is_word(value));
    point_x(function, value->bytes[0].pointer);
    m6801_put(function, mnemonic, word_operand(value));
}

void m6801_load(function_t *function, const value_t *value, unsigned bytes)
{
    if (bytes > 1 && function->is_6801 && m6801_is_word(value)) {
        m6801_put_word(function, M6801_LDD, value);
        return;
    }
    if (bytes > 1)
        m6801_put_byte(function, M6801_LDAA, value, 1);
    m6801_put_byte(function, M6801_LDAB, value, 0);
}

void m6801_store(function_t *function, const value_t *value, unsigned bytes)
{
    if (bytes > 1 && function->is_6801) {
        m6801_put_word(function, M6801_STD, value);
        return;
    }
    if (bytes > 1)
        m6801_put_byte(function, M6801_STAA, value, 1);
    m6801_put_byte(function, M6801_STAB, value, 0);
}

/* The memory at a constant, global, function or object. */
static operand_t memory_at(ir_operand_t address, int32_t offset)
{
    static const area_t areas[] = {[IR_CONSTANT] = AREA_ABSOLUTE,
                                   [IR_GLOBAL] = AREA_GLOBAL,
                                   [IR_FUNCTION] = AREA_FUNCTION,
                                   [IR_OBJECT] = AREA_OBJECT};
    uint32_t sum = address.value + (uint32_t)offset;
    return (operand_t){.area = areas[address.kind],
                       .index = address.kind == IR_CONSTANT ? 0 : address.index,
                       .offset = address.kind == IR_CONSTANT ? (uint16_t)sum : (int16_t)sum};
}

static value_t leaf_value(const function_t *function, ir_operand_t leaf)
{
    if (leaf.kind == IR_VARIABLE)
        return m6801_variable(function, leaf.index);
    operand_t operand = leaf.kind == IR_CONSTANT ? immediate((int32_t)leaf.value) : memory_at(leaf, 0);
    operand.immediate = true;
    return m6801_value_at(operand, leaf.bytes);
}

/* How many times ABX must add the byte that `index` is narrowed to; 0 if it cannot serve. */
static unsigned byte_index_repeats(const function_t *function, const node_t **index)
{
    const node_t *node = *index;
    if (!function->is_6801 || is_constant(node))
        return 0;
    if (fits_in(node, 1))
        return 1;
    if (node->op != IR_SHIFT_LEFT || !is_constant(node->b) || node->b->leaf.value > LARGEST_REPEATED_SHIFT ||
        !fits_in(node->a, 1))
        return 0;
    *index = node->a;
    return 1U << node->b->leaf.value;
}

/* Says whether the load is of an element of a stacked array that an index offset reaches, and which. */
static bool find_element(const function_t *function, const node_t *array, const node_t *load,
                         operand_t *element)
{
    if (!function->small_frame || !is_leaf(array, IR_OBJECT))
        return false;
    operand_t first = memory_at(array->leaf, load->offset);
    if (first.offset < 0 || first.offset + load->bytes > function->ir->objects.items[first.index].cells)
        return false;
    *element = first;
    element->area = AREA_ELEMENT;
    return true;
}

typedef struct {
    const node_t *array, *index;
    unsigned repeats; /* of ABX */
} indexing_t;

static indexing_t split_sum(const function_t *function, const node_t *sum)
{
    const node_t *first = sum->a;
    bool swap = is_leaf(sum->b, IR_OBJECT) || byte_index_repeats(function, &first);
    indexing_t indexing = {.array = swap ? sum->b : sum->a, .index = swap ? sum->a : sum->b};
    indexing.repeats = byte_index_repeats(function, &indexing.index);
    return indexing;
}

/* Adds the index to the array, or to the frame's base if there is none. */
static void index_in_x(function_t *function, indexing_t indexing)
{
    value_t start = indexing.array ? m6801_settle_word(function, indexing.array) : zero_value();
    m6801_evaluate(function, indexing.index, 1);
    if (indexing.array)
        m6801_put_word(function, M6801_LDX, &start);
    else
        m6801_add_op(function, OP_BASE, NO_OPERAND, 0, M6801_X | M6801_NZV);
    for (unsigned done = 0; done < indexing.repeats; done++)
        PUT_INHERENT(ABX);
}

bool m6801_sum_in_x(function_t *function, const node_t *node)
{
    indexing_t indexing = node->op == IR_ADD ? split_sum(function, node) : (indexing_t){0};
    bool serves = indexing.repeats && is_ready_word(indexing.array);
    if (serves)
        index_in_x(function, indexing);
    return serves;
}

bool m6801_settling_spares_a(const function_t *function, const node_t *load)
{
    indexing_t indexing = load->a->op == IR_ADD ? split_sum(function, load->a) : (indexing_t){0};
    operand_t element;
    return indexing.repeats && indexing.index->ready &&
           (is_ready_word(indexing.array) || find_element(function, indexing.array, load, &element));
}

/* Settles an address that is a sum, and may change the operand that goes with it. */
static value_t settle_sum(function_t *function, const node_t *load, operand_t *operand)
{
    indexing_t indexing = split_sum(function, load->a);
    if (find_element(function, indexing.array, load, operand))
        indexing.array = NULL;
    value_t pointer = m6801_temporary(function, 2);
    if (indexing.repeats) {
        index_in_x(function, indexing);
    } else if (!indexing.array || !m6801_step_in_x(function, load->a, MOST_POINTER_STEPS)) {
        m6801_evaluate(function, indexing.array ? load->a : indexing.index, 2);
        if (!indexing.array)
            m6801_put_address(function, M6801_ADDD, *operand);
        m6801_store(function, &pointer, 2);
        return pointer;
    }
    m6801_put_word(function, M6801_STX, &pointer);
    return pointer;
}

static value_t settle_load(function_t *function, const node_t *load)
{
    const node_t *address = load->a;
    operand_t operand = {.area = AREA_POINTED, .offset = load->offset};
    value_t *pointer = NULL;
    if (is_fixed(address)) {
        operand = memory_at(address->leaf, load->offset);
    } else {
        pointer = ARENA_NEW(function->arena, value_t);
        *pointer = address->op == IR_ADD ? settle_sum(function, load, &operand)
                                         : m6801_settle_word(function, address);
    }
    operand.is_volatile = load->is_volatile;
    value_t value = m6801_value_at(operand, load->bytes);
    for (unsigned byte = 0; byte < load->bytes; byte++)
        value.bytes[byte].pointer = pointer;
    return value;
}

static value_t settle_rearranged(function_t *function, const node_t *node, unsigned bytes)
{
    unsigned moved = node->op == IR_SHIFT_LEFT || node->op == IR_SHIFT_RIGHT ? node->b->leaf.value / 8 : 0;
    value_t value = zero_value();
    if (node->op == IR_SHIFT_LEFT) {
        if (bytes <= moved)
            return value;
        value_t source = m6801_settle(function, node->a, bytes - moved);
        for (unsigned byte = moved; byte < bytes; byte++)
            value.bytes[byte] = source.bytes[byte - moved];
        return value;
    }
    value = m6801_settle(function, node->a, MIN(bytes + moved, node->a->bytes));
    if (node->op == IR_ADD || node->op == IR_OR || node->op == IR_XOR) {
        value_t other = m6801_settle(function, node->b, bytes);
        for (unsigned byte = 0; byte < bytes; byte++)
            if (node->a->zeros >> byte & 1)
                value.bytes[byte] = other.bytes[byte];
    }
    return m6801_from_byte(&value, moved);
}

static value_t compute_temporary(function_t *function, const node_t *node, unsigned bytes)
{
    if (bytes > 2 && is_extended_word(node)) {
        value_t word = m6801_settle(function, node->a, 2);
        return m6801_extend_sign(function, &word);
    }
    value_t value = m6801_temporary(function, bytes);
    unsigned kept = function->next_temporary;
    if (bytes > 2) {
        m6801_assign_long(function, &value, node);
    } else {
        m6801_evaluate(function, node, bytes);
        m6801_store(function, &value, bytes);
    }
    function->next_temporary = kept;
    return value;
}

value_t m6801_settle(function_t *function, const node_t *node, unsigned bytes)
{
    value_t value;
    if (node->op == IR_MOVE && node->ready)
        value = leaf_value(function, node->leaf);
    else if (node->op == IR_LOAD)
        value = settle_load(function, node);
    else if (node->rearranges)
        value = settle_rearranged(function, node, bytes);
    else
        value = compute_temporary(function, node, bytes);
    for (unsigned byte = 0; byte < 4; byte++)
        if (byte >= bytes || node->zeros >> byte & 1)
            value.bytes[byte] = zero_byte;
    return value;
}

value_t m6801_settle_word(function_t *function, const node_t *node)
{
    if (is_ready_word(node) || node->op == IR_LOAD)
        return m6801_settle(function, node, 2);
    return compute_temporary(function, node, 2);
}

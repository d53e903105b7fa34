/* Lowers functions, their statements and the initialisers of their locals. */
#include "bench/cc/lower.h"

enum {
    MOST_STORED_CONSTANTS = 8, /* an initialiser with more is copied from a constant */
    MOST_CASES_IN_A_ROW = 8,
    FEWEST_TABLE_CASES = 5,
    MOST_TABLE_ENTRIES = 64,
    MOST_ENTRIES_PER_CASE = 3,
};

static bool suits_template(const symbol_t *symbol)
{
    size_t stores = 0;
    static_value_t known;
    VECTOR_EACH (initial, symbol->initials) {
        if (initial->value && !cc_static_value(initial->value, &known))
            return false;
        stores += initial->value && (known.symbol || known.value);
    }
    return stores > MOST_STORED_CONSTANTS;
}

static bool covers_everything(const symbol_t *symbol)
{
    uint32_t covered = 0;
    VECTOR_EACH (initial, symbol->initials) {
        if (initial->where.offset != covered || initial->where.width)
            return false;
        covered += type_cells(initial->where.type);
    }
    return covered == type_cells(symbol->type);
}

void lower_initialization(lowering_t *lowering, location_t whole, const symbol_t *symbol)
{
    if (suits_template(symbol)) {
        location_write(lowering, whole, lower_template(lowering, symbol));
        return;
    }
    bool is_covered = covers_everything(symbol);
    if (!is_covered && whole.variable.kind)
        lower_move(lowering, whole.variable, ir_constant(whole.variable.bytes, 0));
    else if (!is_covered)
        location_fill(lowering, whole, NULL);
    uint32_t untouched = 0;
    VECTOR_EACH (initial, symbol->initials) {
        const node_t *value = initial->value;
        location_t part = location_of_member(whole, &initial->where, initial->where.type);
        if (!value)
            location_fill(lowering, part, NULL);
        else if (is_covered || initial->where.offset < untouched || value->kind != NODE_CONSTANT ||
                 value->value)
            lower_into(lowering, part, value);
        untouched = MAX(untouched, initial->where.offset + type_cells(initial->where.type));
    }
}

typedef struct {
    ir_operand_t value;
    bool is_signed;
    uint32_t default_label;
} selector_t;

static void select_by_table(lowering_t *lowering, const selector_t *selector, node_t *const *cases,
                            size_t count)
{
    unsigned bytes = selector->value.bytes;
    /* A few spare entries cost less than a subtraction. */
    int64_t last = cases[count - 1]->value, first = cases[0]->value;
    if (first > 0 && first <= 2 && last < MOST_TABLE_ENTRIES)
        first = 0;
    uint32_t entries = (uint32_t)(last - first + 1), *table = ARENA_ARRAY(lowering->arena, uint32_t, entries);
    for (uint32_t index = 0; index < entries; index++)
        table[index] = selector->default_label;
    for (size_t index = 0; index < count; index++)
        table[cases[index]->value - first] = cases[index]->label;
    ir_operand_t entry =
        lower_operation(lowering, IR_SUBTRACT, false, selector->value, ir_constant(bytes, (uint32_t)first));
    lower_branch(lowering, entry, IR_GE, false, ir_constant(bytes, entries), selector->default_label);
    entry = lower_resize(lowering, entry, lowering->target->data_cell_bytes, false);
    lower_emit(lowering,
               (ir_instruction_t){.op = IR_JUMP_TABLE, .a = entry, .table = table, .table_count = entries});
}

static void select_case(lowering_t *lowering, const selector_t *selector, node_t *const *cases, size_t count)
{
    ir_operand_t value = selector->value;
    int64_t span = count ? cases[count - 1]->value - cases[0]->value + 1 : 0;
    if (count >= FEWEST_TABLE_CASES &&
        span <= MIN(MOST_TABLE_ENTRIES, MOST_ENTRIES_PER_CASE * (int64_t)count)) {
        select_by_table(lowering, selector, cases, count);
    } else if (count > MOST_CASES_IN_A_ROW) {
        size_t half = count / 2;
        uint32_t upper = lower_new_label(lowering);
        lower_branch(lowering, value, IR_GE, selector->is_signed,
                     ir_constant(value.bytes, (uint32_t)cases[half]->value), upper);
        select_case(lowering, selector, cases, half);
        lower_control(lowering, IR_LABEL, upper);
        select_case(lowering, selector, cases + half, count - half);
    } else {
        for (size_t index = 0; index < count; index++)
            lower_branch(lowering, value, IR_EQ, false,
                         ir_constant(value.bytes, (uint32_t)cases[index]->value), cases[index]->label);
        lower_control(lowering, IR_JUMP, selector->default_label);
    }
}

/* The value is not promoted, so the cases that it cannot hold are left out. */
static void lower_switch(lowering_t *lowering, const node_t *node)
{
    const type_t *type = node->test->type;
    selector_t selector = {lower_value(lowering, node->test), type->is_signed, node->label};
    node_list_t cases = {0};
    VECTOR_EACH (item, node->list)
        if (type_wrap(type, (*item)->value) == (*item)->value)
            *VECTOR_ADD(lowering->arena, cases) = *item;
    select_case(lowering, &selector, cases.items, cases.count);
}

/* Without a value it returns zero, as main must. */
static void lower_return(lowering_t *lowering, const node_t *value)
{
    const type_t *type = lowering->symbol->defined_type->base;
    unsigned bytes = lowering->function.signature.result_bytes;
    ir_operand_t result = bytes ? ir_constant(bytes, 0) : (ir_operand_t){0};
    if (value && type->record) {
        lower_into(lowering, location_at(lowering, ir_variable(&lowering->function, 0), type), value);
    } else if (value) {
        ir_operand_t given = lower_value(lowering, value);
        if (value->type->kind != TYPE_VOID)
            result = lower_convert(lowering, given, value->type, type);
    }
    lower_emit(lowering, (ir_instruction_t){.op = IR_RETURN, .a = result});
}

void lower_statement(lowering_t *lowering, const node_t *node)
{
    lowering->place = node->place;
    switch (node->kind) {
    case NODE_INITIALIZE:
        lower_initialization(lowering, location_of_symbol(lowering, node->symbol), node->symbol);
        break;
    case NODE_UNLESS:
    case NODE_WHEN: lower_test(lowering, node->test, node->kind == NODE_WHEN, node->label); break;
    case NODE_SWITCH: lower_switch(lowering, node); break;
    case NODE_LABEL: lower_control(lowering, IR_LABEL, node->label); break;
    case NODE_GOTO: lower_control(lowering, IR_JUMP, node->label); break;
    case NODE_RETURN: lower_return(lowering, node->left); break;
    default: lower_value(lowering, node);
    }
}

static void add_parameter(lowering_t *lowering, const char *name, unsigned bytes)
{
    *VECTOR_ADD(lowering->arena, lowering->function.signature.parameter_bytes) = bytes;
    ir_add_variable(lowering->arena, &lowering->function, name, bytes);
}

static void receive_parameters(lowering_t *lowering, const symbol_t *function)
{
    const type_t *type = function->defined_type;
    size_t hidden = type->base->record ? 1 : 0;
    if (hidden)
        add_parameter(lowering, "result", lowering->target->pointer_bytes);
    for (size_t index = 0; index < type->parameters.count; index++)
        add_parameter(lowering, function->parameters.items[index]->name,
                      lower_bytes(lowering, type->parameters.items[index].type));
    for (size_t index = 0; index < function->parameters.count; index++) {
        symbol_t *symbol = function->parameters.items[index];
        if (index >= type->parameters.count) {
            /* main's argc and argv */
            location_write(lowering, location_of_symbol(lowering, symbol),
                           ir_constant(lower_bytes(lowering, symbol->type), 0));
            continue;
        }
        ir_operand_t value = lower_convert(lowering, ir_variable(&lowering->function, hidden + index),
                                           type->parameters.items[index].type, symbol->type);
        if (type_is_scalar(symbol->type) && !symbol->address_taken &&
            !(symbol->type->qualifiers & QUALIFIER_VOLATILE) && value.index == hidden + index)
            symbol->home = value;
        else
            location_write(lowering, location_of_symbol(lowering, symbol), value);
    }
}

/* A label is lost if it stands in a statement expression that is never evaluated. */
static void require_labels(const lowering_t *lowering)
{
    bool *is_placed = ARENA_ARRAY(lowering->arena, bool, lowering->function.label_count);
    VECTOR_EACH (instruction, lowering->function.code)
        if (instruction->op == IR_LABEL)
            is_placed[instruction->label] = true;
    VECTOR_EACH (instruction, lowering->function.code)
        if (instruction->op == IR_JUMP && !is_placed[instruction->label])
            fail_at(instruction->place, "a goto cannot enter a statement expression");
}

ir_function_t lower_function(lowering_t *lowering, const symbol_t *symbol)
{
    const type_t *result = symbol->defined_type->base;
    lowering->symbol = symbol;
    lowering->place = symbol->place;
    lowering->holders.count = 0;
    lowering->function =
        (ir_function_t){.name = symbol->name,
                        .place = symbol->place,
                        .label_count = symbol->label_count,
                        .pinned_bank = symbol->bank,
                        .signature.result_bytes = result->record ? 0 : lower_bytes(lowering, result)};
    receive_parameters(lowering, symbol);
    VECTOR_EACH (statement, symbol->body->list) {
        lowering->statement_number++;
        lower_statement(lowering, *statement);
    }
    require_labels(lowering);
    return lowering->function;
}

/* Lowers expressions. The value of a struct is its address. Where C leaves the order open, an operand that
 * makes a call goes first, so that nothing has to be kept across the call. */
#include "bench/cc/lower.h"

static location_t locate(lowering_t *lowering, const node_t *node)
{
    switch (node->kind) {
    case NODE_LITERAL:
        lower_initialization(lowering, location_of_symbol(lowering, node->symbol), node->symbol);
        return location_of_symbol(lowering, node->symbol);
    case NODE_SYMBOL: return location_of_symbol(lowering, node->symbol);
    case NODE_MEMBER: return location_of_member(locate(lowering, node->left), node->member, node->type);
    case NODE_DEREFERENCE: return location_at(lowering, lower_value(lowering, node->left), node->type);
    default: return location_at(lowering, lower_value(lowering, node), node->type);
    }
}

static void lower_operands(lowering_t *lowering, const node_t *node, ir_operand_t *left, ir_operand_t *right)
{
    bool right_first = node->right && node->right->has_call && !node->left->has_call;
    *right = right_first ? lower_value(lowering, node->right) : (ir_operand_t){0};
    *left = lower_value(lowering, node->left);
    if (node->right && !right_first)
        *right = lower_value(lowering, node->right);
}

static void compare(lowering_t *lowering, ir_operand_t left, ir_condition_t condition, bool is_signed,
                    ir_operand_t right, uint32_t label)
{
    /* Tags matter only in telling whether two pointers, neither of them null, are the same. */
    if (left.bytes == 3 && (condition > IR_NE || ir_same(right, ir_constant(3, 0)))) {
        left = lower_resize(lowering, left, 2, false);
        right = lower_resize(lowering, right, 2, false);
    }
    lower_branch(lowering, left, condition, is_signed, right, label);
}

void lower_test(lowering_t *lowering, const node_t *node, bool truth, uint32_t label)
{
    ir_operand_t left, right;
    if (node->kind == NODE_AND || node->kind == NODE_OR) {
        bool deciding = node->kind == NODE_OR;
        uint32_t past = lower_new_label(lowering);
        lower_test(lowering, node->left, deciding, deciding == truth ? label : past);
        lower_test(lowering, node->right, truth, label);
        lower_control(lowering, IR_LABEL, past);
    } else if (node->kind == NODE_COMPARE && node->condition <= IR_NE && node->right->kind == NODE_CONSTANT &&
               !node->right->value) {
        lower_test(lowering, node->left, truth == (node->condition == IR_NE), label);
    } else if (node->kind == NODE_COMPARE) {
        lower_operands(lowering, node, &left, &right);
        compare(lowering, left, truth ? node->condition : ir_negated(node->condition),
                node->left->type->is_signed, right, label);
    } else if (node->kind == NODE_CONVERT &&
               (type_is_bool(node->type) || node->type->bits >= node->left->type->bits)) {
        lower_test(lowering, node->left, truth, label);
    } else {
        left = lower_value(lowering, node);
        compare(lowering, left, truth ? IR_NE : IR_EQ, false, ir_constant(left.bytes, 0), label);
    }
}

/* test ? left : right, or with no sides the test as 1 or 0. */
static ir_operand_t choice(lowering_t *lowering, const type_t *type, const node_t *test, const node_t *left,
                           const node_t *right)
{
    ir_operand_t result = lower_temporary(lowering, lower_bytes(lowering, type));
    uint32_t otherwise = lower_new_label(lowering), end = lower_new_label(lowering);
    lower_test(lowering, test, false, otherwise);
    lower_move(lowering, result, left ? lower_value(lowering, left) : ir_constant(result.bytes, 1));
    lower_control(lowering, IR_JUMP, end);
    lower_control(lowering, IR_LABEL, otherwise);
    lower_move(lowering, result, right ? lower_value(lowering, right) : ir_constant(result.bytes, 0));
    lower_control(lowering, IR_LABEL, end);
    return result;
}

static ir_operand_t conversion(lowering_t *lowering, const node_t *node)
{
    if (type_is_bool(node->type) && !type_is_bool(node->left->type))
        return choice(lowering, node->type, node->left, NULL, NULL);
    return lower_convert(lowering, lower_value(lowering, node->left), node->left->type, node->type);
}

/* A value that a later write to its variable leaves alone. */
static ir_operand_t snapshot(lowering_t *lowering, ir_operand_t value)
{
    if (value.kind != IR_VARIABLE || !lowering->function.variables.items[value.index].name)
        return value;
    ir_operand_t copy = lower_temporary(lowering, value.bytes);
    lower_move(lowering, copy, value);
    return copy;
}

static ir_operand_t assign(lowering_t *lowering, location_t location, ir_operand_t value)
{
    location_write(lowering, location, value);
    if (location.width)
        return lower_extract(lowering, value, 0, location.width, location.type->is_signed);
    if (location.variable.kind)
        return location.variable;
    return location.type->record ? location_pointer(lowering, location) : value;
}

static ir_operand_t assignment(lowering_t *lowering, const node_t *node)
{
    if (node->left->has_call && !node->right->has_call) {
        location_t location = locate(lowering, node->left);
        return assign(lowering, location, lower_value(lowering, node->right));
    }
    ir_operand_t value = lower_value(lowering, node->right);
    return assign(lowering, locate(lowering, node->left), value);
}

/* The place is read only when the old value is wanted, which is after any call on the right. */
static ir_operand_t update(lowering_t *lowering, const node_t *node)
{
    update_t current = {.location = locate(lowering, node->left)}, *outer = lowering->update;
    lowering->update = &current;
    ir_operand_t value = lower_value(lowering, node->right);
    lowering->update = outer;
    value = assign(lowering, current.location, value);
    return node->is_postfix ? current.old_value : value;
}

/* The type that the arguments must suit: a direct call follows its callee's definition, whatever was
 * declared. */
static const type_t *callee_type(lowering_t *lowering, const node_t *call)
{
    static_value_t known;
    if (!cc_static_value(call->left, &known) || !known.symbol || known.symbol->kind != SYMBOL_FUNCTION)
        return NULL;
    const symbol_t *callee = lower_resolve(lowering, known.symbol, call->place);
    const type_t *type = callee->defined_type;
    if (!type)
        return NULL;
    /* Without a prototype there may be arguments to spare, which are evaluated and dropped. */
    bool matches = type->parameters.count <= call->list.count &&
                   type->parameters.count == callee->parameters.count &&
                   !type->base->record == !call->type->record;
    for (size_t index = 0; matches && index < type->parameters.count; index++)
        matches = !type->parameters.items[index].type->record == !call->list.items[index]->type->record;
    if (!matches)
        fail_at(call->place, "this call does not match the definition of '%s' at %s:%u", callee->name,
                callee->place.file, callee->place.line);
    return type;
}

static void lower_arguments(lowering_t *lowering, const node_t *call, const type_t *callee,
                            bool those_that_call, ir_operand_t *values)
{
    for (size_t index = call->list.count; index-- > 0;) {
        const node_t *argument = call->list.items[index];
        if (argument->has_call != those_that_call)
            continue;
        values[index] = lower_value(lowering, argument);
        if (callee && index < callee->parameters.count)
            values[index] =
                lower_convert(lowering, values[index], argument->type, callee->parameters.items[index].type);
    }
}

/* A struct is returned to the destination. */
static ir_operand_t call(lowering_t *lowering, const node_t *node, const location_t *destination)
{
    const type_t *callee = callee_type(lowering, node), *result_type = callee ? callee->base : node->type;
    size_t hidden = destination ? 1 : 0,
           count = hidden + (callee ? callee->parameters.count : node->list.count);
    ir_operand_t *values = ARENA_ARRAY(lowering->arena, ir_operand_t, hidden + node->list.count);
    lower_arguments(lowering, node, callee, true, values + hidden);
    ir_operand_t function = lower_value(lowering, node->left);
    lower_arguments(lowering, node, callee, false, values + hidden);
    if (destination)
        values[0] = location_pointer(lowering, *destination);

    ir_signature_t *signature = ARENA_NEW(lowering->arena, ir_signature_t);
    signature->result_bytes = destination ? 0 : lower_bytes(lowering, result_type);
    for (size_t index = 0; index < count; index++)
        *VECTOR_ADD(lowering->arena, signature->parameter_bytes) = values[index].bytes;
    lowering->place = node->place;
    for (size_t index = count; index-- > 0;)
        lower_emit(lowering,
                   (ir_instruction_t){.op = IR_ARGUMENT, .a = values[index], .position = (uint32_t)index});
    ir_operand_t result = lower_temporary(lowering, signature->result_bytes);
    lower_emit(lowering,
               (ir_instruction_t){.op = IR_CALL, .result = result, .a = function, .signature = signature});
    if (destination)
        return values[0];
    if (!result.kind)
        return ir_constant(lower_bytes(lowering, node->type), 0);
    return lower_convert(lowering, result, result_type, node->type);
}

static ir_operand_t call_for_value(lowering_t *lowering, const node_t *node)
{
    if (!node->type->record)
        return call(lowering, node, NULL);
    location_t holder = location_for_holding(lowering, node->type);
    return call(lowering, node, &holder);
}

void lower_into(lowering_t *lowering, location_t destination, const node_t *node)
{
    if (node->kind == NODE_CALL && node->type->record)
        call(lowering, node, &destination);
    else if (node->kind == NODE_LITERAL && node->type->record)
        lower_initialization(lowering, destination, node->symbol);
    else
        location_write(lowering, destination, lower_value(lowering, node));
}

static ir_operand_t arithmetic(lowering_t *lowering, const node_t *node)
{
    ir_operand_t left, right;
    lower_operands(lowering, node, &left, &right);
    return lower_operation(lowering, node->op, node->type->is_signed, left, right);
}

ir_operand_t lower_value(lowering_t *lowering, const node_t *node)
{
    switch (node->kind) {
    case NODE_CONSTANT: return ir_constant(lower_bytes(lowering, node->type), (uint32_t)node->value);
    case NODE_ADDRESS: return location_pointer(lowering, locate(lowering, node->left));
    case NODE_CONVERT: return conversion(lowering, node);
    case NODE_ARITHMETIC: return arithmetic(lowering, node);
    case NODE_COMPARE:
    case NODE_AND:
    case NODE_OR: return choice(lowering, node->type, node, NULL, NULL);
    case NODE_CHOICE: return choice(lowering, node->type, node->test, node->left, node->right);
    case NODE_COMMA: lower_value(lowering, node->left); return lower_value(lowering, node->right);
    case NODE_ASSIGN: return assignment(lowering, node);
    case NODE_UPDATE: return update(lowering, node);
    case NODE_OLD_VALUE:
        return lowering->update->old_value =
                   snapshot(lowering, location_read(lowering, lowering->update->location));
    case NODE_CALL: return call_for_value(lowering, node);
    case NODE_STATEMENTS:
        VECTOR_EACH (statement, node->list)
            lower_statement(lowering, *statement);
        return node->left ? snapshot(lowering, lower_value(lowering, node->left)) : (ir_operand_t){0};
    default: return location_read(lowering, locate(lowering, node));
    }
}

/* Builds the tree of each operator: checks its operands' types, makes their conversions explicit and folds
 * constants. Like the compilers of old, it converts between pointers and integers without a cast. */
#include "bench/cc/parser.h"

#include "bench/base/limits.h"
#include "bench/ir/evaluate.h"

/* A long sum makes a deep tree without any nesting in the source. */
enum { DEEPEST_TREE = 8 * LIMIT_NESTING };

static void adopt(node_t *node, const node_t *child)
{
    if (!child)
        return;
    node->depth = MAX(node->depth, child->depth + 1);
    node->has_call |= child->has_call;
    if (!node->place.file)
        node->place = child->place;
    if (node->depth > DEEPEST_TREE)
        fail_at(node->place, "an expression has more than the limit of %d operators in a row", DEEPEST_TREE);
}

node_t *node_new(parser_t *parser, node_t node)
{
    adopt(&node, node.test);
    adopt(&node, node.left);
    adopt(&node, node.right);
    VECTOR_EACH (item, node.list)
        adopt(&node, *item);
    return arena_copy(parser->arena, &node, sizeof node);
}

node_t *node_constant(parser_t *parser, const type_t *type, int64_t value, place_t place)
{
    return node_new(
        parser,
        (node_t){.kind = NODE_CONSTANT, .type = type, .value = type_wrap(type, value), .place = place});
}

node_t *node_symbol(parser_t *parser, symbol_t *symbol, place_t place)
{
    return node_new(parser,
                    (node_t){.kind = NODE_SYMBOL, .type = symbol->type, .symbol = symbol, .place = place});
}

static _Noreturn void fail_type(parser_t *parser, const node_t *node, const char *wanted)
{
    fail_at(node->place, "expected %s, found %s", wanted, type_describe(parser->types, node->type));
}

static bool is_lvalue(const node_t *node)
{
    while (node->kind == NODE_MEMBER)
        node = node->left;
    return node->kind == NODE_SYMBOL || node->kind == NODE_LITERAL || node->kind == NODE_DEREFERENCE;
}

static node_t *address_as(parser_t *parser, node_t *node, const type_t *base)
{
    if (node->symbol)
        node->symbol->address_taken = true;
    return node_new(
        parser,
        (node_t){.kind = NODE_ADDRESS, .type = type_pointer(parser->types, base, node->place), .left = node});
}

static node_t *converted(parser_t *parser, node_t *node, const type_t *type)
{
    static_value_t known;
    if (type->kind == TYPE_POINTER && node->kind == NODE_CONSTANT && node->type->bits <= 16)
        return node_constant(parser, type, node->value & UINT16_MAX, node->place);
    if (type_is_scalar(type) && node->kind == NODE_CONSTANT)
        return node_constant(parser, type, node->value, node->place);
    if (type->kind == TYPE_INTEGER && node->type->kind == TYPE_POINTER && cc_static_value(node, &known) &&
        (!known.symbol || type_is_bool(type)))
        return node_constant(parser, type, known.symbol ? 1 : known.value, node->place);
    return node_new(parser, (node_t){.kind = NODE_CONVERT, .type = type, .left = node});
}

static node_t *as_type(parser_t *parser, node_t *node, const type_t *type)
{
    return node->type == type ? node : converted(parser, node, type);
}

/* The constant that a const integer or a character of a string is known to hold, or NULL. */
static const node_t *known_content(const node_t *node)
{
    static_value_t address;
    if (node->kind != NODE_DEREFERENCE)
        return node->symbol ? node->symbol->constant : NULL;
    if (node->type->rank != RANK_PLAIN_CHAR || !cc_static_value(node->left, &address) || !address.symbol ||
        !address.symbol->is_string || address.symbol->type->base->cells != 1 || address.value < 0 ||
        address.value >= address.symbol->type->length)
        return NULL;
    return address.symbol->initials.items[address.value].value;
}

node_t *node_value(parser_t *parser, node_t *node)
{
    const type_t *type = node->type;
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION)
        return address_as(parser, node, type->kind == TYPE_ARRAY ? type->base : type);
    if (type->record && !type->record->is_complete)
        fail_at(node->place, "%s has no known size", type_describe(parser->types, type));
    const node_t *content = known_content(node);
    if (content)
        return node_constant(parser, type, content->value, node->place);
    if (node->member && node->member->width && node->member->width < 16 && type->bits >= 16)
        return converted(parser, node, type_int(parser->types));
    return node;
}

node_t *node_promoted(parser_t *parser, node_t *node)
{
    node = node_value(parser, node);
    return as_type(parser, node, type_promoted(parser->types, node->type));
}

static node_t *integer(parser_t *parser, node_t *node)
{
    if (node->type->kind != TYPE_INTEGER)
        fail_type(parser, node, "an integer");
    return node_promoted(parser, node);
}

node_t *node_test(parser_t *parser, node_t *node)
{
    node = node_value(parser, node);
    if (!type_is_scalar(node->type))
        fail_type(parser, node, "an integer or a pointer");
    return node;
}

node_t *node_cast(parser_t *parser, node_t *node, const type_t *type)
{
    node = node_value(parser, node);
    bool is_same_record = type->record && type->record == node->type->record;
    if (!is_same_record && type->kind != TYPE_VOID && !(type_is_scalar(type) && type_is_scalar(node->type)))
        fail_type(parser, node, type_describe(parser->types, type));
    return is_same_record ? node : converted(parser, node, type_unqualified(parser->types, type));
}

node_t *node_address(parser_t *parser, node_t *node)
{
    if (!is_lvalue(node) || (node->member && node->member->width))
        fail_at(node->place, "the operand of '&' has no address");
    return address_as(parser, node, node->type);
}

node_t *node_dereference(parser_t *parser, node_t *node)
{
    node = node_value(parser, node);
    if (node->type->kind != TYPE_POINTER)
        fail_type(parser, node, "a pointer or an array");
    return node_new(parser, (node_t){.kind = NODE_DEREFERENCE, .type = node->type->base, .left = node});
}

node_t *node_member(parser_t *parser, node_t *node, const name_t *name)
{
    if (!node->type->record)
        fail_type(parser, node, "a struct or a union");
    const member_t *member = node->type->record->is_complete ? record_find(node->type->record, name) : NULL;
    if (!member)
        fail_at(node->place, "%s has no member '%s'", type_describe(parser->types, node->type), name->text);
    const type_t *type = type_qualified(parser->types, member->type, node->type->qualifiers);
    node = node_new(parser, (node_t){.kind = NODE_MEMBER, .type = type, .left = node, .member = member});
    return member->name ? node : node_member(parser, node, name);
}

static node_t *operation(parser_t *parser, ir_op_t op, node_t *left, node_t *right)
{
    const type_t *type = left->type;
    if (type->kind == TYPE_INTEGER && left->kind == NODE_CONSTANT &&
        (!right || right->kind == NODE_CONSTANT)) {
        unsigned bytes = type->bits / 8;
        ir_instruction_t folded = {.op = op,
                                   .is_signed = type->is_signed,
                                   .result.bytes = bytes,
                                   .a.bytes = bytes,
                                   .b.bytes = bytes};
        uint32_t value;
        if (ir_evaluate(&folded, (uint32_t)left->value, right ? (uint32_t)right->value : 0, &value))
            return node_constant(parser, type, value, left->place);
    }
    return node_new(parser,
                    (node_t){.kind = NODE_ARITHMETIC, .op = op, .type = type, .left = left, .right = right});
}

node_t *node_unary(parser_t *parser, ir_op_t op, node_t *operand)
{
    return operation(parser, op, integer(parser, operand), NULL);
}

static node_t *element_size(parser_t *parser, const node_t *pointer)
{
    const type_t *base = pointer->type->base;
    if (!type_is_complete(base) && base->kind != TYPE_VOID)
        fail_at(pointer->place, "arithmetic on a pointer to %s, which has no known size",
                type_describe(parser->types, base));
    return node_constant(parser, type_int(parser->types), type_cells(base), pointer->place);
}

static node_t *pointer_difference(parser_t *parser, node_t *left, node_t *right)
{
    const type_t *type = type_int(parser->types);
    static_value_t first, second;
    bool is_known =
        cc_static_value(left, &first) && cc_static_value(right, &second) && first.symbol == second.symbol;
    node_t *cells = is_known ? node_constant(parser, type, first.value - second.value, left->place)
                             : operation(parser, IR_SUBTRACT, converted(parser, left, type),
                                         converted(parser, right, type));
    node_t *size = element_size(parser, left);
    /* The division is exact, so a shift does it whatever the sign. */
    if (__builtin_popcount((unsigned)size->value) != 1)
        return operation(parser, IR_DIVIDE, cells, size);
    size->value = __builtin_ctz((unsigned)size->value);
    return node_arithmetic(parser, IR_SHIFT_RIGHT, cells, size);
}

node_t *node_arithmetic(parser_t *parser, ir_op_t op, node_t *left, node_t *right)
{
    left = node_value(parser, left);
    right = node_value(parser, right);
    bool left_points = left->type->kind == TYPE_POINTER, right_points = right->type->kind == TYPE_POINTER;
    if (op == IR_ADD && right_points && !left_points)
        return node_arithmetic(parser, op, right, left);
    if (op == IR_SUBTRACT && left_points && right_points)
        return pointer_difference(parser, left, right);
    if (left_points && (op == IR_ADD || op == IR_SUBTRACT)) {
        node_t *index = as_type(parser, integer(parser, right), type_int(parser->types));
        return operation(parser, op, left, operation(parser, IR_MULTIPLY, index, element_size(parser, left)));
    }
    left = integer(parser, left);
    right = integer(parser, right);
    if (op == IR_SHIFT_LEFT || op == IR_SHIFT_RIGHT)
        return operation(parser, op, left,
                         converted(parser, right, type_integer(parser->types, RANK_CHAR, false)));
    const type_t *type = type_common(parser->types, left->type, right->type);
    return operation(parser, op, as_type(parser, left, type), as_type(parser, right, type));
}

/* The type in which two scalars meet. A null pointer gives way to the other side, and others to void *. */
static const type_t *meeting_type(parser_t *parser, const node_t *left, const node_t *right)
{
    if (left->type->kind == TYPE_INTEGER && right->type->kind == TYPE_INTEGER)
        return type_common(parser->types, left->type, right->type);
    if (right->type->kind == TYPE_INTEGER)
        return left->type;
    if (left->type->kind == TYPE_INTEGER)
        return right->type;
    if (left->type->base->kind == TYPE_VOID)
        return left->kind == NODE_CONSTANT ? right->type : left->type;
    return right->type->base->kind == TYPE_VOID && right->kind != NODE_CONSTANT ? right->type : left->type;
}

node_t *node_compare(parser_t *parser, ir_condition_t condition, node_t *left, node_t *right)
{
    left = node_test(parser, left);
    right = node_test(parser, right);
    const type_t *type = meeting_type(parser, left, right);
    left = as_type(parser, left, type);
    right = as_type(parser, right, type);
    if (left->kind == NODE_ADDRESS && right->kind == NODE_CONSTANT && !right->value &&
        left->left->kind == NODE_SYMBOL)
        left = node_constant(parser, type, 1, left->place);
    if (left->kind == NODE_CONSTANT && right->kind == NODE_CONSTANT)
        return node_constant(parser, type_int(parser->types),
                             ir_condition_holds(condition, left->value, right->value), left->place);
    return node_new(parser, (node_t){.kind = NODE_COMPARE,
                                     .condition = condition,
                                     .type = type_int(parser->types),
                                     .left = left,
                                     .right = right});
}

node_t *node_logical(parser_t *parser, node_kind_t kind, node_t *left, node_t *right)
{
    const type_t *type = type_int(parser->types);
    left = node_test(parser, left);
    right = node_test(parser, right);
    if (left->kind != NODE_CONSTANT)
        return node_new(parser, (node_t){.kind = kind, .type = type, .left = left, .right = right});
    bool left_decides = (left->value != 0) == (kind == NODE_OR);
    return node_compare(parser, IR_NE, left_decides ? left : right,
                        node_constant(parser, type, 0, left->place));
}

node_t *node_choice(parser_t *parser, node_t *test, node_t *left, node_t *right)
{
    test = node_test(parser, test);
    left = node_value(parser, left);
    right = node_value(parser, right);
    const type_t *type = right->type->kind == TYPE_VOID ? right->type : left->type;
    if (type_is_scalar(left->type) && type_is_scalar(right->type))
        type = meeting_type(parser, left, right);
    left = node_cast(parser, left, type);
    right = node_cast(parser, right, type);
    if (test->kind == NODE_CONSTANT && type_is_scalar(type))
        return test->value ? left : right;
    return node_new(
        parser,
        (node_t){.kind = NODE_CHOICE, .type = left->type, .test = test, .left = left, .right = right});
}

static node_t *assignment(parser_t *parser, node_kind_t kind, node_t *left, node_t *right)
{
    if (!is_lvalue(left) || left->type->kind == TYPE_ARRAY || !type_is_complete(left->type))
        fail_at(left->place, "this cannot be assigned to");
    if (left->type->qualifiers & QUALIFIER_CONST)
        fail_at(left->place, "this is const, and cannot be assigned to");
    const type_t *type = type_unqualified(parser->types, left->type);
    return node_new(parser, (node_t){.kind = kind,
                                     .type = type,
                                     .left = left,
                                     .right = node_cast(parser, right, type),
                                     .member = left->member});
}

node_t *node_assign(parser_t *parser, node_t *left, node_t *right)
{
    return assignment(parser, NODE_ASSIGN, left, right);
}

node_t *node_update(parser_t *parser, ir_op_t op, node_t *left, node_t *right)
{
    node_t *old = node_new(
        parser,
        (node_t){.kind = NODE_OLD_VALUE, .type = left->type, .member = left->member, .place = left->place});
    return assignment(parser, NODE_UPDATE, left, node_arithmetic(parser, op, old, right));
}

node_t *node_call(parser_t *parser, node_t *callee, node_list_t arguments)
{
    const char *name =
        callee->symbol ? arena_printf(parser->arena, "'%s'", callee->symbol->name) : "the function";
    callee = node_value(parser, callee);
    const type_t *type = callee->type->base;
    if (!type || type->kind != TYPE_FUNCTION)
        fail_type(parser, callee, "a function");
    if (type->is_variadic)
        fail_at(callee->place, "variadic functions are not supported (%s)", name);
    if (type->has_prototype && arguments.count != type->parameters.count)
        fail_at(callee->place, "%s takes %zu argument%s, not %zu", name, type->parameters.count,
                type->parameters.count == 1 ? "" : "s", arguments.count);
    for (size_t index = 0; index < arguments.count; index++) {
        node_t **argument = &arguments.items[index];
        *argument = type->has_prototype ? node_cast(parser, *argument, type->parameters.items[index].type)
                                        : node_promoted(parser, *argument);
        if ((*argument)->type->kind == TYPE_VOID)
            fail_type(parser, *argument, "an argument");
    }
    return node_new(parser, (node_t){.kind = NODE_CALL,
                                     .type = type_unqualified(parser->types, type->base),
                                     .left = callee,
                                     .list = arguments,
                                     .has_call = true});
}

static bool static_address(const node_t *node, static_value_t *result)
{
    switch (node->kind) {
    case NODE_SYMBOL:
        *result = (static_value_t){.symbol = node->symbol};
        return node->symbol->kind != SYMBOL_LOCAL;
    case NODE_DEREFERENCE: return cc_static_value(node->left, result);
    case NODE_MEMBER:
        if (!static_address(node->left, result))
            return false;
        result->value += node->member->offset;
        return true;
    default: return false;
    }
}

bool cc_static_value(const node_t *node, static_value_t *result)
{
    switch (node->kind) {
    case NODE_CONSTANT: *result = (static_value_t){.value = node->value}; return true;
    case NODE_ADDRESS: return static_address(node->left, result);
    case NODE_CONVERT: return node->type->bits >= 16 && cc_static_value(node->left, result);
    case NODE_ARITHMETIC:
        if ((node->op != IR_ADD && node->op != IR_SUBTRACT) || node->right->kind != NODE_CONSTANT ||
            !cc_static_value(node->left, result))
            return false;
        result->value += node->op == IR_ADD ? node->right->value : -node->right->value;
        return true;
    default: return false;
    }
}

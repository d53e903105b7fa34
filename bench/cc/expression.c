/* The grammar of expressions. What the operators mean is in node.c. */
#include "bench/cc/parser.h"

typedef struct {
    const char *text, *assigning_text;
    int precedence;
    node_kind_t kind;
    ir_op_t op;
    ir_condition_t condition;
} operator_t;

static const operator_t operators[] = {
    {"*", "*=", 10, NODE_ARITHMETIC, .op = IR_MULTIPLY},
    {"/", "/=", 10, NODE_ARITHMETIC, .op = IR_DIVIDE},
    {"%", "%=", 10, NODE_ARITHMETIC, .op = IR_REMAINDER},
    {"+", "+=", 9, NODE_ARITHMETIC, .op = IR_ADD},
    {"-", "-=", 9, NODE_ARITHMETIC, .op = IR_SUBTRACT},
    {"<<", "<<=", 8, NODE_ARITHMETIC, .op = IR_SHIFT_LEFT},
    {">>", ">>=", 8, NODE_ARITHMETIC, .op = IR_SHIFT_RIGHT},
    {"<", "", 7, NODE_COMPARE, .condition = IR_LT},
    {">", "", 7, NODE_COMPARE, .condition = IR_GT},
    {"<=", "", 7, NODE_COMPARE, .condition = IR_LE},
    {">=", "", 7, NODE_COMPARE, .condition = IR_GE},
    {"==", "", 6, NODE_COMPARE, .condition = IR_EQ},
    {"!=", "", 6, NODE_COMPARE, .condition = IR_NE},
    {"&", "&=", 5, NODE_ARITHMETIC, .op = IR_AND},
    {"^", "^=", 4, NODE_ARITHMETIC, .op = IR_XOR},
    {"|", "|=", 3, NODE_ARITHMETIC, .op = IR_OR},
    {"&&", "", 2, .kind = NODE_AND},
    {"||", "", 1, .kind = NODE_OR},
};

static node_t *unary(parser_t *parser);

static node_t *string_node(parser_t *parser, symbol_t *string)
{
    symbol_define(parser, string);
    return node_symbol(parser, string, string->place);
}

static node_t *statement_expression(parser_t *parser)
{
    if (!parser->function)
        fail_at(parser->token->place, "a statement expression must be inside a function");
    jumps_t outer = parser->jumps;
    parser->jumps.switch_node = NULL;
    scope_open(parser);
    node_t *block = parse_block_items(parser);
    scope_close(parser);
    parser->jumps = outer;
    if (block->list.count && block->list.items[block->list.count - 1]->type) {
        block->left = node_value(parser, block->list.items[--block->list.count]);
        block->type = block->left->type;
    }
    return block;
}

static node_t *generic_selection(parser_t *parser)
{
    parse_expect(parser, "(");
    const node_t *subject = node_value(parser, parse_assignment(parser));
    node_t *chosen = NULL;
    while (parse_accept(parser, ",")) {
        const type_t *type = parse_accept(parser, "default") ? NULL : parse_type_name(parser);
        parse_expect(parser, ":");
        node_t *choice = parse_assignment(parser);
        if (type ? !type->qualifiers && type_compatible(type, subject->type) : !chosen)
            chosen = choice;
    }
    parse_expect(parser, ")");
    if (!chosen)
        fail_at(subject->place, "_Generic has no choice for %s", type_describe(parser->types, subject->type));
    return chosen;
}

static node_t *expected_value(parser_t *parser)
{
    parse_expect(parser, "(");
    node_t *value = parse_assignment(parser);
    parse_expect(parser, ",");
    parse_assignment(parser);
    parse_expect(parser, ")");
    return value;
}

static node_t *undeclared_name(parser_t *parser, const token_t *token)
{
    if (parser->function && (token_is(token, "__func__") || token_is(token, "__FUNCTION__")))
        return string_node(parser, string_from_text(parser, parser->function->name, token->place));
    if (token_is(token, "__builtin_expect"))
        return expected_value(parser);
    if (token_is(token, "asm"))
        fail_at(token->place, "inline assembly is not supported ('asm')");
    if (!token_is(parser->token, "("))
        fail_at(token->place, "'%s' is not declared", token->text);
    return node_symbol(parser, declare_implicit_function(parser, token), token->place);
}

static node_t *primary(parser_t *parser)
{
    const token_t *token = parser->token;
    switch (token->kind) {
    case TOKEN_NUMBER: return parse_number(parser);
    case TOKEN_CHARACTER: return parse_character(parser);
    case TOKEN_STRING: return string_node(parser, parse_string(parser));
    default: break;
    }
    if (parse_accept(parser, "(")) {
        node_t *node = parse_accept(parser, "{") ? statement_expression(parser) : parse_expression(parser);
        parse_expect(parser, ")");
        return node;
    }
    if (parse_accept(parser, "_Generic"))
        return generic_selection(parser);
    if (!token_is_identifier(token) || parse_starts_type(token))
        parse_expected(parser, "an expression");
    parser->token++;
    if (!token->name->ordinary)
        return undeclared_name(parser, token);
    symbol_t *symbol = token->name->ordinary->symbol;
    if (symbol->kind == SYMBOL_ENUMERATOR)
        return node_constant(parser, symbol->type, symbol->constant->value, token->place);
    return node_symbol(parser, symbol, token->place);
}

static node_t *call(parser_t *parser, node_t *callee)
{
    node_list_t arguments = {0};
    for (bool more = !token_is(parser->token, ")"); more; more = parse_accept(parser, ",")) {
        node_t *argument = parse_assignment(parser);
        *VECTOR_ADD(parser->arena, arguments) = argument;
    }
    parse_expect(parser, ")");
    return node_call(parser, callee, arguments);
}

static node_t *step(parser_t *parser, const token_t *token, node_t *operand)
{
    node_t *one = node_constant(parser, type_int(parser->types), 1, token->place);
    return node_update(parser, token_is(token, "++") ? IR_ADD : IR_SUBTRACT, operand, one);
}

static node_t *postfix(parser_t *parser, node_t *node)
{
    for (;;) {
        if (parse_accept(parser, "(")) {
            node = call(parser, node);
        } else if (parse_accept(parser, "[")) {
            node = node_dereference(parser, node_arithmetic(parser, IR_ADD, node, parse_expression(parser)));
            parse_expect(parser, "]");
        } else if (parse_accept(parser, ".")) {
            node = node_member(parser, node, parse_identifier(parser));
        } else if (parse_accept(parser, "->")) {
            node = node_member(parser, node_dereference(parser, node), parse_identifier(parser));
        } else if (parse_accept(parser, "++") || parse_accept(parser, "--")) {
            node = step(parser, parser->token - 1, node);
            node->is_postfix = true;
        } else {
            return node;
        }
    }
}

static node_t *compound_literal(parser_t *parser, const type_t *type)
{
    place_t place = parser->token->place;
    symbol_t *symbol =
        symbol_new(parser, parser->function ? SYMBOL_LOCAL : SYMBOL_GLOBAL, "literal", type, place);
    parse_initializer(parser, symbol);
    node_t *node = node_symbol(parser, symbol, place);
    if (!parser->function) {
        symbol_define(parser, symbol);
        return postfix(parser, node);
    }
    node->kind = NODE_LITERAL;
    VECTOR_EACH (initial, symbol->initials)
        if (initial->value)
            node->depth = MAX(node->depth, initial->value->depth + 1);
    return postfix(parser, node);
}

/* NULL, with nothing read, unless a type in parentheses comes next. */
static const type_t *parenthesized_type(parser_t *parser)
{
    if (!token_is(parser->token, "(") || !parse_starts_type(parser->token + 1))
        return NULL;
    parser->token++;
    const type_t *type = parse_type_name(parser);
    parse_expect(parser, ")");
    return type;
}

static node_t *size_or_alignment(parser_t *parser, const token_t *token)
{
    const type_t *type = parenthesized_type(parser);
    if (!type)
        type = unary(parser)->type;
    else if (token_is(parser->token, "{"))
        type = compound_literal(parser, type)->type;
    if (!type_is_complete(type) && type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION)
        fail_at(token->place, "%s has no known size", type_describe(parser->types, type));
    return node_constant(parser, type_integer(parser->types, RANK_INT, false),
                         token_is(token, "sizeof") ? type_cells(type) : 1, token->place);
}

static node_t *prefixed(parser_t *parser)
{
    const token_t *token = parser->token;
    const type_t *type = parenthesized_type(parser);
    if (type)
        return token_is(parser->token, "{") ? compound_literal(parser, type)
                                            : node_cast(parser, unary(parser), type);
    if (parse_accept(parser, "++") || parse_accept(parser, "--"))
        return step(parser, token, unary(parser));
    if (parse_accept(parser, "&"))
        return node_address(parser, unary(parser));
    if (parse_accept(parser, "*"))
        return node_dereference(parser, unary(parser));
    if (parse_accept(parser, "+"))
        return node_unary(parser, IR_MOVE, unary(parser));
    if (parse_accept(parser, "-"))
        return node_unary(parser, IR_NEGATE, unary(parser));
    if (parse_accept(parser, "~"))
        return node_unary(parser, IR_NOT, unary(parser));
    if (parse_accept(parser, "!"))
        return node_compare(parser, IR_EQ, unary(parser),
                            node_constant(parser, type_int(parser->types), 0, token->place));
    if (parse_accept(parser, "sizeof") || parse_accept(parser, "_Alignof") ||
        parse_accept(parser, "__alignof__"))
        return size_or_alignment(parser, token);
    return postfix(parser, primary(parser));
}

static node_t *unary(parser_t *parser)
{
    parse_descend(parser);
    node_t *node = prefixed(parser);
    parse_ascend(parser);
    return node;
}

static const operator_t *find_operator(const token_t *token, bool is_assigning)
{
    for (size_t index = 0; index < G_N_ELEMENTS(operators); index++)
        if (token_is(token, is_assigning ? operators[index].assigning_text : operators[index].text))
            return &operators[index];
    return NULL;
}

static node_t *binary(parser_t *parser, int lowest_precedence)
{
    node_t *left = unary(parser);
    for (const operator_t *found;
         (found = find_operator(parser->token, false)) && found->precedence >= lowest_precedence;) {
        parser->token++;
        node_t *right = binary(parser, found->precedence + 1);
        if (found->kind == NODE_ARITHMETIC)
            left = node_arithmetic(parser, found->op, left, right);
        else if (found->kind == NODE_COMPARE)
            left = node_compare(parser, found->condition, left, right);
        else
            left = node_logical(parser, found->kind, left, right);
    }
    return left;
}

/* For `test ?: other`: makes the test keep its value, and gives that value. */
static node_t *kept_value(parser_t *parser, node_t **test)
{
    node_t *value = *test = node_test(parser, *test);
    if (value->kind == NODE_CONSTANT)
        return value;
    symbol_t *kept = symbol_new(parser, SYMBOL_LOCAL, "tested", type_unqualified(parser->types, value->type),
                                value->place);
    *test = node_assign(parser, node_symbol(parser, kept, value->place), value);
    return node_symbol(parser, kept, value->place);
}

static node_t *conditional(parser_t *parser)
{
    node_t *test = binary(parser, 1);
    if (!parse_accept(parser, "?"))
        return test;
    parse_descend(parser);
    node_t *left = token_is(parser->token, ":") ? kept_value(parser, &test) : parse_expression(parser);
    parse_expect(parser, ":");
    node_t *right = conditional(parser);
    parse_ascend(parser);
    return node_choice(parser, test, left, right);
}

node_t *parse_assignment(parser_t *parser)
{
    node_t *left = conditional(parser);
    const operator_t *found = find_operator(parser->token, true);
    if (!found && !token_is(parser->token, "="))
        return left;
    parser->token++;
    parse_descend(parser);
    node_t *right = parse_assignment(parser);
    parse_ascend(parser);
    return found ? node_update(parser, found->op, left, right) : node_assign(parser, left, right);
}

node_t *parse_expression(parser_t *parser)
{
    node_t *left = parse_assignment(parser);
    while (parse_accept(parser, ",")) {
        node_t *right = node_value(parser, parse_assignment(parser));
        left =
            node_new(parser, (node_t){.kind = NODE_COMMA, .type = right->type, .left = left, .right = right});
    }
    return left;
}

int64_t parse_integer_constant(parser_t *parser, const char *what)
{
    const node_t *node = node_value(parser, conditional(parser));
    if (node->kind != NODE_CONSTANT || node->type->kind != TYPE_INTEGER)
        fail_at(node->place, "%s must be an integer constant", what);
    return node->value;
}

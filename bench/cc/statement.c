/* Statements. Each is appended to one flat list as labels and jumps, with loops tested at the bottom. */
#include "bench/cc/parser.h"

static void statement(parser_t *parser, node_t *block);

static uint32_t new_label(parser_t *parser)
{
    return parser->function->label_count++;
}

static void append(parser_t *parser, node_t *block, node_t *node)
{
    block->depth = MAX(block->depth, node->depth + 1);
    *VECTOR_ADD(parser->arena, block->list) = node;
}

static node_t *append_control(parser_t *parser, node_t *block, node_kind_t kind, uint32_t label, node_t *test)
{
    place_t place = test ? test->place : parser->token[-1].place;
    node_t *node = node_new(parser, (node_t){.kind = kind, .label = label, .test = test, .place = place});
    append(parser, block, node);
    return node;
}

static node_t *parenthesized(parser_t *parser)
{
    parse_expect(parser, "(");
    node_t *node = parse_expression(parser);
    parse_expect(parser, ")");
    return node;
}

/* A chain of else-ifs is followed by a loop, so that it may be of any length. */
static void if_statement(parser_t *parser, node_t *block)
{
    uint32_t end = new_label(parser);
    bool has_else;
    do {
        uint32_t otherwise = new_label(parser);
        append_control(parser, block, NODE_UNLESS, otherwise, node_test(parser, parenthesized(parser)));
        statement(parser, block);
        if ((has_else = parse_accept(parser, "else")))
            append_control(parser, block, NODE_GOTO, end, NULL);
        append_control(parser, block, NODE_LABEL, otherwise, NULL);
    } while (has_else && parse_accept(parser, "if"));
    if (has_else)
        statement(parser, block);
    append_control(parser, block, NODE_LABEL, end, NULL);
}

typedef struct {
    uint32_t top, end;
} loop_t;

static loop_t loop_body(parser_t *parser, node_t *block)
{
    jumps_t outer = parser->jumps;
    loop_t loop = {.top = new_label(parser)};
    parser->jumps.break_label = loop.end = new_label(parser);
    parser->jumps.continue_label = new_label(parser);
    parser->jumps.can_break = parser->jumps.can_continue = true;
    append_control(parser, block, NODE_LABEL, loop.top, NULL);
    statement(parser, block);
    append_control(parser, block, NODE_LABEL, parser->jumps.continue_label, NULL);
    parser->jumps = outer;
    return loop;
}

static void close_loop(parser_t *parser, node_t *block, loop_t loop, node_t *test)
{
    append_control(parser, block, test ? NODE_WHEN : NODE_GOTO, loop.top,
                   test ? node_test(parser, test) : NULL);
    append_control(parser, block, NODE_LABEL, loop.end, NULL);
}

static void pretested_loop(parser_t *parser, node_t *block, node_t *test, node_t *step)
{
    uint32_t entry = new_label(parser);
    if (test && test->kind != NODE_CONSTANT)
        append_control(parser, block, NODE_GOTO, entry, NULL);
    else if (test)
        append_control(parser, block, NODE_UNLESS, entry, node_test(parser, test));
    loop_t loop = loop_body(parser, block);
    if (step)
        append(parser, block, step);
    append_control(parser, block, NODE_LABEL, entry, NULL);
    close_loop(parser, block, loop, test);
}

static node_t *optional_expression(parser_t *parser, const char *end)
{
    node_t *node = token_is(parser->token, end) ? NULL : parse_expression(parser);
    parse_expect(parser, end);
    return node;
}

static void expression_statement(parser_t *parser, node_t *block)
{
    node_t *node = optional_expression(parser, ";");
    if (node)
        append(parser, block, node);
}

static void for_statement(parser_t *parser, node_t *block)
{
    parse_expect(parser, "(");
    if (parse_starts_type(parser->token))
        parse_declaration(parser, block);
    else
        expression_statement(parser, block);
    node_t *test = optional_expression(parser, ";");
    node_t *step = optional_expression(parser, ")");
    pretested_loop(parser, block, test, step);
}

static void do_statement(parser_t *parser, node_t *block)
{
    loop_t loop = loop_body(parser, block);
    parse_expect(parser, "while");
    close_loop(parser, block, loop, parenthesized(parser));
    parse_expect(parser, ";");
}

static int by_value(const void *left, const void *right)
{
    const node_t *first = *(node_t *const *)left, *second = *(node_t *const *)right;
    if (first->value != second->value)
        return first->value < second->value ? -1 : 1;
    return (first->label > second->label) - (first->label < second->label);
}

static void switch_statement(parser_t *parser, node_t *block)
{
    node_t *test = node_value(parser, parenthesized(parser));
    if (test->type->kind != TYPE_INTEGER)
        fail_at(test->place, "a switch needs an integer, not %s", type_describe(parser->types, test->type));
    jumps_t outer = parser->jumps;
    uint32_t end = parser->jumps.break_label = new_label(parser);
    node_t *node = parser->jumps.switch_node = append_control(parser, block, NODE_SWITCH, end, test);
    parser->jumps.can_break = true;
    statement(parser, block);
    append_control(parser, block, NODE_LABEL, end, NULL);
    parser->jumps = outer;

    node_t **cases = node->list.items;
    if (cases)
        qsort(cases, node->list.count, sizeof *cases, by_value);
    for (size_t index = 1; cases && index < node->list.count; index++)
        if (cases[index]->value == cases[index - 1]->value)
            fail_at(cases[index]->place, "this case is already on line %u", cases[index - 1]->place.line);
}

static void case_label(parser_t *parser, node_t *block, bool is_default)
{
    node_t *owner = parser->jumps.switch_node;
    node_t *label = append_control(parser, block, NODE_LABEL, new_label(parser), NULL);
    if (!owner)
        fail_at(label->place, "'%s' is outside a switch", is_default ? "default" : "case");
    if (is_default) {
        if (owner->has_default)
            fail_at(label->place, "the switch already has a default");
        owner->has_default = true;
        owner->label = label->label;
        return;
    }
    const type_t *type = type_promoted(parser->types, owner->test->type);
    int64_t first = type_wrap(type, parse_integer_constant(parser, "a case"));
    int64_t last =
        parse_accept(parser, "...") ? type_wrap(type, parse_integer_constant(parser, "a case")) : first;
    if (last - first >= 1024)
        fail_at(label->place, "a case range has more than the limit of 1024 values");
    for (label->value = first; label->value <= last; label->value++)
        *VECTOR_ADD(parser->arena, owner->list) = node_new(parser, *label);
}

static named_label_t *named_label(parser_t *parser)
{
    const token_t *token = parser->token;
    named_label_t *label = g_hash_table_lookup(parser->labels, parse_identifier(parser));
    if (!label) {
        label = *VECTOR_ADD(parser->arena, parser->label_list) = ARENA_NEW(parser->arena, named_label_t);
        *label = (named_label_t){.first_use = token, .label = new_label(parser)};
        g_hash_table_insert(parser->labels, token->name, label);
    }
    return label;
}

static bool optional_label(parser_t *parser, node_t *block)
{
    const token_t *token = parser->token;
    if (parse_accept(parser, "case") || parse_accept(parser, "default")) {
        case_label(parser, block, token_is(token, "default"));
    } else if (token_is_identifier(token) && token_is(token + 1, ":")) {
        named_label_t *label = named_label(parser);
        if (label->is_defined)
            fail_at(token->place, "the label '%s' is already defined", token->text);
        label->is_defined = true;
        append_control(parser, block, NODE_LABEL, label->label, NULL);
    } else {
        return false;
    }
    parse_expect(parser, ":");
    return true;
}

static void jump_statement(parser_t *parser, node_t *block, bool is_allowed, uint32_t label)
{
    if (!is_allowed)
        fail_at(parser->token[-1].place, "'%s' is outside a loop", parser->token[-1].text);
    append_control(parser, block, NODE_GOTO, label, NULL);
    parse_expect(parser, ";");
}

static void return_statement(parser_t *parser, node_t *block)
{
    place_t place = parser->token[-1].place;
    node_t *value = optional_expression(parser, ";");
    if (value)
        value = node_cast(parser, value, parser->function->type->base);
    append(parser, block, node_new(parser, (node_t){.kind = NODE_RETURN, .left = value, .place = place}));
}

static void block_items(parser_t *parser, node_t *block)
{
    while (!parse_accept(parser, "}")) {
        if (parser->token->kind == TOKEN_END)
            parse_expected(parser, "'}'");
        if (optional_label(parser, block) || parse_static_assert(parser))
            continue;
        if (parse_starts_type(parser->token))
            parse_declaration(parser, block);
        else
            statement(parser, block);
    }
}

static void statement(parser_t *parser, node_t *block)
{
    parse_descend(parser);
    scope_open(parser);
    while (optional_label(parser, block))
        continue;
    parse_attributes(parser);
    if (parse_accept(parser, "{"))
        block_items(parser, block);
    else if (parse_accept(parser, "if"))
        if_statement(parser, block);
    else if (parse_accept(parser, "while"))
        pretested_loop(parser, block, parenthesized(parser), NULL);
    else if (parse_accept(parser, "for"))
        for_statement(parser, block);
    else if (parse_accept(parser, "do"))
        do_statement(parser, block);
    else if (parse_accept(parser, "switch"))
        switch_statement(parser, block);
    else if (parse_accept(parser, "break"))
        jump_statement(parser, block, parser->jumps.can_break, parser->jumps.break_label);
    else if (parse_accept(parser, "continue"))
        jump_statement(parser, block, parser->jumps.can_continue, parser->jumps.continue_label);
    else if (parse_accept(parser, "goto"))
        jump_statement(parser, block, true, named_label(parser)->label);
    else if (parse_accept(parser, "return"))
        return_statement(parser, block);
    else
        expression_statement(parser, block);
    scope_close(parser);
    parse_ascend(parser);
}

node_t *parse_block_items(parser_t *parser)
{
    node_t *block = node_new(parser, (node_t){.kind = NODE_STATEMENTS,
                                              .type = &parser->types->void_type,
                                              .has_call = true,
                                              .place = parser->token->place});
    block_items(parser, block);
    return block;
}

node_t *parse_function_body(parser_t *parser)
{
    parse_expect(parser, "{");
    node_t *body = parse_block_items(parser);
    append_control(parser, body, NODE_RETURN, 0, NULL);
    VECTOR_EACH (label, parser->label_list)
        if (!(*label)->is_defined)
            fail_at((*label)->first_use->place, "the label '%s' is not defined", (*label)->first_use->text);
    g_hash_table_remove_all(parser->labels);
    parser->label_list.count = 0;
    return body;
}

/* What the parts of the recursive-descent parser share. */
#pragma once

#include "bench/cc/tree.h"

/* One meaning of a name, which hides the previous one until its scope closes. */
struct binding {
    binding_t **slot, *hidden, *earlier;
    unsigned scope;
    symbol_t *symbol;   /* of an ordinary name */
    const type_t *type; /* of a tag */
};

typedef struct {
    const token_t *first_use;
    uint32_t label;
    bool is_defined;
} named_label_t;

/* Where break, continue and case lead. */
typedef struct {
    node_t *switch_node;
    uint32_t break_label, continue_label;
    bool can_break, can_continue;
} jumps_t;

typedef struct {
    arena_t *arena;
    const types_t *types;
    const token_t *token;
    unsigned nesting, scope;
    binding_t *bindings;
    GHashTable *linked; /* the unit's functions and globals that have linkage, by name */
    symbol_list_t *definitions;
    bool saw_weak;

    symbol_t *function; /* being defined, or NULL */
    GHashTable *labels;
    VECTOR(named_label_t *) label_list;
    jumps_t jumps;
} parser_t;

/* parser.c: tokens and scopes */

static inline bool token_is(const token_t *token, const char *text)
{
    return token->text[0] == text[0] && strcmp(token->text, text) == 0;
}

static inline keyword_t token_keyword(const token_t *token)
{
    return token->name ? token->name->keyword : KEYWORD_NONE;
}

static inline bool token_is_identifier(const token_t *token)
{
    return token->name && token->name->keyword == KEYWORD_NONE;
}

bool parse_accept(parser_t *parser, const char *text);
void parse_expect(parser_t *parser, const char *text);
_Noreturn void parse_expected(const parser_t *parser, const char *what);
name_t *parse_identifier(parser_t *parser);
/* Skips from an opening parenthesis past the one that matches it. */
void parse_skip_parentheses(parser_t *parser);
/* Brackets every recursion of the parser. */
void parse_descend(parser_t *parser);
void parse_ascend(parser_t *parser);

void scope_open(parser_t *parser);
void scope_close(parser_t *parser);
binding_t *scope_bind(parser_t *parser, binding_t **slot);
/* Makes a symbol, and fails if the innermost scope already has the name. */
symbol_t *scope_declare(parser_t *parser, symbol_kind_t kind, name_t *name, const type_t *type,
                        place_t place);
symbol_t *symbol_new(parser_t *parser, symbol_kind_t kind, const char *name, const type_t *type,
                     place_t place);
/* Gives a global or a function its place in the program, once. */
void symbol_define(parser_t *parser, symbol_t *symbol);

/* specifier.c and declarator.c: types */

typedef struct {
    const type_t *type;
    keyword_t storage;
    bool is_inline;
} specifiers_t;

bool parse_starts_type(const token_t *token);
specifiers_t parse_specifiers(parser_t *parser);
void parse_attributes(parser_t *parser);
bool parse_static_assert(parser_t *parser);
parameter_t parse_named_declarator(parser_t *parser, const type_t *type);
const type_t *parse_type_name(parser_t *parser);
const type_t *parameter_adjusted(parser_t *parser, const type_t *type);

/* declaration.c, initializer.c and statement.c */

/* Adds to the block what must run where the declaration stands. */
void parse_declaration(parser_t *parser, node_t *block);
symbol_t *declare_implicit_function(parser_t *parser, const token_t *token);
/* Completes the symbol's type if it is an array of unknown length. */
void parse_initializer(parser_t *parser, symbol_t *symbol);
/* The statements up to and including a closing brace, in the scope that is open. */
node_t *parse_block_items(parser_t *parser);
node_t *parse_function_body(parser_t *parser);

/* literal.c and expression.c */

node_t *parse_number(parser_t *parser);
node_t *parse_character(parser_t *parser);
/* Adjacent strings, as a constant global that is not yet part of the program. */
symbol_t *parse_string(parser_t *parser);
symbol_t *string_from_text(parser_t *parser, const char *text, place_t place);
node_t *parse_expression(parser_t *parser);
node_t *parse_assignment(parser_t *parser);
int64_t parse_integer_constant(parser_t *parser, const char *what);

/* node.c: the meaning of the operators */

node_t *node_new(parser_t *parser, node_t node);
node_t *node_constant(parser_t *parser, const type_t *type, int64_t value, place_t place);
node_t *node_symbol(parser_t *parser, symbol_t *symbol, place_t place);
/* The operand's value: an array or a function becomes a pointer. */
node_t *node_value(parser_t *parser, node_t *node);
node_t *node_promoted(parser_t *parser, node_t *node);
node_t *node_test(parser_t *parser, node_t *node);
node_t *node_cast(parser_t *parser, node_t *node, const type_t *type);
node_t *node_address(parser_t *parser, node_t *node);
node_t *node_dereference(parser_t *parser, node_t *node);
node_t *node_member(parser_t *parser, node_t *node, const name_t *name);
node_t *node_unary(parser_t *parser, ir_op_t op, node_t *operand);
node_t *node_arithmetic(parser_t *parser, ir_op_t op, node_t *left, node_t *right);
node_t *node_compare(parser_t *parser, ir_condition_t condition, node_t *left, node_t *right);
node_t *node_logical(parser_t *parser, node_kind_t kind, node_t *left, node_t *right);
node_t *node_choice(parser_t *parser, node_t *test, node_t *left, node_t *right);
node_t *node_assign(parser_t *parser, node_t *left, node_t *right);
node_t *node_update(parser_t *parser, ir_op_t op, node_t *left, node_t *right);
node_t *node_call(parser_t *parser, node_t *callee, node_list_t arguments);

/* The parser's position among the tokens, and the scopes of names. */
#include "bench/cc/parser.h"

#include "bench/base/limits.h"

bool parse_accept(parser_t *parser, const char *text)
{
    if (!token_is(parser->token, text))
        return false;
    parser->token++;
    return true;
}

static _Noreturn void fail_expected(const token_t *found, const char *what, place_t place)
{
    const char *quote = found->kind == TOKEN_END ? "" : "'";
    fail_at(place, "expected %s, found %s%.40s%s", what, quote, found->text, quote);
}

void parse_expected(const parser_t *parser, const char *what)
{
    fail_expected(parser->token, what, parser->token->place);
}

void parse_expect(parser_t *parser, const char *text)
{
    /* What is missing belongs after the previous token, which may be on an earlier line. */
    if (!parse_accept(parser, text))
        fail_expected(parser->token, arena_printf(parser->arena, "'%s'", text), parser->token[-1].place);
}

name_t *parse_identifier(parser_t *parser)
{
    if (!token_is_identifier(parser->token))
        parse_expected(parser, "a name");
    return parser->token++->name;
}

void parse_skip_parentheses(parser_t *parser)
{
    parse_expect(parser, "(");
    for (int open = 1; open > 0; parser->token++) {
        if (parser->token->kind == TOKEN_END)
            parse_expected(parser, "')'");
        open += token_is(parser->token, "(") - token_is(parser->token, ")");
    }
}

void parse_descend(parser_t *parser)
{
    if (++parser->nesting > LIMIT_NESTING)
        fail_at(parser->token->place, "the program is nested deeper than the limit of %d", LIMIT_NESTING);
}

void parse_ascend(parser_t *parser)
{
    parser->nesting--;
}

void scope_open(parser_t *parser)
{
    parser->scope++;
}

void scope_close(parser_t *parser)
{
    for (; parser->bindings && parser->bindings->scope == parser->scope;
         parser->bindings = parser->bindings->earlier)
        *parser->bindings->slot = parser->bindings->hidden;
    parser->scope--;
}

binding_t *scope_bind(parser_t *parser, binding_t **slot)
{
    binding_t *binding = ARENA_NEW(parser->arena, binding_t);
    *binding =
        (binding_t){.slot = slot, .hidden = *slot, .earlier = parser->bindings, .scope = parser->scope};
    return *slot = parser->bindings = binding;
}

symbol_t *symbol_new(parser_t *parser, symbol_kind_t kind, const char *name, const type_t *type,
                     place_t place)
{
    symbol_t *symbol = ARENA_NEW(parser->arena, symbol_t);
    *symbol = (symbol_t){.kind = kind, .name = name, .type = type, .place = place};
    return symbol;
}

symbol_t *scope_declare(parser_t *parser, symbol_kind_t kind, name_t *name, const type_t *type, place_t place)
{
    if (name->ordinary && name->ordinary->scope == parser->scope) {
        symbol_t *earlier = name->ordinary->symbol;
        if (kind == SYMBOL_TYPEDEF && earlier->kind == kind && type_compatible(earlier->type, type))
            return earlier;
        fail_at(place, "'%s' is already declared at %s:%u", name->text, earlier->place.file,
                earlier->place.line);
    }
    return scope_bind(parser, &name->ordinary)->symbol = symbol_new(parser, kind, name->text, type, place);
}

void symbol_define(parser_t *parser, symbol_t *symbol)
{
    if (!symbol->is_defined)
        *VECTOR_ADD(parser->arena, *parser->definitions) = symbol;
    symbol->is_defined = true;
}

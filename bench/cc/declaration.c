/* Declarations and definitions of variables and functions, with their linkage: the top of the grammar. */
#include "bench/cc/parser.h"

/* The one symbol that all of a unit's declarations of this function or global share. */
static symbol_t *declare_linked(parser_t *parser, parameter_t declared, keyword_t storage)
{
    name_t *name = declared.name;
    symbol_kind_t kind = declared.type->kind == TYPE_FUNCTION ? SYMBOL_FUNCTION : SYMBOL_GLOBAL;
    symbol_t *symbol = g_hash_table_lookup(parser->linked, name);
    bool is_in_scope = name->ordinary && name->ordinary->scope == parser->scope;
    if (!symbol || (is_in_scope && name->ordinary->symbol != symbol)) {
        symbol = scope_declare(parser, kind, name, declared.type, declared.place);
        symbol->is_external = storage != KEYWORD_STATIC;
        g_hash_table_insert(parser->linked, name, symbol);
        return symbol;
    }
    if (!type_compatible(symbol->type, declared.type))
        fail_at(declared.place, "'%s' has another type at %s:%u", name->text, symbol->place.file,
                symbol->place.line);
    if (declared.type->has_prototype || (kind == SYMBOL_GLOBAL && type_is_complete(declared.type)))
        symbol->type = declared.type;
    symbol->is_external &= storage != KEYWORD_STATIC;
    return scope_bind(parser, &name->ordinary)->symbol = symbol;
}

symbol_t *declare_implicit_function(parser_t *parser, const token_t *token)
{
    symbol_t *symbol = g_hash_table_lookup(parser->linked, token->name);
    if (symbol)
        return symbol;
    /* It stays out of every scope, so the definition that follows may have any type. */
    const type_t *type =
        type_function(ARENA_NEW(parser->arena, type_t), type_int(parser->types), token->place);
    symbol = symbol_new(parser, SYMBOL_FUNCTION, token->text, type, token->place);
    symbol->is_external = true;
    return symbol;
}

static void require_size(parser_t *parser, const symbol_t *symbol)
{
    if (!type_is_complete(symbol->type))
        fail_at(symbol->place, "'%s' is %s, which has no known size", symbol->name,
                type_describe(parser->types, symbol->type));
}

static void refuse_second_definition(const symbol_t *symbol, place_t place)
{
    if (symbol->is_initialized || symbol->body)
        fail_at(place, "'%s' is already defined at %s:%u", symbol->name, symbol->place.file,
                symbol->place.line);
}

static void old_style_declarations(parser_t *parser, type_t *function)
{
    while (!token_is(parser->token, "{")) {
        if (!parse_starts_type(parser->token))
            parse_expected(parser, "'{'");
        const type_t *base = parse_specifiers(parser).type;
        do {
            parameter_t declared = parse_named_declarator(parser, base), *listed = NULL;
            VECTOR_EACH (parameter, function->parameters)
                if (parameter->name == declared.name)
                    listed = parameter;
            if (!listed)
                fail_at(declared.place, "'%s' is not a parameter", declared.name->text);
            listed->type = parameter_adjusted(parser, declared.type);
        } while (parse_accept(parser, ","));
        parse_expect(parser, ";");
    }
}

static void declare_parameters(parser_t *parser, symbol_t *function, type_t *type)
{
    if (!type->has_prototype)
        old_style_declarations(parser, type);
    const type_t *prototype = function->type;
    if (prototype->has_prototype && prototype->parameters.count != type->parameters.count)
        fail_at(function->place, "'%s' was declared with %zu parameters", function->name,
                prototype->parameters.count);
    for (size_t index = 0; index < type->parameters.count; index++) {
        parameter_t *parameter = &type->parameters.items[index];
        symbol_t *symbol =
            parameter->name
                ? scope_declare(parser, SYMBOL_LOCAL, parameter->name, parameter->type, parameter->place)
                : symbol_new(parser, SYMBOL_LOCAL, "unnamed", parameter->type, parameter->place);
        require_size(parser, symbol);
        *VECTOR_ADD(parser->arena, function->parameters) = symbol;
        parameter->type = prototype->has_prototype ? prototype->parameters.items[index].type
                                                   : type_promoted(parser->types, parameter->type);
        if (type_is_scalar(parameter->type) != type_is_scalar(symbol->type))
            fail_at(parameter->place, "'%s' has another type in the prototype", symbol->name);
    }
}

static void function_definition(parser_t *parser, specifiers_t specifiers, parameter_t declared)
{
    if (declared.type->is_variadic)
        fail_at(declared.place, "variadic functions are not supported ('%s')", declared.name->text);
    if (declared.type->base->kind != TYPE_VOID && !type_is_complete(declared.type->base))
        fail_at(declared.place, "the result of '%s' has no known size", declared.name->text);
    symbol_t *function = declare_linked(parser, declared, specifiers.storage);
    refuse_second_definition(function, declared.place);
    function->place = declared.place;
    function->bank = parser->token->bank;
    function->may_repeat |= specifiers.is_inline || parser->saw_weak;
    symbol_define(parser, function);

    type_t *type = arena_copy(parser->arena, declared.type, sizeof *type);
    type->parameters.items =
        arena_copy(parser->arena, type->parameters.items, type->parameters.count * sizeof(parameter_t));
    function->defined_type = type;
    parser->function = function;
    scope_open(parser);
    declare_parameters(parser, function, type);
    function->body = parse_function_body(parser);
    scope_close(parser);
    parser->function = NULL;
}

static void linked_declaration(parser_t *parser, parameter_t declared, keyword_t storage)
{
    symbol_t *symbol = declare_linked(parser, declared, storage);
    symbol->may_repeat |= parser->saw_weak;
    if (symbol->kind == SYMBOL_FUNCTION)
        return;
    if (!parser->function && parse_accept(parser, "=")) {
        refuse_second_definition(symbol, declared.place);
        symbol->place = declared.place;
        parse_initializer(parser, symbol);
    }
    if (storage != KEYWORD_EXTERN || symbol->is_initialized)
        symbol_define(parser, symbol);
}

static void local_declaration(parser_t *parser, parameter_t declared, bool is_static, node_t *block)
{
    symbol_t *symbol = scope_declare(parser, is_static ? SYMBOL_GLOBAL : SYMBOL_LOCAL, declared.name,
                                     declared.type, declared.place);
    if (parse_accept(parser, "="))
        parse_initializer(parser, symbol);
    require_size(parser, symbol);
    if (is_static) {
        symbol->name = arena_printf(parser->arena, "%s_%s", parser->function->name, symbol->name);
        symbol_define(parser, symbol);
    } else if (symbol->is_initialized) {
        *VECTOR_ADD(parser->arena, block->list) =
            node_new(parser, (node_t){.kind = NODE_INITIALIZE, .symbol = symbol, .place = declared.place});
    }
}

static bool starts_function_body(const parser_t *parser, const type_t *type)
{
    if (type->kind != TYPE_FUNCTION)
        return false;
    return token_is(parser->token, "{") ||
           (!type->has_prototype && type->parameters.count && parse_starts_type(parser->token));
}

void parse_declaration(parser_t *parser, node_t *block)
{
    parser->saw_weak = false;
    specifiers_t specifiers = parse_specifiers(parser);
    if (parse_accept(parser, ";"))
        return;
    do {
        parameter_t declared = parse_named_declarator(parser, specifiers.type);
        if (starts_function_body(parser, declared.type)) {
            if (parser->function)
                fail_at(declared.place, "'%s' is defined inside '%s'; is a '}' missing?", declared.name->text,
                        parser->function->name);
            function_definition(parser, specifiers, declared);
            return;
        }
        if (declared.type == type_int(parser->types) &&
            (token_is_identifier(parser->token) || token_is(parser->token, "*")) &&
            parser->token->place.line == declared.place.line)
            fail_at(declared.place, "'%s' is not a type", declared.name->text);
        if (specifiers.storage == KEYWORD_TYPEDEF)
            scope_declare(parser, SYMBOL_TYPEDEF, declared.name, declared.type, declared.place);
        else if (!block || specifiers.storage == KEYWORD_EXTERN || declared.type->kind == TYPE_FUNCTION)
            linked_declaration(parser, declared, specifiers.storage);
        else
            local_declaration(parser, declared, specifiers.storage == KEYWORD_STATIC, block);
    } while (parse_accept(parser, ","));
    parse_expect(parser, ";");
}

void cc_parse(const types_t *types, const token_t *tokens, symbol_list_t *definitions)
{
    parser_t parser = {.arena = types->arena,
                       .types = types,
                       .token = tokens,
                       .definitions = definitions,
                       .linked = arena_table(types->arena, NULL, NULL),
                       .labels = arena_table(types->arena, NULL, NULL)};
    size_t first = definitions->count;
    while (parser.token->kind != TOKEN_END) {
        if (parse_accept(&parser, ";") || parse_static_assert(&parser))
            continue;
        if (!parse_starts_type(parser.token) && !token_is_identifier(parser.token))
            parse_expected(&parser, "a declaration");
        parse_declaration(&parser, NULL);
    }
    for (size_t index = first; index < definitions->count; index++) {
        symbol_t *symbol = definitions->items[index];
        if (symbol->type->length == UNKNOWN_LENGTH)
            symbol->type = type_array(types, symbol->type->base, 1, symbol->place);
        if (symbol->kind == SYMBOL_GLOBAL)
            require_size(&parser, symbol);
    }
}

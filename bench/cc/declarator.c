/* Declarators: the pointers, arrays and parameter lists around a name. */
#include "bench/cc/parser.h"

#include <inttypes.h>

/* One step from a type to the next; a declarator is a list of them, nearest to the name first. */
typedef struct {
    type_kind_t kind;
    unsigned qualifiers;
    int64_t length;
    bool is_variable_length;
    type_t *function;
} derivation_t;

typedef VECTOR(derivation_t) derivation_list_t;

static unsigned pointer_qualifiers(parser_t *parser)
{
    for (unsigned qualifiers = 0;; parser->token++) {
        parse_attributes(parser);
        switch (token_keyword(parser->token)) {
        case KEYWORD_CONST: qualifiers |= QUALIFIER_CONST; break;
        case KEYWORD_VOLATILE: qualifiers |= QUALIFIER_VOLATILE; break;
        case KEYWORD_RESTRICT:
        case KEYWORD_STATIC: break;
        default: return qualifiers;
        }
    }
}

static derivation_t array_suffix(parser_t *parser)
{
    derivation_t array = {.kind = TYPE_ARRAY, .length = UNKNOWN_LENGTH};
    pointer_qualifiers(parser);
    if (token_is(parser->token, "*") && token_is(parser->token + 1, "]")) {
        parser->token++;
        array.is_variable_length = true;
    } else if (!token_is(parser->token, "]")) {
        node_t *length = node_value(parser, parse_assignment(parser));
        if (length->kind != NODE_CONSTANT)
            array.is_variable_length = true;
        else if ((array.length = length->value) < 0)
            fail_at(length->place, "the array's length, %" PRId64 ", is negative", array.length);
    }
    parse_expect(parser, "]");
    return array;
}

const type_t *parameter_adjusted(parser_t *parser, const type_t *type)
{
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_FUNCTION)
        return type;
    return type_pointer(parser->types, type->kind == TYPE_ARRAY ? type->base : type, parser->token->place);
}

typedef enum { NEEDS_NAME, IN_PARAMETER, IN_TYPE_NAME } context_t;

static parameter_t declarator(parser_t *parser, const type_t *type, context_t context);

static parameter_t prototype_parameter(parser_t *parser)
{
    if (!parse_starts_type(parser->token))
        parse_expected(parser, "a parameter's type");
    parameter_t parameter = declarator(parser, parse_specifiers(parser).type, IN_PARAMETER);
    parameter.type = parameter_adjusted(parser, parameter.type);
    if (parameter.name)
        scope_declare(parser, SYMBOL_LOCAL, parameter.name, parameter.type, parameter.place);
    return parameter;
}

/* The parameters of an old-style definition are int until they are declared otherwise. */
static parameter_t listed_parameter(parser_t *parser)
{
    const token_t *token = parser->token;
    name_t *name = parse_identifier(parser);
    if (parser->token->name || token_is(parser->token, "*"))
        fail_at(token->place, "'%s' is not a type", token->text);
    return (parameter_t){name, type_int(parser->types), token->place};
}

static derivation_t function_suffix(parser_t *parser)
{
    type_t *function = ARENA_NEW(parser->arena, type_t);
    function->has_prototype = parse_starts_type(parser->token);
    scope_open(parser);
    for (bool more = !token_is(parser->token, ")"); more; more = parse_accept(parser, ",")) {
        if ((function->is_variadic = parse_accept(parser, "...")))
            break;
        parameter_t parameter =
            function->has_prototype ? prototype_parameter(parser) : listed_parameter(parser);
        if (parameter.type->kind != TYPE_VOID)
            *VECTOR_ADD(parser->arena, function->parameters) = parameter;
        else if (parameter.name || function->parameters.count || !token_is(parser->token, ")"))
            fail_at(parameter.place, "a parameter cannot be void");
    }
    scope_close(parser);
    parse_expect(parser, ")");
    return (derivation_t){.kind = TYPE_FUNCTION, .function = function};
}

/* Whether the parenthesis here encloses a declarator and not the parameters of an abstract one. */
static bool opens_declarator(parser_t *parser, context_t context)
{
    const token_t *start = parser->token;
    if (!parse_accept(parser, "("))
        return false;
    parse_attributes(parser);
    if (context == NEEDS_NAME || (!token_is(parser->token, ")") && !parse_starts_type(parser->token)))
        return true;
    parser->token = start;
    return false;
}

static void derivations(parser_t *parser, context_t context, derivation_list_t *list, parameter_t *declared)
{
    parse_descend(parser);
    parse_attributes(parser);
    if (parse_accept(parser, "*")) {
        derivation_t pointer = {.kind = TYPE_POINTER, .qualifiers = pointer_qualifiers(parser)};
        derivations(parser, context, list, declared);
        *VECTOR_ADD(parser->arena, *list) = pointer;
    } else {
        if (opens_declarator(parser, context)) {
            derivations(parser, context, list, declared);
            parse_expect(parser, ")");
        } else if (token_is_identifier(parser->token)) {
            declared->place = parser->token->place;
            declared->name = parse_identifier(parser);
        }
        for (bool is_array; (is_array = parse_accept(parser, "[")) || parse_accept(parser, "(");) {
            derivation_t suffix = is_array ? array_suffix(parser) : function_suffix(parser);
            *VECTOR_ADD(parser->arena, *list) = suffix;
        }
    }
    parse_attributes(parser);
    parse_ascend(parser);
}

static parameter_t declarator(parser_t *parser, const type_t *type, context_t context)
{
    parameter_t declared = {.place = parser->token->place};
    derivation_list_t list = {0};
    derivations(parser, context, &list, &declared);
    for (size_t index = list.count; index-- > 0;) {
        const derivation_t *step = &list.items[index];
        /* A parameter's first dimension is dropped, so it may be anything. */
        if (step->is_variable_length && !(context == IN_PARAMETER && index == 0))
            fail_at(declared.place,
                    "variable-length arrays are not supported: the length must be a constant");
        if (step->kind == TYPE_POINTER)
            type = type_qualified(parser->types, type_pointer(parser->types, type, declared.place),
                                  step->qualifiers);
        else if (step->kind == TYPE_ARRAY)
            type = type_array(parser->types, type, step->length, declared.place);
        else
            type = type_function(step->function, type, declared.place);
    }
    declared.type = type;
    return declared;
}

parameter_t parse_named_declarator(parser_t *parser, const type_t *type)
{
    parameter_t declared = declarator(parser, type, NEEDS_NAME);
    if (!declared.name)
        parse_expected(parser, "a name");
    return declared;
}

const type_t *parse_type_name(parser_t *parser)
{
    if (!parse_starts_type(parser->token))
        parse_expected(parser, "a type");
    parameter_t declared = declarator(parser, parse_specifiers(parser).type, IN_TYPE_NAME);
    if (declared.name)
        fail_at(declared.place, "expected a type alone, found the name '%s' in it", declared.name->text);
    return declared.type;
}

/* Initialisers, with designators and elided braces, flattened to a list of values and their offsets. */
#include "bench/cc/parser.h"

#include <inttypes.h>

typedef struct {
    parser_t *parser;
    symbol_t *symbol;
    node_t *pending;    /* an expression that was parsed before its braces were known to be elided */
    uint32_t end_cells; /* of all that has been initialised */
    int64_t length;     /* of the outermost array so far */
} builder_t;

static void initialize(builder_t *builder, member_t where);
static void designated(builder_t *builder, member_t whole, int64_t *position);

static void add(builder_t *builder, member_t where, node_t *value)
{
    *VECTOR_ADD(builder->parser->arena, builder->symbol->initials) = (initial_t){where, value};
    builder->end_cells = MAX(builder->end_cells, where.offset + type_cells(where.type));
    if (builder->end_cells > LARGEST_OBJECT_CELLS)
        fail_at(builder->parser->token->place, "the size of '%s' is over the limit of %d",
                builder->symbol->name, LARGEST_OBJECT_CELLS);
}

static void add_copies(builder_t *builder, const symbol_t *source, size_t first, size_t end,
                       uint32_t distance)
{
    for (size_t index = first; index < end; index++) {
        initial_t copy = source->initials.items[index];
        copy.where.offset += distance;
        add(builder, copy.where, copy.value);
    }
}

static void require_constants(const symbol_t *symbol, size_t first)
{
    static_value_t known;
    for (size_t index = first; index < symbol->initials.count; index++) {
        const node_t *value = symbol->initials.items[index].value;
        if (value && !cc_static_value(value, &known))
            fail_at(value->place, "the initial value of '%s' is not a constant", symbol->name);
    }
}

static int64_t part_count(const type_t *type)
{
    if (type->record)
        return (int64_t)type->record->members.count;
    return type->length == UNKNOWN_LENGTH ? LARGEST_OBJECT_CELLS : type->length;
}

static member_t part_at(builder_t *builder, member_t whole, int64_t position)
{
    if (whole.type == builder->symbol->type)
        builder->length = MAX(builder->length, position + 1);
    if (!whole.type->record)
        return (member_t){.type = whole.type->base,
                          .offset = whole.offset + (uint32_t)position * type_cells(whole.type->base)};
    member_t part = whole.type->record->members.items[position];
    part.offset += whole.offset;
    if (part.type->length == UNKNOWN_LENGTH && builder->symbol->kind == SYMBOL_LOCAL)
        fail_at(builder->parser->token->place,
                "only a static object's flexible array member can be initialised");
    return part;
}

static int64_t position_after(const type_t *type, int64_t position)
{
    return type->record && type->record->is_union ? part_count(type) : position + 1;
}

static bool is_designator(const token_t *token)
{
    return token_is(token, ".") || token_is(token, "[");
}

/* Goes on through an aggregate that has no braces of its own, for as long as plain values follow. */
static void continue_elided(builder_t *builder, member_t whole, int64_t position)
{
    parser_t *parser = builder->parser;
    for (; position < part_count(whole.type); position = position_after(whole.type, position)) {
        if (!token_is(parser->token, ",") || token_is(parser->token + 1, "}") ||
            is_designator(parser->token + 1))
            return;
        parser->token++;
        initialize(builder, part_at(builder, whole, position));
    }
}

/* What follows a designator: more of them, or the value. */
static void after_designator(builder_t *builder, member_t part)
{
    if (is_designator(builder->parser->token)) {
        int64_t position;
        designated(builder, part, &position);
        continue_elided(builder, part, position_after(part.type, position));
    } else {
        parse_expect(builder->parser, "=");
        initialize(builder, part);
    }
}

static void designated_element(builder_t *builder, member_t whole, int64_t *position)
{
    parser_t *parser = builder->parser;
    int64_t first = parse_integer_constant(parser, "a designator");
    *position = parse_accept(parser, "...") ? parse_integer_constant(parser, "a designator") : first;
    if (first < 0 || *position < first || *position >= part_count(whole.type))
        fail_at(parser->token->place, "the index %" PRId64 " is outside the array",
                first < 0 ? first : *position);
    parse_expect(parser, "]");
    size_t start = builder->symbol->initials.count;
    member_t model = part_at(builder, whole, first);
    after_designator(builder, model);
    size_t end = builder->symbol->initials.count;
    if (*position > first)
        require_constants(builder->symbol, start);
    for (int64_t index = first + 1; index <= *position; index++)
        add_copies(builder, builder->symbol, start, end,
                   part_at(builder, whole, index).offset - model.offset);
}

static void designated(builder_t *builder, member_t whole, int64_t *position)
{
    parser_t *parser = builder->parser;
    const token_t *start = parser->token;
    if (whole.type->kind == TYPE_ARRAY && parse_accept(parser, "[")) {
        designated_element(builder, whole, position);
        return;
    }
    if (!whole.type->record || !parse_accept(parser, "."))
        fail_at(start->place, "this designator does not suit %s", type_describe(parser->types, whole.type));
    const name_t *name = parse_identifier(parser);
    const member_t *member = record_find(whole.type->record, name);
    if (!member)
        fail_at(start->place, "%s has no member '%s'", type_describe(parser->types, whole.type), name->text);
    if (!member->name)
        parser->token = start;
    *position = member - whole.type->record->members.items;
    after_designator(builder, part_at(builder, whole, *position));
}

static bool holds_characters(const type_t *type)
{
    return type->kind == TYPE_ARRAY && type->base->kind == TYPE_INTEGER;
}

static bool is_whole_string(const token_t *token)
{
    const token_t *end = token;
    while (end->kind == TOKEN_STRING)
        end++;
    return end > token && (token_is(end, "}") || token_is(end, ","));
}

static void string(builder_t *builder, member_t array, const symbol_t *text)
{
    if (text->type->base->cells != array.type->base->cells)
        fail_at(text->place, "this string cannot initialise %s",
                type_describe(builder->parser->types, array.type));
    if (text->type->length - 1 > part_count(array.type))
        fail_at(text->place, "the string has %d characters, but the array holds %d", text->type->length - 1,
                array.type->length);
    for (int64_t index = 0; index < MIN(text->type->length, part_count(array.type)); index++)
        add(builder, part_at(builder, array, index),
            node_cast(builder->parser, text->initials.items[index].value, array.type->base));
}

static void braced(builder_t *builder, member_t whole)
{
    parser_t *parser = builder->parser;
    if (whole.offset < builder->end_cells && !whole.width)
        add(builder, whole, NULL);
    if (type_is_scalar(whole.type) ? !token_is(parser->token, "}")
                                   : holds_characters(whole.type) && is_whole_string(parser->token)) {
        initialize(builder, whole);
        parse_accept(parser, ",");
    } else {
        for (int64_t position = 0; !token_is(parser->token, "}");
             position = position_after(whole.type, position)) {
            if (is_designator(parser->token))
                designated(builder, whole, &position);
            else if (position < part_count(whole.type))
                initialize(builder, part_at(builder, whole, position));
            else
                fail_at(parser->token->place, "too many values for %s",
                        type_describe(parser->types, whole.type));
            if (!parse_accept(parser, ","))
                break;
        }
    }
    parse_expect(parser, "}");
}

static void unbraced(builder_t *builder, member_t where)
{
    parser_t *parser = builder->parser;
    node_t *value = builder->pending ? builder->pending : parse_assignment(parser);
    builder->pending = NULL;
    bool is_whole_record = where.type->record && where.type->record == value->type->record;
    if (holds_characters(where.type) && value->kind == NODE_SYMBOL && value->symbol->is_string) {
        string(builder, where, value->symbol);
    } else if (is_whole_record && value->kind == NODE_SYMBOL && builder->symbol->kind == SYMBOL_GLOBAL &&
               value->symbol->is_initialized) {
        add_copies(builder, value->symbol, 0, value->symbol->initials.count, where.offset);
    } else if (is_whole_record || type_is_scalar(where.type)) {
        add(builder, where, node_cast(parser, value, where.type));
    } else {
        if (where.type == builder->symbol->type || part_count(where.type) == 0)
            fail_at(value->place, "%s needs its values in braces", type_describe(parser->types, where.type));
        builder->pending = value;
        initialize(builder, part_at(builder, where, 0));
        continue_elided(builder, where, position_after(where.type, 0));
    }
}

static void initialize(builder_t *builder, member_t where)
{
    parse_descend(builder->parser);
    if (!builder->pending && parse_accept(builder->parser, "{"))
        braced(builder, where);
    else
        unbraced(builder, where);
    parse_ascend(builder->parser);
}

void parse_initializer(parser_t *parser, symbol_t *symbol)
{
    if (!type_is_complete(symbol->type) && symbol->type->kind != TYPE_ARRAY)
        fail_at(symbol->place, "'%s' is %s, which has no known size", symbol->name,
                type_describe(parser->types, symbol->type));
    builder_t builder = {.parser = parser, .symbol = symbol};
    initialize(&builder, (member_t){.type = symbol->type});
    symbol->is_initialized = true;
    if (symbol->type->length == UNKNOWN_LENGTH)
        symbol->type = type_array(parser->types, symbol->type->base, builder.length, symbol->place);

    if (symbol->kind == SYMBOL_GLOBAL)
        require_constants(symbol, 0);
    node_t *value = symbol->initials.count ? symbol->initials.items[0].value : NULL;
    if (symbol->type->kind == TYPE_INTEGER && symbol->type->qualifiers == QUALIFIER_CONST && value &&
        value->kind == NODE_CONSTANT && !symbol->may_repeat)
        symbol->constant = value;
}

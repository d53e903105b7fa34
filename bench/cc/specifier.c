/* Declaration specifiers: the basic types, storage classes, and the bodies of structs, unions and enums. */
#include "bench/cc/parser.h"

#include "bench/base/limits.h"

#include <inttypes.h>

static const type_t *typedef_named(const token_t *token)
{
    const binding_t *binding = token->name ? token->name->ordinary : NULL;
    return binding && binding->symbol->kind == SYMBOL_TYPEDEF ? binding->symbol->type : NULL;
}

bool parse_starts_type(const token_t *token)
{
    keyword_t keyword = token_keyword(token);
    return keyword == KEYWORD_NONE ? typedef_named(token) != NULL : keyword < KEYWORD_OTHER;
}

/* Attributes are hints, but for a few that would change the answer if they were ignored. */
void parse_attributes(parser_t *parser)
{
    static const char *const refused[] = {"alias",      "cleanup", "constructor",
                                          "destructor", "mode",    "vector_size"};
    while (token_keyword(parser->token) == KEYWORD_ATTRIBUTE) {
        const token_t *token = ++parser->token;
        parse_skip_parentheses(parser);
        for (; token < parser->token; token++) {
            const char *word = token->text;
            if (token->name && g_str_has_prefix(word, "__") && strlen(word) > 4)
                word = arena_strndup(parser->arena, word + 2, strlen(word) - 4);
            parser->saw_weak |= strcmp(word, "weak") == 0;
            for (size_t index = 0; index < G_N_ELEMENTS(refused); index++)
                if (strcmp(word, refused[index]) == 0)
                    fail_at(token->place, "the attribute '%s' is not supported", word);
        }
    }
}

bool parse_static_assert(parser_t *parser)
{
    place_t place = parser->token->place;
    if (!parse_accept(parser, "_Static_assert"))
        return false;
    parse_expect(parser, "(");
    bool holds = parse_integer_constant(parser, "a static assertion") != 0;
    const char *message = "";
    if (parse_accept(parser, ",")) {
        message = parser->token->text;
        parse_string(parser);
    }
    parse_expect(parser, ")");
    parse_expect(parser, ";");
    if (!holds)
        fail_at(place, "static assertion failed on the %s: %s", parser->types->target->name, message);
    return true;
}

/* A record being laid out. Neighbouring bit-fields of one size share an integer, from its low end. */
typedef struct {
    record_t *record;
    const target_t *target;
    size_t first_in_unit;
    uint32_t unit_offset;
    unsigned unit_bits, used_bits;
} layout_t;

/* Bit-fields that leave the high bytes unused are moved to the first bytes in memory, so that a union with a
 * smaller integer sees them in either byte order. */
static void close_unit(layout_t *layout)
{
    unsigned needed_bits = layout->used_bits <= 8 && layout->target->data_cell_bytes == 1 ? 8
                           : layout->used_bits <= 16                                      ? 16
                                                                                          : 32;
    if (layout->target->big_endian && layout->unit_bits > needed_bits)
        for (size_t index = layout->first_in_unit; index < layout->record->members.count; index++)
            layout->record->members.items[index].shift += layout->unit_bits - needed_bits;
    layout->unit_bits = 0;
}

static uint32_t allocate(layout_t *layout, const type_t *type, place_t place)
{
    record_t *record = layout->record;
    uint32_t offset = record->is_union ? 0 : record->cells;
    record->cells = MAX(record->cells, offset + type_cells(type));
    record->depth = MAX(record->depth, type_nesting(type) + 1);
    if (record->cells > LARGEST_OBJECT_CELLS)
        fail_at(place, "the struct's size, %u, is over the limit of %d", record->cells, LARGEST_OBJECT_CELLS);
    if (record->depth > LIMIT_NESTING)
        fail_at(place, "a type is nested deeper than the limit of %d", LIMIT_NESTING);
    close_unit(layout);
    return offset;
}

static void add_bit_field(parser_t *parser, layout_t *layout, parameter_t field)
{
    int64_t width = parse_integer_constant(parser, "a bit-field's width");
    parse_attributes(parser);
    if (field.type->kind != TYPE_INTEGER)
        fail_at(field.place, "a bit-field cannot be %s", type_describe(parser->types, field.type));
    if (width < (field.name ? 1 : 0) || width > field.type->bits)
        fail_at(field.place, "a bit-field of %s has 1 to %u bits, not %" PRId64,
                type_describe(parser->types, field.type), field.type->bits, width);
    unsigned unit_bits = MAX(field.type->bits, 8);
    if (width == 0) {
        close_unit(layout);
        return;
    }
    if (layout->record->is_union || layout->unit_bits != unit_bits || layout->used_bits + width > unit_bits) {
        layout->unit_offset = allocate(layout, field.type, field.place);
        layout->unit_bits = unit_bits;
        layout->used_bits = 0;
        layout->first_in_unit = layout->record->members.count;
    }
    if (field.name)
        *VECTOR_ADD(parser->arena, layout->record->members) =
            (member_t){field.name, field.type, layout->unit_offset, layout->used_bits, (unsigned)width};
    layout->used_bits += (unsigned)width;
}

static void add_member(parser_t *parser, layout_t *layout, parameter_t field)
{
    bool is_flexible =
        field.type->kind == TYPE_ARRAY && token_is(parser->token, ";") && token_is(parser->token + 1, "}");
    if (!type_is_complete(field.type) && !is_flexible)
        fail_at(field.place, "a member cannot be %s, which has no known size",
                type_describe(parser->types, field.type));
    uint32_t offset = allocate(layout, field.type, field.place);
    *VECTOR_ADD(parser->arena, layout->record->members) =
        (member_t){.name = field.name, .type = field.type, .offset = offset};
}

static void member_declaration(parser_t *parser, layout_t *layout)
{
    if (!parse_starts_type(parser->token))
        parse_expected(parser, "a member's type");
    parameter_t unnamed = {.place = parser->token->place};
    const token_t *token = parser->token;
    unnamed.type = parse_specifiers(parser).type;
    if (parse_accept(parser, ";")) {
        while (token < parser->token && !token_is(token, "{"))
            token++;
        bool is_defined_here = token < parser->token;
        if (unnamed.type->record && !unnamed.type->record->tag && is_defined_here)
            add_member(parser, layout, unnamed);
        return;
    }
    do {
        parameter_t field =
            token_is(parser->token, ":") ? unnamed : parse_named_declarator(parser, unnamed.type);
        if (field.name && record_find(layout->record, field.name))
            fail_at(field.place, "there is already a member '%s'", field.name->text);
        if (parse_accept(parser, ":"))
            add_bit_field(parser, layout, field);
        else
            add_member(parser, layout, field);
    } while (parse_accept(parser, ","));
    parse_expect(parser, ";");
}

/* NULL if a body follows at once. */
static name_t *optional_tag(parser_t *parser)
{
    parse_attributes(parser);
    return token_is(parser->token, "{") ? NULL : parse_identifier(parser);
}

static const type_t *record_specifier(parser_t *parser, bool is_union)
{
    place_t place = parser->token->place;
    name_t *tag = optional_tag(parser);
    bool declares = token_is(parser->token, "{") || token_is(parser->token, ";");
    const type_t *type;
    if (tag && tag->tag && (!declares || tag->tag->scope == parser->scope)) {
        type = tag->tag->type;
        if (!type->record || type->record->is_union != is_union)
            fail_at(place, "'%s' is the tag of another kind of type", tag->text);
    } else {
        record_t record = {.tag = tag ? tag->text : NULL, .is_union = is_union};
        type_t fresh = {.kind = TYPE_RECORD, .record = arena_copy(parser->arena, &record, sizeof record)};
        type = arena_copy(parser->arena, &fresh, sizeof fresh);
        if (tag)
            scope_bind(parser, &tag->tag)->type = type;
    }
    if (!parse_accept(parser, "{"))
        return type;
    if (type->record->is_open)
        fail_at(place, "%s is already defined", type_describe(parser->types, type));
    type->record->is_open = true;
    layout_t layout = {.record = type->record, .target = parser->types->target};
    while (!parse_accept(parser, "}"))
        if (!parse_static_assert(parser) && !parse_accept(parser, ";"))
            member_declaration(parser, &layout);
    close_unit(&layout);
    type->record->is_complete = true;
    return type;
}

/* The first of int, unsigned, long and unsigned long that holds the range. */
static const type_t *type_holding(parser_t *parser, int64_t lowest, int64_t highest, place_t place)
{
    for (int choice = 0; choice < 4; choice++) {
        const type_t *type = type_integer(parser->types, RANK_INT + choice / 2, choice % 2 == 0);
        if (type_wrap(type, lowest) == lowest && type_wrap(type, highest) == highest)
            return type;
    }
    fail_at(place, "the values of an enum must fit in 32 bits");
}

/* An enum without negative values is unsigned, as in GCC, so that a bit-field of it holds them all. */
static const type_t *enumerators(parser_t *parser)
{
    int64_t next = 0, lowest = 0, highest = 0;
    do {
        place_t place = parser->token->place;
        name_t *name = parse_identifier(parser);
        parse_attributes(parser);
        if (parse_accept(parser, "="))
            next = parse_integer_constant(parser, "an enumerator's value");
        const type_t *type = type_holding(parser, next, next, place);
        scope_declare(parser, SYMBOL_ENUMERATOR, name, type, place)->constant =
            node_constant(parser, type, next, place);
        lowest = MIN(lowest, next);
        highest = MAX(highest, next);
        next++;
    } while (parse_accept(parser, ",") && !token_is(parser->token, "}"));
    parse_expect(parser, "}");
    if (lowest == 0)
        return type_integer(parser->types, highest > UINT16_MAX ? RANK_LONG : RANK_INT, false);
    return type_holding(parser, lowest, highest, parser->token[-1].place);
}

static const type_t *enum_specifier(parser_t *parser)
{
    place_t place = parser->token->place;
    name_t *tag = optional_tag(parser);
    if (parse_accept(parser, "{")) {
        const type_t *type = enumerators(parser);
        if (tag)
            scope_bind(parser, &tag->tag)->type = type;
        return type;
    }
    if (!tag || !tag->tag)
        return type_integer(parser->types, RANK_INT, false);
    if (tag->tag->type->record)
        fail_at(place, "'%s' is the tag of another kind of type", tag->text);
    return tag->tag->type;
}

static const type_t *typeof_specifier(parser_t *parser)
{
    parse_expect(parser, "(");
    const type_t *type =
        parse_starts_type(parser->token) ? parse_type_name(parser) : parse_expression(parser)->type;
    parse_expect(parser, ")");
    return type;
}

/* `seen` counts each of the keywords from void to unsigned. With none at all the type is int. */
static const type_t *basic_type(parser_t *parser, const unsigned *seen, place_t place)
{
    if (seen[KEYWORD_LONG] > 1)
        fail_at(place, "long long is not supported: the widest integer is long, with 32 bits");
    unsigned signs = seen[KEYWORD_SIGNED] + seen[KEYWORD_UNSIGNED];
    unsigned signless = seen[KEYWORD_VOID] + seen[KEYWORD_BOOL];
    unsigned not_int = signless + seen[KEYWORD_CHAR] + seen[KEYWORD_OCTET];
    if (signs + signless > 1 || not_int + seen[KEYWORD_INT] > 1 ||
        not_int + seen[KEYWORD_SHORT] + seen[KEYWORD_LONG] > 1)
        fail_at(place, "these words do not make a type");
    if (seen[KEYWORD_VOID])
        return &parser->types->void_type;
    rank_t rank = seen[KEYWORD_BOOL]    ? RANK_BOOL
                  : seen[KEYWORD_OCTET] ? RANK_OCTET
                  : seen[KEYWORD_CHAR]  ? (signs ? RANK_CHAR : RANK_PLAIN_CHAR)
                  : seen[KEYWORD_SHORT] ? RANK_SHORT
                  : seen[KEYWORD_LONG]  ? RANK_LONG
                                        : RANK_INT;
    return type_integer(parser->types, rank, !seen[KEYWORD_UNSIGNED] && rank != RANK_BOOL);
}

specifiers_t parse_specifiers(parser_t *parser)
{
    place_t place = parser->token->place;
    specifiers_t result = {0};
    unsigned seen[KEYWORD_UNSIGNED + 1] = {0}, basic_words = 0, other_types = 0, qualifiers = 0;
    parse_descend(parser);
    for (parse_attributes(parser); parse_starts_type(parser->token); parse_attributes(parser)) {
        keyword_t keyword = token_keyword(parser->token);
        if (keyword == KEYWORD_NONE && basic_words + other_types > 0)
            break;
        const token_t *token = parser->token++;
        other_types += keyword == KEYWORD_NONE || (keyword >= KEYWORD_STRUCT && keyword <= KEYWORD_TYPEOF);
        switch (keyword) {
        case KEYWORD_NONE: result.type = typedef_named(token); break;
        case KEYWORD_VOID ... KEYWORD_UNSIGNED:
            seen[keyword]++;
            basic_words++;
            break;
        case KEYWORD_STRUCT:
        case KEYWORD_UNION: result.type = record_specifier(parser, keyword == KEYWORD_UNION); break;
        case KEYWORD_ENUM: result.type = enum_specifier(parser); break;
        case KEYWORD_TYPEOF: result.type = typeof_specifier(parser); break;
        case KEYWORD_CONST: qualifiers |= QUALIFIER_CONST; break;
        case KEYWORD_VOLATILE: qualifiers |= QUALIFIER_VOLATILE; break;
        case KEYWORD_TYPEDEF ... KEYWORD_AUTO:
            if (result.storage)
                fail_at(token->place, "'%s' is a second storage class", token->text);
            result.storage = keyword;
            break;
        case KEYWORD_INLINE: result.is_inline = true; break;
        case KEYWORD_ALIGNAS: parse_skip_parentheses(parser); break;
        default: break;
        }
    }
    parse_ascend(parser);
    if (other_types + (basic_words > 0) > 1)
        fail_at(place, "two types in one declaration; is a ';' missing?");
    result.type = type_qualified(parser->types, result.type ? result.type : basic_type(parser, seen, place),
                                 qualifiers);
    return result;
}

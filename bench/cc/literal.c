/* Numbers, character constants and strings. */
#include "bench/cc/parser.h"

typedef VECTOR(uint32_t) character_list_t;

static const type_t *number_type(parser_t *parser, const token_t *token, uint64_t value, const char *suffix,
                                 bool is_decimal)
{
    size_t longs = 0, unsigneds = 0;
    for (const char *letter = suffix; *letter; letter++) {
        longs += g_ascii_tolower(*letter) == 'l';
        unsigneds += g_ascii_tolower(*letter) == 'u';
    }
    if (longs + unsigneds != strlen(suffix) || unsigneds > 1)
        fail_at(token->place, "'%.40s' is not a number", token->text);
    if (longs > 1 || value > UINT32_MAX)
        fail_at(token->place,
                "long long is not supported: the widest integer is long, with 32 bits ('%.40s')",
                token->text);
    if (!longs && !unsigneds && value <= INT16_MAX)
        return type_int(parser->types);
    if (!longs && (unsigneds || !is_decimal) && value <= UINT16_MAX)
        return type_integer(parser->types, RANK_INT, false);
    /* Without long long, -2147483648 would otherwise be positive. */
    bool is_lowest_long = is_decimal && value == (uint64_t)INT32_MAX + 1 && token_is(token - 1, "-");
    return type_integer(parser->types, RANK_LONG, !unsigneds && (value <= INT32_MAX || is_lowest_long));
}

node_t *parse_number(parser_t *parser)
{
    const token_t *token = parser->token++;
    const char *text = token->text;
    int marker = text[0] == '0' ? g_ascii_tolower(text[1]) : 0;
    unsigned base = marker == 'x' ? 16 : marker == 'b' ? 2 : text[0] == '0' ? 8 : 10;
    if (strpbrk(text, base == 16 ? ".pP" : ".eE"))
        fail_at(token->place, "floating point is not supported ('%.40s')", text);
    char *suffix;
    uint64_t value = g_ascii_strtoull(base == 2 && text[2] ? text + 2 : text, &suffix, base);
    return node_constant(parser, number_type(parser, token, value, suffix, base == 10), (int64_t)value,
                         token->place);
}

static uint32_t digits(const char **cursor, int base, int most)
{
    uint32_t value = 0;
    for (int digit; most-- > 0 && (digit = g_ascii_xdigit_value(**cursor)) >= 0 && digit < base; ++*cursor)
        value = value * (uint32_t)base + (uint32_t)digit;
    return value;
}

static uint32_t escape(const char **cursor)
{
    static const char letters[] = "abefnrtv", meanings[] = "\a\b\033\f\n\r\t\v";
    if (**cursor >= '0' && **cursor <= '7')
        return digits(cursor, 8, 3);
    char letter = *(*cursor)++;
    if (letter == 'x')
        return digits(cursor, 16, INT_MAX);
    const char *known = strchr(letters, letter);
    return (unsigned char)(known ? meanings[known - letters] : letter);
}

/* The file is taken as UTF-8: a narrow string gets its bytes, and a wide one its characters. */
static void decode(parser_t *parser, const token_t *token, bool is_wide, character_list_t *list)
{
    const char *cursor = strpbrk(token->text, "'\"") + 1, *end = cursor + strlen(cursor) - 1;
    while (cursor < end) {
        gunichar character = is_wide ? g_utf8_get_char_validated(cursor, end - cursor) : (gunichar)-1;
        if (cursor[0] == '\\' && g_ascii_tolower(cursor[1]) == 'u') {
            cursor += 2;
            character = digits(&cursor, 16, cursor[-1] == 'u' ? 4 : 8);
            char bytes[6];
            for (int index = 0; !is_wide && index < g_unichar_to_utf8(character, bytes); index++)
                *VECTOR_ADD(parser->arena, *list) = (unsigned char)bytes[index];
            if (!is_wide)
                continue;
        } else if (cursor[0] == '\\') {
            cursor++;
            character = escape(&cursor);
        } else if (g_unichar_validate(character)) {
            cursor = g_utf8_next_char(cursor);
        } else {
            character = (unsigned char)*cursor++;
        }
        *VECTOR_ADD(parser->arena, *list) = character;
    }
}

static const type_t *character_type(const parser_t *parser, const token_t *token)
{
    if (token->text[0] == 'L')
        return type_int(parser->types);
    if (g_ascii_tolower(token->text[0]) == 'u' && token->text[1] != '8')
        return type_integer(parser->types, token->text[0] == 'U' ? RANK_LONG : RANK_INT, false);
    return type_integer(parser->types, RANK_PLAIN_CHAR, true);
}

node_t *parse_character(parser_t *parser)
{
    const token_t *token = parser->token++;
    const type_t *type = character_type(parser, token);
    character_list_t list = {0};
    decode(parser, token, type->rank != RANK_PLAIN_CHAR, &list);
    if (list.count == 0 || list.count > 2)
        fail_at(token->place, "%.40s must hold one character, or two for an int", token->text);
    int64_t value =
        list.count == 1 ? type_wrap(type, list.items[0]) : list.items[0] << 8 | (list.items[1] & 0xFF);
    return node_constant(parser, type_promoted(parser->types, type), value, token->place);
}

static symbol_t *string_symbol(parser_t *parser, const type_t *element, character_list_t list, place_t place)
{
    *VECTOR_ADD(parser->arena, list) = 0;
    const type_t *type = type_array(parser->types, element, (int64_t)list.count, place);
    symbol_t *symbol = symbol_new(parser, SYMBOL_GLOBAL, "string", type, place);
    symbol->is_string = true;
    for (uint32_t index = 0; index < list.count; index++)
        *VECTOR_ADD(parser->arena, symbol->initials) =
            (initial_t){{.type = element, .offset = index * element->cells},
                        node_constant(parser, element, list.items[index], place)};
    return symbol;
}

symbol_t *parse_string(parser_t *parser)
{
    const token_t *first = parser->token;
    if (first->kind != TOKEN_STRING)
        parse_expected(parser, "a string");
    const type_t *element = character_type(parser, first);
    for (; parser->token->kind == TOKEN_STRING; parser->token++)
        if (parser->token->text[0] != '"')
            element = character_type(parser, parser->token);
    character_list_t list = {0};
    for (const token_t *token = first; token < parser->token; token++)
        decode(parser, token, element->rank != RANK_PLAIN_CHAR, &list);
    return string_symbol(parser, element, list, first->place);
}

symbol_t *string_from_text(parser_t *parser, const char *text, place_t place)
{
    character_list_t list = {0};
    for (; *text; text++)
        *VECTOR_ADD(parser->arena, list) = (unsigned char)*text;
    return string_symbol(parser, type_integer(parser->types, RANK_PLAIN_CHAR, true), list, place);
}

/* The directives that lay out an ADSP-21xx program, in both dialects: asm21's .MODULE, .VAR, .INIT and .PORT,
 * and VisualDSP's .SECTION and .VAR. No architecture or linker file is read, so whatever has no ABS goes
 * wherever there is room. */
#include "bench/asm/adsp21xx/parse.h"

enum { MEMORY_CELLS = ADSP_ADDRESS_MASK + 1, ANYWHERE = -1 };

typedef struct {

    emu_space_t space;
    int32_t origin;
    bool circular, whole_words;
} qualifiers_t;

typedef VECTOR(asm_value_t) values_t;

/* How initial values are written. A 16-bit value for program memory goes in the high bits of its word. */
typedef struct {
    bool is_asm21, in_program, whole_words;
} notation_t;

static int32_t parse_origin(asm_parser_t *parser)
{
    const asm_token_t *end = parser->token;
    while (end->kind != TOKEN_END && end->kind != '/')
        end++;
    int32_t origin = adsp_parse_constant_before(parser, end);
    if (origin < 0 || origin >= MEMORY_CELLS)
        fail_at(parser->place, "ABS is %d, outside 0..%d", origin, MEMORY_CELLS - 1);
    return origin;
}

static qualifiers_t parse_qualifiers(asm_parser_t *parser, emu_space_t usual_space)
{
    static const char *const ignored[] = {"ram",  "rom",       "static",  "seg",
                                          "boot", "zero_init", "no_init", NULL};
    qualifiers_t qualifiers = {.space = usual_space, .origin = ANYWHERE};
    while (asm_accept(parser, '/')) {
        const asm_word_t *word = asm_expect_name(parser);
        bool is_program = strcmp(word->lower, "pm") == 0 || strcmp(word->lower, "code") == 0;
        if (is_program || strcmp(word->lower, "dm") == 0 || strcmp(word->lower, "data") == 0) {

            qualifiers.space = is_program ? EMU_CODE : EMU_DATA;
        } else if (strcmp(word->lower, "abs") == 0) {
            asm_expect(parser, '=');
            qualifiers.origin = parse_origin(parser);
        } else if (strcmp(word->lower, "circ") == 0) {
            qualifiers.circular = true;
        } else if (strcmp(word->lower, "init24") == 0) {
            qualifiers.whole_words = true;
        } else if (!g_strv_contains(ignored, word->lower)) {
            fail_at(parser->place, "unknown qualifier /%s", word->text);
        } else if (asm_accept(parser, '=') && !asm_accept(parser, TOKEN_NUMBER)) {
            asm_expect_name(parser);
        }
    }
    return qualifiers;
}

static void parse_module(asm_parser_t *parser)
{
    qualifiers_t qualifiers = parse_qualifiers(parser, EMU_CODE);
    asm_file_section(parser, asm_expect_name(parser)->text, EMU_CODE, qualifiers.origin);
}

/* VisualDSP's stock linker files put sections of these names at the interrupt vectors. */
static int32_t vector_origin(const char *lower)
{
    static const char *const tables[] = {"interrupts", "seg_rth", "vectors", NULL};
    static const char *const vectors[] = {"ivreset",      "ivirq2",       "ivirql1", "ivirql0",
                                          "ivsport0xmit", "ivsport0recv", "ivirqe",  "ivbdma",
                                          "ivirq1",       "ivirq0",       "ivtimer", "ivpwrdwn"};
    for (size_t index = 0; index < G_N_ELEMENTS(vectors); index++)
        if (strcmp(vectors[index], lower) == 0)
            return 4 * (int32_t)index;
    return g_strv_contains(tables, lower) ? 0 : ANYWHERE;
}

/* These sections are named PM:name and DM:name, which tells them from modules. */
static void parse_section(asm_parser_t *parser)
{
    asm_unit_t *unit = parser->unit;
    qualifiers_t qualifiers = parse_qualifiers(parser, EMU_CODE);
    const asm_word_t *word = asm_expect_name(parser);
    const char *name =
        arena_printf(unit->arena, "%s:%s", qualifiers.space == EMU_CODE ? "PM" : "DM", word->text);
    if (qualifiers.origin == ANYWHERE) {
        VECTOR_EACH (section, unit->sections) {
            if (g_strcmp0((*section)->name, name) == 0) {
                unit->section = *section;
                return;
            }
        }
        qualifiers.origin = qualifiers.space == EMU_CODE ? vector_origin(word->lower) : ANYWHERE;
    }
    asm_file_section(parser, name, qualifiers.space, qualifiers.origin);
}

static bool in_named_section(const asm_unit_t *unit)
{
    const char *name = unit->section ? unit->section->name : NULL;
    return name && (g_str_has_prefix(name, "PM:") || g_str_has_prefix(name, "DM:"));
}

static asm_value_t in_high_bits(asm_parser_t *parser, asm_value_t value)
{
    const asm_token_t shifted[] = {{.kind = TOKEN_VALUE, .value = &value},
                                   {.kind = TOKEN_SHIFT_LEFT},
                                   {.kind = TOKEN_NUMBER, .number = 8},
                                   {.kind = TOKEN_END}};
    asm_parser_t aside = *parser;
    aside.token = shifted;
    return asm_parse_value(&aside);
}

static void add_value(asm_parser_t *parser, values_t *values, asm_value_t value, bool shifted)
{
    if (values->count == MEMORY_CELLS)
        fail_at(parser->place, "there are more initial values than the %d words of memory", MEMORY_CELLS);
    *VECTOR_ADD(parser->unit->arena, *values) = shifted ? in_high_bits(parser, value) : value;
}

/* asm21's data files hold bare hex words, and VisualDSP's hold numbers as C writes them. */
static void read_data_file(asm_parser_t *parser, const char *name, notation_t notation, values_t *values)
{
    place_t place = {.file = name, .line = 1};
    for (const char *text = asm_read_beside(parser, name); *text;) {
        if (g_ascii_isspace(*text) || *text == ',') {
            place.line += *text++ == '\n';
            continue;
        }
        int length = (int)MIN(strcspn(text, ", \t\n"), 40);
        bool is_hex = notation.is_asm21 || memchr(text, 'x', length) || memchr(text, 'X', length);
        char *end;
        int64_t number = g_ascii_strtoll(text, &end, is_hex ? 16 : 10);
        if (end != text + length || number < -0x800000 || number > 0xFFFFFF)
            fail_at(place, "expected a %sword, found \"%.*s\"", notation.is_asm21 ? "hex " : "", length,
                    text);
        add_value(parser, values, asm_number((int32_t)number), notation.in_program && !notation.whole_words);
        text = end;
    }
}

static const char *parse_bracketed_name(asm_parser_t *parser)
{
    GString *name = arena_string(parser->unit->arena);
    for (; parser->token->kind != TOKEN_END && parser->token->kind != '>'; parser->token++) {
        if (parser->token->kind == TOKEN_BAD || !parser->token->text)
            fail_at(parser->place, "write this file's name in double quotes");
        g_string_append_len(name, parser->token->text, parser->token->length);
    }
    asm_expect(parser, '>');
    return name->str;
}

/* A quoted name with an extension; any other string stands for its characters. */
static bool names_file(const asm_token_t *token)
{
    return token->kind == TOKEN_STRING &&
           g_regex_match_simple("^\\S+\\.[A-Za-z]\\w*$", token->text, G_REGEX_RAW, 0);
}

/* Whether a comma leads to another variable of the same .VAR, as in `a = 1, b = 2`. */
static bool starts_variable(const asm_token_t *token)
{
    return token->kind == '=' ||
           (token->kind == TOKEN_NAME && (token[1].kind == '=' || token[1].kind == '['));
}

static values_t parse_values(asm_parser_t *parser, notation_t notation)
{
    values_t values = {0};
    bool shifted = notation.in_program && !notation.whole_words, braced = asm_accept(parser, '{');
    do {
        const asm_token_t *token = parser->token;
        if (asm_accept(parser, '<')) {
            read_data_file(parser, parse_bracketed_name(parser), notation, &values);
        } else if (names_file(token)) {
            read_data_file(parser, arena_strndup(parser->unit->arena, token->text, token->length), notation,
                           &values);
            parser->token++;
        } else if (token->kind == TOKEN_STRING && token->length != 1) {
            for (uint32_t index = 0; index < token->length; index++)
                add_value(parser, &values, asm_number((uint8_t)token->text[index]), notation.in_program);
            parser->token++;
        } else {
            bool is_pointer = token->kind == '^' || token->kind == '%';
            add_value(parser, &values, asm_parse_value(parser),
                      shifted || (notation.in_program && is_pointer));
        }
    } while (parser->token->kind == ',' && !starts_variable(parser->token + 1) && parser->token++);
    if (braced)
        asm_expect(parser, '}');
    return values;
}

/* The cells between brackets; 0 for empty brackets, and `otherwise` without any. */
static uint32_t parse_subscript(asm_parser_t *parser, uint32_t otherwise)
{
    if (!asm_accept(parser, '['))
        return otherwise;
    int32_t cells = parser->token->kind == ']' ? 0 : asm_parse_constant(parser);
    if (cells < 0 || cells > MEMORY_CELLS)
        fail_at(parser->place, "the subscript is %d, outside 0..%d", cells, MEMORY_CELLS);
    asm_expect(parser, ']');
    return (uint32_t)cells;
}

static uint32_t parse_variable(asm_parser_t *parser, qualifiers_t qualifiers)
{
    asm_symbol_t *symbol =
        parser->token->kind == '=' ? asm_new_label(parser->unit) : asm_parse_symbol(parser);
    uint32_t cells = parse_subscript(parser, symbol->name ? 1 : 0);
    values_t values = {0};
    if (asm_accept(parser, '='))
        values =
            parse_values(parser, (notation_t){false, qualifiers.space == EMU_CODE, qualifiers.whole_words});
    cells = cells ? cells : (uint32_t)values.count;
    if (cells == 0 || values.count > cells)
        fail_at(parser->place, "this variable has %u words and %zu initial values", cells, values.count);
    asm_label(parser->unit, symbol);
    symbol->length_cells = cells;
    VECTOR_EACH (value, values) {
        asm_data(parser->unit, *value, 1);
    }
    if (values.count < cells)
        asm_space(parser->unit, cells - (uint32_t)values.count);
    return cells;
}

/* The variables of one directive lie together. If circular they start at a multiple of a power of two that
 * holds them all, as the address generators need. */
static void parse_variables(asm_parser_t *parser)
{
    asm_unit_t *unit = parser->unit;
    asm_section_t *outer = unit->section;
    qualifiers_t qualifiers = parse_qualifiers(parser, in_named_section(unit) ? outer->space : EMU_DATA);
    bool stays = in_named_section(unit) && qualifiers.space == outer->space && qualifiers.origin == ANYWHERE;
    if (!stays || qualifiers.circular)
        asm_file_section(parser, parser->token->kind == TOKEN_NAME ? parser->token->word->text : "data",
                         qualifiers.space, qualifiers.origin);
    uint32_t cells = 0, alignment = 1;
    do {
        cells += parse_variable(parser, qualifiers);
        if (cells > MEMORY_CELLS)
            fail_at(parser->place, "these variables need more than the %d words of memory", MEMORY_CELLS);
    } while (asm_accept(parser, ','));
    while (qualifiers.circular && alignment < cells)
        alignment *= 2;
    if (qualifiers.origin != ANYWHERE && qualifiers.origin % alignment)
        fail_at(parser->place, "a circular buffer of %u words must start at a multiple of %u", cells,
                alignment);
    /* The upper half of data memory ends in control registers, so a buffer that fills a half has one place.
     */
    if (qualifiers.origin == ANYWHERE && qualifiers.space == EMU_DATA && alignment >= MEMORY_CELLS / 2)
        unit->section->kind = ASM_SECTION_ABSOLUTE;
    unit->section->align_cells = MAX(unit->section->align_cells, alignment);
    unit->section = outer;
}

/* Leaves `cells` in a record of reserved space, and moves the rest to a new one after it. */
static void split_space(asm_unit_t *unit, asm_section_t *section, asm_record_t *space, uint32_t cells)
{
    if (space->count == cells)
        return;
    asm_record_t *rest = arena_copy(unit->arena, space, sizeof *space);
    rest->count -= cells;
    space->count = cells;
    asm_insert_after(section, space, rest);
}

/* As elsewhere, a name may be in another case than where it was declared. */
static const asm_symbol_t *parse_declared(asm_parser_t *parser)
{
    const asm_symbol_t *symbol = asm_parse_symbol(parser);
    if (symbol->length_cells && symbol->label)
        return symbol;
    VECTOR_EACH (section, parser->unit->sections) {
        for (const asm_record_t *record = (*section)->first; record; record = record->next) {
            const asm_symbol_t *other = record->kind == ASM_LABEL ? record->operands[0].symbol : NULL;
            if (other && other->length_cells && other->name &&
                g_ascii_strcasecmp(other->name, symbol->name) == 0)
                return other;
        }
    }
    fail_at(parser->place, "%s needs a .VAR before its .INIT", symbol->name);
}

/* As in asm21, values may run on into the other variables of the same .VAR. */
static void parse_initial_values(asm_parser_t *parser)
{
    const asm_symbol_t *symbol = parse_declared(parser);
    uint32_t skipped = parse_subscript(parser, 0);
    asm_expect(parser, ':');
    values_t values = parse_values(parser, (notation_t){true, symbol->section->space == EMU_CODE, true});
    size_t placed = 0;
    for (asm_record_t *record = symbol->label; record && placed < values.count; record = record->next) {
        if (record->kind != ASM_SPACE && record->kind != ASM_DATA)
            continue;
        split_space(parser->unit, symbol->section, record, CLAMP(skipped, 1, record->count));
        if (skipped) {
            skipped -= record->count;
        } else {
            record->kind = ASM_DATA;
            record->operands[0] = values.items[placed++];
            record->place = parser->place;
        }
    }
    if (placed < values.count)
        fail_at(parser->place, "%s has room for %zu of these %zu initial values", symbol->name, placed,
                values.count);
}

/* Those that only shape a listing, or close what needs no closing. */
static bool skip_directive(asm_parser_t *parser)
{
    static const char *const names[] = {".endmod",  ".endseg",     ".pagelength", ".pagewidth",
                                        ".newpage", ".leftmargin", ".indent",     NULL};
    const char *name = parser->token->kind == TOKEN_NAME ? parser->token->word->lower : "";
    if (!g_strv_contains(names, name) && !g_str_has_prefix(name, ".list_") &&
        !g_str_has_prefix(name, ".nolist_"))
        return false;
    while (parser->token->kind != TOKEN_END)
        parser->token++;
    return true;
}

bool adsp_parse_directive(asm_parser_t *parser)
{
    static const struct {
        const char *name;
        void (*parse)(asm_parser_t *parser);
    } directives[] = {
        {".module", parse_module},  {".section", parse_section},     {".var", parse_variables},
        {".port", parse_variables}, {".init", parse_initial_values}, {".init24", parse_initial_values},
    };
    for (size_t index = 0; parser->whole_file && index < G_N_ELEMENTS(directives); index++) {
        if (asm_accept_name(parser, directives[index].name)) {
            directives[index].parse(parser);
            return true;
        }
    }
    return skip_directive(parser);
}

/* Routines and variables, which a library makes only when a program refers to them, and the directives
 * that describe a strategy's code to the measurement. */
#include "bench/asm/reader.h"

static cause_t parse_cause(asm_parser_t *parser)
{
    for (cause_t cause = 0; cause < CAUSE_COUNT; cause++)
        if (asm_accept_name(parser, cause_names[cause]))
            return cause;
    asm_expected(parser, "a cause (body, call, args, frame, locals, bank, dispatch or spill)");
}

/* Opens a section, and gives the unit's state before it, to be restored. */
static asm_unit_t open_aside(asm_parser_t *parser, asm_symbol_t *symbol, asm_section_kind_t kind,
                             bool startup)
{
    asm_unit_t *unit = parser->unit, before = *unit;
    asm_section_t *section = asm_open_section(unit, asm_symbol_name(symbol), kind, 0);
    section->routine = true;
    section->startup = startup;
    unit->place = parser->place;
    unit->note = NULL;
    unit->pinned = unit->next_counts_call = false;
    asm_label(unit, symbol);
    return before;
}

static void close_aside(asm_unit_t *unit, const asm_unit_t *before)
{
    unit->section = before->section;
    unit->cause = before->cause;
    unit->place = before->place;
    unit->note = before->note;
    unit->pinned = before->pinned;
    unit->next_counts_call = before->next_counts_call;
}

/* Gives the frame that holds its labels. */
static asm_frame_t *make_routine(asm_parser_t *parser, asm_symbol_t *symbol)
{
    asm_reader_t *reader = parser->reader;
    cause_t cause = parse_cause(parser);
    bool startup = false, constant = false;
    while (asm_accept(parser, ',')) {
        if (asm_accept_name(parser, "startup"))
            startup = true;
        else if (asm_accept_name(parser, "const"))
            constant = true;
        else
            asm_expected(parser, "startup or const");
    }
    asm_unit_t before = open_aside(parser, symbol, constant ? ASM_SECTION_CONST : ASM_SECTION_CODE, startup);
    parser->unit->cause = cause;
    asm_frame_t *frame = asm_new_frame(parser->unit, reader->frame, reader->statement, 0);
    asm_reader_t inner = {parser->unit, reader->library, reader->open_library, .sets_place = true};
    asm_run_block(&inner, reader->statement, frame);
    close_aside(parser->unit, &before);
    return frame;
}

static void make_variable(asm_parser_t *parser, asm_symbol_t *symbol)
{
    uint32_t cells = asm_parse_count(parser), align_cells = 0;
    bool near = false, startup = false;
    while (asm_accept(parser, ',')) {
        if (asm_accept_name(parser, "near"))
            near = true;
        else if (asm_accept_name(parser, "startup"))
            startup = true;
        else if (asm_accept_name(parser, "align"))
            align_cells = asm_parse_count(parser);
        else
            asm_expected(parser, "near, startup or align");
    }
    asm_unit_t before = open_aside(parser, symbol, near ? ASM_SECTION_NEAR : ASM_SECTION_ZERO, startup);
    parser->unit->section->align_cells = align_cells;
    asm_space(parser->unit, cells);
    symbol->length_cells = cells;
    close_aside(parser->unit, &before);
}

/* What a library has to offer */

const asm_provider_t *asm_add_provider(asm_parser_t *parser, asm_word_t *name)
{
    const asm_reader_t *reader = parser->reader;
    asm_provider_t provider = {reader->library, name, reader->statement, reader->frame};
    return name->provider = arena_copy(parser->unit->arena, &provider, sizeof provider);
}

static bool is_replaced(const asm_provider_t *provider)
{
    return provider->name->provider != provider;
}

static void offer_entries(asm_parser_t *parser, const asm_provider_t *routine)
{
    const asm_statement_t *block = routine->statement;
    for (const asm_statement_t *statement = block->next; statement != block->match;
         statement = statement->next) {
        if (statement->directive != &asm_label_directive)
            continue;
        asm_word_t *word = statement->name.items->word;
        if (statement->name.count > 1) {
            asm_library_t *library = parser->reader->open_library;
            *VECTOR_ADD(library->arena, library->patterns) = (struct asm_pattern){word->text, routine};
            continue;
        }
        word->ambiguous |= word->entry_of && word->entry_of != routine && !is_replaced(word->entry_of);
        word->entry_of = routine;
    }
}

/* The symbol to make now, or NULL if it is made already or is left until a program needs it. */
static asm_symbol_t *declare(asm_parser_t *parser)
{
    asm_token_t name = asm_defined_name(parser->reader);
    if (asm_is_library_top(parser) && name.kind == TOKEN_NAME) {
        const asm_provider_t *provider = asm_add_provider(parser, name.word);
        if (provider->statement->directive->role == ROLE_ROUTINE) {
            parse_cause(parser);
            offer_entries(parser, provider);
        }
    } else if (!asm_is_defined(asm_symbol_of(parser->reader, &name))) {
        return asm_symbol_of(parser->reader, &name);
    }
    asm_parse_rest(parser);
    return NULL;
}

static void routine(asm_parser_t *parser)
{
    asm_symbol_t *symbol = declare(parser);
    if (symbol)
        make_routine(parser, symbol);
    parser->reader->next = parser->reader->statement->match->next;
}

static void variable(asm_parser_t *parser)
{
    asm_symbol_t *symbol = declare(parser);
    if (symbol)
        make_variable(parser, symbol);
}

/* Making what is on offer */

static void run_provider(asm_parser_t *parser)
{
    const asm_provider_t *provider = parser->reader->provider;
    asm_unit_t *unit = parser->unit;
    asm_symbol_t *symbol = asm_symbol(unit, provider->name->text);
    if (asm_is_defined(symbol)) {
        /* Another has the name, and this one is wanted for one of its labels. */
        symbol = asm_new_label(unit);
        symbol->spelling = provider->name->text;
    }
    if (provider->statement->directive->run == routine) {
        g_hash_table_insert(unit->reading->made, (void *)provider, make_routine(parser, symbol));
    } else if (provider->statement->directive->run == variable) {
        make_variable(parser, symbol);
    } else {
        asm_parse_rest(parser);
        asm_parser_t inner = *parser;
        const asm_tokens_t *tokens = provider->name->constant;
        asm_token_t *ended = ARENA_ARRAY(unit->arena, asm_token_t, tokens->count + 1);
        inner.token = memcpy(ended, tokens->items, sizeof *ended * tokens->count);
        asm_equate(unit, symbol, asm_parse_value(&inner));
    }
}

/* Gives a routine's frame, unless it is still being made. */
static const asm_frame_t *make(asm_unit_t *unit, const asm_provider_t *provider)
{
    GHashTable *made = unit->reading->made;
    if (!g_hash_table_contains(made, provider)) {
        g_hash_table_insert(made, (void *)provider, NULL);
        asm_reader_t reader = {unit, provider->library, .frame = provider->frame, .provider = provider};
        asm_run_with(&reader, provider->statement, run_provider);
    }
    return g_hash_table_lookup(made, provider);
}

static const asm_word_t *find_word(const asm_library_t *library, const char *name)
{
    return g_hash_table_lookup(library->words, name);
}

static const asm_frame_t *make_for_label(asm_unit_t *unit, const asm_provider_t *provider)
{
    asm_resolve(unit, asm_symbol(unit, provider->name->text));
    return make(unit, provider);
}

static void provide_entry(asm_unit_t *unit, const asm_library_t *library, asm_symbol_t *symbol)
{
    const asm_word_t *word = find_word(library, symbol->name);
    if (word && word->entry_of && !is_replaced(word->entry_of)) {
        if (word->ambiguous)
            fail_at(symbol->place, "%s is a label in several routines, so it cannot be an entry point",
                    symbol->name);
        const asm_local_t *local = asm_find_local(make_for_label(unit, word->entry_of), word);
        const asm_token_t *label = local ? local->tokens.items : NULL;
        if (label && label->kind == TOKEN_VALUE && label->value->symbol && !asm_is_defined(symbol))
            asm_alias(symbol, label->value->symbol);
    }
    VECTOR_EACH (pattern, library->patterns)
        if (!asm_is_defined(symbol) && g_str_has_prefix(symbol->name, pattern->prefix) &&
            !is_replaced(pattern->routine))
            make_for_label(unit, pattern->routine);
}

void asm_provide(asm_unit_t *unit, asm_symbol_t *symbol)
{
    asm_reading_t *reading = unit->reading;
    symbol->libraries_searched = reading->libraries.count;
    VECTOR_EACH (library, reading->libraries) {
        const asm_word_t *word = find_word(*library, symbol->name);
        if (word && word->provider && !asm_is_defined(symbol))
            make(unit, word->provider);
    }
    VECTOR_EACH (library, reading->libraries)
        if (!asm_is_defined(symbol))
            provide_entry(unit, *library, symbol);
}

bool asm_is_provided(asm_unit_t *unit, const char *name)
{
    VECTOR_EACH (library, asm_reading(unit)->libraries) {
        const asm_word_t *word = find_word(*library, name);
        if (word && (word->provider || (word->entry_of && !word->ambiguous && !is_replaced(word->entry_of))))
            return true;
    }
    return false;
}

/* The other directives */

static void falls_into(asm_parser_t *parser)
{
    asm_section_t *section = parser->unit->section;
    if (!section || !section->routine)
        fail_at(parser->place, "only a routine can fall into another");
    section->falls_into = asm_parse_symbol(parser);
}

static void cause(asm_parser_t *parser)
{
    parser->unit->cause = parse_cause(parser);
}

static void count_call(asm_parser_t *parser)
{
    parser->unit->next_counts_call = true;
}

static void pin(asm_parser_t *parser)
{
    parser->unit->pinned = true;
}

static void unpin(asm_parser_t *parser)
{
    parser->unit->pinned = false;
}

static void vector(asm_parser_t *parser)
{
    asm_reading_t *reading = parser->unit->reading;
    uint32_t origin = asm_parse_count(parser);
    if (asm_is_library_top(parser))
        fail_at(parser->place, "a vector belongs inside a macro or a routine");
    asm_section_t *current = parser->unit->section;
    if (!current || current->kind != ASM_SECTION_ABSOLUTE || parser->whole_file)
        reading->before_vector = current;
    asm_section_t *section = asm_open_section(parser->unit, "vectors", ASM_SECTION_ABSOLUTE, 0);
    section->origin = origin;
    section->root = section->startup = true;
}

static void end_vector(asm_parser_t *parser)
{
    if (parser->unit->reading->before_vector)
        parser->unit->section = parser->unit->reading->before_vector;
}

const asm_directive_t asm_routine_directives[] = {
    {".routine", NULL, routine, NAME_AFTER | TAKES_CAUSE, ROLE_ROUTINE},
    {".endroutine", NULL, NULL, NO_OPERAND, ROLE_ENDROUTINE},
    {".variable", NULL, variable, NAME_AFTER, ROLE_PLAIN},
    {".falls_into", NULL, falls_into, 0, ROLE_PLAIN},
    {".cause", NULL, cause, TAKES_CAUSE, ROLE_PLAIN},
    {".count_call", NULL, count_call, 0, ROLE_PLAIN},
    {".pinned", NULL, pin, 0, ROLE_PLAIN},
    {".unpinned", NULL, unpin, 0, ROLE_PLAIN},
    {".vector .org", NULL, vector, 0, ROLE_PLAIN},
    {".endvector", NULL, end_vector, 0, ROLE_PLAIN},
    {0},
};

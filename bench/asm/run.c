/* Runs statements: hands each to its directive, its macro or the CPU's syntax. */
#include "bench/asm/reader.h"

asm_reading_t *asm_reading(asm_unit_t *unit)
{
    if (!unit->reading) {
        unit->reading = ARENA_NEW(unit->arena, asm_reading_t);
        unit->reading->made = arena_table(unit->arena, NULL, NULL);
    }
    return unit->reading;
}

static const asm_syntax_t *syntax_of(const asm_parser_t *parser)
{
    return parser->unit->target->isa->syntax;
}

asm_tokens_t asm_parse_argument(asm_parser_t *parser)
{
    const asm_token_t *first = parser->token;
    for (int depth = 0; parser->token->kind != TOKEN_END; parser->token++) {
        int kind = parser->token->kind;
        if (depth == 0 && (kind == ',' || kind == ')'))
            break;
        depth += (kind == '(') - (kind == ')');
    }
    return (asm_tokens_t){first, (size_t)(parser->token - first)};
}

asm_tokens_t asm_parse_rest(asm_parser_t *parser)
{
    const asm_token_t *first = parser->token;
    while (parser->token->kind != TOKEN_END)
        parser->token++;
    return (asm_tokens_t){first, (size_t)(parser->token - first)};
}

/* Whether operands and operators alternate, with no register among them. */
static bool is_expression(const asm_parser_t *parser, asm_tokens_t tokens)
{
    asm_dialect_t dialect = syntax_of(parser)->dialect;
    if (!tokens.count || tokens.items->kind == '<' || tokens.items->kind == '>')
        return false;
    bool complete = false;
    for (const asm_token_t *token = tokens.items; token < tokens.items + tokens.count; token++) {
        if (token->kind == TOKEN_NAME && token->word->operation && token + 1 < tokens.items + tokens.count) {
            complete = false;
        } else if (token->kind == TOKEN_NAME || token->kind == TOKEN_NUMBER || token->kind == TOKEN_VALUE) {
            bool reserved =
                token->kind == TOKEN_NAME && ((token->word->reg && dialect != DIALECT_MOTOROLA) ||
                                              (token->word->mnemonic && dialect == DIALECT_ALGEBRAIC));
            if (complete || reserved)
                return false;
            complete = true;
        } else if (token->kind == '(' || token->kind == ')') {
            if (complete != (token->kind == ')'))
                return false;
        } else if (complete) {
            if (token->kind < TOKEN_PASTE &&
                (token->kind >= TOKEN_NAME || !strchr("+-*/%&|^<>?:.", token->kind)))
                return false;
            complete = false;
        } else if (token->kind >= TOKEN_NAME || !strchr("+-~!*$.", token->kind)) {
            return false;
        } else {
            complete = strchr("*$.", token->kind) != NULL;
        }
    }
    return complete;
}

static asm_tokens_t copy_tokens(arena_t *arena, asm_tokens_t tokens, bool bracketed)
{
    size_t margin = bracketed;
    asm_token_t *items = ARENA_ARRAY(arena, asm_token_t, tokens.count + 2 * margin + 1);
    for (size_t i = 0; i < tokens.count; i++)
        items[margin + i] = tokens.items[i];
    if (bracketed) {
        items[0] = (asm_token_t){.kind = '(', .text = "(", .length = 1};
        items[tokens.count + 1] = (asm_token_t){.kind = ')', .text = ")", .length = 1};
    }
    return (asm_tokens_t){items, tokens.count + 2 * margin};
}

asm_tokens_t asm_settle(asm_parser_t *parser, asm_tokens_t tokens)
{
    arena_t *arena = parser->unit->arena;
    bool is_here = tokens.count == 1 && tokens.items->kind < TOKEN_NAME;
    if ((tokens.count == 1 && !is_here) || !is_expression(parser, tokens))
        return copy_tokens(arena, tokens, false);
    asm_parser_t inner = *parser;
    inner.token = tokens.items;
    asm_value_t value = asm_parse_value(&inner);
    if (inner.token != tokens.items + tokens.count)
        return copy_tokens(arena, tokens, false);
    /* A library outlives this unit, so it must not keep the unit's symbols. */
    if (asm_is_library_top(parser) && !asm_is_number(value))
        return copy_tokens(arena, tokens, true);
    return asm_value_tokens(arena, value);
}

asm_frame_t *asm_new_frame(asm_unit_t *unit, const asm_frame_t *outer, const asm_statement_t *block,
                           size_t parameters)
{
    asm_frame_t *frame = ARENA_NEW(unit->arena, asm_frame_t);
    frame->outer = outer;
    frame->locals = ARENA_ARRAY(unit->arena, asm_local_t, parameters + block->labels.count);
    return frame;
}

void asm_bind(asm_frame_t *frame, const asm_word_t *word, asm_tokens_t tokens)
{
    frame->locals[frame->count++] = (asm_local_t){word, tokens};
}

static bool is_local_label(const asm_local_t *local)
{
    const asm_token_t *token = local->tokens.items;
    return local->tokens.count == 1 && token->kind == TOKEN_VALUE && token->value->symbol &&
           token->value->symbol->spelling == local->word->text;
}

static void count_statement(asm_reading_t *reading, place_t place)
{
    if (++reading->statements > LIMIT_STATEMENTS)
        fail_at(place, "the program has more than the limit of %d statements, expansions included",
                LIMIT_STATEMENTS);
}

void asm_run_block(asm_reader_t *reader, const asm_statement_t *block, asm_frame_t *frame)
{
    asm_unit_t *unit = reader->unit;
    count_statement(asm_reading(unit), block->place);
    VECTOR_EACH (word, block->labels) {
        /* A label that is a parameter defines the argument. */
        const asm_local_t *local = asm_find_local(frame, *word);
        if (local && !is_local_label(local))
            continue;
        asm_symbol_t *label = asm_new_label(unit);
        label->spelling = (*word)->text;
        asm_bind(frame, *word, asm_value_tokens(unit->arena, asm_address(label, 0)));
    }
    reader->frame = frame;
    asm_run(reader, block->next, block->match);
}

void asm_run_macro(asm_unit_t *unit, const asm_reader_t *caller, const asm_macro_t *macro, asm_frame_t *frame)
{
    cause_t cause = unit->cause;
    bool pinned = unit->pinned;
    const char *note = unit->note;
    asm_reader_t reader = {unit, macro->library, .macro = macro, .caller = caller};
    if (caller && caller->library == macro->library)
        reader.open_library = caller->open_library;
    asm_run_block(&reader, macro->statement, frame);
    unit->cause = cause;
    unit->pinned = pinned;
    unit->note = note;
}

/* Whether the arguments are all inside one pair of brackets, as in name(a, b). */
static bool is_bracketed(const asm_parser_t *parser)
{
    asm_parser_t probe = *parser;
    if (!asm_accept(&probe, '('))
        return false;
    do
        asm_parse_argument(&probe);
    while (asm_accept(&probe, ','));
    return asm_accept(&probe, ')') && probe.token->kind == TOKEN_END;
}

/* A default may be a constant's name, which the caller's line would have had replaced. */
asm_tokens_t asm_default_tokens(const asm_parameter_t *parameter)
{
    asm_tokens_t tokens = parameter->default_tokens;
    bool is_constant = tokens.count == 1 && tokens.items->kind == TOKEN_NAME && tokens.items->word->constant;
    return is_constant ? *tokens.items->word->constant : tokens;
}

static void bind_argument(asm_parser_t *parser, const asm_macro_t *macro, asm_frame_t *frame, size_t index,
                          asm_tokens_t tokens)
{
    if (index < LAST_POSITION && macro->library->positional[index + 1])
        asm_bind(frame, macro->library->positional[index + 1], tokens);
    if (index >= macro->parameters.count)
        return;
    const asm_parameter_t *parameter = &macro->parameters.items[index];
    if (!tokens.count && parameter->default_tokens.items)
        tokens = asm_default_tokens(parameter);
    else if (!tokens.count && !parser->whole_file)
        fail_at(parser->place, "%s needs a value for %s", macro->name, parameter->word->text);
    asm_bind(frame, parameter->word, tokens);
}

static void call_macro(asm_parser_t *parser, const asm_macro_t *macro)
{
    asm_unit_t *unit = parser->unit;
    const asm_word_t *const *positional = macro->library->positional;
    asm_frame_t *frame =
        asm_new_frame(unit, macro->frame, macro->statement, macro->parameters.count + POSITIONAL_COUNT);
    bool bracketed = is_bracketed(parser) && asm_accept(parser, '(');
    size_t count = 0;
    if (parser->token->kind != (bracketed ? ')' : TOKEN_END)) {
        do
            bind_argument(parser, macro, frame, count++, asm_settle(parser, asm_parse_argument(parser)));
        while (asm_accept(parser, ','));
    }
    if (bracketed)
        asm_expect(parser, ')');
    if (count > macro->parameters.count && (macro->parameters.count || !parser->whole_file) && !positional[1])
        fail_at(parser->place, "%s takes %zu arguments, not %zu", macro->name, macro->parameters.count,
                count);
    if (positional[0])
        asm_bind(frame, positional[0], asm_value_tokens(unit->arena, asm_number((int32_t)count)));
    for (; count < MAX(macro->parameters.count, LAST_POSITION); count++)
        bind_argument(parser, macro, frame, count, (asm_tokens_t){0});
    if (positional[EXPANSION_NUMBER])
        asm_bind(frame, positional[EXPANSION_NUMBER],
                 asm_value_tokens(unit->arena, asm_number((int32_t)++unit->reading->expansions)));
    asm_run_macro(unit, parser->reader, macro, frame);
}

const asm_macro_t *asm_find_macro(const asm_reader_t *reader, const asm_word_t *word)
{
    if (word->macro)
        return word->macro;
    const asm_macro_t *macro = asm_library_macro(reader->library, word->text);
    if (!macro && reader->library->whole_file)
        macro = asm_library_macro(reader->library, word->lower);
    VECTOR_EACH (library, reader->unit->reading->libraries)
        if (!macro)
            macro = asm_library_macro(*library, word->text);
    return macro;
}

/* A program may redefine an instruction, and use the real one inside. A library's macros have names such
 * as `call` that mean no such thing. */
static bool replaces_instruction(const asm_parser_t *parser, const asm_word_t *word)
{
    for (const asm_reader_t *reader = parser->reader; reader; reader = reader->caller)
        if (reader->macro == word->macro)
            return false;
    return parser->whole_file;
}

static void run_operation(asm_parser_t *parser)
{
    const asm_token_t *first = parser->token;
    if (first->kind == TOKEN_END)
        return;
    const asm_word_t *word = first->kind == TOKEN_NAME ? first->word : NULL;
    const asm_macro_t *macro = NULL;
    if (word && !word->mnemonic && !word->reg)
        macro = asm_find_macro(parser->reader, word);
    else if (word && word->macro && replaces_instruction(parser, word))
        macro = word->macro;
    if (macro) {
        parser->token++;
        call_macro(parser, macro);
    } else if (!syntax_of(parser)->statement(parser)) {
        parser->token = first;
        if (!word)
            asm_expected(parser, "an instruction");
        fail_at(parser->place, "%s is not an instruction of the %s, a directive or a macro", word->text,
                parser->unit->target->name);
    }
}

static void run_statement(asm_reader_t *reader, const asm_statement_t *statement,
                          void (*run)(asm_parser_t *parser))
{
    asm_unit_t *unit = reader->unit;
    count_statement(unit->reading, statement->place);
    unit->written_at = &statement->place;
    if (reader->sets_place)
        unit->place = statement->place;
    reader->statement = statement;
    reader->before_statement = unit->section ? unit->section->last : NULL;
    reader->statement_section = unit->section;
    reader->here = NULL;
    asm_parser_t parser = {unit, asm_substitute(reader, statement), statement->place,
                           reader->library->whole_file, reader};
    run(&parser);
    if (parser.token->kind != TOKEN_END)
        asm_expected(&parser, "the end of the statement");
}

static const place_t *descend(asm_unit_t *unit, const asm_statement_t *statement)
{
    if (++asm_reading(unit)->depth > LIMIT_MACRO_DEPTH)
        fail_at(unit->written_at ? *unit->written_at : statement->place,
                "macros are nested deeper than the limit of %d", LIMIT_MACRO_DEPTH);
    return unit->written_at;
}

static void ascend(asm_unit_t *unit, const place_t *written_at)
{
    unit->reading->depth--;
    unit->written_at = written_at;
}

void asm_run_with(asm_reader_t *reader, const asm_statement_t *statement, void (*run)(asm_parser_t *parser))
{
    const place_t *written_at = descend(reader->unit, statement);
    run_statement(reader, statement, run);
    ascend(reader->unit, written_at);
}

void asm_run(asm_reader_t *reader, const asm_statement_t *first, const asm_statement_t *end)
{
    if (first == end)
        return;
    const place_t *written_at = descend(reader->unit, first);
    for (const asm_statement_t *statement = first;
         statement != end && !reader->exited && !reader->unit->reading->ended; statement = reader->next) {
        reader->next = statement->next;
        if (!statement->directive)
            run_statement(reader, statement, run_operation);
        else if (statement->directive->run)
            run_statement(reader, statement, statement->directive->run);
    }
    ascend(reader->unit, written_at);
}

/* Replaces a statement's parameters, local labels and constants by what they stand for, and pastes names. */
#include "bench/asm/reader.h"

enum { MAX_GROWTH_TOKENS = 4096, MAX_NAME_BYTES = 1024 };

asm_local_t *asm_find_local(const asm_frame_t *frame, const asm_word_t *word)
{
    for (; frame; frame = frame->outer)
        for (asm_local_t *local = frame->locals; local < frame->locals + frame->count; local++)
            if (local->word == word)
                return local;
    return NULL;
}

asm_tokens_t asm_value_tokens(arena_t *arena, asm_value_t value)
{
    struct {
        asm_token_t token;
        asm_value_t value;
    } *both = arena_alloc(arena, sizeof *both);
    both->value = value;
    if (asm_is_number(value))
        both->token = (asm_token_t){.kind = TOKEN_NUMBER, .number = value.addend};
    else
        both->token = (asm_token_t){.kind = TOKEN_VALUE, .value = &both->value};
    return (asm_tokens_t){&both->token, 1};
}

asm_tokens_t asm_text_tokens(const asm_library_t *library, bool keeps_words, arena_t *arena, const char *text)
{
    text = arena_strdup(arena, text);
    asm_lexer_t lexer = {library, keeps_words, arena, .start = text, .next = text};
    asm_token_t *items = ARENA_ARRAY(arena, asm_token_t, strlen(text) + 1);
    size_t count = 0;
    while ((items[count] = asm_lex(&lexer)).kind != TOKEN_END)
        items[count++].is_text = true;
    return (asm_tokens_t){items, count};
}

void asm_spell(GString *text, const asm_token_t *token)
{
    if (token->kind == TOKEN_VALUE)
        g_string_append(text, token->value->symbol ? asm_symbol_name(token->value->symbol) : "an expression");
    else if (token->kind == TOKEN_NAME)
        g_string_append(text, token->word->text);
    else if (token->kind == TOKEN_NUMBER && !token->text)
        g_string_append_printf(text, "%d", token->number);
    else
        g_string_append_len(text, token->text, token->length);
}

/* What the word stands for here, or NULL. */
static const asm_tokens_t *meaning_of(asm_reader_t *reader, const asm_word_t *word)
{
    const asm_local_t *local = asm_find_local(reader->frame, word);
    if (local)
        return &local->tokens;
    if (!word->constant && (!reader->unit->reading->has_text_variables || word->reg))
        return NULL;
    const asm_symbol_t *symbol = asm_defined_symbol(reader, word);
    return symbol && symbol->variable ? symbol->tokens : word->constant;
}

static void append_piece(asm_reader_t *reader, GString *text, const asm_token_t *token)
{
    const asm_symbol_t *symbol = token->kind == TOKEN_NAME ? asm_defined_symbol(reader, token->word) : NULL;
    if (symbol && symbol->variable && symbol->equated && asm_is_number(symbol->value)) {
        g_string_append_printf(text, "%d", symbol->value.addend);
        return;
    }
    const asm_value_t *value = token->value;
    if (token->kind == TOKEN_VALUE &&
        (!value->symbol || !value->symbol->name || value->addend || value->part != ASM_WHOLE))
        fail_at(reader->statement->place, "only names and numbers can be pasted");
    asm_spell(text, token);
}

/* Joins the pieces at *next, and moves past them. */
static asm_token_t paste(asm_reader_t *reader, const asm_token_t **next)
{
    arena_t *arena = reader->unit->arena;
    GString *text = arena_string(arena);
    const asm_token_t *token = *next;
    for (;; token += 2) {
        const asm_tokens_t *meaning = token->kind == TOKEN_NAME ? meaning_of(reader, token->word) : NULL;
        for (size_t i = 0; i < (meaning ? meaning->count : 1); i++)
            append_piece(reader, text, meaning ? &meaning->items[i] : token);
        if (text->len > MAX_NAME_BYTES)
            fail_at(reader->statement->place, "a pasted name is longer than the limit of %d", MAX_NAME_BYTES);
        if (token[1].kind != TOKEN_PASTE || token[2].kind == TOKEN_END)
            break;
    }
    asm_lexer_t lexer = {reader->library, reader->open_library != NULL,     arena, text->str,
                         text->str,       .place = reader->statement->place};
    asm_token_t pasted = asm_lex(&lexer);
    if (*lexer.next || pasted.kind == TOKEN_END)
        fail_at(reader->statement->place, "pasting gives \"%s\", which is not one name or number", text->str);
    pasted.spaced = (*next)->spaced;
    *next = token + 1;
    return pasted;
}

asm_token_t asm_defined_name(asm_reader_t *reader)
{
    const asm_token_t *written = reader->statement->name.items;
    asm_token_t name = written[1].kind == TOKEN_PASTE ? paste(reader, &written) : *written;
    const asm_local_t *local = name.kind == TOKEN_NAME ? asm_find_local(reader->frame, name.word) : NULL;
    if (local)
        name = local->tokens.count == 1 ? *local->tokens.items : (asm_token_t){0};
    if (name.kind != TOKEN_NAME && (name.kind != TOKEN_VALUE || !name.value->symbol))
        fail_at(reader->statement->place, "%s does not stand for a name here",
                reader->statement->name.items->word->text);
    return name;
}

static bool is_cause(const asm_word_t *word)
{
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        if (strcmp(word->lower, cause_names[cause]) == 0)
            return true;
    return false;
}

/* A parameter may be named like an instruction, a function or a cause without hiding it. */
static bool keeps_own_sense(const asm_statement_t *statement, const asm_token_t *token,
                            const asm_token_t *after, bool first, const asm_tokens_t *meaning)
{
    if (token->word->operation && after->kind == '(')
        return true;
    if (statement->directive)
        return statement->directive->flags & TAKES_CAUSE && is_cause(token->word);
    return first && (token->word->mnemonic || (meaning->count && meaning->items->kind != TOKEN_NAME));
}

static bool is_comparison(const asm_token_t *token)
{
    return token->kind == TOKEN_EQUAL || token->kind == TOKEN_NOT_EQUAL;
}

/* Text such as @r0 or split-fp is compared whole. */
static asm_token_t as_string(arena_t *arena, const asm_tokens_t *tokens)
{
    GString *text = arena_string(arena);
    for (size_t i = 0; i < tokens->count; i++)
        asm_spell(text, &tokens->items[i]);
    return (asm_token_t){.kind = TOKEN_STRING, .text = text->str, .length = (uint32_t)text->len};
}

static bool follows_defined(const asm_token_list_t *line)
{
    if (line->count < 2)
        return false;
    const asm_token_t *last = &line->items[line->count - 1];
    return last->kind == '(' && last[-1].kind == TOKEN_NAME && last[-1].word->operation == OPERATOR_DEFINED;
}

static void add_meaning(arena_t *arena, asm_token_list_t *line, const asm_token_t *name,
                        const asm_token_t *after, const asm_tokens_t *meaning)
{
    size_t start = line->count;
    bool compared = is_comparison(after) || (start && is_comparison(&line->items[start - 1]));
    bool is_operator = meaning->count == 1 && meaning->items->kind < TOKEN_NAME;
    bool is_plain = meaning->count == 1 ? !is_operator : meaning->count && meaning->items->kind == '(';
    if (meaning->count > 1 && follows_defined(line)) {
        VECTOR_ADD(arena, *line)->kind = TOKEN_NUMBER;
    } else if (compared && !is_plain) {
        *VECTOR_ADD(arena, *line) = as_string(arena, meaning);
    } else {
        for (size_t i = 0; i < meaning->count; i++)
            *VECTOR_ADD(arena, *line) = meaning->items[i];
    }
    if (line->count > start)
        line->items[start].spaced = name->spaced;
}

/* FCC /\1/ holds the macro's first argument. */
static asm_token_t fill_string(asm_reader_t *reader, asm_token_t string)
{
    GString *text = arena_string(reader->unit->arena);
    for (const char *next = string.text, *end = next + string.length; next < end; next++) {
        bool is_position = next[0] == '\\' && next + 1 < end && g_ascii_isdigit(next[1]);
        const asm_local_t *local =
            is_position ? asm_find_local(reader->frame, reader->library->positional[next[1] - '0']) : NULL;
        for (size_t i = 0; local && i < local->tokens.count && text->len < MAX_NAME_BYTES; i++)
            asm_spell(text, &local->tokens.items[i]);
        if (local)
            next++;
        else
            g_string_append_c(text, *next);
    }
    string.text = text->str;
    string.length = (uint32_t)text->len;
    return string;
}

/* Most tokens stand as written, and are not copied. Any other is put in `made`. */
static const asm_token_t *take_token(asm_reader_t *reader, const asm_token_t **next, asm_token_t *made)
{
    const asm_token_t *token = *next;
    if (token[1].kind == TOKEN_PASTE) {
        *made = paste(reader, next);
        token = made;
    } else {
        ++*next;
    }
    if (token->kind == TOKEN_STRING && reader->macro && memchr(token->text, '\\', token->length)) {
        *made = fill_string(reader, *token);
        token = made;
    }
    return token;
}

const asm_token_t *asm_substitute(asm_reader_t *reader, const asm_statement_t *statement)
{
    if (!statement->operands.count || (statement->directive && statement->directive->flags & AS_WRITTEN))
        return statement->operands.items;
    arena_t *arena = reader->unit->arena;
    asm_reading_t *reading = reader->unit->reading;
    asm_token_list_t *line = &reading->lines[reading->depth];
    line->count = 0;
    for (const asm_token_t *next = statement->operands.items; next->kind != TOKEN_END;) {
        asm_token_t made;
        const asm_token_t *token = take_token(reader, &next, &made);
        const asm_tokens_t *meaning = token->kind == TOKEN_NAME ? meaning_of(reader, token->word) : NULL;
        if (meaning && !keeps_own_sense(statement, token, next, line->count == 0, meaning))
            add_meaning(arena, line, token, next, meaning);
        else
            *VECTOR_ADD(arena, *line) = *token;
        if (line->count > statement->operands.count + MAX_GROWTH_TOKENS)
            fail_at(statement->place, "the statement grows by more than the limit of %d tokens",
                    MAX_GROWTH_TOKENS);
    }
    VECTOR_ADD(arena, *line)->kind = TOKEN_END;
    return line->items;
}

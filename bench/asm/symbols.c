/* What a name in the text means. A name that is never defined as written may still be a library's, one of
 * the CPU's own, or in a whole file the only symbol with those letters in any case and any scope. */
#include "bench/asm/reader.h"

bool asm_is_local_name(const asm_word_t *word)
{
    return word->text[0] == '.' || word->text[0] == '@' || g_ascii_isdigit(word->text[0]);
}

static const char *scoped_name(asm_reader_t *reader, const asm_word_t *word)
{
    if (!reader->library->whole_file || !asm_is_local_name(word))
        return word->text;
    bool is_numbered = word->text[1] == ':'; /* and so already one of a kind */
    return arena_printf(reader->unit->arena, "%s %u", word->text,
                        is_numbered ? 0 : reader->unit->reading->label_scope);
}

asm_symbol_t *asm_symbol_of(asm_reader_t *reader, const asm_token_t *token)
{
    if (token->kind == TOKEN_VALUE)
        return token->value->symbol;
    const char *name = scoped_name(reader, token->word);
    asm_symbol_t *symbol = asm_symbol(reader->unit, name);
    if (name != token->word->text)
        symbol->spelling = token->word->text;
    return symbol;
}

static const char *lower_case(arena_t *arena, const char *text)
{
    return arena_own(arena, g_ascii_strdown(text, -1), g_free);
}

void asm_note_spelling(asm_unit_t *unit, asm_symbol_t *symbol)
{
    GHashTable *spellings = unit->reading->spellings;
    if (!spellings)
        return;
    const char *lower = lower_case(unit->arena, asm_symbol_name(symbol));
    void *earlier;
    bool is_shared = g_hash_table_lookup_extended(spellings, lower, NULL, &earlier) && earlier != symbol;
    g_hash_table_insert(spellings, (void *)lower, is_shared ? NULL : symbol);
}

static asm_symbol_t *by_spelling(const asm_unit_t *unit, const char *lower)
{
    GHashTable *spellings = unit->reading->spellings;
    asm_symbol_t *symbol = spellings ? g_hash_table_lookup(spellings, lower) : NULL;
    return symbol && asm_is_defined(symbol) ? symbol : NULL;
}

asm_symbol_t *asm_defined_symbol(asm_reader_t *reader, const asm_word_t *word)
{
    asm_symbol_t *symbol = asm_find_symbol(reader->unit, scoped_name(reader, word));
    if (symbol && asm_is_defined(symbol))
        return symbol;
    return asm_is_local_name(word) ? NULL : by_spelling(reader->unit, word->lower);
}

void asm_alias(asm_symbol_t *symbol, const asm_symbol_t *meaning)
{
    symbol->section = meaning->section;
    symbol->label = meaning->label;
    symbol->equated = meaning->equated;
    symbol->value = meaning->value;
    symbol->length_cells = meaning->length_cells;
    symbol->borrowed = true;
}

bool asm_resolve(asm_unit_t *unit, asm_symbol_t *symbol)
{
    if (asm_is_defined(symbol) || !symbol->name)
        return asm_is_defined(symbol);
    if (symbol->libraries_searched < asm_reading(unit)->libraries.count)
        asm_provide(unit, symbol);
    return asm_is_defined(symbol);
}

bool asm_borrow(asm_unit_t *unit, asm_symbol_t *symbol)
{
    const char *lower = lower_case(unit->arena, asm_symbol_name(symbol));
    const asm_symbol_t *other = by_spelling(unit, lower);
    asm_word_t word = {.text = lower, .lower = lower};
    unit->target->isa->syntax->classify(&word);
    if (other)
        asm_alias(symbol, other);
    else if (word.predefined || (word.predefined_in_files && unit->whole_file))
        asm_alias(symbol, &(asm_symbol_t){.equated = true, .value = asm_number(word.predefined_value)});
    return asm_is_defined(symbol);
}

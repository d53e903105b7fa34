/* Rewrites a line's tokens so that ASM51's and Keil's ways of writing macros become the common ones. */
#include "bench/asm/source.h"

static void remove_tokens(asm_token_list_t *line, asm_token_t *first, size_t count)
{
    bool spaced = first->spaced;
    line->count -= count;
    memmove(first, first + count, (size_t)(line->items + line->count - first) * sizeof *first);
    first->spaced = spaced;
}

static asm_token_t keyword(const asm_lexer_t *lexer, const char *text)
{
    return (asm_token_t){TOKEN_NAME, .spaced = true, .length = (uint32_t)strlen(text), .text = text,
                         .word = asm_word(lexer, text, strlen(text))};
}

static bool ends_operand(const asm_token_t *token)
{
    return token->kind == ')' || token->kind == TOKEN_NUMBER || token->kind == TOKEN_STRING ||
           (token->kind == TOKEN_NAME && !token->word->mnemonic && !token->word->directive);
}

/* %*DEFINE (NAME(A, B)) LOCAL L ( becomes .macro NAME(A, B). Labels are local without being declared. */
static bool open_definition(const asm_lexer_t *lexer, asm_token_list_t *line)
{
    asm_token_t *first = line->items, *word = first + 1 + (first[0].kind == '%' && first[1].kind == '*');
    if (first->kind != '%' || word->kind != TOKEN_NAME || strcmp(word->word->lower, "define") != 0 ||
        word[1].kind != '(')
        return false;
    asm_token_t *end = word + 2;
    for (int depth = 1; end->kind != TOKEN_END && (depth += (end->kind == '(') - (end->kind == ')'));)
        end++;
    for (const asm_token_t *rest = end; rest->kind != TOKEN_END; rest++)
        if (rest->kind == '(' && rest[1].kind != TOKEN_END)
            fail_at(
                (place_t){lexer->place.file, lexer->place.line - 1, 0},
                "the body of a %%DEFINE must start on a new line, and end with a `)` on a line of its own");
    end->kind = TOKEN_END;
    word[1] = keyword(lexer, ".macro");
    remove_tokens(line, first, (size_t)(word + 1 - first));
    return true;
}

void intel_rewrite_percent(asm_lexer_t *lexer, asm_token_list_t *line)
{
    asm_token_t *first = line->items;
    if (first->kind == TOKEN_END)
        return;
    if (open_definition(lexer, line)) {
        lexer->in_percent_macro = true;
    } else if (lexer->in_percent_macro && first->kind == '(' && first[1].kind == TOKEN_END) {
        first->kind = TOKEN_END;
    } else if (lexer->in_percent_macro && first->kind == ')' && first[1].kind == TOKEN_END) {
        *first = keyword(lexer, ".endm");
        lexer->in_percent_macro = false;
    }
    /* Calls and parameters are marked with %, which after an operand is a remainder instead. */
    for (asm_token_t *token = first; token->kind != TOKEN_END; token++)
        if (token->kind == '%' && token[1].kind == TOKEN_NAME && !token[1].spaced &&
            (token == first || !ends_operand(token - 1)))
            remove_tokens(line, token, 1);
}

static bool is_parameter_of(const asm_statement_t *block, const asm_token_t *token)
{
    if (token->kind != TOKEN_NAME)
        return false;
    if (block->directive->role == ROLE_REPT)
        return block->name.count && block->name.items->word == token->word;
    for (size_t index = 0; index < block->operands.count; index++)
        if (block->operands.items[index].kind == TOKEN_NAME &&
            block->operands.items[index].word == token->word)
            return true;
    return false;
}

void intel_rewrite_ampersands(const asm_statement_t *block, asm_token_list_t *line)
{
    if (!block->keyword || block->keyword->text[0] == '.')
        return;
    for (asm_token_t *token = line->items; token->kind != TOKEN_END; token++) {
        if (token->kind != '&' || token[1].kind != TOKEN_NAME || token[1].spaced)
            continue;
        bool is_first = token == line->items, before_parameter = is_parameter_of(block, token + 1);
        if (!is_first && !token->spaced && token[-1].kind == TOKEN_NAME &&
            (before_parameter || is_parameter_of(block, token - 1)))
            token->kind = TOKEN_PASTE;
        else if (before_parameter && (is_first || !ends_operand(token - 1)))
            remove_tokens(line, token, 1);
    }
}

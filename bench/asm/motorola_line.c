/* The fields of a line in a Motorola program: label, operation, operand and comment, with only blanks to
 * tell them apart. */
#include "bench/asm/source.h"

/* LDAA, if the tokens are LDA A; else NULL. */
static asm_word_t *with_accumulator(const asm_lexer_t *lexer, const asm_token_t *operation)
{
    const asm_token_t *accumulator = operation + 1;
    if (operation->length != 3 || operation->word->names_macro || accumulator->kind != TOKEN_NAME ||
        accumulator->length != 1 || !strchr("ABab", accumulator->text[0]))
        return NULL;
    int following = accumulator[1].kind;
    if (following != TOKEN_END && following != '#' && !accumulator[1].spaced)
        return NULL;
    const char *joined = arena_printf(lexer->arena, "%s%c", operation->word->text, accumulator->text[0]);
    asm_word_t *word = asm_word(lexer, joined, strlen(joined));
    return word->mnemonic ? word : NULL;
}

bool asm_is_operation(const asm_lexer_t *lexer, const asm_token_t *token)
{
    return token->kind == TOKEN_NAME && (token->word->mnemonic || token->word->directive ||
                                         token->word->names_macro || with_accumulator(lexer, token));
}

bool motorola_starts_with_label(const asm_lexer_t *lexer, const asm_token_t *line)
{
    if (line->kind != TOKEN_NAME)
        return false;
    const asm_token_t *after = line + 1;
    while (after->kind == TOKEN_PASTE && after[1].kind != TOKEN_END)
        after += 2;
    if (line->spaced)
        return lexer->library->crasm && !asm_is_operation(lexer, line) && asm_is_operation(lexer, after);
    const asm_directive_t *directive = line->word->directive;
    if (!lexer->library->whole_file)
        return !directive && !line->word->mnemonic;
    if (!directive || lexer->library->dasm)
        return true;
    if (line->text[0] == '.' || line->text[0] == '#')
        return false;
    /* ERROR and LIST are common labels, but some assemblers let a directive start its line. */
    if (after->kind == TOKEN_END || (after->kind == '*' && after[1].spaced))
        return directive->role == ROLE_PLAIN || directive->role == ROLE_END;
    return asm_is_operation(lexer, after) || after->kind == '=';
}

static bool is_operand(const asm_token_t *token)
{
    return token->kind == TOKEN_NAME || token->kind == TOKEN_NUMBER || token->kind == TOKEN_STRING ||
           token->kind == TOKEN_BAD || token->kind == '*' || token->kind == '.' || token->kind == '$';
}

static bool is_infix(const asm_token_t *token)
{
    return token->kind >= TOKEN_PASTE || (token->kind < TOKEN_NAME && strchr(",+-*/%&|^<>=", token->kind));
}

static bool after_one_blank(const asm_token_t *token)
{
    bool in_source = token->kind != TOKEN_STRING && token->kind != TOKEN_BAD;
    return !in_source || (token->text[-1] == ' ' && !g_ascii_isspace(token->text[-2]));
}

/* The first blank after a complete operand ends it, or if `loose` the first that no operator follows. */
static asm_token_t *operand_end(asm_token_t *token, bool loose)
{
    int depth = 0;
    for (bool complete = false; token->kind != TOKEN_END; token++) {
        if (complete && token->spaced && depth <= 0 && !(loose && is_infix(token) && after_one_blank(token)))
            break;
        bool closes = token->kind == ')' || token->kind == ']';
        depth += (token->kind == '(' || token->kind == '[') - closes;
        complete = closes || (is_operand(token) && !(complete && token->kind == '*'));
    }
    return token;
}

/* Old programs have no blanks in operands and no mark before comments; new ones have both. `N + 1` is
 * taken whole if the line, or at least a wide gap, ends it. */
static asm_token_t *comment_start(asm_token_t *operand)
{
    asm_token_t *loose = operand_end(operand, true);
    bool ends_well = loose->kind == TOKEN_END ? !is_infix(loose - 1) : !after_one_blank(loose);
    return ends_well ? loose : operand_end(operand, false);
}

asm_token_t *motorola_trim(const asm_lexer_t *lexer, asm_token_t *operation)
{
    if (operation->kind != TOKEN_NAME)
        return operation;
    asm_word_t *joined = with_accumulator(lexer, operation);
    if (joined)
        *++operation =
            (asm_token_t){TOKEN_NAME, .spaced = true, .length = 4, .text = joined->text, .word = joined};
    const asm_word_t *word = operation->word;
    bool free_form = word->directive && (word->text[0] == '.' || word->text[0] == '#');
    if (!lexer->library->whole_file || free_form)
        return operation;
    asm_token_t *operand = operation + 1;
    if (operand->kind != TOKEN_END)
        (word->no_operand && !word->names_macro ? operand : comment_start(operand))->kind = TOKEN_END;
    return operation;
}

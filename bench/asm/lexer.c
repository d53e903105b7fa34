/* Splits assembly text into tokens, with the numbers, strings and comments of each dialect. A mistake
 * becomes a TOKEN_BAD, since it may turn out to be in an unmarked comment or a skipped block. */
#include "bench/asm/source.h"
#include "bench/asm/value.h"

static asm_dialect_t dialect_of(const asm_lexer_t *lexer)
{
    return lexer->library->target->isa->syntax->dialect;
}

static int operation_of(const char *lower, asm_dialect_t dialect)
{
    static const struct {
        const char *name;
        int operation;
        bool intel_only;
    } operators[] = {
        {"low", OPERATOR_LOW, false},
        {"high", OPERATOR_HIGH, false},
        {"bank", OPERATOR_BANK, false},
        {"length", OPERATOR_LENGTH, false},
        {"defined", OPERATOR_DEFINED, false},
        {"used", OPERATOR_USED, false},
        {"not", OPERATOR_NOT, true},
        {"and", '&', true},
        {"or", '|', true},
        {"xor", '^', true},
        {"mod", '%', true},
        {"shl", TOKEN_SHIFT_LEFT, true},
        {"shr", TOKEN_SHIFT_RIGHT, true},
        {"eq", TOKEN_EQUAL, true},
        {"ne", TOKEN_NOT_EQUAL, true},
        {"lt", '<', true},
        {"le", TOKEN_LESS_EQUAL, true},
        {"gt", '>', true},
        {"ge", TOKEN_GREATER_EQUAL, true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++)
        if (strcmp(lower, operators[i].name) == 0 && (!operators[i].intel_only || dialect == DIALECT_INTEL))
            return operators[i].operation;
    return 0;
}

asm_word_t *asm_word(const asm_lexer_t *lexer, const char *text, size_t length)
{
    const asm_library_t *library = lexer->library;
    char *copy = arena_strndup(lexer->arena, text, length);
    asm_word_t *word = g_hash_table_lookup(library->words, copy);
    if (word)
        return word;
    char *lower = arena_strdup(lexer->arena, copy);
    for (char *letter = lower; *letter; letter++)
        *letter = g_ascii_tolower(*letter);
    word = ARENA_NEW(lexer->arena, asm_word_t);
    word->text = copy;
    word->lower = lower;
    word->directive = g_hash_table_lookup(library->directives, lower);
    word->operation = operation_of(lower, dialect_of(lexer));
    library->target->isa->syntax->classify(word);
    if (lexer->keeps_words)
        g_hash_table_insert(library->words, copy, word);
    return word;
}

/* The token that runs from the lexer's position to `end`. */
static asm_token_t take(asm_lexer_t *lexer, int kind, const char *end)
{
    asm_token_t token = {.kind = kind, .text = lexer->next, .length = (uint32_t)(end - lexer->next)};
    lexer->next = end;
    return token;
}

static asm_token_t bad(asm_lexer_t *lexer, const char *end, const char *problem)
{
    asm_token_t token = take(lexer, TOKEN_BAD, end);
    token.text = arena_printf(lexer->arena, "%.*s %s", (int)MIN(token.length, 40), token.text, problem);
    token.length = (uint32_t)strlen(token.text);
    return token;
}

static asm_token_t name(asm_lexer_t *lexer, const char *end)
{
    asm_token_t token = take(lexer, TOKEN_NAME, end);
    token.word = asm_word(lexer, token.text, token.length);
    return token;
}

static asm_token_t number(asm_lexer_t *lexer, const char *end, int32_t value)
{
    asm_token_t token = take(lexer, TOKEN_NUMBER, end);
    token.number = value;
    return token;
}

static const char *skip_name(const asm_lexer_t *lexer, const char *text)
{
    static const char *const extras[] = {
        [DIALECT_MOTOROLA] = "_.$?", [DIALECT_INTEL] = "_$?", [DIALECT_ALGEBRAIC] = "_"};
    while (g_ascii_isalnum(*text) || (*text && strchr(extras[dialect_of(lexer)], *text)))
        text++;
    return text;
}

static const char *skip_alphanumerics(const char *text)
{
    while (g_ascii_isalnum(*text))
        text++;
    return text;
}

/* A number whose digits are followed by `suffix_length` more characters. */
static asm_token_t digits_in_base(asm_lexer_t *lexer, const char *digits, int suffix_length, int base)
{
    const char *end = skip_alphanumerics(digits);
    if (digits >= end - suffix_length)
        return bad(lexer, end, "is not a number");
    uint64_t value = 0;
    for (const char *next = digits; next < end - suffix_length; next++) {
        int digit = g_ascii_xdigit_value(*next);
        if (digit < 0 || digit >= base)
            return bad(lexer, end, "is not a number");
        value = value * (unsigned)base + (unsigned)digit;
        if (value > UINT32_MAX)
            return bad(lexer, end, "does not fit in 32 bits");
    }
    return number(lexer, end, (int32_t)value);
}

static int base_of(char letter)
{
    switch (g_ascii_tolower(letter)) {
    case 'x':
    case 'h': return 16;
    case 'd': return 10;
    case 'o':
    case 'q': return 8;
    case 'b': return 2;
    default: return 0;
    }
}

/* The ADSP's 0.5r, in 1.15 format. */
static asm_token_t fraction(asm_lexer_t *lexer)
{
    char *end;
    double value = g_ascii_strtod(lexer->next, &end);
    if (g_ascii_tolower(*end) != 'r' || value > 1)
        return bad(lexer, skip_alphanumerics(end), "is not a fraction such as 0.5r");
    int32_t scaled = (int32_t)(value * 0x8000 + 0.5);
    bool negated = lexer->next > lexer->start && lexer->next[-1] == '-';
    return number(lexer, end + 1, negated ? scaled : MIN(scaled, 0x7FFF));
}

static bool follows_one_of(const asm_lexer_t *lexer, const char *marks)
{
    const char *text = lexer->next;
    while (text > lexer->start && (text[-1] == ' ' || text[-1] == '\t'))
        text--;
    return strchr(marks, text > lexer->start ? text[-1] : '\n');
}

/* `1:` may be defined many times; 1f is the next and 1b the last, or a binary 1 if there is none. Each gets a
 * name of its own, which no program could spell. */
static bool numbered_label(asm_lexer_t *lexer, asm_token_t *token)
{
    const char *text = lexer->next;
    unsigned *count = &lexer->numbered_labels[text[0] - '0'];
    bool defines = text[1] == ':' && follows_one_of(lexer, "\n");
    bool refers = (text[1] == 'f' || (text[1] == 'b' && *count)) && !g_ascii_isalnum(text[2]);
    if (!lexer->library->whole_file || (!defines && !refers))
        return false;
    *count += defines;
    const char *unique = arena_printf(lexer->arena, "%c: (its use %u in file %zu)", text[0],
                                      *count + (text[1] == 'f'), lexer->library->files.count);
    *token = take(lexer, TOKEN_NAME, text + 1 + refers);
    token->word = asm_word(lexer, unique, strlen(unique));
    return true;
}

static asm_token_t starts_with_digit(asm_lexer_t *lexer)
{
    const char *text = lexer->next, *end = skip_alphanumerics(text);
    asm_token_t label;
    if (numbered_label(lexer, &label))
        return label;
    if (*end == '$')
        return name(lexer, end + 1);
    if (*end == '.' && dialect_of(lexer) == DIALECT_ALGEBRAIC)
        return fraction(lexer);
    if (g_ascii_tolower(end[-1]) == 'h')
        return digits_in_base(lexer, text, 1, 16);
    if (text[0] == '0' && base_of(text[1]) && end > text + 2)
        return digits_in_base(lexer, text + 2, 0, base_of(text[1]));
    if (base_of(end[-1]) && g_ascii_tolower(end[-1]) != 'x')
        return digits_in_base(lexer, text, 1, base_of(end[-1]));
    return digits_in_base(lexer, text, 0, lexer->library->dasm && text[0] == '0' ? 8 : 10);
}

/* Reads what follows a backslash, and moves past it. */
static char escape(const char **text)
{
    static const char letters[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
    const char *letter = strchr(letters, **text);
    int base = **text == 'x' ? 16 : 8, value = 0, count = 0;
    const char *digits = *text + (base == 16);
    for (int digit;
         count < (base == 16 ? 2 : 3) && (digit = g_ascii_xdigit_value(digits[count])) >= 0 && digit < base;
         count++)
        value = value * base + digit;
    *text = count ? digits + count : *text + 1;
    return (char)(count ? value : letter ? meanings[letter - letters] : (*text)[-1]);
}

static bool ends_line(char character)
{
    return character == '\n' || character == '\0';
}

/* After a backslash, a lone digit is a macro's argument and not an octal escape. */
static bool is_position(const char *text)
{
    return text[0] >= '1' && text[0] <= '9' && !g_ascii_isdigit(text[1]);
}

/* Double quotes have C's escapes. Between apostrophes, only an apostrophe is special: it is doubled. */
static const char *read_quoted(const char *text, char *contents, uint32_t *length)
{
    char quote = *text++;
    for (*length = 0; !ends_line(*text); ++*length) {
        char character = *text++;
        if (character == quote && (quote == '"' || *text != quote))
            return text;
        if (character == quote)
            text++;
        else if (character == '\\' && quote == '"' && !ends_line(*text) && !is_position(text))
            character = escape(&text);
        if (contents)
            contents[*length] = character;
    }
    return NULL;
}

static asm_token_t quoted(asm_lexer_t *lexer)
{
    const char *text = lexer->next;
    uint32_t length;
    bool apostrophe = text[0] == '\'' && !ends_line(text[1]);
    if (apostrophe && text[1] == '\\' && !ends_line(text[2]) && text[3] == '\'' && text[4] != '\'') {
        const char *letter = text + 2;
        return number(lexer, text + 4, (uint8_t)escape(&letter));
    }
    /* A quoted blank may have been trimmed from the line, or may also be what comes before the comment. */
    if (text[0] == '\'' && lexer->open_quotes &&
        (ends_line(text[1]) || (text[1] == ' ' && g_ascii_isalnum(text[2]))))
        return number(lexer, text + 1, ' ');
    if (apostrophe && lexer->open_quotes && !g_ascii_isalnum(text[2]))
        return number(lexer, text + 2 + (text[2] == '\''), (uint8_t)text[1]);
    const char *end = read_quoted(text, NULL, &length);
    if (!end && apostrophe && !g_ascii_isalnum(text[2]))
        return number(lexer, text + 2, (uint8_t)text[1]);
    if (!end)
        return bad(lexer, text + strcspn(text, "\n"), "has no closing quote");
    char *contents = arena_alloc(lexer->arena, length + 1);
    read_quoted(text, contents, &length);
    lexer->next = end;
    return (asm_token_t){.kind = TOKEN_STRING, .text = contents, .length = length};
}

bool asm_lex_delimited(asm_lexer_t *lexer, asm_token_t *token)
{
    const char *text = lexer->next + strspn(lexer->next, " \t");
    const char *line_end = text + strcspn(text, "\n");
    size_t digits = strspn(text, "0123456789");
    *token = (asm_token_t){.kind = TOKEN_STRING, .spaced = true};
    if (digits && digits <= 3 && text[digits] == ',') {
        int count = (int)g_ascii_strtoll(text, NULL, 10);
        text += digits + 1;
        token->text = arena_printf(lexer->arena, "%-*.*s", count, (int)MIN(count, line_end - text), text);
        token->length = (uint32_t)count;
        lexer->next = line_end;
        return true;
    }
    bool has_escapes = *text == '"' && dialect_of(lexer) != DIALECT_MOTOROLA;
    const char *close = g_ascii_ispunct(*text) ? memchr(text + 1, *text, line_end - text - 1) : NULL;
    if (!close || has_escapes || *text == '$' || (*text == '\\' && is_position(text + 1)))
        return false;
    token->text = text + 1;
    token->length = (uint32_t)(close - token->text);
    lexer->next = close + 1;
    return true;
}

static void skip_block_comment(asm_lexer_t *lexer, size_t opener_length, const char *closer)
{
    const char *end = strstr(lexer->next + opener_length, closer);
    if (!end)
        fail_at(lexer->place, "this comment has no closing %s", closer);
    for (; lexer->next < end; lexer->next++)
        lexer->place.line += *lexer->next == '\n';
    lexer->next += strlen(closer);
}

/* asm21 takes a ! for one, where a statement could start. */
static bool starts_line_comment(const asm_lexer_t *lexer)
{
    const char *text = lexer->next;
    if (text[0] == '/' && text[1] == '/')
        return true;
    if (dialect_of(lexer) != DIALECT_ALGEBRAIC)
        return *text == ';';
    return *text == '!' && lexer->library->whole_file && follows_one_of(lexer, "\n;:");
}

static void skip_blanks(asm_lexer_t *lexer)
{
    asm_dialect_t dialect = dialect_of(lexer);
    for (;;) {
        const char *text = lexer->next;
        if (*text == ' ' || *text == '\t' || *text == '\f' || *text == '\v') {
            lexer->next++;
        } else if (text[0] == '\xC2' && text[1] == '\xA0') { /* a no-break space, as copied from a web page */
            lexer->next += 2;
        } else if (starts_line_comment(lexer)) {
            lexer->next += strcspn(text, "\n");
        } else if (text[0] == '/' && text[1] == '*' && dialect != DIALECT_MOTOROLA) {
            skip_block_comment(lexer, 2, "*/");
        } else if (*text == '{' && dialect == DIALECT_ALGEBRAIC && !lexer->expects_list) {
            skip_block_comment(lexer, 1, "}");
        } else if (text[0] == '\\' && text[1] == '\n' && dialect == DIALECT_ALGEBRAIC) {
            skip_block_comment(lexer, 1, "\n");
            lexer->place.line++;
        } else {
            return;
        }
    }
}

static asm_token_t punctuator(asm_lexer_t *lexer)
{
    static const struct {
        char text[3];
        int kind;
    } pairs[] = {
        {"##", TOKEN_PASTE},      {"<<", TOKEN_SHIFT_LEFT},    {">>", TOKEN_SHIFT_RIGHT},
        {"<=", TOKEN_LESS_EQUAL}, {">=", TOKEN_GREATER_EQUAL}, {"==", TOKEN_EQUAL},
        {"!=", TOKEN_NOT_EQUAL},  {"<>", TOKEN_NOT_EQUAL},     {"&&", TOKEN_AND},
        {"||", TOKEN_OR},
    };
    const char *text = lexer->next;
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (text[0] == pairs[i].text[0] && text[1] == pairs[i].text[1])
            return take(lexer, pairs[i].kind, text + 2);
    if (g_ascii_ispunct(*text))
        return take(lexer, *text, text + 1);
    const char *end = text + 1;
    while (*end & 0x80)
        end++;
    return bad(lexer, end, "is not an ASCII character that assembly uses");
}

/* \1, \@ and dasm's {1} are the words \1 and \@; \name is that name. */
static asm_token_t parameter(asm_lexer_t *lexer)
{
    const char *text = lexer->next;
    bool by_name = g_ascii_isalpha(text[1]) || text[1] == '_';
    asm_token_t token =
        take(lexer, TOKEN_NAME, by_name ? skip_name(lexer, text + 1) : text + 2 + (*text == '{'));
    char position[] = {'\\', text[1]};
    token.word = by_name ? asm_word(lexer, text + 1, token.length - 1) : asm_word(lexer, position, 2);
    return token;
}

static asm_token_t next_token(asm_lexer_t *lexer)
{
    const char *text = lexer->next;
    asm_dialect_t dialect = dialect_of(lexer);
    bool algebraic = dialect == DIALECT_ALGEBRAIC;
    char before = text > lexer->start ? text[-1] : ' ';
    bool after_operand = g_ascii_isalnum(before) || before == ')' || before == '_';
    if (ends_line(*text))
        return take(lexer, *text, text + (*text == '\n'));
    bool name_follows = g_ascii_isalpha(text[1]) || text[1] == '_';

    if (g_ascii_isdigit(*text))
        return starts_with_digit(lexer);
    char base_mark = algebraic ? '#' : '\''; /* H#FF on the ADSP, and PseudoSam's H'FF on the 8051 */
    if (dialect != DIALECT_MOTOROLA && base_of(text[0]) && text[1] == base_mark && g_ascii_isxdigit(text[2]))
        return digits_in_base(lexer, text + 2, 0, base_of(text[0]));
    if (g_ascii_isalpha(*text) || *text == '_' || (*text == '?' && (name_follows || text[1] == '?')))
        return name(lexer, skip_name(lexer, text + 1));
    if (*text == '.' && !after_operand && (name_follows || g_ascii_isdigit(text[1])))
        return name(lexer, skip_name(lexer, text + 1));
    if (*text == '"' || *text == '\'')
        return quoted(lexer);
    if (*text == '$' && g_ascii_isxdigit(text[1]))
        return digits_in_base(lexer, text + 1, 0, 16);
    if (*text == '%' && !after_operand && g_ascii_isdigit(text[1]))
        return algebraic ? name(lexer, text + 2) : digits_in_base(lexer, text + 1, 0, 2);
    if (*text == '@' && dialect == DIALECT_MOTOROLA && g_ascii_isalnum(text[1]))
        return name_follows ? name(lexer, skip_name(lexer, text + 1)) : digits_in_base(lexer, text + 1, 0, 8);
    if ((*text == '\\' && (name_follows || g_ascii_isdigit(text[1]) || text[1] == '@')) ||
        (*text == '{' && lexer->library->dasm && g_ascii_isdigit(text[1]) && text[2] == '}'))
        return parameter(lexer);
    return punctuator(lexer);
}

asm_token_t asm_lex(asm_lexer_t *lexer)
{
    const char *before = lexer->next;
    skip_blanks(lexer);
    bool spaced = lexer->next != before;
    asm_token_t token = next_token(lexer);
    token.spaced = spaced;
    lexer->place.line += token.kind == '\n';
    return token;
}

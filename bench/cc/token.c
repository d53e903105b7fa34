/* Splits the preprocessor's output into tokens, and follows its line markers and #pragma bank. Words that are
 * outside the subset are refused here, wherever they stand. Columns do not survive preprocessing. */
#include "bench/cc/token.h"

typedef struct {
    arena_t *arena;
    const char *cursor;
    place_t place;
    int bank;
    GHashTable *names;
    const param_list_t *params;
    string_list_t *files_read;
    VECTOR(token_t) tokens;
} lexer_t;

static const char *const keyword_spellings[] = {
    [KEYWORD_NONE] = "",
    [KEYWORD_VOID] = "void",
    [KEYWORD_BOOL] = "_Bool",
    [KEYWORD_CHAR] = "char",
    [KEYWORD_OCTET] = "__octet",
    [KEYWORD_SHORT] = "short",
    [KEYWORD_INT] = "int",
    [KEYWORD_LONG] = "long",
    [KEYWORD_SIGNED] = "signed __signed __signed__",
    [KEYWORD_UNSIGNED] = "unsigned",
    [KEYWORD_STRUCT] = "struct",
    [KEYWORD_UNION] = "union",
    [KEYWORD_ENUM] = "enum",
    [KEYWORD_TYPEOF] = "typeof __typeof __typeof__",
    [KEYWORD_CONST] = "const __const __const__",
    [KEYWORD_VOLATILE] = "volatile __volatile __volatile__",
    [KEYWORD_RESTRICT] = "restrict __restrict __restrict__",
    [KEYWORD_TYPEDEF] = "typedef",
    [KEYWORD_EXTERN] = "extern",
    [KEYWORD_STATIC] = "static",
    [KEYWORD_AUTO] = "auto register",
    [KEYWORD_INLINE] = "inline __inline __inline__",
    [KEYWORD_NORETURN] = "_Noreturn",
    [KEYWORD_ALIGNAS] = "_Alignas",
    [KEYWORD_ATTRIBUTE] = "__attribute__ __attribute",
    [KEYWORD_OTHER] =
        "break case continue default do else for goto if return sizeof switch while _Alignof __alignof__ _Generic _Static_assert",
    [KEYWORD_EXTENSION] = "__extension__",
    [KEYWORD_FLOATING] = "float double _Complex _Imaginary",
    [KEYWORD_ASSEMBLY] = "__asm __asm__",
    [KEYWORD_SDCC] =
        "__xdata __idata __pdata __data __code __bit __sbit __sfr __sfr16 __sfr32 __at __near __far __banked __nonbanked __reentrant __interrupt __using __naked __critical",
};

/* Each comes before those that it starts with. A digraph's meaning follows it. */
static const char punctuators[][2][4] = {
    {"("},       {")"},       {";"},  {","},       {"{"},  {"}"},  {"["},  {"]"},   {"=="}, {"="},
    {"++"},      {"+="},      {"+"},  {"->"},      {"--"}, {"-="}, {"-"},  {"*="},  {"*"},  {"..."},
    {"."},       {"&&"},      {"&="}, {"&"},       {"||"}, {"|="}, {"|"},  {"<<="}, {"<<"}, {"<="},
    {"<:", "["}, {"<%", "{"}, {"<"},  {">>="},     {">>"}, {">="}, {">"},  {"!="},  {"!"},  {"^="},
    {"^"},       {":>", "]"}, {":"},  {"%>", "}"}, {"%="}, {"%"},  {"/="}, {"/"},   {"~"},  {"?"},
};

static name_t *intern(lexer_t *lexer, const char *text)
{
    name_t *name = g_hash_table_lookup(lexer->names, text);
    if (!name) {
        name = ARENA_NEW(lexer->arena, name_t);
        name->text = text;
        g_hash_table_insert(lexer->names, (char *)text, name);
    }
    return name;
}

static bool is_name_character(char character)
{
    return g_ascii_isalnum(character) || character == '_';
}

static const char *take(lexer_t *lexer, const char *end)
{
    const char *start = lexer->cursor;
    lexer->cursor = end;
    return arena_strndup(lexer->arena, start, (size_t)(end - start));
}

static void add_token(lexer_t *lexer, token_kind_t kind, const char *text, name_t *name)
{
    *VECTOR_ADD(lexer->arena, lexer->tokens) = (token_t){kind, lexer->bank, text, name, lexer->place};
}

static void note_file(lexer_t *lexer, const char *path)
{
    VECTOR_EACH (file, *lexer->files_read)
        if (strcmp(*file, path) == 0)
            return;
    *VECTOR_ADD(lexer->arena, *lexer->files_read) = path;
}

/* # LINE "FILE" FLAGS, where the flag 1 alone opens a header of the user's. */
static void line_marker(lexer_t *lexer, const char *line)
{
    const char *open = strchr(line, '"'), *close = strrchr(line, '"');
    if (open == close)
        fail_at(lexer->place, "stray '#' in the program");
    const char *quoted = arena_strndup(lexer->arena, open + 1, (size_t)(close - open - 1));
    lexer->place.file = arena_own(lexer->arena, g_strcompress(quoted), g_free);
    lexer->place.line = (uint32_t)g_ascii_strtoull(line + 1, NULL, 10) - 1;
    if (strcmp(close, "\" 1") == 0)
        note_file(lexer, lexer->place.file);
}

static void bank_pragma(lexer_t *lexer, char **words)
{
    guint64 bank;
    if (!words[0] || words[1] || !g_ascii_string_to_unsigned(words[0], 10, 0, UINT8_MAX, &bank, NULL))
        fail_at(lexer->place, "#pragma bank needs one number from 0 (common) to 255, and expands no macros");
    lexer->bank = (int)bank;
}

static void refuse_override(const lexer_t *lexer, const char *macro)
{
    VECTOR_EACH (param, *lexer->params)
        if (strcmp(param->name, macro) == 0 && strcmp(lexer->place.file, "<command-line>") != 0)
            fail_at(lexer->place, "this overrides the parameter %s; put its default inside #ifndef %s", macro,
                    macro);
}

static void directive(lexer_t *lexer)
{
    const char *line = take(lexer, strchrnul(lexer->cursor, '\n'));
    char **words = arena_split(lexer->arena, line + 1, " \t(");
    if (!words[0] || !words[1])
        return;
    if (g_ascii_isdigit(words[0][0]))
        line_marker(lexer, line);
    else if (strcmp(words[0], "pragma") == 0 && strcmp(words[1], "bank") == 0)
        bank_pragma(lexer, words + 2);
    else if (strcmp(words[0], "define") == 0 || strcmp(words[0], "undef") == 0)
        refuse_override(lexer, words[1]);
}

static void quoted(lexer_t *lexer, const char *open)
{
    const char *end = open + 1;
    for (; *end != *open; end++) {
        if (*end == '\\')
            end++;
        if (*end == '\n' || *end == '\0')
            fail_at(lexer->place, "the closing %c is missing", *open);
    }
    add_token(lexer, *open == '"' ? TOKEN_STRING : TOKEN_CHARACTER, take(lexer, end + 1), NULL);
}

static void word(lexer_t *lexer)
{
    const char *start = lexer->cursor, *end = start;
    while (is_name_character(*end))
        end++;
    bool is_prefix =
        (end == start + 1 && strchr("LuU", *start)) || (end == start + 2 && strncmp(start, "u8", 2) == 0);
    if (is_prefix && (*end == '"' || *end == '\'')) {
        quoted(lexer, end);
        return;
    }
    name_t *name = intern(lexer, take(lexer, end));
    switch (name->keyword) {
    case KEYWORD_FLOATING: fail_at(lexer->place, "floating point is not supported ('%s')", name->text);
    case KEYWORD_ASSEMBLY: fail_at(lexer->place, "inline assembly is not supported ('%s')", name->text);
    case KEYWORD_SDCC:
        fail_at(
            lexer->place,
            "'%s' is an extension of SDCC; measure this program with the strategy sdcc-static, sdcc-stack-auto, sdcc-xstack or sdcc-banked",
            name->text);
    case KEYWORD_EXTENSION: break;
    default: add_token(lexer, TOKEN_NAME, name->text, name);
    }
}

static void number(lexer_t *lexer)
{
    const char *end = lexer->cursor;
    while (is_name_character(*end) || *end == '.')
        end++;
    add_token(lexer, TOKEN_NUMBER, take(lexer, end), NULL);
}

static void punctuator(lexer_t *lexer)
{
    char first = *lexer->cursor;
    for (size_t index = 0; index < G_N_ELEMENTS(punctuators); index++) {
        const char *text = punctuators[index][0], *meaning = punctuators[index][1];
        if (text[0] == first && strncmp(lexer->cursor, text, strlen(text)) == 0) {
            lexer->cursor += strlen(text);
            add_token(lexer, TOKEN_PUNCTUATOR, *meaning ? meaning : text, NULL);
            return;
        }
    }
    if (first == '\\' && g_ascii_tolower(lexer->cursor[1]) == 'u')
        fail_at(lexer->place, "a character that is not ASCII may stand only in a comment or a string");
    if (g_ascii_isgraph(first))
        fail_at(lexer->place, "stray '%c' in the program", first);
    fail_at(lexer->place,
            "the byte 0x%02X is not printable ASCII, and may stand only in a comment or a string",
            (unsigned char)first);
}

const token_t *cc_tokenize(arena_t *arena, const char *text, const param_list_t *params,
                           string_list_t *files_read)
{
    lexer_t lexer = {.arena = arena,
                     .cursor = text,
                     .place.file = "",
                     .bank = IR_NO_BANK,
                     .names = arena_table(arena, g_str_hash, g_str_equal),
                     .params = params,
                     .files_read = files_read};
    for (size_t keyword = 0; keyword < G_N_ELEMENTS(keyword_spellings); keyword++)
        for (char **spelling = arena_split(arena, keyword_spellings[keyword], " "); *spelling; spelling++)
            intern(&lexer, *spelling)->keyword = (keyword_t)keyword;

    const char end_of_file_mark = 0x1A;
    for (char next; (next = *lexer.cursor);) {
        if (g_ascii_isspace(next) || next == end_of_file_mark) {
            lexer.place.line += next == '\n';
            lexer.cursor++;
        } else if (next == '#' && (lexer.cursor == text || lexer.cursor[-1] == '\n')) {
            directive(&lexer);
        } else if (g_ascii_isdigit(next) || (next == '.' && g_ascii_isdigit(lexer.cursor[1]))) {
            number(&lexer);
        } else if (is_name_character(next)) {
            word(&lexer);
        } else if (next == '"' || next == '\'') {
            quoted(&lexer, lexer.cursor);
        } else {
            punctuator(&lexer);
        }
    }
    if (lexer.tokens.count)
        lexer.place = lexer.tokens.items[lexer.tokens.count - 1].place;
    add_token(&lexer, TOKEN_END, "the end of the file", NULL);
    return lexer.tokens.items;
}

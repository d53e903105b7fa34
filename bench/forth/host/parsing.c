/* Words that read the source: comments, strings, conditional loading and other files. */
#include "bench/forth/host/host.h"

static void push_text(forth_host_t *host, text_t text)
{
    host_push(host, host_buffer_text(host, text));
    host_push(host, forth_number((int32_t)text.length));
}

static void line_comment(forth_host_t *host)
{
    host_skip(host, host->source.line.length);
}

static void comment(forth_host_t *host)
{
    place_t start = host->source.place;
    for (text_t text; !host_parse(host, ')', &text);)
        if (!host_refill(host))
            fail_at(start, "the comment has no ) to end it");
}

static text_t parse_string(forth_host_t *host)
{
    text_t text;
    if (!host_parse(host, '"', &text))
        host_fail(host, "the string has no closing quote");
    return text;
}

static void give_string(forth_host_t *host, text_t text)
{
    host_give(host, host_keep_text(host, text));
    host_give(host, forth_number((int32_t)text.length));
}

static void string(forth_host_t *host)
{
    give_string(host, parse_string(host));
}

static void string_literal(forth_host_t *host)
{
    give_string(host, host_pop_text(host));
}

static text_t counted(forth_host_t *host, text_t text)
{
    if (text.length > UINT8_MAX)
        host_fail(host, "a counted string has %zu characters, and the limit is %d", text.length, UINT8_MAX);
    char *copy = arena_alloc(host->arena, text.length + 1);
    copy[0] = (char)text.length;
    memcpy(copy + 1, text.text, text.length);
    return (text_t){copy, text.length + 1};
}

static void counted_string(forth_host_t *host)
{
    host_give(host, host_keep_text(host, counted(host, parse_string(host))));
}

/* Adds what the escape after a backslash stands for, and gives the escape's length. */
static size_t add_escape(forth_host_t *host, char **out, text_t escape)
{
    static const char letters[] = "abeflnqrtvz\"\\", meanings[] = "\a\b\033\f\n\n\"\r\t\v\0\"\\";
    char letter = escape.text[0];
    if (letter == 'x' && escape.length > 2 && g_ascii_isxdigit(escape.text[1]) &&
        g_ascii_isxdigit(escape.text[2])) {
        *(*out)++ = (char)(g_ascii_xdigit_value(escape.text[1]) * 16 + g_ascii_xdigit_value(escape.text[2]));
        return 3;
    }
    const char *known = strchr(letters, letter);
    if (letter == 'm')
        *out = stpcpy(*out, "\r\n");
    else if (known)
        *(*out)++ = meanings[known - letters];
    else
        host_fail(host, "unknown escape \\%c in a string", letter);
    return 1;
}

static void escaped_string(forth_host_t *host)
{
    text_t rest = host_unparsed(host);
    char *text = arena_alloc(host->arena, rest.length + 1);
    char *end = text;
    size_t next = 0;
    while (next < rest.length && rest.text[next] != '"') {
        char character = rest.text[next++];
        if (character == '\\' && next < rest.length)
            next += add_escape(host, &end, (text_t){rest.text + next, rest.length - next});
        else
            *end++ = character;
    }
    host_skip(host, next);
    parse_string(host);
    give_string(host, (text_t){text, (size_t)(end - text)});
}

static void parse(forth_host_t *host)
{
    text_t text;
    host_parse(host, (char)forth_unsigned(host_pop(host)), &text);
    push_text(host, text);
}

static void parse_name(forth_host_t *host)
{
    push_text(host, host_parse_name(host));
}

static void parse_word(forth_host_t *host)
{
    text_t text = host_parse_after_delimiters(host, (char)forth_unsigned(host_pop(host)));
    host_push(host, host_buffer_text(host, counted(host, text)));
}

static void character(forth_host_t *host)
{
    host_push(host, forth_number((uint8_t)host_expect_name(host)[0]));
}

static void source(forth_host_t *host)
{
    push_text(host, host->source.line);
}

static void source_id(forth_host_t *host)
{
    host_push(host, forth_number(host->source.rest ? 1 : -1));
}

static void refill(forth_host_t *host)
{
    host_push_flag(host, host_refill(host));
}

/* ( address length -- token 1 | token -1 | 0 ), with 1 for an immediate word. */
static void find_name(forth_host_t *host)
{
    const forth_word_t *word = host_find(host, host_pop_text(host).text);
    if (word)
        host_push(host, host_token(word));
    host_push(host, forth_number(!word ? 0 : word->flags & WORD_IMMEDIATE ? 1 : -1));
}

static void evaluate(forth_host_t *host)
{
    host_evaluate(host, host_pop_text(host));
}

static bool is_name(text_t text, const char *name)
{
    return text.length == strlen(name) && g_ascii_strncasecmp(text.text, name, text.length) == 0;
}

static void skip_branch(forth_host_t *host)
{
    place_t start = host->source.place;
    for (size_t depth = 1; depth > 0;) {
        text_t name = host_parse_after_delimiters(host, ' ');
        if (name.length == 0 && !host_refill(host))
            fail_at(start, "[IF] has no [THEN] to end it");
        if (is_name(name, "[if]"))
            depth++;
        else if (is_name(name, "[then]") || is_name(name, "[endif]") ||
                 (depth == 1 && is_name(name, "[else]")))
            depth--;
    }
}

/* A file is looked for beside the one that names it. */
static const char *pop_path(forth_host_t *host)
{
    const char *name = host_pop_text(host).text;
    const char *folder = arena_own(host->arena, g_path_get_dirname(host->source.place.file), g_free);
    bool as_it_is = g_path_is_absolute(name) || strcmp(folder, ".") == 0;
    const char *path = as_it_is ? name : arena_printf(host->arena, "%s/%s", folder, name);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        host_fail(host, "there is no file %s", path);
    return path;
}

static void included(forth_host_t *host)
{
    host_include(host, pop_path(host));
}

static void required(forth_host_t *host)
{
    const char *path = pop_path(host);
    VECTOR_EACH (file, *host->files_read)
        if (strcmp(*file, path) == 0)
            return;
    host_include(host, path);
}

static void bye(forth_host_t *host)
{
    host->finished = true;
}

/* The target has no output, and what a file prints as it loads is not wanted among the results. */
static void discard(forth_host_t *host)
{
    host_pop(host);
}

const host_word_t host_parsing_words[] = {
    {"\\", line_comment, .flags = WORD_IMMEDIATE},
    {"(", comment, .flags = WORD_IMMEDIATE},
    {".(", comment, .flags = WORD_IMMEDIATE},
    {"s\"", string, .flags = WORD_IMMEDIATE},
    {"c\"", counted_string, .flags = WORD_IMMEDIATE},
    {"s\\\"", escaped_string, .flags = WORD_IMMEDIATE},
    {"sliteral", string_literal, .flags = WORD_COMPILING},
    {"parse", .run = parse},
    {"parse-name", .run = parse_name},
    {"word", .run = parse_word},
    {"char", .run = character},
    {"source", .run = source},
    {"source-id", .run = source_id},
    {"refill", .run = refill},
    {"(find)", .run = find_name},
    {"evaluate", .run = evaluate},
    {"[else]", skip_branch, .flags = WORD_IMMEDIATE},
    {"included", .run = included},
    {"required", .run = required},
    {"bye", .run = bye},
    {"quit", .run = bye},
    {"emit", discard, .flags = WORD_OUTPUT},
    {0},
};

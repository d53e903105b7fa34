/* The outer interpreter: lines, names and numbers. */
#include "bench/base/files.h"
#include "bench/base/limits.h"
#include "bench/forth/host/host.h"

enum { NAME_LENGTH_LIMIT = 255 };

static void set_line(forth_host_t *host, text_t line)
{
    if (line.length > UINT16_MAX)
        host_fail(host, "the line has %zu characters, and the limit is %d", line.length, UINT16_MAX);
    host->source.line = line;
    host_store(host, host->parse_offset, forth_number(0));
}

bool host_refill(forth_host_t *host)
{
    source_t *source = &host->source;
    if (!source->rest || !*source->rest)
        return false;
    text_t line = {source->rest, strcspn(source->rest, "\n")};
    source->rest += line.length + (line.text[line.length] == '\n');
    source->place.line++;
    host_spend(host, 1);
    set_line(host, line);
    return true;
}

text_t host_unparsed(forth_host_t *host)
{
    text_t line = host->source.line;
    size_t offset = forth_unsigned(host_fetch(host, host->parse_offset));
    offset = MIN(offset, line.length);
    return (text_t){line.text + offset, line.length - offset};
}

void host_skip(forth_host_t *host, size_t length)
{
    text_t rest = host_unparsed(host);
    size_t offset = host->source.line.length - rest.length + MIN(length, rest.length);
    host_spend(host, length / 8);
    host_store(host, host->parse_offset, forth_number((int32_t)offset));
}

static bool is_delimiter(char character, char delimiter)
{
    return delimiter == ' ' ? (uint8_t)character <= ' ' : character == delimiter;
}

bool host_parse(forth_host_t *host, char delimiter, text_t *text)
{
    text_t rest = host_unparsed(host);
    *text = (text_t){rest.text, 0};
    while (text->length < rest.length && !is_delimiter(rest.text[text->length], delimiter))
        text->length++;
    host_skip(host, text->length + 1);
    return text->length < rest.length;
}

text_t host_parse_after_delimiters(forth_host_t *host, char delimiter)
{
    text_t text = host_unparsed(host);
    size_t leading = 0;
    while (leading < text.length && is_delimiter(text.text[leading], delimiter))
        leading++;
    host_skip(host, leading);
    host_parse(host, delimiter, &text);
    return text;
}

text_t host_parse_name(forth_host_t *host)
{
    text_t name = host_parse_after_delimiters(host, ' ');
    if (name.length > NAME_LENGTH_LIMIT)
        host_fail(host, "a name has %zu characters, and the limit is %d", name.length, NAME_LENGTH_LIMIT);
    return name;
}

const char *host_expect_name(forth_host_t *host)
{
    text_t name = host_parse_name(host);
    if (name.length == 0)
        host_fail(host, "expected a name, found the end of the line");
    return arena_strndup(host->arena, name.text, name.length);
}

static _Noreturn void fail_undefined(forth_host_t *host, const char *name)
{
    if (host->unrevealed && g_ascii_strcasecmp(name, host->unrevealed->name) == 0)
        host_fail(host, "undefined word %s: a definition calls itself with RECURSE", name);
    if (strstr(name, "\xC2\xA0"))
        host_fail(host, "undefined word %s: it holds a no-break space, which does not separate words", name);
    host_fail(host, "undefined word %s", name);
}

forth_word_t *host_expect_word(forth_host_t *host)
{
    const char *name = host_expect_name(host);
    forth_word_t *word = host_find(host, name);
    if (!word)
        fail_undefined(host, name);
    return word;
}

static bool accept(const char **next, const char *prefix)
{
    bool found = g_ascii_strncasecmp(*next, prefix, strlen(prefix)) == 0;
    *next += found ? strlen(prefix) : 0;
    return found;
}

static unsigned accept_base(forth_host_t *host, const char **next)
{
    if (accept(next, "$") || accept(next, "0x"))
        return 16;
    if (accept(next, "#") || accept(next, "&"))
        return 10;
    return accept(next, "%") ? 2 : forth_unsigned(host_fetch(host, host->base));
}

static unsigned digit_value(char character)
{
    if (g_ascii_isdigit(character))
        return (unsigned)(character - '0');
    return g_ascii_isalpha(character) ? (unsigned)(g_ascii_tolower(character) - 'a' + 10) : UINT_MAX;
}

/* Compiles or pushes the number, if the name is one. A point makes it a double. */
static bool give_number(forth_host_t *host, const char *name)
{
    const char *written = name;
    if (name[0] == '\'' && name[1] && (!name[2] || strcmp(name + 2, "'") == 0)) {
        host_give(host, forth_number((uint8_t)name[1]));
        return true;
    }
    bool negative = accept(&name, "-");
    unsigned base = accept_base(host, &name);
    negative = negative || accept(&name, "-");
    uint64_t number = 0;
    bool has_digit = false, has_point = false;
    for (; *name; name++) {
        if (*name == '.' && has_digit) {
            has_point = true;
        } else if (digit_value(*name) < base) {
            number = MIN(number * base + digit_value(*name), (uint64_t)UINT32_MAX + 1);
            has_digit = true;
        } else {
            return false;
        }
    }
    uint64_t largest = has_point ? UINT32_MAX : UINT16_MAX;
    if (number > (negative ? largest / 2 + 1 : largest))
        host_fail(host, "%s does not fit in %s", written,
                  has_point ? "a double of 32 bits" : "a cell of 16 bits; a point after it makes a double");
    number = negative ? -number : number;
    if (has_digit)
        host_give(host, forth_number((uint16_t)number));
    if (has_point)
        host_give(host, forth_number((uint16_t)(number >> 16)));
    return has_digit;
}

static void interpret_name(forth_host_t *host, const char *name)
{
    forth_word_t *word = host_find(host, name);
    bool compiling = host_is_compiling(host);
    host_spend(host, 1);
    if (!word) {
        if (!give_number(host, name))
            fail_undefined(host, name);
    } else if (compiling && !(word->flags & WORD_IMMEDIATE)) {
        host_compile(host, word);
    } else if (!compiling && word->flags & WORD_COMPILE_ONLY) {
        host_fail(host, "%s works only inside a definition", name);
    } else {
        host_execute(host, word);
    }
}

static void interpret_line(forth_host_t *host)
{
    char name[NAME_LENGTH_LIMIT + 1];
    for (text_t text; !host->finished && (text = host_parse_name(host)).length > 0;) {
        memcpy(name, text.text, text.length);
        name[text.length] = '\0';
        interpret_name(host, name);
    }
}

static void interpret_source(forth_host_t *host, source_t source)
{
    if (host->source_depth == LIMIT_INCLUDE_DEPTH)
        host_fail(host, "INCLUDE and EVALUATE nest more than %d deep", LIMIT_INCLUDE_DEPTH);
    source_t outer = host->source;
    forth_cell_t outer_offset = host_fetch(host, host->parse_offset);
    host->source_depth++;
    host->source = source;
    set_line(host, source.line);
    do
        interpret_line(host);
    while (!host->finished && host_refill(host));
    host->source_depth--;
    host->source = outer;
    host_store(host, host->parse_offset, outer_offset);
}

void host_evaluate(forth_host_t *host, text_t text)
{
    interpret_source(host, (source_t){text, .place = host->source.place});
}

void host_include(forth_host_t *host, const char *path)
{
    const char *text = file_read_text(host->arena, path);
    if (!host->loading_kernel)
        *VECTOR_ADD(host->arena, *host->files_read) = path;
    interpret_source(host, (source_t){{"", 0}, text, {.file = path}});
}

/* Escapes text for each place that it goes to, and words figures. */
#include "bench/results/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdbool.h>

static bool is_plain_ascii(const char *text)
{
    while (g_ascii_isprint(*text))
        text++;
    return !*text;
}

const char *text_printable(arena_t *arena, const char *text)
{
    if (!text || is_plain_ascii(text))
        return text ? text : "";
    GString *out = arena_string(arena);
    for (const char *next = arena_own(arena, g_utf8_make_valid(text, -1), g_free); *next;
         next = g_utf8_next_char(next)) {
        gunichar character = g_utf8_get_char(next);
        g_string_append_unichar(out, g_unichar_isprint(character) ? character : ' ');
    }
    return out->str;
}

static const char *elide(arena_t *arena, const char *text, glong head, glong tail)
{
    text = text_printable(arena, text);
    glong length = g_utf8_strlen(text, -1);
    if (length <= head + 1 + tail)
        return text;
    return arena_printf(arena, "%.*s…%s", (int)(g_utf8_offset_to_pointer(text, head) - text), text,
                        g_utf8_offset_to_pointer(text, length - tail));
}

const char *text_shortened(arena_t *arena, const char *name, size_t most_characters)
{
    return elide(arena, name, (glong)(most_characters - 1) / 2, (glong)most_characters / 2);
}

const char *text_clipped(arena_t *arena, const char *sentence, size_t most_characters)
{
    return elide(arena, sentence, (glong)most_characters - 1, 0);
}

const char *text_html(arena_t *arena, const char *text)
{
    return arena_own(arena, g_markup_escape_text(text_printable(arena, text), -1), g_free);
}

/* An underscore inside a word is no emphasis, and so column names stay readable in the source. */
static bool is_markdown_syntax(const char *text, size_t at)
{
    if (text[at] == '_')
        return at == 0 || !g_ascii_isalnum(text[at - 1]) || !g_ascii_isalnum(text[at + 1]);
    return strchr("\\`*~[]<>&|@#$", text[at]) || g_str_has_prefix(text + at, "://") ||
           g_str_has_prefix(text + at, "www.");
}

const char *text_markdown(arena_t *arena, const char *text)
{
    text = text_printable(arena, text);
    GString *out = arena_string(arena);
    for (size_t at = 0; text[at]; at++) {
        if (is_markdown_syntax(text, at))
            g_string_append_printf(out, "&#%d;", text[at]);
        else
            g_string_append_c(out, text[at]);
    }
    /* GitHub finds mentions and links even in escaped text, but not in code. */
    return g_str_equal(out->str, text) ? text : arena_printf(arena, "<code>%s</code>", out->str);
}

void text_append_json(GString *out, const char *text)
{
    char *mended = text && !g_utf8_validate(text, -1, NULL) ? g_utf8_make_valid(text, -1) : NULL;
    g_string_append_c(out, '"');
    for (const char *next = mended ? mended : text; next && *next; next++) {
        if (g_ascii_iscntrl(*next) || *next == '"' || *next == '\\' || *next == '<')
            g_string_append_printf(out, "\\u%04x", (unsigned)*next);
        else
            g_string_append_c(out, *next);
    }
    g_string_append_c(out, '"');
    g_free(mended);
}

const char *text_grouped(arena_t *arena, int64_t number)
{
    char digits[24], *text = arena_alloc(arena, 32), *out = text;
    int length = g_snprintf(digits, sizeof digits, "%" PRId64, number);
    for (int i = 0; i < length; i++) {
        if (i && (length - i) % 3 == 0 && digits[i - 1] != '-')
            *out++ = ',';
        *out++ = digits[i];
    }
    return text;
}

const char *text_percent(arena_t *arena, double percent)
{
    if (isinf(percent))
        return "from 0";
    if (percent == 0)
        return "0%";
    int decimals = 1;
    while (decimals < 6 && fabs(percent) < pow(10, -decimals))
        decimals++;
    return arena_printf(arena, "%+.*f%%", decimals, percent);
}

const char *text_count(arena_t *arena, size_t count, const char *noun)
{
    return arena_printf(arena, "%s %s%s", text_grouped(arena, (int64_t)count), noun, count == 1 ? "" : "s");
}

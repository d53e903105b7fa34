#include "bench/strategy/header.h"

static bool is_separator(const char *line)
{
    size_t dashes = strspn(line, "-");
    return dashes >= 3 && line[dashes] == '\0';
}

static void cut_comment(char *line)
{
    for (char *mark = strchr(line, ';'); mark; mark = strchr(mark + 1, ';')) {
        if (mark > line && g_ascii_isspace(mark[-1])) {
            *mark = '\0';
            return;
        }
    }
}

/* key [name] [[conditions]]: value */
static header_line_t parse_line(arena_t *arena, char *text, place_t place)
{
    header_line_t line = {.property.place = place};
    char *colon = strchr(text, ':');
    if (!colon || !g_ascii_isalpha(text[0]))
        fail_at(place, "expected `key: value`, or a line of `---` before the macros");
    *colon = '\0';
    line.property.value = g_strstrip(colon + 1);

    char *bracket = strchr(g_strchomp(text), '[');
    if (bracket) {
        if (!g_str_has_suffix(bracket, "]"))
            fail_at(place, "expected `]` before the colon");
        bracket[strlen(bracket) - 1] = '\0';
        *bracket = '\0';
        line.conditions = bracket + 1;
    }
    char **words = arena_split(arena, text, " \t");
    if (words[1] && words[2])
        fail_at(place, "expected `key: value`, or a line of `---` before the macros");
    line.property.key = arena_own(arena, g_ascii_strdown(words[0], -1), g_free);
    line.property.name = words[1];
    return line;
}

const strategy_file_t *header_parse(arena_t *arena, const char *path, const char *text)
{
    strategy_file_t *file = ARENA_NEW(arena, strategy_file_t);
    file->path = path;
    file->text = text;
    place_t place = {path, 1, 0};
    for (bool in_header = true; in_header && *text; place.line++) {
        size_t length = strcspn(text, "\n");
        char *line = arena_strndup(arena, text, length);
        text += length + (text[length] == '\n');
        cut_comment(line);
        g_strstrip(line);
        if (is_separator(line))
            in_header = false;
        else if (line[0] && !strchr(";#*", line[0]))
            *VECTOR_ADD(arena, file->lines) = parse_line(arena, line, place);
    }
    file->body = (asm_source_t){text, place};
    return file;
}

/* Reads the comments at the top of an assembly file, in any of the dialects' spellings. */
#include "bench/base/files.h"
#include "bench/foreign/foreign.h"

enum { TOP_LINES = 60 };

static const char *const keys[] = {"cpu",    "entry",  "start",    "until",   "soft-stack",
                                   "result", "expect", "workload", "variant", NULL};

/* The text of a line that is all comment, or NULL. `closer` tracks a comment that runs over several lines. */
static char *comment_text(char *line, const char **closer)
{
    g_strstrip(line);
    if (!*closer && !strchr(";*{/", line[0]))
        return NULL;
    if (!*closer)
        *closer = line[0] == '{' ? "}" : g_str_has_prefix(line, "/*") ? "*/" : NULL;
    char *end = *closer ? strstr(line, *closer) : NULL;
    if (end) {
        *end = '\0';
        *closer = NULL;
    }
    return g_strchomp(line + strspn(line, ";*{/ \t"));
}

static const char *key_of(const char *comment)
{
    size_t length = strcspn(comment, ": \t");
    for (const char *const *key = keys; *key && comment[length] == ':'; key++)
        if (strlen(*key) == length && g_ascii_strncasecmp(*key, comment, length) == 0)
            return *key;
    return NULL;
}

property_list_t foreign_read_header(arena_t *arena, const char *path, const char **summary)
{
    property_list_t header = {0};
    char *rest = file_read_text(arena, path);
    const char *closer = NULL;
    bool before_code = true;
    for (place_t place = {path, 1, 0}; rest && (before_code || place.line <= TOP_LINES); place.line++) {
        char *comment = comment_text(strsep(&rest, "\n"), &closer);
        before_code &= comment != NULL;
        const char *key = comment ? key_of(comment) : NULL;
        if (!key && before_code && !**summary && g_ascii_isalnum(*comment))
            *summary = comment;
        bool is_lower_case = key && g_str_has_prefix(comment, key);
        if (!key || (!before_code && !is_lower_case))
            continue;
        const char *value = g_strchug(comment + strlen(key) + 1);
        /* Routines are often introduced by "entry: X points at the string". */
        bool is_sentence = strcmp(key, "entry") == 0 && value[strcspn(value, " \t")];
        bool may_be_prose = !before_code || !is_lower_case;
        if (!is_sentence)
            *VECTOR_ADD(arena, header) = (property_t){key, may_be_prose ? "prose" : NULL, value, place};
    }
    return header;
}

const property_t *foreign_property(const property_list_t *header, const char *key)
{
    const property_t *found = NULL;
    VECTOR_EACH (property, *header)
        if (strcmp(property->key, key) == 0 && (!found || found->name))
            found = property;
    return found;
}

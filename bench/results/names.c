/* Names and numbers as users type them: filters, near misses and natural order. */
#include "bench/results/names.h"

#include "bench/base/failure.h"

#include <fnmatch.h>

enum { COMPARED_BYTES = 128 };

/* Levenshtein's distance, without regard to case. */
static unsigned edit_distance(const char *a, const char *b)
{
    size_t a_length = strnlen(a, COMPARED_BYTES), b_length = strnlen(b, COMPARED_BYTES);
    unsigned costs[COMPARED_BYTES + 1];
    for (unsigned j = 0; j <= COMPARED_BYTES; j++)
        costs[j] = j;
    for (size_t i = 0; i < a_length; i++) {
        unsigned diagonal = costs[0]++;
        for (size_t j = 0; j < b_length; j++) {
            unsigned replaced = diagonal + (g_ascii_tolower(a[i]) != g_ascii_tolower(b[j]));
            diagonal = costs[j + 1];
            costs[j + 1] = MIN(replaced, MIN(costs[j], diagonal) + 1);
        }
    }
    return costs[b_length];
}

const char *name_nearest(const char *name, string_list_t candidates)
{
    const char *nearest = NULL;
    unsigned least = UINT_MAX;
    VECTOR_EACH (candidate, candidates) {
        /* A name that was cut short, as "adsp" for "adsp21xx", is nearer than its missing letters say. */
        unsigned distance =
            edit_distance(name, *candidate) + (g_str_has_prefix(*candidate, name) ? 0 : COMPARED_BYTES);
        if (distance < least) {
            least = distance;
            nearest = *candidate;
        }
    }
    return nearest;
}

bool name_is_misspelling(const char *typed, const char *meant)
{
    return edit_distance(typed, meant) <= 2;
}

bool name_matches(const char *pattern, const char *name)
{
    return g_str_equal(pattern, name) || fnmatch(pattern, name, 0) == 0;
}

string_list_t names_select(arena_t *arena, const char *option, const char *filter, string_list_t candidates)
{
    if (!filter)
        return candidates;
    char **patterns = arena_split(arena, filter, ",");
    if (!*patterns)
        fail_usage("%s: expected names or globs, found \"%s\"", option, filter);
    bool *chosen = ARENA_ARRAY(arena, bool, candidates.count);
    for (; *patterns; patterns++) {
        const char *pattern = g_strstrip(*patterns);
        bool matched = false;
        for (size_t i = 0; i < candidates.count; i++)
            if (name_matches(pattern, candidates.items[i]))
                matched = chosen[i] = true;
        if (!matched)
            fail_usage("%s: nothing matches \"%s\"%s%s", option, pattern,
                       candidates.count ? "; the nearest is " : "",
                       candidates.count ? name_nearest(pattern, candidates) : "");
    }
    string_list_t selected = {0};
    for (size_t i = 0; i < candidates.count; i++)
        if (chosen[i])
            *VECTOR_ADD(arena, selected) = candidates.items[i];
    return selected;
}

bool names_contain(string_list_t names, const char *name)
{
    VECTOR_EACH (item, names)
        if (g_str_equal(*item, name))
            return true;
    return false;
}

const char *names_join(arena_t *arena, string_list_t names, const char *separator)
{
    GString *text = arena_string(arena);
    for (size_t i = 0; i < names.count; i++)
        g_string_append_printf(text, "%s%s", i ? separator : "", names.items[i]);
    return text->str;
}

int name_compare(const char *a, const char *b)
{
    static const char digits[] = "0123456789";
    for (size_t i = 0; a[i] || b[i];) {
        if (g_ascii_isdigit(a[i]) && g_ascii_isdigit(b[i])) {
            size_t a_digits = strspn(a + i, digits), b_digits = strspn(b + i, digits);
            int order = a_digits == b_digits ? memcmp(a + i, b + i, a_digits) : a_digits < b_digits ? -1 : 1;
            bool negative = i >= 2 && a[i - 2] == '=' && a[i - 1] == '-';
            if (order)
                return negative ? -order : order;
            i += a_digits;
        } else if (a[i] != b[i]) {
            return (unsigned char)a[i] - (unsigned char)b[i];
        } else {
            i++;
        }
    }
    return 0;
}

static int compare_names(const void *a, const void *b)
{
    return name_compare(*(const char *const *)a, *(const char *const *)b);
}

void names_sort(string_list_t names)
{
    VECTOR_SORT(names, compare_names);
}

bool number_parse(const char *text, int64_t *number)
{
    bool hexadecimal = g_ascii_strncasecmp(text, "0x", 2) == 0 && g_ascii_isxdigit(text[2]);
    gint64 value = 0;
    bool valid = g_ascii_string_to_signed(text + (hexadecimal ? 2 : 0), hexadecimal ? 16 : 10, INT64_MIN,
                                          INT64_MAX, &value, NULL);
    *number = value;
    return valid;
}

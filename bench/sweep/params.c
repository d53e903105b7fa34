#include "bench/sweep/params.h"

#include "bench/base/limits.h"
#include "bench/results/names.h"

#include <stdlib.h>

static int64_t parse_value(const char *text, const char *whole)
{
    int64_t value;
    if (!number_parse(text, &value) || value < INT32_MIN || value > UINT32_MAX)
        fail_usage("--param %s: expected whole numbers of at most 32 bits, as in N=1,2,4 or N=1..64", whole);
    return value;
}

static void check_machine_value(const char *name, int64_t value)
{
    if (strcmp(name, "banks") == 0 && (value < 1 || value > 15))
        fail_usage("--param banks=%" PRId64 ": a machine has from 1 to 15 banks", value);
    if (strcmp(name, "wait") == 0 && (value < 0 || value > 7))
        fail_usage("--param wait=%" PRId64 ": the ADSP has from 0 to 7 wait states", value);
    if (strcmp(name, "iram") == 0 && value != 128 && value != 256)
        fail_usage("--param iram=%" PRId64 ": the 8051 has 128 or 256 bytes of internal RAM", value);
}

static int compare_values(const void *a, const void *b)
{
    int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

/* A value given twice would give two rows with one key. */
static void drop_repeats(param_range_t *range)
{
    int64_t *values = range->values.items;
    qsort(values, range->values.count, sizeof *values, compare_values);
    size_t kept = 1;
    for (size_t index = 1; index < range->values.count; index++)
        if (values[index] != values[kept - 1])
            values[kept++] = values[index];
    range->values.count = kept;
}

static param_range_t parse_range(arena_t *arena, const char *text)
{
    size_t length = strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-");
    if (length == 0 || text[length] != '=' || text[0] == '-')
        fail_usage("--param %s: expected NAME=1,2,4 or NAME=1..64", text);
    param_range_t range = {.name = arena_strndup(arena, text, length)};
    for (char **item = arena_split(arena, text + length + 1, ", "); *item; item++) {
        char *dots = strstr(*item, "..");
        if (dots)
            *dots = '\0';
        int64_t first = parse_value(*item, text), last = dots ? parse_value(dots + 2, text) : first;
        if (last < first)
            fail_usage("--param %s: a range must rise", text);
        if (last - first + (int64_t)range.values.count >= LIMIT_SWEEP_CELLS)
            fail_usage("--param %s: more than the limit of %d cells in a sweep", text, LIMIT_SWEEP_CELLS);
        for (int64_t value = first; value <= last; value++) {
            check_machine_value(range.name, value);
            *VECTOR_ADD(arena, range.values) = value;
        }
    }
    if (range.values.count == 0)
        fail_usage("--param %s: expected at least one value", text);
    drop_repeats(&range);
    return range;
}

static int compare_ranges(const void *a, const void *b)
{
    return strcmp(((const param_range_t *)a)->name, ((const param_range_t *)b)->name);
}

param_ranges_t params_parse(arena_t *arena, string_list_t texts)
{
    param_ranges_t ranges = {0};
    VECTOR_EACH (text, texts) {
        param_range_t range = parse_range(arena, *text);
        VECTOR_EACH (earlier, ranges)
            if (strcmp(earlier->name, range.name) == 0)
                fail_usage("--param %s is given twice; list its values once, as in %s=1,2", range.name,
                           range.name);
        *VECTOR_ADD(arena, ranges) = range;
    }
    VECTOR_SORT(ranges, compare_ranges);
    return ranges;
}

bool param_applies(const char *name, const target_t *target)
{
    if (strcmp(name, "banks") == 0)
        return target->max_banks > 0;
    if (strcmp(name, "wait") == 0)
        return target->has_wait_states;
    if (strcmp(name, "iram") == 0)
        return target->space_letters[EMU_INTERNAL] != 0;
    return true;
}

void params_check_targets(param_ranges_t ranges, const target_t *const *chosen, size_t count)
{
    VECTOR_EACH (range, ranges) {
        bool applies = false;
        for (size_t index = 0; index < count; index++)
            applies |= param_applies(range->name, chosen[index]);
        if (!applies)
            fail_usage("--param %s changes nothing on the %s", range->name,
                       count == 1 ? chosen[0]->name : "chosen CPUs");
    }
}

size_t params_combinations(param_ranges_t ranges, const target_t *target)
{
    size_t count = 1;
    VECTOR_EACH (range, ranges)
        if (param_applies(range->name, target) && (count *= range->values.count) > LIMIT_SWEEP_CELLS)
            return SIZE_MAX;
    return count;
}

void params_assign(arena_t *arena, param_ranges_t ranges, size_t combination, source_t *source)
{
    char text[1024] = "";
    source->machine = (machine_params_t){-1, -1, -1};
    VECTOR_EACH (range, ranges) {
        if (!param_applies(range->name, source->target))
            continue;
        int64_t value = range->values.items[combination % range->values.count];
        combination /= range->values.count;
        size_t used = strlen(text);
        if ((size_t)g_snprintf(text + used, sizeof text - used, "%s%s=%" PRId64, used ? " " : "", range->name,
                               value) >= sizeof text - used)
            fail_usage("--param: the names and values are longer than the limit of %zu bytes",
                       sizeof text - 1);

        if (strcmp(range->name, "banks") == 0)
            source->machine.banks = (int)value;
        else if (strcmp(range->name, "wait") == 0)
            source->machine.wait = (int)value;
        else if (strcmp(range->name, "iram") == 0)
            source->machine.iram = (int)value;
        else
            *VECTOR_ADD(arena, source->params) = (param_t){range->name, value};
    }
    source->params_text = arena_strdup(arena, text);
}

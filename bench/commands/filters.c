/* The options by which plot, diff and history choose among rows. */
#include "bench/commands/filters.h"

#include "bench/base/failure.h"

const option_t row_filter_options[] = {
    {"cpu", 0, "LIST", "only these CPUs: names or globs, separated by commas"},
    {"workload", 0, "LIST", "only these workloads"},
    {"params", 0, "LIST", "only these params, as in 'N=4' or '*banks=8*'"},
    {"strategy", 0, "LIST", "only these strategies"},
    {"bank", 0, "LIST", "only these bank strategies"},
    {0},
};

filter_t row_filter_of(const arguments_t *arguments)
{
    filter_t filter;
    for (size_t part = 0; part < KEY_COUNT; part++)
        filter.parts[part] = option_comma_list(arguments, key_names[part]);
    return filter;
}

void row_filter_apply(const arguments_t *arguments, row_list_t *const *sets, size_t count)
{
    filter_t filter = row_filter_of(arguments);
    vocabulary_t vocabulary = {0};
    size_t before = 0, after = 0;
    for (size_t i = 0; i < count; i++) {
        before += sets[i]->count;
        vocabulary_add(arguments->arena, &vocabulary, &filter, *sets[i]);
        filter_apply(arguments->arena, &filter, sets[i]);
        after += sets[i]->count;
    }
    filter_check(arguments->arena, &filter, &vocabulary);
    if (before && !after)
        fail_usage("no cell matches all the filters at once");
}

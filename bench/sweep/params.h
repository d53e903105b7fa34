/* --param: the combinations of values that a sweep runs. */
#pragma once

#include "bench/sweep/workload.h"

typedef struct {
    const char *name;
    VECTOR(int64_t) values;
} param_range_t;

typedef VECTOR(param_range_t) param_ranges_t;

/* Reads `NAME=1,2,4` and `NAME=1..64`, and sorts them by name. A mistake is wrong usage. */
param_ranges_t params_parse(arena_t *arena, string_list_t texts);

/* Whether the name is the workload's, or that of a machine parameter which this CPU has. */
bool param_applies(const char *name, const target_t *target);
/* Fails if a machine parameter means nothing to any of the CPUs. */
void params_check_targets(param_ranges_t ranges, const target_t *const *chosen, size_t count);

/* The number of combinations for a CPU, or SIZE_MAX if that is past the limit. */
size_t params_combinations(param_ranges_t ranges, const target_t *target);
/* Gives the source that combination's parameters. */
void params_assign(arena_t *arena, param_ranges_t ranges, size_t combination, source_t *source);

/* Words what the searches found. */
#pragma once

#include "bench/results/table.h"
#include "bench/tune/search.h"

typedef VECTOR(search_t *) search_list_t;

/* The best choice, its gains, its `run` command and the Pareto front; or else the nearest misses. The options
 * are the words, already quoted, that `run` needs besides the cell's key. */
void report_search(GString *out, const search_t *search, const char *run_options);
/* For each CPU and kind with several programs: the mean gain, and the best single strategies for them all. */
void report_shared(arena_t *arena, GString *out, search_list_t searches);

/* "8051 fib.c N=4" */
const char *report_source_name(arena_t *arena, const source_t *source);
/* "1,200 to 900 (-25.0%)" */
const char *report_change(arena_t *arena, int64_t before, int64_t after);
/* The word as a shell takes it, in quotes only if it needs them. */
const char *report_quoted(arena_t *arena, const char *word);

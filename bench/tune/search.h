/* The candidates for one source. Each is an ordinary cell; they are added, then run in rounds on all threads,
 * and no decision depends on the order in which they finish. */
#pragma once

#include "bench/sweep/grid.h"
#include "bench/tune/goal.h"
#include "bench/tune/pick.h"

typedef struct {
    pick_t frame, bank; /* a Forth's strategy is its `frame` */
    row_t row;
    int64_t excess; /* of a placement that was known not to fit; it orders those that have no figures */
    bool ready_made;
    bool reference; /* run for comparison alone, since the user's lists leave it out */
} candidate_t;

typedef VECTOR(candidate_t *) candidate_list_t;

typedef struct {
    arena_t *arena;
    catalog_t *catalog;
    const goal_t *goal;
    size_t thread_count;
    menu_t frames, banks;
    source_t source;

    const ir_program_t *ir; /* NULL for Forth */
    const strategy_t *runtime;
    const candidate_t *baseline;
    candidate_list_t candidates;
    size_t run_count; /* the candidates before this have their rows */
    GHashTable *by_name, *function_numbers;
    uint64_t
        effort; /* the work done so far, roughly in emulated instructions: a clock that is reproducible */
} search_t;

/* Loads the source of a search whose first group of fields is filled in. */
void search_open(search_t *search);

/* Whether the part of a built cell is one of the C program's functions, and if so its index. */
bool search_find_function(const search_t *search, const program_part_t *part, uint32_t *function);

cell_t search_cell(const search_t *search, pick_t frame, pick_t bank);
/* Gives the candidate of that name, which is new only if there was none. */
candidate_t *search_add(search_t *search, pick_t frame, pick_t bank);
candidate_t *search_add_reference(search_t *search, pick_t frame, pick_t bank);
/* Runs those that are new. The noun is for the line of progress. */
void search_run(search_t *search, const char *noun);
/* What running that cell adds to the effort. */
uint64_t search_effort(const row_t *row);
/* The candidate with the same strategies and no placement of its own, or NULL. */
const candidate_t *search_source_order(const search_t *search, const candidate_t *placed);
/* The first whose row is ok, or NULL. */
const candidate_t *search_any_that_ran(const search_t *search);
/* Whether the answers were held against `expect:` or a built-in strategy's. */
bool search_is_checked(const search_t *search);

/* Best first; of equals, the one with the shorter name. */
void candidates_sort(candidate_list_t list, const goal_t *goal);
/* All that have run and may be recommended, in that order. There is always one. */
candidate_list_t search_ranking(const search_t *search, const goal_t *goal);
const candidate_t *search_leader(const search_t *search, const goal_t *goal);
/* The allowed candidates that no other matches or beats in all of cycles, bytes and stack, fastest first. */
candidate_list_t search_front(const search_t *search);

/* Names and numbers as users type them: filters, near misses and natural order. */
#pragma once

#include "bench/base/arena.h"

#include <inttypes.h>
#include <stdbool.h>

/* The candidate that is the fewest edits away; NULL only if there are none. */
const char *name_nearest(const char *name, string_list_t candidates);
bool name_is_misspelling(const char *typed, const char *meant);

/* Whether the name is the pattern, or matches it as a glob. */
bool name_matches(const char *pattern, const char *name);

/* The candidates, in their own order, that match any item of a comma list of names and globs. A NULL
 * filter selects all. An item that matches nothing is wrong usage, and the message has the option's
 * name ("--cpu") and the nearest candidate. */
string_list_t names_select(arena_t *arena, const char *option, const char *filter, string_list_t candidates);

bool names_contain(string_list_t names, const char *name);
const char *names_join(arena_t *arena, string_list_t names, const char *separator);

/* Like strcmp, but runs of digits compare by value, so N=2 comes before N=10 and N=-2 before N=-1. */
int name_compare(const char *a, const char *b);
void names_sort(string_list_t names);

/* The whole text as a decimal number, or a hexadecimal one after 0x. */
bool number_parse(const char *text, int64_t *number);

/* The steps of a search, in order. */
#pragma once

#include "bench/tune/search.h"

/* Opens the search and runs all its candidates. */
void tune_source(search_t *search);

/* The stages that a function goes through once it is trees, in order. */
#pragma once

#include "bench/backend/m6801/tree.h"

void m6801_select(function_t *function, statements_t statements);

/* Removes ops whose results are not used, and fills in live_after. Says whether it changed anything. */
bool m6801_prune(function_t *function);
/* Removes loads, stores and tests of what is already there. It needs live_after, and says likewise. */
bool m6801_track(function_t *function);
/* Picks shorter instructions that the two above would not see through. It needs live_after too. */
void m6801_shorten(function_t *function);

/* Emits the records. Every variable that an op names has a home by now. */
void m6801_lower(function_t *function);
/* Optimises the records, across the seams between compiled code and macros. */
void m6801_tidy(codegen_t *gen);

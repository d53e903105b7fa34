/* Where a threaded Forth program is: the site that the inner interpreter's pointer is at. */
#pragma once

#include "bench/forth/code.h"
#include "bench/profile/atlas.h"

typedef struct {
    profile_function_t *function;
    emu_address_t address, next_address;
    profile_count_t count; /* the cycles leave out those of a definition that it calls */
} thread_site_t;

typedef struct thread thread_t;

/* Also fills in the profile's site_counts. */
thread_t *thread_new(const atlas_t *atlas, const forth_code_t *code);
/* The site that has just been dispatched; NULL in the start-up code's thread. */
thread_site_t *thread_site(thread_t *thread, bool nests);

/* Runs a program and says where its cycles and its stacks go: by function, by call edge and by call chain.
 *
 * Trampolines, relays, frame helpers and a Forth's primitives are shared code. They are never a caller or a
 * callee, and their cycles count among those of the function that they work for. */
#pragma once

#include "bench/measure/run.h"
#include "bench/profile/depths.h"

typedef struct {
    const char *name; /* no two have the same */
    const program_part_t *part;
    place_t place;
    unsigned bank; /* from 1; 0 is the common area */
    uint32_t bytes;
    bool is_shared;  /* then only its bytes and shared_cycles are set */
    bool is_routine; /* a strategy's, the run-time's or the start-up code, and not the workload's */
    bool ran;
    bool recursed; /* it was entered while a call of it was open */

    uint64_t calls;                     /* with jumps from other functions, and interrupts */
    uint64_t self_cycles;               /* over all functions, these sum to the run's cycles */
    uint64_t cause_cycles[CAUSE_COUNT]; /* and these to self_cycles; an image has only `body` */
    uint64_t inclusive_cycles;          /* with its callees, and without handlers; recursion counts once */
    uint64_t shared_cycles;
    uint32_t frame_bytes; /* the most that one call had on all stacks, with its return address */
} profile_function_t;

typedef struct {
    profile_function_t *caller, *callee;
    emu_address_t site; /* of one such call */
    uint64_t calls;
    uint64_t far_calls;        /* those into another bank, or through a bank strategy's code */
    uint64_t bank_cycles;      /* there and back */
    uint64_t inclusive_cycles; /* of those calls that were not within another call of the callee */
} profile_edge_t;

/* One call chain. A handler's chains start from it, whatever it interrupted. */
typedef struct profile_chain {
    profile_function_t *function;
    struct profile_chain *caller; /* NULL for the outermost */
    uint64_t self_cycles;
    /* The tracker's own. */
    struct profile_chain *first_callee, *next;
    profile_edge_t *edge;
    unsigned length;
} profile_chain_t;

typedef struct {
    const profile_function_t *function;
    uint32_t bytes;
    bool is_handler;
} profile_share_t;

/* The calls that were open when a stack reached its mark, outermost first. Their shares sum to the mark. */
typedef struct {
    uint32_t bytes;
    VECTOR(profile_share_t) shares;
} profile_peak_t;

typedef struct {
    uint64_t count, cycles;
} profile_count_t;

typedef struct {
    const program_t *program; /* an image's has the functions that were found as it ran */
    bool has_causes;
    uint64_t cycles;
    VECTOR(profile_function_t) functions; /* by address */
    VECTOR(profile_edge_t *) edges;       /* in the order of first use */
    VECTOR(profile_chain_t *) chains;     /* likewise */
    profile_peak_t peaks[EMU_MAX_STACKS]; /* one for each of the program's stacks */
    depths_t *depths;
    GHashTable *counts;      /* of profile_count_t, by the address of an instruction that ran */
    GHashTable *site_counts; /* the same for threaded code, by forth_site_t */
    GString *output;         /* what the program printed */
} profile_t;

typedef struct {
    bool samples_depth; /* keep the stacks' depth over time */
} profile_options_t;

/* As run_prepare, run_span and run_finish, whose row this fills in. A run that goes wrong has the profile of
 * what it did until then. `options` may be NULL. */
const profile_t *profile_run(arena_t *arena, emu_t *emu, const program_t *program, const run_options_t *run,
                             const profile_options_t *options, row_t *row);

/* Zeros if nothing ran there. */
profile_count_t profile_count_at(const profile_t *profile, emu_address_t address);

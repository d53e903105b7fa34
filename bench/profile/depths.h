/* How deep the stacks go in the main line and in the handlers of each priority level, and over time. An
 * interrupt seldom lands on the main line's peak by chance, so the sum of these is what a stack must hold. */
#pragma once

#include "bench/asm/link.h"

enum { DEPTHS_LEVELS = 16, DEPTHS_MAX_SAMPLES = 2048 };

typedef struct {
    int32_t cells[EMU_MAX_STACKS];
} depth_t;

typedef struct {
    depth_t deepest; /* a handler's is counted from where the interrupt found the stack */
    emu_address_t handler[EMU_MAX_STACKS]; /* where the one that went so deep was entered */
    uint64_t interrupts;
} depths_level_t;

typedef struct {
    int level;
    emu_address_t handler;
    depth_t base;
} depths_context_t;

typedef struct {
    uint64_t end_cycles;
    depth_t peak; /* since the sample before */
} depths_sample_t;

typedef struct {
    const program_t *program;
    emu_t *emu;
    int stack_count;
    int32_t entry_cells;                  /* that the CPU itself stacks for a handler */
    depths_level_t levels[DEPTHS_LEVELS]; /* the main line, then 1 + a priority level */
    uint32_t room_cells[EMU_MAX_STACKS];  /* 0 if it is not known */
    depths_sample_t *samples;             /* NULL unless they are kept */
    size_t sample_count;
    uint64_t sample_cycles; /* when the next sample is due */

    depths_context_t contexts[DEPTHS_LEVELS];
    int nesting;
    bool entering; /* the CPU is stacking its state for a handler */
    depth_t sample_peak, interest, alarm;
} depths_t;

depths_t *depths_new(arena_t *arena, const program_t *program, emu_t *emu, bool keeps_samples);
/* An emu_observer_t for the stacks' events and the interrupts'. */
void depths_observe(void *context, emu_t *emu, emu_event_t event, emu_address_t from);
/* Asks for EMU_EVENT_DEEPER beyond these depths as well; NULL for no more. */
void depths_take_interest(depths_t *depths, const depth_t *interest);
/* Ends a sample. When there are too many, they are joined in pairs, and the peaks are kept. */
void depths_sample(depths_t *depths);
/* Once the span has ended. */
void depths_finish(depths_t *depths);

/* The main line's deepest, and that of each level on top of it. */
uint32_t depths_worst_cells(const depths_t *depths, int stack);

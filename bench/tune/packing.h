/* Finds placements for one frame and one bank strategy. A function's size depends on both, and on which of
 * its calls are far, so the program is laid out again after each attempt to see what the attempt really
 * takes. */
#pragma once

#include "bench/tune/traffic.h"

typedef enum {
    PACKING_SIZE,  /* only its size, with no far calls */
    PACKING_EVEN,  /* the areas filled evenly, which leaves room for a larger frame strategy */
    PACKING_TIGHT, /* the fewest far calls */
} packing_aim_t;

typedef struct {
    pick_t frame, bank;
    /* The results: none if the pair cannot run the program, and the nearest miss if nothing fits. */
    int64_t code_bytes;
    int64_t excess; /* of that miss, as placement.h reckons it */
    VECTOR(const uint8_t *) placements;
} packing_t;

typedef VECTOR(packing_t) packing_list_t;

/* Works on all threads. */
void packings_run(const search_t *search, const traffic_t *traffic, packing_list_t packings,
                  packing_aim_t aim);

/* Whether the pair can make the program's far calls. */
bool packing_is_supported(const search_t *search, pick_t frame, pick_t bank);
/* The function's area if the program decides it, or else PLACEMENT_FREE. */
int packing_pinned_area(const ir_program_t *ir, size_t function);
/* The bank strategy with that area for each function. */
pick_t packing_pick(arena_t *arena, const search_t *search, pick_t bank, const uint8_t *areas);

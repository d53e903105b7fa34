/* Gives each strategy one colour for a whole report. */
#pragma once

#include "bench/results/league.h"

typedef struct {
    GHashTable *strategies, *banks;
} palette_t;

palette_t palette_new(arena_t *arena, league_list_t leagues);
/* A banked cell takes the colour of its bank strategy. */
uint32_t palette_colour(const palette_t *palette, const char *strategy, const char *bank);

/* Deals out the colours. Strategies that can meet in a plot take them in turn, those without options
 * first, so that a colour is repeated only when there are more strategies than colours. */
#include "bench/plot/palette.h"

#include "bench/plot/chart.h"

static void deal(const palette_t *palette, const league_t *league, bool with_options, size_t *turn)
{
    bool banked = league->kind == LEAGUE_BANKED;
    GHashTable *colours = banked ? palette->banks : palette->strategies;
    for (size_t i = 0; i < league->entrants.count; i++) {
        const char *name = banked ? league->entrants.items[i].bank : league->entrants.items[i].strategy;
        if ((strchr(name, ':') != NULL) == with_options && !g_hash_table_contains(colours, name))
            g_hash_table_insert(colours, (void *)name, GUINT_TO_POINTER(chart_colour((*turn)++)));
    }
}

palette_t palette_new(arena_t *arena, league_list_t leagues)
{
    palette_t palette = {arena_table(arena, g_str_hash, g_str_equal),
                         arena_table(arena, g_str_hash, g_str_equal)};
    size_t turns[LEAGUE_VARIANTS + 1] = {0};
    for (int with_options = false; with_options <= true; with_options++)
        VECTOR_EACH (league, leagues)
            deal(&palette, league, with_options, &turns[league->kind]);
    return palette;
}

uint32_t palette_colour(const palette_t *palette, const char *strategy, const char *bank)
{
    void *colour = g_hash_table_lookup(palette->banks, bank);
    return GPOINTER_TO_UINT(colour ? colour : g_hash_table_lookup(palette->strategies, strategy));
}

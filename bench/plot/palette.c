/* Deals out the colours. A strategy keeps its colour whatever its options, and those that can meet in a
 * plot take the colours in turn, so one is repeated only when there are more strategies than colours. */
#include "bench/plot/palette.h"

#include "bench/plot/chart.h"

static void deal(arena_t *arena, GHashTable *colours, const char *name, size_t *turn)
{
    const char *family = strategy_family(arena, name);
    void *colour = g_hash_table_lookup(colours, family);
    if (!colour)
        colour = GUINT_TO_POINTER(chart_colour((*turn)++));
    g_hash_table_insert(colours, (void *)family, colour);
    g_hash_table_insert(colours, (void *)name, colour);
}

palette_t palette_new(arena_t *arena, league_list_t leagues)
{
    palette_t palette = {arena_table(arena, g_str_hash, g_str_equal),
                         arena_table(arena, g_str_hash, g_str_equal)};
    size_t turns[LEAGUE_VARIANTS + 1] = {0};
    VECTOR_EACH (league, leagues) {
        bool banked = league->kind == LEAGUE_BANKED;
        VECTOR_EACH (entrant, league->entrants)
            deal(arena, banked ? palette.banks : palette.strategies,
                 banked ? entrant->bank : entrant->strategy, &turns[league->kind]);
    }
    return palette;
}

uint32_t palette_colour(const palette_t *palette, const char *strategy, const char *bank)
{
    void *colour = g_hash_table_lookup(palette->banks, bank);
    return GPOINTER_TO_UINT(colour ? colour : g_hash_table_lookup(palette->strategies, strategy));
}

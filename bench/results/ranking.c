/* Words the leagues' standings. A large sweep gets a shortlist for each league, and since a terminal
 * shows the end of the output, the winners come last. */
#include "bench/results/ranking.h"

#include "bench/results/text.h"

#include <math.h>
#include <stdio.h>

enum { FULL_RANKING_MOST = 100, REASON_CHARACTERS = 64 };

const char *ranking_score_text(arena_t *arena, const league_t *league, const entrant_t *entrant,
                               metric_t metric)
{
    double score = league_score(league, entrant, metric);
    if (isnan(score))
        return "-";
    if (league->programs > 1)
        return league->has_zero[metric] ? arena_printf(arena, "%.1f", score)
                                        : arena_printf(arena, "%.3fx", score);
    const char *figure = text_grouped(arena, llround(entrant->mean[metric]));
    return league->has_zero[metric] ? figure : arena_printf(arena, "%s (%.3fx)", figure, score);
}

const char *ranking_basis(arena_t *arena, const league_t *league, metric_t metric)
{
    if (!league->baseline_name)
        return "nothing ran";
    const char *programs = text_count(arena, league->programs, "program");
    if (league->left_out)
        programs =
            arena_printf(arena, "%s, without %zu that the baseline failed", programs, league->left_out);
    if (league->has_zero[metric])
        return arena_printf(arena, "mean %s over %s, as some are 0", metrics[metric].unit, programs);
    return arena_printf(arena, "%s%s; %s = 1", league->programs > 1 ? "geometric mean of " : "", programs,
                        league->baseline_name);
}

typedef struct {
    arena_t *arena;
    const league_t *league;
    VECTOR(metric_t) shown;
    table_t complete, partial;
} standings_t;

static void add_columns(standings_t *standings, metric_t rank_by)
{
    bool is_headline = false;
    for (size_t i = 0; i < HEADLINE_COUNT; i++)
        is_headline |= headlines[i].metric == rank_by;
    if (!is_headline)
        *VECTOR_ADD(standings->arena, standings->shown) = rank_by;
    for (size_t i = 0; i < HEADLINE_COUNT; i++)
        *VECTOR_ADD(standings->arena, standings->shown) = headlines[i].metric;

    table_figure_column(&standings->complete, "rank");
    table_text_column(&standings->complete, "strategy");
    table_text_column(&standings->partial, "not ranked");
    table_figure_column(&standings->partial, "ran");
    VECTOR_EACH (metric, standings->shown) {
        bool is_mean = standings->league->has_zero[*metric] && standings->league->programs > 1;
        const char *heading =
            arena_printf(standings->arena, "%s%s", is_mean ? "mean " : "", metrics[*metric].name);
        table_figure_column(&standings->complete, heading);
        table_figure_column(&standings->partial, heading);
    }
    table_text_column(&standings->complete, "");
    table_text_column(&standings->partial, "first miss");
}

static const char *describe_miss(arena_t *arena, const row_t *row)
{
    if (!row)
        return "not swept on every program";
    return text_clipped(arena,
                        arena_printf(arena, "%s %s%s%s", row->workload, status_names[row->status],
                                     row->note && *row->note ? ": " : "", row->note ? row->note : ""),
                        REASON_CHARACTERS);
}

static void add_entrant(standings_t *standings, const entrant_t *entrant, size_t rank)
{
    arena_t *arena = standings->arena;
    const league_t *league = standings->league;
    bool complete = league_is_complete(league, entrant);
    table_t *table = complete ? &standings->complete : &standings->partial;
    table_cell(table, complete ? arena_printf(arena, "%zu", rank) : entrant->name);
    table_cell(table,
               complete ? entrant->name : arena_printf(arena, "%zu/%zu", entrant->covered, league->programs));
    VECTOR_EACH (metric, standings->shown)
        table_cell(table, ranking_score_text(arena, league, entrant, *metric));
    table_cell(table, !complete              ? describe_miss(arena, entrant->missed)
                      : entrant->is_baseline ? "baseline"
                                             : "");
}

void ranking_append_league(arena_t *arena, GString *out, markup_t markup, const league_t *league,
                           const ranking_options_t *options)
{
    standings_t standings = {
        .arena = arena, .league = league, .complete.arena = arena, .partial.arena = arena};
    add_columns(&standings, options->rank_by);
    entrant_refs_t order = league_order(arena, league, options->rank_by);
    bool whole = options->full || (league->kind == LEAGUE_FLAT && order.count <= FULL_RANKING_MOST / 4);
    entrant_refs_t listed = whole ? order : league_shortlist(arena, league, options->rank_by);
    for (size_t rank = 0, next = 0; next < listed.count; rank++)
        if (order.items[rank] == listed.items[next])
            add_entrant(&standings, listed.items[next++], rank + 1);

    table_append(out, &standings.complete, markup);
    table_append(out, &standings.partial, markup);
    if (listed.count < order.count)
        g_string_append_printf(out, "  and %zu more, which --full shows\n", order.count - listed.count);
    if (league->over_budget)
        g_string_append_printf(out, "  %zu left out by --fit %s\n", league->over_budget, options->fit.text);
}

static void append_winners(arena_t *arena, GString *out, league_list_t leagues)
{
    table_t table = {.arena = arena};
    table_text_column(&table, "cpu");
    table_text_column(&table, "");
    for (size_t i = 0; i < HEADLINE_COUNT; i++)
        table_text_column(&table, headlines[i].superlative);
    VECTOR_EACH (league, leagues) {
        table_cell(&table, league->cpu);
        table_cell(&table, league->title);
        for (size_t i = 0; i < HEADLINE_COUNT; i++) {
            const entrant_t *winner = league_winner(arena, league, headlines[i].metric);
            table_cell(&table, winner ? winner->name : "-");
        }
    }
    markup_heading(arena, out, MARKUP_TEXT, "Best of those that ran every program");
    table_append(out, &table, MARKUP_TEXT);
}

void ranking_print(arena_t *arena, row_list_t rows, const ranking_options_t *options)
{
    league_list_t leagues = leagues_build(arena, rows, options->baseline, &options->fit);
    size_t entrants = 0;
    VECTOR_EACH (league, leagues)
        entrants += league->entrants.count;
    ranking_options_t layout = *options;
    layout.full |= entrants <= FULL_RANKING_MOST;

    GString *out = arena_string(arena);
    VECTOR_EACH (league, leagues) {
        markup_heading(arena, out, MARKUP_TEXT,
                       arena_printf(arena, "%s, %s: by %s (%s)", league->cpu, league->title,
                                    metrics[options->rank_by].name,
                                    ranking_basis(arena, league, options->rank_by)));
        ranking_append_league(arena, out, MARKUP_TEXT, league, &layout);
    }
    if (leagues.count > 1 && entrants > leagues.count)
        append_winners(arena, out, leagues);
    fputs(out->str, stdout);
}

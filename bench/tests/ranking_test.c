/* Leagues, baselines, limits and names, on figures worked by hand. */
#include "bench/base/failure.h"
#include "bench/results/names.h"
#include "bench/results/ranking.h"
#include "bench/results/reader.h"

static arena_t *arena;

static row_list_t small_rows(void)
{
    return results_read(arena, "bench/tests/results/small.csv").rows;
}

static league_list_t leagues_of(const char *rows, const char *baseline)
{
    const char *text = arena_printf(arena, "cpu,workload,params,strategy,bank,status,cycles\n%s", rows);
    return leagues_build(arena, results_parse(arena, "test", text, strlen(text)).rows, baseline, NULL);
}

/* "name score, name score", best first; a star marks one that did not run every program. */
static const char *standing(const league_t *league, metric_t metric)
{
    string_list_t parts = {0};
    entrant_refs_t order = league_order(arena, league, metric);
    VECTOR_EACH (entrant, order)
        *VECTOR_ADD(arena, parts) =
            arena_printf(arena, "%s%s %s", (*entrant)->name, league_is_complete(league, *entrant) ? "" : "*",
                         ranking_score_text(arena, league, *entrant, metric));
    return names_join(arena, parts, ", ");
}

static void test_geometric_means(void)
{
    league_list_t leagues = leagues_build(arena, small_rows(), NULL, NULL);
    g_assert_cmpuint(leagues.count, ==, 3);
    g_assert_cmpstr(standing(&leagues.items[0], METRIC_CYCLES), ==, "dtc 3,000 (0.750x), itc 4,000 (1.000x)");
    g_assert_cmpstr(standing(&leagues.items[1], METRIC_CYCLES), ==,
                    "split-fp 0.500x, single-fp 1.000x, static* 0.800x");
    g_assert_cmpstr(standing(&leagues.items[1], METRIC_CODE_BYTES), ==,
                    "single-fp 1.000x, split-fp 2.000x, static* 0.750x");
    g_assert_cmpstr(standing(&leagues.items[2], METRIC_STACK), ==, "single-fp/trampoline 1.300x");
}

static void test_zero_figures_are_compared_by_their_means(void)
{
    league_list_t leagues = leagues_build(arena, small_rows(), NULL, NULL);
    g_assert_cmpstr(standing(&leagues.items[1], METRIC_SOFT_STACK_BYTES), ==,
                    "single-fp 0.0, split-fp 18.0, static* 0.0");
}

static void test_baselines(void)
{
    static const char rows[] =
        "8051,a.c,,single-fp,flat,ok,100\n8051,a.c,,single-fp,mine,ok,150\n"
        "8051,a.c,,single-fp,stock,ok,200\n8051,a.c,,static,flat,ok,50\n8051,a.c,,static,stock,ok,80\n";
    static const char *const cases[][3] = {
        /* asked for, of the flat league, of the banked league */
        {NULL, "single-fp", "single-fp/flat"},     {"static", "static", "static/flat"},
        {"stock", "single-fp", "single-fp/stock"}, {"static/stock", "single-fp", "static/stock"},
        {"static/flat", "static", "static/flat"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        league_list_t leagues = leagues_of(rows, cases[i][0]);
        g_assert_cmpstr(leagues.items[0].baseline_name, ==, cases[i][1]);
        g_assert_cmpstr(leagues.items[1].baseline_name, ==, cases[i][2]);
    }
}

static void test_without_the_baseline_the_widest_stands_in(void)
{
    league_list_t leagues = leagues_of(
        "8051,a.c,,p,flat,nofit,\n8051,a.c,,q,flat,ok,10\n8051,b.c,,p,flat,ok,5\n8051,b.c,,q,flat,ok,10\n",
        NULL);
    g_assert_cmpstr(standing(&leagues.items[0], METRIC_CYCLES), ==, "q 1.000x, p* 0.500x");
}

static void test_a_program_that_the_baseline_failed_does_not_count(void)
{
    league_list_t leagues = leagues_of("8051,a.c,,p,flat,ok,1\n8051,a.c,,single-fp,flat,overflow,\n"
                                       "8051,b.c,,p,flat,ok,20\n8051,b.c,,single-fp,flat,ok,10\n",
                                       NULL);
    g_assert_cmpstr(standing(&leagues.items[0], METRIC_CYCLES), ==, "single-fp 10 (1.000x), p 20 (2.000x)");
}

static void test_variants_and_folders(void)
{
    league_list_t leagues =
        leagues_of("6801,alloc,,add,flat,ok,20\n6801,alloc,,loop,flat,ok,40\n"
                   "6801,firmware,,single-fp,flat,ok,10\n6801,firmware,,split-fp,flat,ok,5\n",
                   "loop");
    g_assert_cmpuint(leagues.count, ==, 2);
    g_assert_cmpstr(leagues.items[0].title, ==, "C");
    g_assert_cmpstr(standing(&leagues.items[1], METRIC_CYCLES), ==, "add 20 (0.500x), loop 40 (1.000x)");
}

static void test_fit(void)
{
    budget_t fit = budget_parse(arena, "--fit", "code_bytes=200, stack=0x32");
    league_list_t leagues = leagues_build(arena, small_rows(), NULL, &fit);
    g_assert_cmpstr(standing(&leagues.items[1], METRIC_CYCLES), ==, "single-fp 1.000x, static* 0.800x");
    g_assert_cmpuint(leagues.items[1].over_budget, ==, 1);
}

static void rank_against_a_misspelling(void *context G_GNUC_UNUSED)
{
    leagues_build(arena, small_rows(), "trampolene", NULL);
}

static void test_unknown_baseline(void)
{
    failure_t failure;
    g_assert_false(attempt(rank_against_a_misspelling, NULL, &failure));
    g_assert_true(g_str_has_suffix(failure.message, "the nearest is trampoline"));
}

static void test_filters(void)
{
    const char *names[] = {"adsp21xx", "add", "split-fp", "split-fp:alloc=loop", "a[1]"};
    string_list_t list = {names, G_N_ELEMENTS(names), G_N_ELEMENTS(names)};
    g_assert_cmpstr(names_join(arena, names_select(arena, "", "split-fp", list), " "), ==, "split-fp");
    g_assert_cmpstr(names_join(arena, names_select(arena, "", "a[1], split-fp*", list), " "), ==,
                    "split-fp split-fp:alloc=loop a[1]");
    g_assert_cmpstr(name_nearest("adsp", list), ==, "adsp21xx");
    g_assert_cmpstr(name_nearest("SPLIT_FP", list), ==, "split-fp");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    arena = arena_new();
    g_test_add_func("/ranking/geometric-means", test_geometric_means);
    g_test_add_func("/ranking/zero-figures", test_zero_figures_are_compared_by_their_means);
    g_test_add_func("/ranking/baselines", test_baselines);
    g_test_add_func("/ranking/baseline-not-swept", test_without_the_baseline_the_widest_stands_in);
    g_test_add_func("/ranking/baseline-failed", test_a_program_that_the_baseline_failed_does_not_count);
    g_test_add_func("/ranking/unknown-baseline", test_unknown_baseline);
    g_test_add_func("/ranking/variants-and-folders", test_variants_and_folders);
    g_test_add_func("/ranking/fit", test_fit);
    g_test_add_func("/names/filters", test_filters);
    int status = g_test_run();
    arena_free(arena);
    return status;
}

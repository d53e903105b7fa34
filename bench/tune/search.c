#include "bench/tune/search.h"

#include "bench/measure/interrupts.h"
#include "bench/results/league.h"
#include "bench/sweep/runner.h"

/* Building a cell takes about as long as emulating so many instructions. */
enum { EFFORT_PER_CELL = 200000, EFFORT_PER_CODE_BYTE = 500 };
/* With a handler at every instruction, each takes this many times as long. */
enum { INTERRUPTS_FACTOR = 200 };

static void load(void *context)
{
    search_t *search = context;
    source_load(search->arena, &search->source, false);
}

void search_open(search_t *search)
{
    search->by_name = arena_table(search->arena, g_str_hash, g_str_equal);
    search->runtime = catalog_part(search->catalog, search->source.target, "runtime");
    /* A source that is too large for the CPU fails again in each round, where that becomes a status. */
    failure_t failure;
    if (!attempt(load, search, &failure) && !row_takes_failure(search->arena, &(row_t){0}, &failure))
        fail_again(&failure);
    if (search->source.workload->kind == &c_workload)
        search->ir = search->source.loaded;
    search->function_numbers = arena_table(search->arena, g_str_hash, g_str_equal);
    for (size_t index = 0; search->ir && index < search->ir->functions.count; index++)
        g_hash_table_insert(search->function_numbers, (void *)search->ir->functions.items[index].name,
                            GSIZE_TO_POINTER(index + 1));
}

bool search_find_function(const search_t *search, const program_part_t *part, uint32_t *function)
{
    if (!part || part->section->kind != ASM_SECTION_CODE || part->section->routine || part->section->startup)
        return false;
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(search->function_numbers, part->name));
    *function = number - 1;
    return number != 0;
}

cell_t search_cell(const search_t *search, pick_t frame, pick_t bank)
{
    return (cell_t){&search->source, frame.strategy, bank.strategy, .runtime = search->runtime};
}

static char *row_key(arena_t *arena, const row_t *row)
{
    return arena_printf(arena, "%s\n%s", row->strategy, row->bank);
}

static candidate_t *find_or_add(search_t *search, pick_t frame, pick_t bank)
{
    cell_t cell = search_cell(search, frame, bank);
    row_t row = cell_row(&cell);
    char *key = row_key(search->arena, &row);
    candidate_t *candidate = g_hash_table_lookup(search->by_name, key);
    if (!candidate) {
        candidate = *VECTOR_ADD(search->arena, search->candidates) = ARENA_NEW(search->arena, candidate_t);
        *candidate = (candidate_t){frame, bank, row, .reference = true};
        g_hash_table_insert(search->by_name, key, candidate);
    }
    return candidate;
}

candidate_t *search_add(search_t *search, pick_t frame, pick_t bank)
{
    candidate_t *candidate = find_or_add(search, frame, bank);
    candidate->reference = false;
    return candidate;
}

static void check_same_file(pick_t earlier, pick_t built_in)
{
    if (built_in.strategy && strcmp(earlier.strategy->text_hash, built_in.strategy->text_hash) != 0)
        fail_usage("%s has the name of a built-in strategy that it is compared with; rename the file",
                   earlier.strategy->path);
}

candidate_t *search_add_reference(search_t *search, pick_t frame, pick_t bank)
{
    candidate_t *candidate = find_or_add(search, frame, bank);
    check_same_file(candidate->frame, frame);
    check_same_file(candidate->bank, bank);
    return candidate;
}

uint64_t search_effort(const row_t *row)
{
    return EFFORT_PER_CELL + EFFORT_PER_CODE_BYTE * (uint64_t)row_get(row, METRIC_CODE_BYTES) +
           (uint64_t)row_get(row, METRIC_INSTRUCTIONS) *
               (row->irq_safe == IRQ_UNTESTED ? 1 : INTERRUPTS_FACTOR);
}

/* The first answer that built-in strategies give holds for later rounds, and for earlier ones too. */
static void settle_answer(search_t *search)
{
    VECTOR_EACH (entry, search->candidates) {
        const candidate_t *candidate = *entry;
        if (!search->source.agreed && candidate->row.status == STATUS_OK &&
            candidate->frame.strategy->built_in &&
            (!candidate->bank.strategy || candidate->bank.strategy->built_in))
            search->source.agreed = &candidate->row;
    }
    const row_t *agreed = search->source.agreed;
    VECTOR_EACH (entry, search->candidates) {
        row_t *row = &(*entry)->row;
        if (agreed && row->status == STATUS_OK && row->result != agreed->result) {
            row->status = STATUS_WRONG;
            row->note = arena_printf(
                search->arena, "main gave " RESULT_FORMAT ", but " RESULT_FORMAT " under %s", row->result,
                agreed->result, choice_name(search->arena, agreed->strategy, agreed->bank));
        }
    }
}

const candidate_t *search_source_order(const search_t *search, const candidate_t *placed)
{
    row_t row = placed->row;
    row.bank = placed->bank.base->name;
    return g_hash_table_lookup(search->by_name, row_key(search->arena, &row));
}

const candidate_t *search_any_that_ran(const search_t *search)
{
    for (size_t index = 0; index < search->run_count; index++)
        if (search->candidates.items[index]->row.status == STATUS_OK)
            return search->candidates.items[index];
    return NULL;
}

bool search_is_checked(const search_t *search)
{
    const source_t *source = &search->source;
    return source->agreed || (source->workload->has_expected && source->params.count == 0);
}

void search_run(search_t *search, const char *noun)
{
    arena_t *arena = search->arena;
    cell_group_t group = {.source = search->source};
    if (search->goal->interrupts)
        group.interrupt_part = catalog_part(search->catalog, search->source.target, "interrupt");
    for (; search->run_count < search->candidates.count; search->run_count++) {
        const candidate_t *candidate = search->candidates.items[search->run_count];
        *VECTOR_ADD(arena, group.combinations) =
            (combination_t){candidate->frame.strategy, candidate->bank.strategy, search->runtime};
    }
    if (group.combinations.count == 0)
        return;

    runner_options_t options = {
        .thread_count = search->thread_count,
        .measure = search->goal->interrupts ? interrupts_measure : cell_measure,
        .progress_noun = arena_printf(arena, "%s for %s", noun, search->source.workload->name),
    };
    row_list_t rows = runner_run(arena, (grid_t){{&group, 1, 1}, group.combinations.count}, &options);
    VECTOR_EACH (row, rows) {
        candidate_t *candidate = g_hash_table_lookup(search->by_name, row_key(arena, row));
        candidate->row = *row;
        search->effort += search_effort(row);
    }
    if (!search->source.agreed)
        settle_answer(search);
}

static size_t name_length(const candidate_t *candidate)
{
    return strlen(candidate->row.strategy) +
           (pick_is_banked(candidate->bank) ? strlen(candidate->row.bank) : 0);
}

static int compare_candidates(const void *a, const void *b, void *goal)
{
    const candidate_t *first = *(candidate_t *const *)a, *second = *(candidate_t *const *)b;
    int order = goal_compare(goal, &first->row, &second->row);
    if (!order && first->row.status != STATUS_OK && first->excess != second->excess)
        order = !second->excess || (first->excess && first->excess < second->excess) ? -1 : 1;
    if (!order)
        order = (int)name_length(first) - (int)name_length(second);
    return order ? order : row_compare(&first->row, &second->row, KEY_COUNT);
}

void candidates_sort(candidate_list_t list, const goal_t *goal)
{
    g_qsort_with_data(list.items, (int)list.count, sizeof *list.items, compare_candidates, (void *)goal);
}

candidate_list_t search_ranking(const search_t *search, const goal_t *goal)
{
    candidate_list_t list = {0};
    for (size_t index = 0; index < search->run_count; index++)
        if (!search->candidates.items[index]->reference)
            *VECTOR_ADD(search->arena, list) = search->candidates.items[index];
    candidates_sort(list, goal);
    return list;
}

const candidate_t *search_leader(const search_t *search, const goal_t *goal)
{
    candidate_list_t ranking = search_ranking(search, goal);
    g_assert(ranking.count);
    return ranking.items[0];
}

static bool is_no_worse(const row_t *a, const row_t *b)
{
    for (const headline_t *headline = headlines; headline < headlines + HEADLINE_COUNT; headline++)
        if (row_get(a, headline->metric) > row_get(b, headline->metric))
            return false;
    return true;
}

candidate_list_t search_front(const search_t *search)
{
    goal_t by_speed = *search->goal;
    by_speed.minimize = METRIC_CYCLES;
    candidate_list_t ranking = search_ranking(search, &by_speed), front = {0};
    VECTOR_EACH (candidate, ranking) {
        bool beaten = !goal_allows(&by_speed, &(*candidate)->row);
        VECTOR_EACH (member, front)
            beaten = beaten || is_no_worse(&(*member)->row, &(*candidate)->row);
        if (!beaten)
            *VECTOR_ADD(search->arena, front) = *candidate;
    }
    return front;
}

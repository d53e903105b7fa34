#include "bench/tune/goal.h"

#include "bench/results/names.h"
#include "bench/results/text.h"

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

typedef struct {
    const char *name;
    int64_t figure, most;
} breach_t;

typedef struct {
    breach_t items[METRIC_COUNT + 1];
    size_t count;
} breaches_t;

static void find_breaches(const goal_t *goal, const row_t *row, breaches_t *found)
{
    found->count = 0;
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
        if (goal->fit.limited[metric] && row_get(row, metric) > goal->fit.most[metric])
            found->items[found->count++] =
                (breach_t){metrics[metric].name, row_get(row, metric), goal->fit.most[metric]};
    if (goal->bank_bytes && row->fullest_bank_bytes > goal->bank_bytes)
        found->items[found->count++] =
            (breach_t){"the fullest bank", row->fullest_bank_bytes, goal->bank_bytes};
}

/* Each limit that is broken counts by the share that is too much. */
static double excess(const goal_t *goal, const row_t *row)
{
    breaches_t breaches;
    find_breaches(goal, row, &breaches);
    double sum = 0;
    for (const breach_t *breach = breaches.items; breach < breaches.items + breaches.count; breach++)
        sum += (double)(breach->figure - breach->most) / (double)breach->figure;
    return sum;
}

static bool is_sound(const goal_t *goal, const row_t *row)
{
    return row->status == STATUS_OK && (!goal->interrupts || row->irq_safe == IRQ_SAFE);
}

bool goal_concerns(const goal_t *goal, metric_t metric)
{
    return goal->minimize == metric || goal->fit.limited[metric];
}

bool goal_needs_irq_figures(const goal_t *goal)
{
    return goal_concerns(goal, METRIC_IRQ_CYCLES) || goal_concerns(goal, METRIC_IRQ_STACK_BYTES);
}

uint32_t goal_bank_bytes(const goal_t *goal, const program_t *program)
{
    uint32_t window_bytes = program->machine.window_cells * program->target->code_cell_bytes;
    return goal->bank_bytes ? MIN(window_bytes, goal->bank_bytes) : window_bytes;
}

bool goal_allows(const goal_t *goal, const row_t *row)
{
    return is_sound(goal, row) && excess(goal, row) == 0;
}

bool goal_lacks_room(const goal_t *goal, const row_t *row)
{
    return row->status == STATUS_OK || budget_is_broken(&goal->fit, row);
}

const char *goal_shortfall(arena_t *arena, const goal_t *goal, const row_t *row)
{
    if (!is_sound(goal, row))
        return arena_printf(arena, "%s: %s",
                            row->status == STATUS_OK ? "not safe under interrupts"
                                                     : status_names[row->status],
                            text_printable(arena, row->note));
    breaches_t breaches;
    find_breaches(goal, row, &breaches);
    string_list_t phrases = {0};
    for (const breach_t *breach = breaches.items; breach < breaches.items + breaches.count; breach++)
        *VECTOR_ADD(arena, phrases) =
            arena_printf(arena, "%s is %s, %s over", breach->name, text_grouped(arena, breach->figure),
                         text_grouped(arena, breach->figure - breach->most));
    return names_join(arena, phrases, "; ");
}

/* Of rows that did not run, those that only lacked room say most about what to do next. */
static int standing(const goal_t *goal, const row_t *row)
{
    if (row->status == STATUS_OK)
        return is_sound(goal, row) ? 0 : 1;
    return goal_lacks_room(goal, row) ? 2 : 3;
}

int goal_compare(const goal_t *goal, const row_t *a, const row_t *b)
{
    int order = standing(goal, a) - standing(goal, b);
    if (order || a->status != STATUS_OK)
        return order;
    double first = excess(goal, a), second = excess(goal, b);
    order = ORDER(first, second);
    const metric_t ties[] = {goal->minimize, METRIC_CYCLES, METRIC_CODE_BYTES, METRIC_STACK,
                             METRIC_DATA_BYTES};
    for (size_t index = 0; !order && index < G_N_ELEMENTS(ties); index++)
        order = ORDER(row_get(a, ties[index]), row_get(b, ties[index]));
    return order;
}

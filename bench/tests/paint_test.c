/* The high-water marks against stacks painted with a pattern: under every built-in strategy, the farthest
 * cell that a run changed is the mark. */
#include "bench/base/files.h"
#include "bench/sweep/cell.h"
#include "bench/sweep/grid.h"

#include <glib/gstdio.h>

/* Every local is written, since a cell that is only reserved counts in the mark but keeps its paint. */
static const char source[] =
    "static int leaf(int a, int b) { volatile int all[3]; all[0] = a; all[1] = b; all[2] = 3;\n"
    "                                return all[0] + all[1] + all[2]; }\n"
    "static int middle(int a, int b, int c) { return leaf(a, b) + leaf(b, c); }\n"
    "static int outer(int a) { return middle(a, a + 1, a + 2) + a; }\n"
    "int main(void) { return outer(0x1111); }\n";

static emu_address_t cell_at_depth(const emu_stack_t *stack, uint32_t depth)
{
    return stack->grows_up ? stack->start + depth : stack->start + stack->cells - 1 - depth;
}

/* Two patterns, since a program may store the pattern itself. */
static void check_cell(worker_t *worker, const cell_t *cell)
{
    uint32_t changed[EMU_MAX_STACKS] = {0}, marks[EMU_MAX_STACKS] = {0};
    built_cell_t built;
    row_t row;
    if (!cell_try_build(worker, cell, &built, &row))
        return;
    const program_stacks_t *stacks = &built.program->stacks;
    emu_t *emu = worker_emulator(worker, &built.program->machine);
    for (uint32_t pattern = 0x55; pattern <= 0xAA; pattern += 0x55) {
        run_t run = run_prepare(worker_arena(worker), emu, built.program, &built.run);
        VECTOR_EACH (stack, *stacks)
            for (uint32_t depth = 0; depth < MIN(stack->watch.cells, 200); depth++)
                emu_poke(emu, stack->watch.space, cell_at_depth(&stack->watch, depth), pattern);
        run_span(&run);
        g_assert_cmpint(run.status, ==, STATUS_OK);
        for (size_t index = 0; index < stacks->count; index++) {
            const emu_stack_t *watch = &stacks->items[index].watch;
            marks[index] = watch->cells ? emu_stack_mark(emu, (int)index) : 0;
            for (uint32_t depth = changed[index]; depth < MIN(watch->cells, 200); depth++)
                if (emu_peek(emu, watch->space, cell_at_depth(watch, depth)) != pattern)
                    changed[index] = depth + 1;
        }
    }
    for (size_t index = 0; index < stacks->count; index++)
        if (changed[index] != marks[index])
            g_test_fail_printf("%s: the %s stack's paint ends at %u, and its mark is %u",
                               row_name(worker_arena(worker), &row), stacks->items[index].name,
                               changed[index], marks[index]);
}

static void test_marks(const void *target)
{
    arena_t *arena = arena_new();
    char *folder = arena_own(arena, g_dir_make_tmp(NULL, NULL), g_free);
    const char *path = arena_printf(arena, "%s/painted.c", folder);
    file_write(path, source, strlen(source));
    const workload_t *workload = workload_open(arena, path);
    cell_options_t options = {.run = run_default_options()};
    grid_t grid = grid_make(arena, &(grid_request_t){
                                       .catalog = catalog_new(arena),
                                       .workloads = {&workload, 1, 1},
                                       .targets = select_targets(arena, ((const target_t *)target)->name),
                                       .options = &options,
                                   });
    cell_group_t *group = grid.groups.items;
    source_load(arena, &group->source, false);
    g_assert_cmpuint(group->combinations.count, >=, 8);
    worker_t *worker = worker_new(arena);
    for (size_t index = 0; index < group->combinations.count; index++) {
        cell_t cell = grid_cell(group, index);
        check_cell(worker, &cell);
    }
    g_remove(path);
    g_rmdir(folder);
    arena_free(arena);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    for (const target_t *target = targets; target < targets + TARGET_COUNT; target++) {
        char name[32];
        g_snprintf(name, sizeof name, "/paint/%s", target->name);
        g_test_add_data_func(name, target, test_marks);
    }
    return g_test_run();
}

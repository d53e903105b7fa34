/* stackbench merge: one CSV from the shards of a sweep. */
#include "bench/commands/command.h"
#include "bench/results/shard.h"

static int run_merge(arena_t *arena, const arguments_t *arguments)
{
    results_write(arena, option_text(arguments, "output", "-"), shards_merge(arena, arguments->operands),
                  NULL);
    return EXIT_FINE;
}

static const option_t merge_options[] = {
    {"output", 'o', "CSV", "write this file instead of standard output"},
    {0},
};

const command_t merge_command = {
    .name = "merge",
    .operands = "CSV...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .summary = "join the shards of a sweep into one CSV",
    .description =
        "Gives the very bytes that a single sweep would have written. Shards that overlap, are missing, were "
        "cut short or belong to different sweeps are refused.\n"
        "Whole sweeps can be joined too, if they share no cell.",
    .groups = {merge_options},
    .examples = {{"Join two halves", "stackbench merge shard1.csv shard2.csv -o results.csv"}},
    .run = run_merge,
};

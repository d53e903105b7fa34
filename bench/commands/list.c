#include "bench/base/files.h"
#include "bench/commands/cells.h"
#include "bench/results/names.h"
#include "bench/results/writer.h"

static const option_t list_options[] = {
    {"cpu", 0, "LIST", "only what these CPUs have"},
    {"format", 0, "text|csv", "a page to read, or the columns kind, name, cpu, options and summary"},
    {0},
};

/* One thing on one CPU; a C or Forth workload has no CPU. */
typedef struct {
    const char *kind, *name, *cpu, *options, *summary;
} entry_t;

typedef VECTOR(entry_t) entry_list_t;

static const char *describe_options(arena_t *arena, const strategy_t *strategy)
{
    string_list_t options = {0};
    VECTOR_EACH (option, strategy->options)
        if (strategy_option_is_open(option))
            *VECTOR_ADD(arena, options) =
                arena_printf(arena, "%s=%s", option->name, names_join(arena, option->values, "|"));
    return names_join(arena, options, " ");
}

static entry_list_t gather(arena_t *arena, target_list_t chosen)
{
    entry_list_t entries = {0};
    catalog_t *catalog = catalog_new(arena);
    VECTOR_EACH (target, chosen)
        *VECTOR_ADD(arena, entries) =
            (entry_t){"cpu", (*target)->name, (*target)->name, "", (*target)->summary};
    for (strategy_kind_t kind = 0; kind < STRATEGY_RUNTIME; kind++) {
        VECTOR_EACH (target, chosen) {
            strategy_list_t strategies = catalog_built_in(catalog, arena, *target, kind);
            VECTOR_EACH (strategy, strategies)
                *VECTOR_ADD(arena, entries) =
                    (entry_t){strategy_kind_names[kind], (*strategy)->name, (*target)->name,
                              describe_options(arena, *strategy), (*strategy)->summary};
        }
    }
    workload_list_t workloads = workloads_built_in(arena, true);
    VECTOR_EACH (workload, workloads) {
        const target_t *only = (*workload)->only_target;
        const char *variant = (*workload)->variant;
        bool runs = !only;
        VECTOR_EACH (target, chosen)
            runs |= *target == only;
        if (runs)
            *VECTOR_ADD(arena, entries) =
                (entry_t){"workload", (*workload)->name, only ? only->name : "",
                          variant ? arena_printf(arena, "variant=%s", variant) : "", (*workload)->summary};
    }
    return entries;
}

static void append_csv(GString *out, entry_list_t entries)
{
    g_string_append(out, "kind,name,cpu,options,summary\n");
    VECTOR_EACH (entry, entries) {
        const char *fields[] = {entry->kind, entry->name, entry->cpu, entry->options, entry->summary};
        for (size_t index = 0; index < G_N_ELEMENTS(fields); index++) {
            csv_append_text(out, fields[index]);
            g_string_append_c(out, index + 1 < G_N_ELEMENTS(fields) ? ',' : '\n');
        }
    }
}

static const char *heading(arena_t *arena, const entry_t *entry)
{
    if (strcmp(entry->kind, "cpu") == 0)
        return "CPUs";
    if (strcmp(entry->kind, "workload") == 0)
        return "Workloads";
    return arena_printf(arena, "%c%s strategies, %s", g_ascii_toupper(entry->kind[0]), entry->kind + 1,
                        entry->cpu);
}

static void append_text(arena_t *arena, GString *out, entry_list_t entries)
{
    const char *last_heading = "";
    VECTOR_EACH (entry, entries) {
        if (strcmp(heading(arena, entry), last_heading) != 0) {
            last_heading = heading(arena, entry);
            g_string_append_printf(out, "%s%s\n", out->len ? "\n" : "", last_heading);
        }
        g_string_append_printf(out, "  %-16s %s\n", entry->name, entry->summary);
        if (entry->options[0])
            g_string_append_printf(out, "  %-16s   %s\n", "", entry->options);
    }
}

static int list(arena_t *arena, const arguments_t *arguments)
{
    entry_list_t entries = gather(arena, select_targets(arena, option_comma_list(arguments, "cpu")));
    GString *out = arena_string(arena);
    if (option_is(arguments, "format", "csv"))
        append_csv(out, entries);
    else
        append_text(arena, out, entries);
    file_write("-", out->str, out->len);
    return EXIT_FINE;
}

const command_t list_command = {
    .name = "list",
    .operands = "",
    .summary = "show the CPUs, strategies and workloads",
    .description =
        "Lists what comes with the program. Under a strategy are its options, each with its default "
        "first.",
    .groups = {list_options},
    .examples = {{"What the 8051 has", "stackbench list --cpu 8051"}},
    .run = list,
};

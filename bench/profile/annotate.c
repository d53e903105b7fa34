/* The code that ran, with its counts and cycles: a listing, and for Forth each word's primitives. */
#include "bench/forth/code.h"
#include "bench/measure/listing.h"
#include "bench/profile/report.h"
#include "bench/results/names.h"
#include "bench/results/text.h"

static void append_counts(void *context, GString *out, const emu_address_t *address)
{
    const report_t *report = context;
    profile_count_t count = address ? profile_count_at(report->profile, *address) : (profile_count_t){0};
    int width =
        (int)MAX(strlen(text_grouped(report->arena, (int64_t)report->profile->cycles)), strlen("total")) + 2;
    const char *columns[2] = {address ? "" : "count", address ? "" : "total"};
    if (count.cycles) {
        columns[0] = text_grouped(report->arena, (int64_t)count.count);
        columns[1] = text_grouped(report->arena, (int64_t)count.cycles);
    }
    g_string_append_printf(out, "%*s%*s ", width, columns[0], width, columns[1]);
}

/* A thread's entries are not instructions, so only the tracker knows how often each ran. */
static table_t with_site_counts(const report_t *report, const table_t *plain,
                                const forth_definition_t *definition)
{
    table_t table = {.arena = report->arena};
    size_t columns = plain->right_aligned.count;
    for (size_t column = 0; column < columns; column++)
        (plain->right_aligned.items[column] ? table_figure_column
                                            : table_text_column)(&table, plain->cells.items[column]);
    table_figure_column(&table, "runs");
    table_figure_column(&table, "cycles with dispatch");
    for (size_t site = 0; site < definition->sites.count; site++) {
        for (size_t column = 0; column < columns; column++)
            table_cell(&table, plain->cells.items[(site + 1) * columns + column]);
        const profile_count_t *count =
            g_hash_table_lookup(report->profile->site_counts, &definition->sites.items[site]);
        report_figure(&table, count ? count->count : 0);
        report_figure(&table, count ? count->cycles : 0);
    }
    return table;
}

static void append_forth(const report_t *report, GString *out, const char *glob)
{
    const program_t *program = report->profile->program;
    forth_counts_t *counts = forth_counts(report->arena, program, report->emu);
    VECTOR_EACH (definition, program->forth->definitions) {
        if (!name_matches(glob, (*definition)->name))
            continue;
        table_t table = forth_definition_table(counts, *definition);
        if (program->forth->interpreted)
            table = with_site_counts(report, &table, *definition);
        report_heading(out, ": %s", text_printable(report->arena, (*definition)->name));
        table_append(out, &table, MARKUP_TEXT);
    }
    table_t variants = forth_variant_table(counts);
    report_heading(out, "Variants");
    table_append(out, &variants, MARKUP_TEXT);
}

void report_listing(const report_t *report, GString *out, const char *glob)
{
    const profile_t *profile = report->profile;
    const forth_code_t *forth = profile->program->forth;
    if (forth)
        append_forth(report, out, glob);

    program_t shown = *profile->program;
    memset(&shown.parts, 0, sizeof shown.parts);
    VECTOR_EACH (function, profile->functions) {
        bool is_thread = forth && forth->interpreted && !function->is_shared;
        if (!function->ran || !function->bytes || is_thread || !name_matches(glob, function->name))
            continue;
        program_part_t *part = VECTOR_ADD(report->arena, shown.parts);
        *part = *function->part;
        part->name = text_printable(report->arena, function->name);
    }
    if (!shown.parts.count)
        return;
    report_heading(out, "Listing");
    listing_append(report->arena, out, &shown, append_counts, (void *)report);
}

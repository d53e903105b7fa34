/* A profile for other programs: CSV, callgrind's format, and folded stacks for flame graphs. */
#include "bench/measure/locate.h"
#include "bench/profile/report.h"
#include "bench/results/text.h"
#include "bench/results/writer.h"

#include <inttypes.h>

void report_csv(const report_t *report, GString *out)
{
    g_string_append(out, "function,kind,bank,calls,self_cycles,inclusive_cycles,bytes,frame_bytes");
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        g_string_append_printf(out, ",cycles_%s", cause_names[cause]);
    g_string_append(out, ",shared_cycles\n");
    VECTOR_EACH (function, report->profile->functions) {
        if (!function->ran && !function->bytes)
            continue;
        csv_append_text(out, function->name);
        g_string_append_printf(out, ",%s,%u,%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%u,%u",
                               function->is_shared    ? "shared"
                               : function->is_routine ? "routine"
                                                      : "function",
                               function->bank, function->calls, function->self_cycles,
                               function->inclusive_cycles, function->bytes, function->frame_bytes);
        for (int cause = 0; cause < CAUSE_COUNT; cause++) {
            g_string_append_c(out, ',');
            if (report->profile->has_causes)
                g_string_append_printf(out, "%" PRIu64, function->cause_cycles[cause]);
        }
        g_string_append_printf(out, ",%" PRIu64 "\n", function->shared_cycles);
    }
}

/* Callgrind */

/* Each name comes after a number of its own, so one that starts with a bracket is not taken for a number. */
static void append_names(const report_t *report, GString *out, const char *prefix,
                         const profile_function_t *function)
{
    size_t number = (size_t)(function - report->profile->functions.items) + 1;
    g_string_append_printf(out, "%sfl=(%zu) %s\n%sfn=(%zu) %s\n", prefix, number,
                           function->place.file ? text_printable(report->arena, function->place.file) : "???",
                           prefix, number, text_printable(report->arena, function->name));
}

static uint32_t line_at(const profile_t *profile, const profile_function_t *function, emu_address_t address)
{
    const asm_record_t *record = locate_instruction(profile->program, address);
    bool in_file = record && record->place.file && g_strcmp0(record->place.file, function->place.file) == 0;
    return in_file ? record->place.line : function->place.line;
}

/* What shared code did for the function goes to its first line. */
static void append_lines(const report_t *report, GString *out, const profile_function_t *function)
{
    uint64_t left = function->self_cycles;
    for (uint32_t offset = 0; offset < function->part->cells; offset++) {
        emu_address_t address = function->part->address + offset;
        uint64_t cycles = MIN(profile_count_at(report->profile, address).cycles, left);
        uint32_t line = line_at(report->profile, function, address);
        if (!cycles || line == function->place.line)
            continue;
        g_string_append_printf(out, "%u %" PRIu64 "\n", line, cycles);
        left -= cycles;
    }
    g_string_append_printf(out, "%u %" PRIu64 "\n", function->place.line, left);
}

void report_callgrind(const report_t *report, GString *out)
{
    const profile_t *profile = report->profile;
    g_string_append_printf(out,
                           "# callgrind format\nversion: 1\ncreator: stackbench\ncmd: %s\npositions: line\n"
                           "events: Cycles\nsummary: %" PRIu64 "\n",
                           text_printable(report->arena, row_name(report->arena, &report->row)),
                           profile->cycles);
    VECTOR_EACH (function, profile->functions) {
        if (!function->ran || function->is_shared)
            continue;
        g_string_append_c(out, '\n');
        append_names(report, out, "", function);
        append_lines(report, out, function);
    }
    VECTOR_EACH (item, profile->edges) {
        const profile_edge_t *edge = *item;
        g_string_append_c(out, '\n');
        append_names(report, out, "", edge->caller);
        append_names(report, out, "c", edge->callee);
        g_string_append_printf(out, "calls=%" PRIu64 " %u\n%u %" PRIu64 "\n", edge->calls,
                               edge->callee->place.line, line_at(profile, edge->caller, edge->site),
                               edge->inclusive_cycles);
    }
}

/* Folded stacks */

static void append_chain(GString *out, const profile_chain_t *chain, const profile_t *profile,
                         const char **names)
{
    if (chain->caller) {
        append_chain(out, chain->caller, profile, names);
        g_string_append_c(out, ';');
    }
    g_string_append(out, names[chain->function - profile->functions.items]);
}

void report_folded(const report_t *report, GString *out)
{
    const profile_t *profile = report->profile;
    const char **names = ARENA_ARRAY(report->arena, const char *, profile->functions.count);
    for (size_t index = 0; index < profile->functions.count; index++) {
        const char *name = text_printable(report->arena, profile->functions.items[index].name);
        names[index] = g_strdelimit(arena_strdup(report->arena, name), ";", ':');
    }
    VECTOR_EACH (chain, profile->chains) {
        if (!(*chain)->self_cycles)
            continue;
        append_chain(out, *chain, profile, names);
        g_string_append_printf(out, " %" PRIu64 "\n", (*chain)->self_cycles);
    }
}

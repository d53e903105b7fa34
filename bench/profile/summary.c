/* A profile as text, with the answers first. */
#include "bench/measure/stops.h"
#include "bench/profile/report.h"
#include "bench/profile/safety.h"
#include "bench/results/text.h"

enum {
    TOP_FUNCTIONS = 8,
    TOP_EDGES = 4,
    TOP_NAMES = 12,
    MAX_CYCLE_LENGTH = 8,
    CHAIN_LINKS = 12,
    NAME_CHARACTERS = 32
};
#define ALL SIZE_MAX

void report_heading(GString *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_c(out, '\n');
    g_string_append_vprintf(out, format, arguments);
    g_string_append_c(out, '\n');
    va_end(arguments);
}

void report_figure(table_t *table, uint64_t figure)
{
    table_cell(table, text_grouped(table->arena, (int64_t)figure));
}

static void add_share(table_t *table, uint64_t cycles, uint64_t total)
{
    table_cell(table, arena_printf(table->arena, "%.1f", total ? 100.0 * (double)cycles / (double)total : 0));
}

/* Functions */

static int costliest_first(const void *left_item, const void *right_item)
{
    const profile_function_t *left = *(profile_function_t *const *)left_item;
    const profile_function_t *right = *(profile_function_t *const *)right_item;
    uint64_t left_cycles = left->self_cycles + left->shared_cycles,
             right_cycles = right->self_cycles + right->shared_cycles;
    return left_cycles != right_cycles ? (left_cycles < right_cycles ? 1 : -1)
                                       : (left > right) - (left < right);
}

static function_list_t functions_that_ran(const report_t *report, bool shared)
{
    function_list_t functions = {0};
    VECTOR_EACH (function, report->profile->functions)
        if (function->ran && function->is_shared == shared)
            *VECTOR_ADD(report->arena, functions) = function;
    if (functions.count)
        qsort(functions.items, functions.count, sizeof *functions.items, costliest_first);
    return functions;
}

/* The columns that a function table has. */
typedef struct {
    profile_function_t total;
    bool causes[CAUSE_COUNT], banks;
} layout_t;

static layout_t lay_out(const report_t *report, table_t *table)
{
    layout_t layout = {.total = {.name = "total", .self_cycles = report->profile->cycles}};
    VECTOR_EACH (function, report->profile->functions) {
        layout.banks |= function->bank > 0;
        for (int cause = 0; cause < CAUSE_COUNT; cause++) {
            layout.total.cause_cycles[cause] += function->cause_cycles[cause];
            layout.causes[cause] |= report->profile->has_causes && function->cause_cycles[cause];
        }
    }
    table_text_column(table, "function");
    static const char *const headings[] = {"self", "%", "inclusive", "calls", "bytes", "frame"};
    for (size_t index = 0; index < G_N_ELEMENTS(headings); index++)
        table_figure_column(table, headings[index]);
    if (layout.banks)
        table_figure_column(table, "in bank");
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        if (layout.causes[cause])
            table_figure_column(table, cause_names[cause]);
    return layout;
}

static void add_function(table_t *table, const layout_t *layout, const profile_function_t *function)
{
    table_cell(table,
               text_shortened(table->arena, text_printable(table->arena, function->name), NAME_CHARACTERS));
    report_figure(table, function->self_cycles);
    add_share(table, function->self_cycles, layout->total.self_cycles);
    uint64_t figures[] = {function->inclusive_cycles, function->calls, function->bytes, function->frame_bytes,
                          function->bank};
    for (size_t index = 0; index < G_N_ELEMENTS(figures) - !layout->banks; index++) {
        if (function->part)
            report_figure(table, figures[index]);
        else
            table_cell(table, "");
    }
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        if (layout->causes[cause])
            report_figure(table, function->cause_cycles[cause]);
}

static void append_functions(const report_t *report, GString *out, function_list_t functions, size_t most)
{
    table_t table = {.arena = report->arena};
    layout_t layout = lay_out(report, &table);
    profile_function_t rest = {0};
    size_t shown = functions.count > most && functions.count - most > 1 ? most : functions.count;
    for (size_t index = 0; index < functions.count; index++) {
        const profile_function_t *function = functions.items[index];
        if (index < shown) {
            add_function(&table, &layout, function);
            continue;
        }
        rest.self_cycles += function->self_cycles;
        for (int cause = 0; cause < CAUSE_COUNT; cause++)
            rest.cause_cycles[cause] += function->cause_cycles[cause];
    }
    rest.name = arena_printf(report->arena, "%zu others", functions.count - shown);
    if (shown < functions.count)
        add_function(&table, &layout, &rest);
    add_function(&table, &layout, &layout.total);
    table_append(out, &table, MARKUP_TEXT);
}

static void append_shared(const report_t *report, GString *out)
{
    function_list_t functions = functions_that_ran(report, true);
    if (!functions.count)
        return;
    table_t table = {.arena = report->arena};
    table_text_column(&table, "routine");
    table_figure_column(&table, "cycles");
    table_figure_column(&table, "%");
    table_figure_column(&table, "bytes");
    VECTOR_EACH (function, functions) {
        table_cell(&table, (*function)->name);
        report_figure(&table, (*function)->shared_cycles);
        add_share(&table, (*function)->shared_cycles, report->profile->cycles);
        report_figure(&table, (*function)->bytes);
    }
    report_heading(out, "Shared code, whose cycles are counted above in the functions that it works for");
    table_append(out, &table, MARKUP_TEXT);
}

/* Far calls */

typedef VECTOR(const profile_edge_t *) edge_list_t;

static int costliest_edge_first(const void *left_item, const void *right_item)
{
    const profile_edge_t *left = *(profile_edge_t *const *)left_item,
                         *right = *(profile_edge_t *const *)right_item;
    if (left->bank_cycles != right->bank_cycles)
        return left->bank_cycles < right->bank_cycles ? 1 : -1;
    int order = strcmp(left->caller->name, right->caller->name);
    return order ? order : strcmp(left->callee->name, right->callee->name);
}

static edge_list_t far_edges(const report_t *report)
{
    edge_list_t edges = {0};
    VECTOR_EACH (edge, report->profile->edges)
        if ((*edge)->far_calls)
            *VECTOR_ADD(report->arena, edges) = *edge;
    if (edges.count)
        qsort(edges.items, edges.count, sizeof *edges.items, costliest_edge_first);
    return edges;
}

static void append_far_calls(const report_t *report, GString *out, edge_list_t edges, size_t most)
{
    table_t table = {.arena = report->arena};
    table_text_column(&table, "caller");
    table_text_column(&table, "callee");
    table_text_column(&table, "banks");
    table_figure_column(&table, "far calls");
    table_figure_column(&table, "bank cycles");
    for (size_t index = 0; index < MIN(edges.count, most); index++) {
        const profile_edge_t *edge = edges.items[index];
        table_cell(&table, edge->caller->name);
        table_cell(&table, edge->callee->name);
        table_cell(&table, arena_printf(report->arena, "%u -> %u", edge->caller->bank, edge->callee->bank));
        report_figure(&table, edge->far_calls);
        report_figure(&table, edge->bank_cycles);
    }
    if (edges.count > most)
        report_heading(out, "Far calls: the %zu costliest of %zu pairs", most, edges.count);
    else if (edges.count)
        report_heading(out, "Far calls");
    table_append(out, &table, MARKUP_TEXT);
}

/* Peaks */

static bool same_share(const profile_share_t *left, const profile_share_t *right)
{
    return left->function == right->function && left->bytes == right->bytes &&
           left->is_handler == right->is_handler;
}

/* Finds the shortest run of frames that repeats from here, as recursion makes them. */
static size_t count_repeats(const profile_share_t *shares, size_t count, size_t *length)
{
    for (*length = 1; *length <= MAX_CYCLE_LENGTH; ++*length) {
        size_t end = *length;
        while (end < count && same_share(&shares[end], &shares[end - *length]))
            end++;
        if (end / *length > 1)
            return end / *length;
    }
    *length = 1;
    return 1;
}

typedef struct {
    const char *text;
    uint32_t bytes;
} link_t;

typedef VECTOR(link_t) link_list_t;

static link_list_t chain_links(arena_t *arena, const profile_peak_t *peak)
{
    link_list_t links = {0};
    for (size_t index = 0, length; index < peak->shares.count;) {
        const profile_share_t *shares = &peak->shares.items[index];
        size_t repeats = count_repeats(shares, peak->shares.count - index, &length);
        GString *text = arena_string(arena);
        uint32_t bytes = 0;
        for (const profile_share_t *share = shares; share < shares + length; share++) {
            g_string_append_printf(text, "%s%s%s", share > shares ? " > " : "",
                                   share->is_handler ? "interrupt: " : "", share->function->name);
            if (repeats > 1)
                g_string_append_printf(text, " (%u)", share->bytes);
            bytes += share->bytes;
        }
        if (repeats > 1)
            g_string_append_printf(text, ", %zu times", repeats);
        if (index || bytes || !shares->function->is_routine)
            *VECTOR_ADD(arena, links) = (link_t){text->str, bytes * (uint32_t)repeats};
        index += repeats * length;
    }
    return links;
}

static void append_peak(const report_t *report, GString *out, int stack, size_t most)
{
    arena_t *arena = report->arena;
    const profile_peak_t *peak = &report->profile->peaks[stack];
    link_list_t links = chain_links(arena, peak);
    table_t table = {.arena = arena};
    table_figure_column(&table, "bytes");
    table_text_column(&table, "call chain");
    for (size_t index = 0; index < links.count; index++) {
        link_t link = links.items[index];
        if (links.count > most && index == most / 2) {
            for (; index + most / 2 < links.count; index++)
                link.bytes += links.items[index + 1].bytes;
            link.text = "...";
        }
        report_figure(&table, link.bytes);
        table_cell(&table, link.text);
    }
    report_heading(out, "Peak of %s: %s", stop_stack_name(arena, report->profile->program, stack),
                   text_count(arena, peak->bytes, "byte"));
    table_append(out, &table, MARKUP_TEXT);
}

/* Interrupts */

static void append_cell_interrupts(const report_t *report, GString *out)
{
    const row_t *row = &report->row;
    if (row->irq_safe == IRQ_UNTESTED)
        g_string_append(
            out, row->status == STATUS_OK && report->profile->program->compiled
                     ? "  Not tested; --interrupts runs it again with an interrupt at every instruction.\n"
                     : "  Not tested.\n");
    else if (row->irq_safe == IRQ_SAFE)
        g_string_append(out, "  Safe: the answer is the same with an interrupt at every instruction.\n");
    else
        g_string_append_printf(out, "  Not safe: %s\n", text_printable(report->arena, row->note));
    if (row_has(row, METRIC_IRQ_CYCLES))
        g_string_append_printf(
            out, "  An empty handler takes %s, and %s of stack on top of the peaks.\n",
            text_count(report->arena, (size_t)row_get(row, METRIC_IRQ_CYCLES), "cycle"),
            text_count(report->arena, (size_t)row_get(row, METRIC_IRQ_STACK_BYTES), "byte"));
}

static string_list_t never_ran(const report_t *report)
{
    const profile_t *profile = report->profile;
    if (report->as_written)
        return safety_never_ran(report->arena, profile->program, report->emu);
    string_list_t names = {0};
    VECTOR_EACH (function, profile->functions)
        if (profile->program->compiled && !function->ran && !function->is_routine)
            *VECTOR_ADD(report->arena, names) = function->name;
    return names;
}

void report_summary(const report_t *report, GString *out)
{
    arena_t *arena = report->arena;
    const profile_t *profile = report->profile;
    const row_t *row = &report->row;
    g_string_append_printf(out, "%s: %s, %s\n", text_printable(arena, row_name(arena, row)),
                           status_names[row->status], text_count(arena, profile->cycles, "cycle"));
    if (row->status != STATUS_OK)
        g_string_append_printf(out, "  %s\n", text_printable(arena, row->note));
    g_string_append_c(out, '\n');
    append_functions(report, out, functions_that_ran(report, false), TOP_FUNCTIONS);
    for (int stack = 0; stack < (int)profile->program->stacks.count; stack++)
        append_peak(report, out, stack, CHAIN_LINKS);
    report_heading(out, "Interrupts");
    if (report->as_written)
        safety_append_depths(arena, out, profile->depths);
    else
        append_cell_interrupts(report, out);
    string_list_t idle = never_ran(report);
    if (idle.count || report->as_written) {
        g_string_append_c(out, '\n');
        safety_append_never_ran(arena, out, idle, TOP_NAMES);
    }
    append_far_calls(report, out, far_edges(report), TOP_EDGES);
}

void report_details(const report_t *report, GString *out)
{
    function_list_t functions = functions_that_ran(report, false);
    if (functions.count > TOP_FUNCTIONS + 1) {
        report_heading(out, "All functions");
        append_functions(report, out, functions, ALL);
    }
    append_shared(report, out);
    for (int stack = 0; stack < (int)report->profile->program->stacks.count; stack++)
        if (chain_links(report->arena, &report->profile->peaks[stack]).count > CHAIN_LINKS)
            append_peak(report, out, stack, ALL);
    edge_list_t edges = far_edges(report);
    if (edges.count > TOP_EDGES)
        append_far_calls(report, out, edges, ALL);
    string_list_t idle = never_ran(report);
    if (idle.count > TOP_NAMES) {
        g_string_append_c(out, '\n');
        safety_append_never_ran(report->arena, out, idle, ALL);
    }
}

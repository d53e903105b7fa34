#include "bench/tune/image.h"

#include "bench/measure/locate.h"
#include "bench/profile/profile.h"
#include "bench/results/text.h"
#include "bench/tune/placement.h"
#include "bench/tune/report.h"

enum { BANK_SHIFT = 16, ADDRESS_MASK = 0xFFFF };

typedef struct {
    arena_t *arena;
    const goal_t *goal;
    const profile_t *profile;
    emu_t *emu;
    placement_problem_t problem; /* its functions are the profile's, and its weights are calls */
    GHashTable *starts;          /* of the functions, by address */
    GHashTable *written;         /* the pairs of caller and callee that the code names */
    uint8_t *now, *advised;
    int64_t far_calls, bank_cycles; /* as measured */
} adviser_t;

static uint32_t index_of(const adviser_t *adviser, const profile_function_t *function)
{
    return (uint32_t)(function - adviser->profile->functions.items);
}

static void *pair_key(const adviser_t *adviser, const profile_function_t *caller,
                      const profile_function_t *callee)
{
    return GSIZE_TO_POINTER(index_of(adviser, caller) * adviser->profile->functions.count +
                            index_of(adviser, callee));
}

/* Only what is called is known to be code. Names with two underscores are the compiler's own routines. */
static void add_edge(adviser_t *adviser, const profile_function_t *caller, const profile_function_t *callee,
                     uint64_t calls)
{
    *VECTOR_ADD(adviser->arena, adviser->problem.edges) =
        (placement_edge_t){index_of(adviser, caller), index_of(adviser, callee), (int64_t)calls};
    if (!callee->is_shared && !callee->is_routine && !g_str_has_prefix(callee->name, "__") &&
        !g_strv_contains(CHOICES("main", "_main"), callee->name))
        adviser->problem.functions.items[index_of(adviser, callee)].pinned = PLACEMENT_FREE;
}

/* An address is in the caller's own bank if there is a function there, and else in the common area. */
static const profile_function_t *function_at(const adviser_t *adviser, uint32_t select, uint32_t address)
{
    const profile_function_t *function =
        g_hash_table_lookup(adviser->starts, GUINT_TO_POINTER(select << BANK_SHIFT | address));
    return function ? function : g_hash_table_lookup(adviser->starts, GUINT_TO_POINTER(address));
}

/* Calls that were never made still decide which functions must be far. SDCC loads a far call's target with
 * the three instructions before it, which end with its low byte, its high byte and its bank. */
static void add_written_calls(adviser_t *adviser, const profile_function_t *caller)
{
    const program_part_t *part = caller->part;
    uint32_t loaded = 0;
    for (emu_address_t address = part->address; address < part->address + part->cells;) {
        emu_instruction_t instruction =
            locate_disassemble(adviser->emu, adviser->profile->program->target->cpu, address);
        const profile_function_t *callee =
            instruction.has_target ? function_at(adviser, address >> BANK_SHIFT, instruction.target) : NULL;
        if (callee && strcmp(callee->name, "__sdcc_banked_call") == 0)
            callee = function_at(adviser, loaded >> BANK_SHIFT, loaded & ADDRESS_MASK);
        if (callee && callee != caller &&
            g_hash_table_add(adviser->written, pair_key(adviser, caller, callee)))
            add_edge(adviser, caller, callee, 0);
        address += MAX(instruction.cells, 1);
        loaded = loaded >> 8 | (emu_peek(adviser->emu, EMU_CODE, address - 1) & UINT8_MAX) << BANK_SHIFT;
    }
}

static void add_measured_calls(adviser_t *adviser)
{
    VECTOR_EACH (edge, adviser->profile->edges) {
        add_edge(adviser, (*edge)->caller, (*edge)->callee, (*edge)->calls);
        adviser->far_calls += (int64_t)(*edge)->far_calls;
        adviser->bank_cycles += (int64_t)(*edge)->bank_cycles;
    }
    /* What a plain pointer or an interrupt leads to has to stay in the common area. */
    VECTOR_EACH (entry, adviser->profile->edges) {
        const profile_edge_t *edge = *entry;
        if (edge->callee->bank == 0 && !edge->far_calls && edge->caller != edge->callee &&
            !g_hash_table_contains(adviser->written, pair_key(adviser, edge->caller, edge->callee)))
            adviser->problem.functions.items[index_of(adviser, edge->callee)].pinned = 0;
    }
}

static void set_rooms(adviser_t *adviser)
{
    const program_t *program = adviser->profile->program;
    region_t common = program->target->common_code;
    if (common.start < program->machine.window_start)
        common.end = program->machine.window_start;
    int64_t *room_bytes = adviser->problem.room_bytes;
    room_bytes[0] = (int64_t)(common.end - common.start) * program->target->code_cell_bytes;
    if (adviser->goal->fit.limited[METRIC_COMMON_BYTES])
        room_bytes[0] = MIN(room_bytes[0], adviser->goal->fit.most[METRIC_COMMON_BYTES]);
    for (unsigned bank = 1; bank <= adviser->problem.bank_count; bank++)
        room_bytes[bank] = goal_bank_bytes(adviser->goal, program);
}

static void pose_problem(adviser_t *adviser, const source_t *source)
{
    placement_problem_t *problem = &adviser->problem;
    adviser->now = ARENA_ARRAY(adviser->arena, uint8_t, adviser->profile->functions.count);
    VECTOR_EACH (function, adviser->profile->functions) {
        if (function->bank >= PLACEMENT_AREAS)
            fail("%s is in bank %u, and tune places at most %d banks", function->name, function->bank,
                 TARGET_MAX_BANKS);
        *VECTOR_ADD(adviser->arena, problem->functions) =
            (placement_function_t){function->bytes, (int)function->bank};
        adviser->now[index_of(adviser, function)] = (uint8_t)function->bank;
        problem->bank_count = MAX(problem->bank_count, function->bank);
        if (function->part->cells)
            g_hash_table_insert(adviser->starts, GUINT_TO_POINTER(function->part->address), (void *)function);
    }
    if (source->machine.banks > 0 || problem->bank_count == 0)
        problem->bank_count = MAX(problem->bank_count, source_bank_count(source));
    set_rooms(adviser);
    VECTOR_EACH (function, adviser->profile->functions)
        add_written_calls(adviser, function);
    add_measured_calls(adviser);
}

/* Every move is work for the user, so those that gain nothing are taken back. */
static placement_score_t solve(adviser_t *adviser)
{
    const placement_problem_t *problem = &adviser->problem;
    uint8_t *areas = adviser->advised = arena_copy(adviser->arena, adviser->now, problem->functions.count);
    placement_improve(adviser->arena, problem, areas, true);
    placement_score_t best = placement_score(adviser->arena, problem, areas);
    arena_t *scratch = arena_child(adviser->arena);
    for (size_t function = 0; function < problem->functions.count; function++) {
        uint8_t advised = areas[function];
        if (advised == adviser->now[function])
            continue;
        areas[function] = adviser->now[function];
        arena_clear(scratch);
        placement_score_t score = placement_score(scratch, problem, areas);
        if (score.excess <= best.excess && score.cost <= best.cost)
            best = score;
        else
            areas[function] = advised;
    }
    return best;
}

static const char *area_name(arena_t *arena, unsigned area)
{
    return area ? arena_printf(arena, "bank %u", area) : "common";
}

static void append_functions(const adviser_t *adviser, GString *out)
{
    arena_t *arena = adviser->arena;
    bool *far = ARENA_ARRAY(arena, bool, adviser->problem.functions.count);
    VECTOR_EACH (edge, adviser->problem.edges)
        far[edge->callee] |= adviser->advised[edge->callee] &&
                             adviser->advised[edge->callee] != adviser->advised[edge->caller];
    table_t table = {.arena = arena};
    table_text_column(&table, "function");
    table_figure_column(&table, "bytes");
    table_figure_column(&table, "calls");
    table_text_column(&table, "now in");
    table_text_column(&table, "put in");
    table_text_column(&table, "call it");
    for (size_t index = 0; index < adviser->problem.functions.count; index++) {
        const profile_function_t *function = &adviser->profile->functions.items[index];
        if (adviser->problem.functions.items[index].pinned != PLACEMENT_FREE)
            continue;
        table_cell(&table, function->name);
        table_cell(&table, text_grouped(arena, function->bytes));
        table_cell(&table, text_grouped(arena, (int64_t)function->calls));
        table_cell(&table, area_name(arena, adviser->now[index]));
        table_cell(&table, area_name(arena, adviser->advised[index]));
        table_cell(&table, far[index] ? "far" : "near");
    }
    table_append(out, &table, MARKUP_TEXT);
}

static void append_areas(const adviser_t *adviser, GString *out, placement_score_t score)
{
    table_t table = {.arena = adviser->arena};
    table_text_column(&table, "area");
    table_figure_column(&table, "bytes, estimated");
    table_figure_column(&table, "room");
    for (unsigned area = 0; area <= adviser->problem.bank_count; area++) {
        table_cell(&table, area_name(adviser->arena, area));
        table_cell(&table, text_grouped(adviser->arena, score.used_bytes[area]));
        table_cell(&table, text_grouped(adviser->arena, adviser->problem.room_bytes[area]));
    }
    g_string_append_c(out, '\n');
    table_append(out, &table, MARKUP_TEXT);
}

static void append_estimate(const adviser_t *adviser, GString *out, placement_score_t score)
{
    arena_t *arena = adviser->arena;
    g_string_append_printf(out, "\nFar calls: %s\n", report_change(arena, adviser->far_calls, score.cost));
    if (adviser->far_calls == 0) {
        g_string_append(out, "The run made no far call, so there is no estimate of what one costs.\n");
        return;
    }
    double each = (double)adviser->bank_cycles / (double)adviser->far_calls;
    int64_t after = (int64_t)(each * (double)score.cost + 0.5), cycles = (int64_t)adviser->profile->cycles;
    g_string_append_printf(out, "Cycles in bank switching, an estimate: %s\n",
                           report_change(arena, adviser->bank_cycles, after));
    g_string_append_printf(out, "Cycles in all, an estimate: %s\n",
                           report_change(arena, cycles, cycles - adviser->bank_cycles + after));
    g_string_append_printf(
        out,
        "\nThe estimate takes the measured %.1f cycles for each far call, and keeps each function's size.\n"
        "With SDCC, give `#pragma codeseg BANKn` to what goes in a bank, and `__banked` only to what is called far.\n"
        "Then build and run it again for true figures.\n",
        each);
}

static void check_goal(const source_t *source, const goal_t *goal)
{
    place_t place = {.file = source->workload->path};
    if (source->target->max_banks == 0)
        fail_as(FAILURE_USAGE, place,
                "tune can only place this program's functions in banks, and the %s has none",
                source->target->name);
    bool other = goal->interrupts ||
                 (goal->minimize != METRIC_CYCLES && goal->minimize != METRIC_CAUSES + CAUSE_BANK &&
                  goal->minimize != METRIC_BANK_SWITCHES);
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
        other |= goal->fit.limited[metric] && metric != METRIC_COMMON_BYTES;
    if (other)
        fail_as(
            FAILURE_USAGE, place,
            "this is not compiled here, so tune can only minimize its far calls, within --fit common_bytes=N and --bank-bytes");
}

bool tune_image(arena_t *arena, GString *out, source_t *source, const goal_t *goal, row_t *row)
{
    check_goal(source, goal);
    source_load(arena, source, false);
    cell_t cell = {.source = source};
    built_cell_t built = cell_build(arena, &cell);
    *row = cell_row(&cell);
    adviser_t adviser = {
        .arena = arena,
        .goal = goal,
        .emu = worker_emulator(worker_new(arena), &built.program->machine),
        .starts = arena_table(arena, NULL, NULL),
        .written = arena_table(arena, NULL, NULL),
    };
    adviser.profile = profile_run(arena, adviser.emu, built.program, &built.run, NULL, row);
    if (row->status != STATUS_OK)
        return false;

    pose_problem(&adviser, source);
    placement_score_t score = solve(&adviser);
    bool fits = score.excess == 0;
    markup_heading(arena, out, MARKUP_TEXT,
                   arena_printf(arena, "%s: %s", report_source_name(arena, source),
                                fits ? "the placement to adopt" : "nothing fits; the nearest miss"));
    append_functions(&adviser, out);
    append_areas(&adviser, out, score);
    append_estimate(&adviser, out, score);
    return fits;
}

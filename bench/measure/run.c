#include "bench/measure/run.h"

#include "bench/measure/locate.h"
#include "bench/measure/stops.h"
#include "bench/measure/wrap.h"

/* Start-up code has this long whatever --max-cycles says, since it is not measured. */
enum { UNMEASURED_CYCLES = 20000000 };

run_options_t run_default_options(void)
{
    return (run_options_t){
        .entry = RUN_NO_ADDRESS,
        .start = RUN_NO_ADDRESS,
        .until = RUN_NO_ADDRESS,
        .finish = RUN_NO_ADDRESS,
        .max_cycles = RUN_DEFAULT_MAX_CYCLES,
        .hardware_room_bytes = RUN_ANY_ROOM,
        .soft_room_bytes = RUN_ANY_ROOM,
    };
}

void run_bracket_compiled(run_options_t *options, const program_t *program)
{
    const image_symbol_t *result = image_symbol(program->image, "__result");
    options->start = image_symbol(program->image, "__start")->address;
    options->until = image_symbol(program->image, "__stop")->address;
    options->finish = image_symbol(program->image, "__halt")->address;
    options->has_result = true;
    options->result_space = result->space;
    options->result_address = result->address;
}

void run_fail(run_t *run, status_t status, const char *format, ...)
{
    run->ended = true;
    if (run->status != STATUS_OK)
        return;
    va_list arguments;
    va_start(arguments, format);
    char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    run->status = status;
    run->note = arena_own(run->arena, note, g_free);
}

static void load(emu_t *emu, const program_t *program)
{
    if (!emu_recycle(emu, &program->machine))
        fail("out of memory");
    VECTOR_EACH (segment, program->image->segments)
        emu_load(emu, segment->space, segment->address, segment->cells, segment->count);
    emu_reset(emu);
}

/* From here on a compiled program may touch only what is its own. Its start-up code was free to fill
 * constants and control registers. */
static void guard(run_t *run)
{
    const program_t *program = run->program;
    if (program->compiled) {
        emu_deny_all(run->emu);
        VECTOR_EACH (part, program->parts)
            emu_allow(run->emu, part->space, part->address, part->cells, part->rights);
    }
    VECTOR_EACH (stack, program->stacks) {
        bool hardware = stack == program->stacks.items;
        uint32_t room_bytes = hardware ? run->options->hardware_room_bytes : run->options->soft_room_bytes;
        emu_stack_t watch = stack->watch;
        if (watch.room_cells == 0 && watch.cells == 0)
            watch.room_cells = RUN_ANY_ROOM;
        watch.room_cells = MIN(watch.room_cells, room_bytes / program->target->data_cell_bytes);
        watch.frames_are_checked = program->frames.count > 0; /* by wrap_check */
        emu_watch_stack(run->emu, &watch);
    }
}

static void run_unmeasured(run_t *run, emu_address_t address)
{
    if (address == RUN_NO_ADDRESS || emu_pc(run->emu) == address)
        return;
    emu_set_breakpoint(run->emu, address, true);
    emu_stop_t stop = emu_run(run->emu, UNMEASURED_CYCLES);
    emu_set_breakpoint(run->emu, address, false);
    if (stop.reason == EMU_STOP_BUDGET)
        run_fail(run, STATUS_TIMEOUT, "the start-up code did not reach %s",
                 locate_describe(run->arena, run->program, address));
    else if (stop.reason != EMU_STOP_BREAKPOINT || emu_pc(run->emu) != address)
        stop_explain(run, stop);
}

run_t run_prepare(arena_t *arena, emu_t *emu, const program_t *program, const run_options_t *options)
{
    run_t run = {.arena = arena, .emu = emu, .program = program, .options = options};
    load(emu, program);
    emu_set_input(emu, options->input, options->input_bytes);
    if (options->entry != RUN_NO_ADDRESS)
        emu_jump(emu, options->entry);
    run_unmeasured(&run, options->start);
    emu_clear_counts(emu);
    guard(&run);
    if (options->until != RUN_NO_ADDRESS)
        emu_set_breakpoint(emu, options->until, true);
    run.ended |= emu_pc(emu) == options->until;
    return run;
}

bool run_some(run_t *run, uint64_t cycles)
{
    if (run->ended)
        return false;
    const run_options_t *options = run->options;
    emu_stop_t stop = emu_run(run->emu, MIN(cycles, options->max_cycles - emu_totals(run->emu).cycles));
    bool paused = stop.reason == EMU_STOP_BUDGET || stop.reason == EMU_STOP_BREAKPOINT;
    uint64_t elapsed = emu_totals(run->emu).cycles;

    if (paused && emu_pc(run->emu) == options->until && elapsed <= options->max_cycles) {
        run->ended = true;
    } else if (!paused || elapsed >= options->max_cycles) {
        run->ended = true;
        if (paused)
            stop = (emu_stop_t){.reason = EMU_STOP_BUDGET, .pc = emu_pc(run->emu)};
        if (options->until != RUN_NO_ADDRESS || !(paused || stop.reason == EMU_STOP_HALT))
            stop_explain(run, stop);
    }
    return !run->ended;
}

void run_span(run_t *run)
{
    while (run_some(run, UINT64_MAX))
        ;
}

typedef struct {
    const program_t *program;
    size_t next; /* both the instructions and the counts come by rising address */
    uint64_t cycles[CAUSE_COUNT], calls;
} tally_t;

static void tally_instruction(void *context, emu_address_t address, uint64_t count, uint64_t cycles)
{
    tally_t *tally = context;
    const asm_record_t *const *records = tally->program->instructions.items;
    size_t total = tally->program->instructions.count;
    while (tally->next < total && records[tally->next]->address + records[tally->next]->size_cells <= address)
        tally->next++;
    /* An assembly program may run code that it wrote itself. */
    const asm_record_t *record =
        tally->next < total && records[tally->next]->address <= address ? records[tally->next] : NULL;
    tally->cycles[record ? record->cause : CAUSE_BODY] += cycles;
    if (record && record->counts_call && record->address == address)
        tally->calls += count;
}

static void take_figures(run_t *run, row_t *row)
{
    const program_t *program = run->program;
    emu_totals_t totals = emu_totals(run->emu);
    row_set(row, METRIC_CYCLES, (int64_t)totals.cycles);
    row_set(row, METRIC_INSTRUCTIONS, (int64_t)totals.instructions);
    row_set(row, METRIC_BANK_SWITCHES, (int64_t)totals.bank_switches);
    row_set(row, METRIC_CODE_BYTES, program->code_bytes);
    row_set(row, METRIC_COMMON_BYTES, program->common_bytes);
    if (!program->data_is_unknown) {
        row_set(row, METRIC_DATA_BYTES, program->data_bytes);
        row_set(row, METRIC_NEAR_BYTES, program->near_bytes);
    }

    int64_t stack_cells[2] = {0};
    for (size_t stack = 0; stack < program->stacks.count; stack++)
        stack_cells[stack > 0] += emu_stack_mark(run->emu, (int)stack);
    row_set(row, METRIC_HW_STACK_BYTES, stack_cells[0] * program->target->data_cell_bytes);
    row_set(row, METRIC_SOFT_STACK_BYTES, stack_cells[1] * program->target->data_cell_bytes);

    tally_t tally = {.program = program};
    if (program->instructions.count) {
        emu_visit_counts(run->emu, tally_instruction, &tally);
        for (int cause = 0; cause < CAUSE_COUNT; cause++)
            row_set(row, METRIC_CAUSES + cause, (int64_t)tally.cycles[cause]);
    }
    row_set(row, METRIC_CALLS, (int64_t)(program->compiled ? tally.calls : totals.calls));
}

static int32_t depth_bytes(const run_t *run, int stack)
{
    return emu_stack_depth(run->emu, stack) * (int32_t)run->program->target->data_cell_bytes;
}

/* A Forth's main leaves one cell of two bytes. */
static void check_answer_stack(run_t *run)
{
    for (int stack = 0; stack < (int)run->program->stacks.count; stack++)
        if (run->program->stacks.items[stack].holds_answer && depth_bytes(run, stack) != 2)
            run_fail(run, STATUS_WRONG, "main left %d cells instead of one", depth_bytes(run, stack) / 2);
}

static void check_balance(run_t *run)
{
    for (int stack = 0; stack < (int)run->program->stacks.count; stack++)
        if (depth_bytes(run, stack))
            run_fail(run, STATUS_FAULT, "main returned with %s unbalanced by %d bytes",
                     stop_stack_name(run->arena, run->program, stack), depth_bytes(run, stack));
}

static uint32_t read_result(const run_t *run)
{
    const target_t *target = run->program->target;
    uint32_t first = emu_peek(run->emu, run->options->result_space, run->options->result_address);
    if (target->data_cell_bytes == 2)
        return first;
    uint32_t second = emu_peek(run->emu, run->options->result_space, run->options->result_address + 1);
    return target->big_endian ? first << 8 | second : second << 8 | first;
}

static void check_answer(run_t *run, row_t *row)
{
    const run_options_t *options = run->options;
    row->has_result = options->has_result;
    if (options->has_result)
        row->result = read_result(run);
    if (options->has_result && options->has_expected && row->result != options->expected)
        run_fail(run, STATUS_WRONG, "main gave 0x%04X, but 0x%04X is expected", row->result,
                 options->expected);
    VECTOR_EACH (expectation, options->expectations) {
        for (uint32_t index = 0; index < expectation->count; index++) {
            uint32_t found = emu_peek(run->emu, expectation->space, expectation->address + index);
            if (found != expectation->cells[index])
                run_fail(run, STATUS_WRONG, "%c:%04X holds 0x%02X, but 0x%02X is expected",
                         run->program->target->space_letters[expectation->space],
                         expectation->address + index, found, expectation->cells[index]);
        }
    }
}

void run_finish(run_t *run, row_t *row)
{
    const run_options_t *options = run->options;
    if (run->status != STATUS_OVERFLOW)
        wrap_check(run);
    check_answer_stack(run);
    if (run->status == STATUS_OK) {
        take_figures(run, row);
        if (row_get(row, METRIC_SOFT_STACK_BYTES) > options->soft_room_bytes)
            run_fail(run, STATUS_OVERFLOW, "the software stacks together went past %u bytes",
                     options->soft_room_bytes);
    }
    if (run->status == STATUS_OK && options->finish != RUN_NO_ADDRESS) {
        run_unmeasured(run, options->finish);
        check_balance(run);
    }
    if (run->status == STATUS_OK)
        check_answer(run, row);
    row->status = run->status;
    row->note = run->note;
}

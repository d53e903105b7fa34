#include "bench/measure/interrupts.h"

#include "bench/measure/locate.h"

/* Far more than a handler takes, so that only a program that has lost its way runs out. */
enum { HANDLER_CYCLES = 2000, SLICE_CYCLES = 1 << 20, MAX_SUSPECTS = 32 };

typedef struct {
    worker_t *worker;
    const row_t *calm; /* the undisturbed run's row */
    built_cell_t built;
} trial_t;

/* An interrupt after which another bank was selected than before it. */
typedef struct {
    uint64_t number;
    emu_address_t address;
    unsigned before, after;
} suspect_t;

/* A run in which the first so many instruction boundaries have an interrupt. */
typedef struct {
    uint64_t wanted, taken;
    emu_address_t last; /* the instruction that the last one came before */
    unsigned bank;      /* that was selected then */
    suspect_t suspects[MAX_SUSPECTS];
    size_t suspect_count;
    row_t row;
} storm_t;

static void add_suspect(storm_t *storm, unsigned bank)
{
    for (const suspect_t *known = storm->suspects; known < storm->suspects + storm->suspect_count; known++)
        if (known->address == storm->last && known->before == storm->bank && known->after == bank)
            return;
    if (storm->suspect_count < MAX_SUSPECTS)
        storm->suspects[storm->suspect_count++] = (suspect_t){storm->taken, storm->last, storm->bank, bank};
}

static void follow_interrupts(void *context, emu_t *emu, emu_event_t event, emu_address_t from)
{
    storm_t *storm = context;
    if (event == EMU_EVENT_INTERRUPT_RETURN && emu_bank(emu) != storm->bank)
        add_suspect(storm, emu_bank(emu));
    if (event != EMU_EVENT_INTERRUPT)
        return;
    storm->last = from;
    storm->bank = emu_bank(emu);
    if (++storm->taken == storm->wanted)
        emu_interrupt_everywhere(emu, false);
}

static run_t prepare(trial_t *trial)
{
    const program_t *program = trial->built.program;
    emu_t *emu = worker_emulator(trial->worker, &program->machine);
    return run_prepare(worker_arena(trial->worker), emu, program, &trial->built.run);
}

static storm_t run_storm(trial_t *trial, uint64_t wanted)
{
    storm_t storm = {.wanted = wanted};
    uint64_t boundaries = 2 * (uint64_t)row_get(trial->calm, METRIC_INSTRUCTIONS) + 100;
    trial->built.run.max_cycles =
        2 * (uint64_t)row_get(trial->calm, METRIC_CYCLES) + (MIN(wanted, boundaries) + 1) * HANDLER_CYCLES;
    run_t run = prepare(trial);
    if (wanted < UINT64_MAX || run.program->machine.bank_mask)
        emu_observe(run.emu, follow_interrupts, &storm);
    emu_interrupt_everywhere(run.emu, true);
    while (run_some(&run, SLICE_CYCLES))
        if (emu_totals(run.emu).interrupts > boundaries)
            run_fail(&run, STATUS_TIMEOUT, "the program no longer ends");
    storm.taken = emu_totals(run.emu).interrupts;
    emu_interrupt_everywhere(run.emu, false);
    emu_observe(run.emu, NULL, NULL);
    run_finish(&run, &storm.row);
    return storm;
}

/* The run with the fewest interrupts that goes wrong; its last is the one to blame. */
static storm_t first_failure(trial_t *trial, storm_t failed)
{
    uint64_t passes = 0, fails = MAX(failed.taken, 1);
    for (bool galloping = true;;) {
        uint64_t wanted = galloping ? MIN(2 * passes + 1, fails) : passes + (fails - passes + 1) / 2;
        storm_t storm = run_storm(trial, wanted);
        if (storm.row.status != STATUS_OK || wanted == fails) {
            failed = storm.row.status != STATUS_OK ? storm : failed;
            fails = wanted;
            galloping = false;
        } else {
            passes = wanted;
        }
        if (fails == passes + 1 && !galloping)
            return failed;
    }
}

/* A handler that restores the latch from its copy also mends what the interrupt before it broke, so each
 * interrupt that left another bank selected is tried again as the last of its run. */
static storm_t try_suspects(trial_t *trial, const storm_t *passed)
{
    for (size_t index = 0; index < passed->suspect_count; index++) {
        storm_t storm = run_storm(trial, passed->suspects[index].number);
        if (storm.row.status != STATUS_OK)
            return storm;
    }
    return *passed;
}

static void judge_safety(trial_t *trial, row_t *row)
{
    storm_t storm = run_storm(trial, UINT64_MAX);
    storm = storm.row.status == STATUS_OK ? try_suspects(trial, &storm) : first_failure(trial, storm);
    row->irq_safe = storm.row.status == STATUS_OK ? IRQ_SAFE : IRQ_UNSAFE;
    if (row->irq_safe == IRQ_SAFE)
        return;
    arena_t *arena = worker_arena(trial->worker);
    const program_t *program = trial->built.program;
    emu_t *emu = worker_emulator(trial->worker, &program->machine);
    row->note = arena_printf(arena, "an interrupt before `%s` in %s breaks it: %s",
                             locate_disassemble(emu, program->target->cpu, storm.last).text,
                             locate_describe(arena, program, storm.last), storm.row.note);
}

typedef struct {
    emu_address_t idle;
    int64_t cycles;
} round_trip_t;

static void add_handler_cycles(void *context, emu_address_t address, uint64_t count, uint64_t cycles)
{
    (void)count;
    round_trip_t *trip = context;
    trip->cycles += address == trip->idle ? 0 : (int64_t)cycles;
}

/* One interrupt is taken in the program's final loop, where both stacks are empty. */
static void price_round_trip(trial_t *trial, row_t *row)
{
    run_t run = prepare(trial);
    round_trip_t trip = {.idle = trial->built.run.finish};
    emu_jump(run.emu, trip.idle);
    emu_request_interrupt(run.emu);
    bool back = false;
    while (!back && emu_totals(run.emu).cycles < HANDLER_CYCLES && run_some(&run, 1))
        back = emu_totals(run.emu).interrupts && emu_interrupt_level(run.emu) == 0;
    if (!back)
        return;
    emu_visit_counts(run.emu, add_handler_cycles, &trip);
    int64_t stack_cells = 0;
    for (size_t stack = 0; stack < run.program->stacks.count; stack++)
        stack_cells += emu_stack_mark(run.emu, (int)stack);
    row_set(row, METRIC_IRQ_CYCLES, trip.cycles);
    row_set(row, METRIC_IRQ_STACK_BYTES, stack_cells * run.program->target->data_cell_bytes);
}

/* The handler is made up, so it has the stacks' natural room whatever --stack says. */
static bool build_with(trial_t *trial, cell_t cell, handler_kind_t kind, unsigned argument_count,
                       row_t *outcome)
{
    cell.handler.kind = kind;
    cell.handler.argument_count = argument_count;
    if (!cell_try_build(trial->worker, &cell, &trial->built, outcome))
        return false;
    run_options_t *run = &trial->built.run;
    run->hardware_room_bytes = run->soft_room_bytes = RUN_ANY_ROOM;
    run->max_cycles = RUN_DEFAULT_MAX_CYCLES;
    run->has_expected = true;
    run->expected = (uint16_t)trial->calm->result;
    return true;
}

row_t interrupts_measure(worker_t *worker, const cell_t *cell)
{
    const row_t calm = cell_measure(worker, cell);
    row_t row = calm, outcome;
    if (calm.status != STATUS_OK || !cell->runtime)
        return row;
    /* Each build clears the worker's memory. */
    char image_hash[64];
    g_strlcpy(image_hash, calm.image_hash, sizeof image_hash);

    trial_t trial = {.worker = worker, .calm = &calm};
    if (build_with(&trial, *cell, HANDLER_EMPTY, 0, &outcome))
        price_round_trip(&trial, &row);

    /* Where a bank strategy needs some of the argument registers, the handler passes fewer arguments. */
    bool built = false;
    for (unsigned count = 4; !built && count-- > 0;)
        built = build_with(&trial, *cell, HANDLER_BUSY, count, &outcome);
    if (built) {
        judge_safety(&trial, &row);
    } else {
        row.irq_safe = IRQ_UNSAFE;
        row.note = arena_printf(worker_arena(worker), "no handler can be added: %s", outcome.note);
    }
    row.image_hash = arena_strdup(worker_arena(worker), image_hash);
    return row;
}

#include "bench/measure/stops.h"

#include "bench/base/files.h"
#include "bench/forth/code.h"
#include "bench/measure/locate.h"

const char *stop_stack_name(arena_t *arena, const program_t *program, int stack)
{
    if (stack <= 0)
        return program->target->hardware_stack_in_memory ? "the hardware stack" : "the PC stack";
    return arena_printf(arena, "the %s stack", program->stacks.items[stack].name);
}

/* The function that is at the same place in another bank, if there is one. */
static const program_part_t *in_other_bank(const program_t *program, emu_address_t address)
{
    const emu_machine_t *machine = &program->machine;
    if (!machine->bank_mask || (address & 0xFFFF) - machine->window_start >= machine->window_cells)
        return NULL;
    for (uint32_t bank = 0; bank <= machine->bank_mask; bank++) {
        const program_part_t *part = locate_part(program, EMU_CODE, bank << 16 | (address & 0xFFFF));
        if (part && bank != address >> 16)
            return part;
    }
    return NULL;
}

static void explain_fetch(run_t *run, emu_stop_t stop, const char *where)
{
    const program_part_t *meant = in_other_bank(run->program, stop.address);
    if (meant)
        run_fail(run, STATUS_FAULT, "wrong bank: %s went to %s in bank %u while bank %u was selected", where,
                 meant->name, meant->address >> 16, stop.address >> 16);
    else
        run_fail(run, STATUS_FAULT, "%s went to 0x%04X, where there is no code", where, stop.address);
}

static void explain_underflow(run_t *run, int stack, const char *where)
{
    bool holds_answer = stack >= 0 && run->program->stacks.items[stack].holds_answer;
    run_fail(run, holds_answer ? STATUS_WRONG : STATUS_FAULT, "%s took more from %s than was there", where,
             stop_stack_name(run->arena, run->program, stack));
}

/* A Forth primitive reads its operands before it moves the pointer, so it finds an empty stack by touching
 * the cells just past the bottom. */
static void explain_empty_stack(run_t *run, emu_stop_t stop, const char *where)
{
    enum { NEAR_CELLS = 16 };
    VECTOR_EACH (stack, run->program->stacks) {
        const emu_stack_t *watch = &stack->watch;
        uint32_t past =
            watch->grows_up ? watch->start - 1 - stop.address : stop.address - watch->start - watch->cells;
        if (stack->holds_answer && stop.space == watch->space && past < NEAR_CELLS)
            explain_underflow(run, (int)(stack - run->program->stacks.items), where);
    }
}

static void explain_access(run_t *run, emu_stop_t stop, const char *where)
{
    explain_empty_stack(run, stop, where);
    const program_part_t *part = locate_part(run->program, stop.space, stop.address);
    bool writes = stop.reason == EMU_STOP_WRITE_DENIED;
    run_fail(run, STATUS_FAULT, "%s %s %c:%04X, %s", where, writes ? "wrote to" : "read",
             run->program->target->space_letters[stop.space], stop.address,
             part && writes ? arena_printf(run->arena, "which is ROM (%s)", part->name)
                            : "outside the program's memory");
}

/* An overflow often comes in a shared routine, so the note names the workload's busiest function too. */
typedef struct {
    const program_t *program;
    const program_part_t *part;
    uint64_t count;
} busiest_t;

static void note_busiest(void *context, emu_address_t address, uint64_t count, uint64_t cycles)
{
    (void)cycles;
    busiest_t *busiest = context;
    if (count <= busiest->count)
        return;
    const program_part_t *part = locate_part(busiest->program, EMU_CODE, address);
    if (part && part->section && !part->section->routine)
        *busiest = (busiest_t){busiest->program, part, count};
}

static const char *describe_stop(run_t *run, emu_stop_t stop)
{
    const char *where = locate_describe(run->arena, run->program, stop.pc);
    const program_part_t *part = locate_part(run->program, EMU_CODE, stop.pc);
    if (!part || !part->section || !part->section->routine)
        return where;
    const forth_definition_t *word =
        run->program->forth ? forth_running_definition(run->program->forth, run->emu) : NULL;
    if (word)
        return arena_printf(run->arena, "%s (%s:%u), in %s,", word->name,
                            file_base_name(run->arena, word->place.file), word->place.line, where);
    busiest_t busiest = {.program = run->program};
    emu_visit_counts(run->emu, note_busiest, &busiest);
    if (!busiest.part)
        return where;
    return arena_printf(run->arena, "%s, with %s the busiest function,", where, busiest.part->name);
}

void stop_explain(run_t *run, emu_stop_t stop)
{
    const char *where = describe_stop(run, stop);
    switch (stop.reason) {
    case EMU_STOP_BUDGET:
        run_fail(run, STATUS_TIMEOUT, "%s was still running after %" PRIu64 " cycles; see --max-cycles",
                 where, run->options->max_cycles);
        break;
    case EMU_STOP_BREAKPOINT:
        run_fail(run, STATUS_FAULT, "control came to %s without main returning", where);
        break;
    case EMU_STOP_HALT: run_fail(run, STATUS_TIMEOUT, "%s loops for ever", where); break;
    case EMU_STOP_ILLEGAL_OPCODE: run_fail(run, STATUS_FAULT, "%s has an illegal opcode", where); break;
    case EMU_STOP_EXECUTE_DENIED: explain_fetch(run, stop, where); break;
    case EMU_STOP_READ_DENIED:
    case EMU_STOP_WRITE_DENIED: explain_access(run, stop, where); break;
    case EMU_STOP_STACK_OVERFLOW:
        run_fail(run, STATUS_OVERFLOW, "%s overflowed %s", where,
                 stop.stack < 0 ? "one of the CPU's own stacks"
                                : stop_stack_name(run->arena, run->program, stop.stack));
        break;
    case EMU_STOP_STACK_UNDERFLOW: explain_underflow(run, stop.stack, where); break;
    }
}

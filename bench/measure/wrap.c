#include "bench/measure/wrap.h"

#include "bench/measure/locate.h"
#include "bench/measure/stops.h"

enum { PAGE_CELLS = 256 };

static bool could_wrap(const run_t *run, const program_frame_t *frame)
{
    const program_t *program = run->program;
    const emu_stack_t *stack = &program->stacks.items[frame->stack].watch;
    bool one_byte =
        stack->space == EMU_INTERNAL || (stack->pointer == EMU_POINTER_MEMORY &&
                                         stack->pointer_cells * program->target->data_cell_bytes == 1);
    return one_byte &&
           emu_stack_mark(run->emu, frame->stack) + MAX(frame->argument_cells, frame->local_cells) >=
               PAGE_CELLS;
}

/* Either its arguments have just come round, or its locals are about to. */
static bool wraps(const emu_t *emu, const program_frame_t *frame)
{
    int64_t depth = emu_stack_depth(emu, frame->stack);
    return depth < frame->argument_cells || depth + frame->local_cells >= PAGE_CELLS;
}

void wrap_check(run_t *run)
{
    const program_t *program = run->program;
    GHashTable *suspects = NULL;
    VECTOR_EACH (frame, program->frames) {
        if (!could_wrap(run, frame))
            continue;
        suspects = suspects ? suspects : arena_table(run->arena, NULL, NULL);
        g_hash_table_insert(suspects, GUINT_TO_POINTER(frame->address), (void *)frame);
    }
    if (!suspects)
        return;
    emu_t *emu = emu_new(&program->machine);
    if (!emu)
        fail("out of memory");
    run_t again =
        run_prepare(run->arena, arena_own(run->arena, emu, (GDestroyNotify)emu_free), program, run->options);
    VECTOR_EACH (frame, program->frames)
        if (could_wrap(run, frame))
            emu_set_breakpoint(emu, frame->address, true);

    while (run_some(&again, UINT64_MAX)) {
        const program_frame_t *frame = g_hash_table_lookup(suspects, GUINT_TO_POINTER(emu_pc(emu)));
        if (frame && wraps(emu, frame)) {
            run->status = STATUS_OK;
            run_fail(run, STATUS_OVERFLOW, "%s overflowed %s",
                     locate_describe(run->arena, program, frame->address),
                     stop_stack_name(run->arena, program, frame->stack));
            return;
        }
    }
}

/* Each stack has an alarm at the least depth that would be news, so a run costs little more for this. */
#include "bench/profile/depths.h"

static const int32_t entry_cells[EMU_CPU_COUNT] = {
    [EMU_6800] = 7, [EMU_6801] = 7, [EMU_8051] = 2, [EMU_ADSP21XX] = 1};

static void set_alarms(depths_t *depths)
{
    const depths_context_t *context = &depths->contexts[depths->nesting];
    for (int stack = 0; stack < depths->stack_count; stack++) {
        int32_t alarm = context->base.cells[stack] + depths->levels[context->level].deepest.cells[stack];
        alarm = MIN(alarm, depths->interest.cells[stack]);
        if (depths->samples)
            alarm = MIN(alarm, depths->sample_peak.cells[stack]);
        if (alarm != depths->alarm.cells[stack])
            emu_set_stack_alarm(depths->emu, stack, alarm);
        depths->alarm.cells[stack] = alarm;
    }
}

void depths_take_interest(depths_t *depths, const depth_t *interest)
{
    for (int stack = 0; stack < depths->stack_count; stack++)
        depths->interest.cells[stack] = interest ? interest->cells[stack] : INT32_MAX;
    set_alarms(depths);
}

depths_t *depths_new(arena_t *arena, const program_t *program, emu_t *emu, bool keeps_samples)
{
    depths_t *depths = ARENA_NEW(arena, depths_t);
    depths->program = program;
    depths->emu = emu;
    depths->entry_cells = entry_cells[program->target->cpu];
    depths->stack_count = (int)program->stacks.count;
    depths->samples = keeps_samples ? ARENA_ARRAY(arena, depths_sample_t, DEPTHS_MAX_SAMPLES) : NULL;
    depths->sample_cycles = 1;
    for (int stack = 0; stack < depths->stack_count; stack++)
        depths->alarm.cells[stack] = INT32_MAX;
    depths_take_interest(depths, NULL);
    return depths;
}

static void note_depth(depths_t *depths, int stack, int32_t depth)
{
    const depths_context_t *context = &depths->contexts[depths->nesting];
    depths_level_t *level = &depths->levels[context->level];
    depths->sample_peak.cells[stack] = MAX(depths->sample_peak.cells[stack], depth);
    if (!depths->entering && depth - context->base.cells[stack] > level->deepest.cells[stack]) {
        level->deepest.cells[stack] = depth - context->base.cells[stack];
        level->handler[stack] = context->handler;
    }
}

static void enter_handler(depths_t *depths)
{
    emu_t *emu = depths->emu;
    depths_context_t context = {CLAMP(emu_interrupt_level(emu), 1, DEPTHS_LEVELS - 1),
                                .handler = emu_pc(emu)};
    for (int stack = 0; stack < depths->stack_count; stack++)
        context.base.cells[stack] = emu_stack_depth(emu, stack);
    int32_t depth = context.base.cells[0];
    context.base.cells[0] -= depths->entry_cells;

    /* A handler may leave by reloading the stack pointer. */
    while (depths->nesting && depths->program->target->hardware_stack_in_memory &&
           context.base.cells[0] <= depths->contexts[depths->nesting].base.cells[0])
        depths->nesting--;
    /* One that lets its own level in again needs room for both. */
    if (depths->contexts[depths->nesting].level == context.level)
        context.base = depths->contexts[depths->nesting].base;
    depths->nesting = MIN(depths->nesting + 1, DEPTHS_LEVELS - 1);
    depths->contexts[depths->nesting] = context;
    depths->levels[context.level].interrupts++;
    depths->entering = false;
    note_depth(depths, 0, depth);
}

static void note_deeper(depths_t *depths)
{
    for (int stack = 0; stack < depths->stack_count; stack++) {
        int32_t depth = emu_stack_alarm(depths->emu, stack);
        if (depth > depths->alarm.cells[stack])
            note_depth(depths, stack, depth);
        depths->alarm.cells[stack] = depth;
    }
}

void depths_observe(void *context, emu_t *emu, emu_event_t event, emu_address_t from)
{
    (void)emu, (void)from;
    depths_t *depths = context;
    if (event == EMU_EVENT_DEEPER)
        note_deeper(depths);
    else if (event == EMU_EVENT_BEFORE_INTERRUPT)
        depths->entering = true;
    else if (event == EMU_EVENT_INTERRUPT)
        enter_handler(depths);
    else if (event == EMU_EVENT_INTERRUPT_RETURN && depths->nesting)
        depths->nesting--;
    set_alarms(depths);
}

static void halve_samples(depths_t *depths)
{
    depths->sample_count /= 2;
    depths->sample_cycles *= 2;
    for (size_t index = 0; index < depths->sample_count; index++) {
        depths_sample_t first = depths->samples[2 * index], joined = depths->samples[2 * index + 1];
        for (int stack = 0; stack < depths->stack_count; stack++)
            joined.peak.cells[stack] = MAX(joined.peak.cells[stack], first.peak.cells[stack]);
        depths->samples[index] = joined;
    }
}

void depths_sample(depths_t *depths)
{
    if (!depths->samples)
        return;
    depths->samples[depths->sample_count++] =
        (depths_sample_t){emu_totals(depths->emu).cycles, depths->sample_peak};
    if (depths->sample_count == DEPTHS_MAX_SAMPLES)
        halve_samples(depths);
    for (int stack = 0; stack < depths->stack_count; stack++)
        depths->sample_peak.cells[stack] =
            CLAMP(emu_stack_depth(depths->emu, stack), 0, (int32_t)emu_stack_mark(depths->emu, stack));
    set_alarms(depths);
}

void depths_finish(depths_t *depths)
{
    depths_sample(depths);
    for (int stack = 0; stack < depths->stack_count; stack++)
        depths->room_cells[stack] = emu_stack_room(depths->emu, stack);
}

uint32_t depths_worst_cells(const depths_t *depths, int stack)
{
    uint32_t cells = 0;
    for (int level = 0; level < DEPTHS_LEVELS; level++)
        cells += (uint32_t)depths->levels[level].deepest.cells[stack];
    return cells;
}

/* Decides which values of a stack pointer in memory are real. A two-byte pointer may be stored a byte at a
 * time, in either order, or its low byte alone, and between the two stores it is a page out. So an unfamiliar
 * value is held back for a few instructions, until the stores around it show which update each belongs to. */
#include "emu/engine/engine.h"

#include <stdlib.h>

enum {
    UPDATE_INSTRUCTIONS = 8, /* at most, from one half of an update to the other */
    TEST_INSTRUCTIONS = 2,   /* at least, to look at the low byte and branch */
    FEW_CELLS = 16,
};

static void set_update(emu_t *emu, emu_watch_t *watch, emu_update_t update)
{
    emu->open_updates += (update != EMU_UPDATE_DONE) - (watch->stores.update != EMU_UPDATE_DONE);
    watch->stores.update = update;
}

static void settle(emu_t *emu, emu_watch_t *watch, uint32_t value, emu_move_t move, emu_address_t pc)
{
    uint32_t from = watch->stores.settled;
    watch->stores.settled = value;
    emu_pointer_moved(emu, watch, from, value, move, pc);
}

static bool low_came_just_before_high(const emu_watch_t *watch)
{
    return watch->stores.low_time && watch->stores.high_time - watch->stores.low_time <= UPDATE_INSTRUCTIONS;
}

/* No more stores belong to the open update. */
static void close_update(emu_t *emu, emu_watch_t *watch)
{
    if (watch->stores.update == EMU_UPDATE_LOW_STORED) {
        settle(emu, watch, watch->value, EMU_MOVE_LOAD, watch->stores.low_pc);
    } else if (watch->stores.update == EMU_UPDATE_HIGH_STORED) {
        settle(emu, watch, watch->value, EMU_MOVE_LOAD, watch->stores.high_pc);
        watch->stores.low_time = 0;
    }
    set_update(emu, watch, EMU_UPDATE_DONE);
}

static int distance(uint32_t from, uint32_t to)
{
    return abs((int16_t)(to - from));
}

/* With a low byte stored on both sides of the high one, the update is the pair that is closer in time. But
 * increments and decrements come high byte first only as a pair that moves a few cells, after a test. */
static bool high_belongs_to_next_low(const emu_watch_t *watch, uint32_t next, bool stepped, uint64_t now)
{
    const emu_stores_t *stores = &watch->stores;
    uint64_t gap_before = stores->high_time - stores->low_time, gap_after = now - stores->high_time;
    bool is_short = distance(stores->before_high, next) <= FEW_CELLS;
    if (stepped && !(stores->high_stepped && is_short))
        return false;
    if (!low_came_just_before_high(watch))
        return true;
    return gap_after < gap_before && (!stores->high_stepped || (is_short && gap_before > TEST_INSTRUCTIONS));
}

static void store_high(emu_t *emu, emu_watch_t *watch, uint32_t value, bool stepped, emu_address_t pc)
{
    if (watch->stores.update == EMU_UPDATE_HIGH_STORED)
        close_update(emu, watch);
    watch->stores.before_high = watch->value;
    watch->value = value;
    watch->stores.high_time = emu->totals.instructions;
    watch->stores.high_pc = pc;
    watch->stores.high_stepped = stepped;
    set_update(emu, watch, EMU_UPDATE_HIGH_STORED);
}

static void store_low(emu_t *emu, emu_watch_t *watch, uint32_t value, bool stepped, emu_address_t pc)
{
    uint64_t now = emu->totals.instructions;
    if (watch->stores.update == EMU_UPDATE_HIGH_STORED &&
        high_belongs_to_next_low(watch, value, stepped, now)) {
        settle(emu, watch, watch->stores.before_high, EMU_MOVE_LOAD, watch->stores.low_pc);
        emu_note_low_store(watch, value, 0);
        set_update(emu, watch, EMU_UPDATE_DONE);
        settle(emu, watch, value, EMU_MOVE_LOAD, pc);
        return;
    }

    /* Two decrements may come before the borrow is seen to. */
    bool still_wrapping = watch->stores.update == EMU_UPDATE_LOW_STORED && watch->stores.low_stepped &&
                          stepped && distance(watch->stores.before_low, value) >= EMU_WRAP_CELLS;
    uint32_t before = still_wrapping ? watch->stores.before_low : watch->value;
    if (!still_wrapping)
        close_update(emu, watch);
    emu_note_low_store(watch, value, now);
    watch->stores.before_low = before;
    watch->stores.low_pc = pc;
    watch->stores.low_stepped = stepped;
    set_update(emu, watch, EMU_UPDATE_LOW_STORED);
}

static void store_half(emu_t *emu, emu_watch_t *watch, uint32_t value, bool stepped, emu_address_t pc)
{
    if (!watch->stores.update && emu_move_is_routine(watch, watch->value, value))
        emu_note_low_store(watch, value, emu->totals.instructions);
    else if ((value ^ watch->value) > 0xFF)
        store_high(emu, watch, value, stepped, pc);
    else
        store_low(emu, watch, value, stepped, pc);
}

static void store_whole(emu_t *emu, emu_watch_t *watch, uint32_t value, emu_move_t move, emu_address_t pc)
{
    close_update(emu, watch);
    bool routine = watch->mask == 0xFF ? emu_move_is_routine(watch, watch->value, value)
                                       : emu_pointer_is_known(watch, value);
    watch->value = value;
    if (!routine)
        settle(emu, watch, value, move, pc);
}

void emu_cells_stored(emu_t *emu, emu_space_t space, uint32_t address, unsigned count, emu_move_t move,
                      emu_address_t pc)
{
    for (emu_watch_t *watch = emu->watches; watch < emu->watches + emu->watch_count; watch++) {
        unsigned stored = emu_pointer_cells_among(emu, watch, space, address, count);
        if (stored == 0)
            continue;
        uint32_t value = emu_pointer_value(emu, watch);
        if (!watch->stores.update)
            watch->stores.settled = watch->value;
        if (stored < watch->stack.pointer_cells) {
            store_half(emu, watch, value, move == EMU_MOVE_STEP, pc);
        } else {
            store_whole(emu, watch, value, move, pc);
        }
    }
}

unsigned emu_pointer_cells_among(const emu_t *emu, const emu_watch_t *watch, emu_space_t space,
                                 uint32_t address, unsigned count)
{
    const emu_stack_t *stack = &watch->stack;
    if (stack->pointer != EMU_POINTER_MEMORY ||
        emu->memory[stack->pointer_space].traps != emu->memory[space].traps)
        return 0;
    unsigned cells = 0;
    for (unsigned i = 0; i < stack->pointer_cells; i++)
        cells += stack->pointer_address + i - address < count;
    return cells;
}

void emu_close_updates(emu_t *emu, bool all)
{
    for (emu_watch_t *watch = emu->watches; watch < emu->watches + emu->watch_count; watch++) {
        uint64_t last_store =
            watch->stores.update == EMU_UPDATE_HIGH_STORED ? watch->stores.high_time : watch->stores.low_time;
        if (watch->stores.update && (all || emu->totals.instructions - last_store >= UPDATE_INSTRUCTIONS))
            close_update(emu, watch);
    }
}

static bool is_stored_in_halves(const emu_watch_t *watch)
{
    return watch->stack.pointer == EMU_POINTER_MEMORY && watch->stack.pointer_cells == 2;
}

void emu_pause_updates(emu_t *emu)
{
    unsigned level = emu->handler_depth++ % EMU_NESTED_HANDLERS;
    for (emu_watch_t *watch = emu->watches; watch < emu->watches + emu->watch_count; watch++) {
        if (!is_stored_in_halves(watch))
            continue;
        watch->paused[level] = (emu_paused_t){watch->stores, watch->value, emu->totals.instructions};
        set_update(emu, watch, EMU_UPDATE_DONE);
        watch->stores.low_time = 0;
    }
}

/* The update goes on as if no time had passed, unless the handler has left the pointer elsewhere. */
void emu_resume_updates(emu_t *emu)
{
    unsigned level = --emu->handler_depth % EMU_NESTED_HANDLERS;
    for (emu_watch_t *watch = emu->watches; watch < emu->watches + emu->watch_count; watch++) {
        const emu_paused_t *paused = &watch->paused[level];
        if (!is_stored_in_halves(watch) || watch->value != paused->value)
            continue;
        uint64_t absence = emu->totals.instructions - paused->time;
        set_update(emu, watch, paused->stores.update);
        watch->stores = paused->stores;
        watch->stores.low_time += watch->stores.low_time ? absence : 0;
        watch->stores.high_time += absence;
    }
}

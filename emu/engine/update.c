/* Decides which values of a stack pointer in memory are real. A two-byte pointer may be stored a byte at a
 * time, in either order, or its low byte alone, and between the two stores it is a page out. So an unfamiliar
 * value is held back for a few instructions, until the stores around it show which update each belongs to. */
#include "emu/engine/engine.h"

#include <stdlib.h>

enum {
    UPDATE_INSTRUCTIONS = 8, /* at most, from one half of an update to the other */
    FEW_CELLS = 16,
    WRAP_CELLS = 240, /* a low byte that seems to move this far has stepped over the edge of its page */
};

static void set_update(emu_t *emu, emu_watch_t *watch, emu_update_t update)
{
    emu->open_updates += (update != EMU_UPDATE_DONE) - (watch->update != EMU_UPDATE_DONE);
    watch->update = update;
}

static void settle(emu_t *emu, emu_watch_t *watch, uint32_t value, emu_move_t move, emu_address_t pc)
{
    uint32_t from = watch->settled;
    watch->settled = value;
    emu_pointer_moved(emu, watch, from, value, move, pc);
}

static bool low_came_just_before_high(const emu_watch_t *watch)
{
    return watch->low_time && watch->high_time - watch->low_time <= UPDATE_INSTRUCTIONS;
}

/* No more stores belong to the open update. */
static void close_update(emu_t *emu, emu_watch_t *watch)
{
    if (watch->update == EMU_UPDATE_LOW_STORED) {
        settle(emu, watch, watch->value, EMU_MOVE_LOAD, watch->low_pc);
    } else if (watch->update == EMU_UPDATE_HIGH_STORED) {
        settle(emu, watch, watch->value, EMU_MOVE_LOAD, watch->high_pc);
        watch->low_time = 0;
    }
    set_update(emu, watch, EMU_UPDATE_DONE);
}

static int distance(uint32_t from, uint32_t to)
{
    return abs((int16_t)(to - from));
}

/* With a low byte stored on both sides of the high one, the update is the pair that moves only a few cells,
 * or failing that the pair that is closer in time. */
static bool high_belongs_to_next_low(const emu_watch_t *watch, uint32_t next, uint64_t now)
{
    if (!low_came_just_before_high(watch))
        return true;
    bool earlier_is_short = distance(watch->before_low, watch->value) <= FEW_CELLS;
    bool later_is_short = distance(watch->before_high, next) <= FEW_CELLS;
    if (earlier_is_short != later_is_short)
        return later_is_short;
    return now - watch->high_time < watch->high_time - watch->low_time;
}

static void store_high(emu_t *emu, emu_watch_t *watch, uint32_t value, emu_address_t pc)
{
    if (watch->update == EMU_UPDATE_HIGH_STORED)
        close_update(emu, watch);
    watch->before_high = watch->value;
    watch->value = value;
    watch->high_time = emu->totals.instructions;
    watch->high_pc = pc;
    set_update(emu, watch, EMU_UPDATE_HIGH_STORED);
}

static void store_low(emu_t *emu, emu_watch_t *watch, uint32_t value, emu_address_t pc)
{
    uint64_t now = emu->totals.instructions;
    if (watch->update == EMU_UPDATE_HIGH_STORED && high_belongs_to_next_low(watch, value, now)) {
        settle(emu, watch, watch->before_high, EMU_MOVE_LOAD, watch->low_pc);
        emu_note_low_store(watch, value, 0);
        set_update(emu, watch, EMU_UPDATE_DONE);
        settle(emu, watch, value, EMU_MOVE_LOAD, pc);
        return;
    }

    /* Two decrements may come before the borrow is seen to. */
    bool still_wrapping = watch->update == EMU_UPDATE_LOW_STORED && value != watch->value &&
                          distance(watch->before_low, value) >= WRAP_CELLS;
    uint32_t before = still_wrapping ? watch->before_low : watch->value;
    if (!still_wrapping)
        close_update(emu, watch);
    emu_note_low_store(watch, value, now);
    watch->before_low = before;
    watch->low_pc = pc;
    set_update(emu, watch, EMU_UPDATE_LOW_STORED);
}

static void store_half(emu_t *emu, emu_watch_t *watch, uint32_t value, emu_address_t pc)
{
    if (!watch->update && emu_move_is_routine(watch, watch->value, value))
        emu_note_low_store(watch, value, emu->totals.instructions);
    else if ((value ^ watch->value) > 0xFF)
        store_high(emu, watch, value, pc);
    else
        store_low(emu, watch, value, pc);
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
        if (!watch->update)
            watch->settled = watch->value;
        if (stored < watch->stack.pointer_cells) {
            store_half(emu, watch, value, pc);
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
        uint64_t last_store = watch->update == EMU_UPDATE_HIGH_STORED ? watch->high_time : watch->low_time;
        if (watch->update && (all || emu->totals.instructions - last_store >= UPDATE_INSTRUCTIONS))
            close_update(emu, watch);
    }
}

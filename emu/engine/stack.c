/* High-water marks. A depth is a distance from the watch's origin in the direction of growth. The cores
 * report only pointers outside the range already seen, and the part of a stack beyond its mark is trapped, so
 * a program that stays within its marks never comes here. */
#include "emu/engine/engine.h"

#include <assert.h>
#include <stdlib.h>

enum {
    NEAR_CELLS = 256,      /* an access this close to a pointer is through it */
    FAR_CELLS = 4096,      /* a load that moves a pointer this far is no frame */
    PC_STACK_ENTRIES = 16, /* of the ADSP */
    BORROW_CELLS = 4,      /* a pointer loaded this close to another has taken its place */
};

static bool has_memory(const emu_watch_t *watch)
{
    return watch->stack.cells > 0;
}

static int32_t direction(const emu_watch_t *watch)
{
    return watch->stack.grows_up ? 1 : -1;
}

static bool is_one_byte(const emu_watch_t *watch)
{
    return watch->mask == 0xFF;
}

uint32_t emu_pointer_value(const emu_t *emu, const emu_watch_t *watch)
{
    const emu_stack_t *stack = &watch->stack;
    if (stack->pointer == EMU_POINTER_HARDWARE)
        return emu->core->hardware_pointer(emu);
    if (stack->pointer == EMU_POINTER_REGISTER)
        return emu->core->get(emu, stack->pointer_register);

    uint32_t first = emu_peek(emu, stack->pointer_space, stack->pointer_address);
    if (stack->pointer_cells == 1)
        return first & watch->mask;
    uint32_t second = emu_peek(emu, stack->pointer_space, stack->pointer_address + 1);
    return stack->pointer_big_endian ? first << 8 | second : second << 8 | first;
}

/* Pointers wrap, so a value has many depths. This is the one nearest to where the stack is known to be. */
static int32_t depth_from(const emu_watch_t *watch, uint32_t origin, uint32_t value)
{
    uint32_t extent = watch->stack.cells < watch->mask ? watch->stack.cells : watch->mask;
    uint32_t behind = is_one_byte(watch) ? watch->retreat : (watch->mask - extent) / 2;
    return (int32_t)(((value - origin) * direction(watch) + behind) & watch->mask) - (int32_t)behind;
}

static int32_t pointer_depth(const emu_watch_t *watch, uint32_t value)
{
    return depth_from(watch, watch->origin, value);
}

/* The depth of a stack whose last cell is at this address. */
static int32_t cell_depth(const emu_watch_t *watch, uint32_t address)
{
    return ((int32_t)address - (int32_t)watch->origin) * direction(watch) + watch->stack.points_at_free;
}

static void update_known_range(emu_watch_t *watch)
{
    uint32_t alarm = watch->alarm > 0 ? watch->alarm : 0, reach = alarm < watch->reach ? alarm : watch->reach;
    watch->low = watch->origin - (watch->stack.grows_up ? watch->retreat : reach);
    watch->span = reach + watch->retreat;
}

static void check_alarm(emu_t *emu, emu_watch_t *watch, int32_t depth, emu_address_t pc)
{
    if (depth <= watch->alarm || emu->stopped)
        return;
    watch->alarm = depth;
    emu_notify(emu, EMU_EVENT_DEEPER, pc);
}

/* Changes the traps of the stack's own cells at depths after `from`, up to `to`. */
static void change_traps(emu_t *emu, const emu_watch_t *watch, int32_t from, int32_t to, uint8_t clear,
                         uint8_t set)
{
    const emu_stack_t *stack = &watch->stack;
    int32_t bias = stack->points_at_free, origin = watch->origin;
    int32_t first = stack->grows_up ? origin + from + 1 - bias : origin - to + bias;
    int32_t end = first + to - from, memory_end = stack->start + stack->cells;
    first = first > (int32_t)stack->start ? first : (int32_t)stack->start;
    end = end < memory_end ? end : memory_end;
    if (first < end)
        emu_change_traps(emu, stack->space, first, end - first, clear, set);
}

/* The full address for which a pointer's value stands. */
static uint32_t place_origin(const emu_watch_t *watch, uint32_t value)
{
    const emu_stack_t *stack = &watch->stack;
    if (!has_memory(watch))
        return value;
    uint32_t base = stack->grows_up ? stack->start - 1 : stack->start + stack->cells;
    if (is_one_byte(watch))
        return base + direction(watch) * (((value - base) * direction(watch)) & 0xFF);
    return base + direction(watch) * depth_from(watch, base, value);
}

/* A hardware stack in the 8051's internal RAM ends where that does. */
static void limit_room(const emu_t *emu, emu_watch_t *watch)
{
    uint32_t *room = &watch->stack.room_cells, limit = watch->mask;
    if (is_one_byte(watch) && watch->stack.pointer == EMU_POINTER_HARDWARE && emu->machine.cpu == EMU_8051) {
        uint32_t top = emu->machine.internal_bytes - 1, origin = watch->origin & 0xFF;
        limit = origin < top ? top - origin : 0;
    }
    *room = watch->room_asked < limit ? watch->room_asked : limit;
}

int emu_watch_stack(emu_t *emu, const emu_stack_t *stack)
{
    assert(emu->watch_count < EMU_MAX_STACKS);
    emu->core->forget_code(emu);
    emu_watch_t *watch = &emu->watches[emu->watch_count];
    *watch = (emu_watch_t){.stack = *stack,
                           .mask = emu->core->pointer_mask,
                           .room_asked = stack->room_cells,
                           .alarm = INT32_MAX};

    if (stack->pointer == EMU_POINTER_HARDWARE)
        emu->hardware_watch = watch;
    if (stack->pointer == EMU_POINTER_MEMORY) {
        if (!emu->core->wide_cells)
            watch->mask = stack->pointer_cells == 1 ? 0xFF : 0xFFFF;
        emu_change_traps(emu, stack->pointer_space, stack->pointer_address, stack->pointer_cells, 0,
                         EMU_TRAP_WATCHED);
    }

    watch->value = watch->stores.before_low = watch->stores.settled = watch->extreme =
        emu_pointer_value(emu, watch);
    watch->origin = watch->former_origin = place_origin(watch, watch->value);
    watch->unset = !has_memory(watch) && watch->value == 0;
    watch->mark_pc = emu_pc(emu);
    limit_room(emu, watch);
    update_known_range(watch);
    emu_change_traps(emu, stack->space, stack->start, stack->cells, EMU_READ | EMU_WRITE, 0);
    change_traps(emu, watch, 0, 0x10000, 0, EMU_TRAP_UNREACHED);
    return emu->watch_count++;
}

/* False if that is an overflow. */
static bool extend_mark(emu_t *emu, emu_watch_t *watch, int32_t depth, emu_address_t pc)
{
    if (depth > (int32_t)watch->stack.room_cells) {
        emu_stop_stack(emu, EMU_STOP_STACK_OVERFLOW, pc, watch - emu->watches);
        return false;
    }
    if (depth > (int32_t)watch->mark) {
        change_traps(emu, watch, watch->mark, depth, EMU_TRAP_UNREACHED, 0);
        watch->mark = depth;
        watch->mark_pc = pc;
        emu_notify(emu, EMU_EVENT_NEW_MARK, pc);
        check_alarm(emu, watch, depth, pc);
    }
    return true;
}

static void note_extreme(emu_watch_t *watch, uint32_t value)
{
    bool first = watch->mark == 0 || watch->former_origin == watch->origin;
    if (first || ((int32_t)value - (int32_t)watch->extreme) * direction(watch) > 0)
        watch->extreme = value;
}

/* Measures from a new origin, or from the one before if the program has come back to that stack. */
static void restart(emu_t *emu, emu_watch_t *watch, uint32_t value, emu_move_t move)
{
    int32_t former_depth = depth_from(watch, watch->former_origin, value);
    bool resumes = move == EMU_MOVE_LOAD && !watch->unset && (uint32_t)former_depth <= watch->mark;
    uint32_t origin = resumes ? watch->former_origin : value;
    watch->former_origin = watch->origin;
    watch->origin = origin;
    watch->reach = watch->retreat = 0;
    watch->unset = value == 0;
    limit_room(emu, watch);
    note_extreme(watch, value);
}

static bool starts_afresh(const emu_watch_t *watch, uint32_t from, uint32_t to, emu_move_t move)
{
    if (has_memory(watch) || move == EMU_MOVE_STEP)
        return false;
    if (move == EMU_MOVE_CONSTANT)
        return pointer_depth(watch, to) + watch->retreat > watch->reach + watch->retreat || watch->unset;
    return watch->unset || abs(depth_from(watch, from, to)) > FAR_CELLS;
}

/* Whether the hardware pointer is, for now, working on another watched stack. */
static bool is_borrowed(const emu_t *emu, const emu_watch_t *watch, uint32_t to, emu_move_t move)
{
    if (!has_memory(watch) || is_one_byte(watch) || watch != emu->hardware_watch)
        return false;
    if (move == EMU_MOVE_STEP || to + 1 - watch->stack.start <= watch->stack.cells)
        return move == EMU_MOVE_STEP && watch->borrowed;
    for (const emu_watch_t *other = emu->watches; other < emu->watches + emu->watch_count; other++)
        if (other != watch && abs((int32_t)to - (int32_t)emu_pointer_value(emu, other)) <= BORROW_CELLS)
            return true;
    return false;
}

/* A long move of a one-byte pointer may be a short one the other way round the page. A retreat is believed
 * if an advance of about that size came before it; an advance, unless it lands just behind the origin. */
static int32_t one_byte_depth(emu_watch_t *watch, uint32_t from, uint32_t to, emu_move_t move)
{
    int32_t depth = pointer_depth(watch, to), advance = depth - pointer_depth(watch, from);
    int32_t behind = 256 - depth - watch->retreat;
    bool checked = watch->stack.frames_are_checked;
    if (advance > 128 && behind <= (depth > (int32_t)watch->stack.room_cells && !checked ? 32 : 8))
        return depth - 256;
    bool unexplained = -advance > (checked ? EMU_WRAP_CELLS : 128) &&
                       -advance > (int32_t)watch->longest_advance + EMU_SHORT_MOVE;
    if (unexplained && (has_memory(watch) || move == EMU_MOVE_STEP))
        return depth + 256;
    if (advance > EMU_SHORT_MOVE && advance > (int32_t)watch->longest_advance)
        watch->longest_advance = advance;
    return depth;
}

void emu_pointer_moved(emu_t *emu, emu_watch_t *watch, uint32_t from, uint32_t to, emu_move_t move,
                       emu_address_t pc)
{
    watch->borrowed = is_borrowed(emu, watch, to, move);
    if (watch->borrowed)
        return;
    if (starts_afresh(watch, from, to, move)) {
        restart(emu, watch, to, move);
        from = to;
    }
    watch->unset = watch->unset && to == 0;

    int32_t depth = is_one_byte(watch) ? one_byte_depth(watch, from, to, move) : pointer_depth(watch, to);
    if (depth < 0 && has_memory(watch)) {
        emu_stop_stack(emu, EMU_STOP_STACK_UNDERFLOW, pc, watch - emu->watches);
    } else if (-depth > (int32_t)watch->retreat) {
        watch->retreat = -depth;
    } else if (depth > (int32_t)watch->reach && extend_mark(emu, watch, depth, pc)) {
        watch->reach = depth;
        note_extreme(watch, to);
    }
    check_alarm(emu, watch, depth, pc);
    update_known_range(watch);
}

static bool holds(const emu_watch_t *watch, emu_address_t address)
{
    return address - watch->stack.start < watch->stack.cells;
}

/* How far ahead of the pointer an access is, or -1 if it is not this stack's growth. */
static int32_t distance_ahead(const emu_t *emu, const emu_watch_t *watch, emu_space_t space,
                              emu_address_t address)
{
    if (!has_memory(watch) || emu->memory[watch->stack.space].traps != emu->memory[space].traps)
        return -1;
    int32_t depth = cell_depth(watch, address);
    int32_t pointer =
        pointer_depth(watch, watch->stores.update ? watch->stores.settled : emu_pointer_value(emu, watch));
    if (watch->stores.update) {
        int32_t latest = pointer_depth(watch, watch->value);
        pointer = latest > pointer ? latest : pointer;
    }
    bool beyond = holds(watch, address) || depth > (int32_t)watch->stack.room_cells;
    if (depth <= (int32_t)watch->mark || !beyond || depth - pointer > NEAR_CELLS)
        return -1;
    return abs(depth - pointer);
}

bool emu_stack_claims(emu_t *emu, emu_space_t space, emu_address_t address, emu_address_t pc)
{
    bool in_a_stack = emu->memory[space].traps[address] & EMU_TRAP_UNREACHED;
    emu_watch_t *nearest = NULL;
    int32_t nearest_distance = INT32_MAX;
    for (emu_watch_t *watch = emu->watches; watch < emu->watches + emu->watch_count; watch++) {
        int32_t distance = distance_ahead(emu, watch, space, address);
        if (distance >= 0 && distance < nearest_distance && holds(watch, address) == in_a_stack) {
            nearest = watch;
            nearest_distance = distance;
        }
    }
    if (nearest)
        extend_mark(emu, nearest, cell_depth(nearest, address), pc);
    return nearest != NULL;
}

uint32_t emu_stack_mark(const emu_t *emu, int stack)
{
    return emu->watches[stack].mark;
}

int32_t emu_stack_depth(const emu_t *emu, int stack)
{
    const emu_watch_t *watch = &emu->watches[stack];
    return pointer_depth(watch, watch->stores.update ? watch->stores.settled : emu_pointer_value(emu, watch));
}

uint32_t emu_stack_extreme(const emu_t *emu, int stack)
{
    return emu->watches[stack].extreme;
}

emu_address_t emu_stack_mark_pc(const emu_t *emu, int stack)
{
    return emu->watches[stack].mark_pc;
}

uint32_t emu_stack_room(const emu_t *emu, int stack)
{
    const emu_watch_t *watch = &emu->watches[stack];
    bool is_pc_stack = emu->machine.cpu == EMU_ADSP21XX && watch == emu->hardware_watch;
    if (is_pc_stack && watch->stack.room_cells > PC_STACK_ENTRIES)
        return PC_STACK_ENTRIES;
    return watch->stack.room_cells < watch->mask || is_one_byte(watch) ? watch->stack.room_cells : 0;
}

void emu_set_stack_alarm(emu_t *emu, int stack, int32_t depth)
{
    emu->watches[stack].alarm = depth;
    update_known_range(&emu->watches[stack]);
    if (emu->core->ranges_changed)
        emu->core->ranges_changed(emu);
}

int32_t emu_stack_alarm(const emu_t *emu, int stack)
{
    return emu->watches[stack].alarm;
}

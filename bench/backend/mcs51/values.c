/* An operation may have three operands in memory, and there are not always three pointers to spare. This file
 * gives out the pointers, and takes through registers whatever cannot have one or would be overwritten. */
#include "bench/backend/mcs51/values.h"

value_t mcs51_constant(uint32_t number, unsigned count)
{
    value_t value = {.count = count};
    for (unsigned index = 0; index < count; index++)
        value.bytes[index] = byte_constant(number >> 8 * index);
    return value;
}

value_t mcs51_in_registers(const register_list_t *registers)
{
    value_t value = {.count = registers->count};
    for (unsigned index = 0; index < value.count; index++)
        value.bytes[index] = byte_register(registers->items[index]);
    return value;
}

value_t mcs51_in_memory(emitter_t *out, area_t area, unsigned count)
{
    area.pointer = space_uses_dptr(area.space) ? DPL : R0;
    area_t *shared = arena_copy(out->gen->arena, &area, sizeof area);
    value_t value = {.count = count};
    for (unsigned index = 0; index < count; index++)
        value.bytes[index] = (byte_t){BYTE_MEMORY, .number = (int32_t)index, .area = shared};
    return value;
}

value_t mcs51_slice(const value_t *value, int first, unsigned count)
{
    value_t slice = {.count = count};
    for (int index = 0; index < (int)count; index++) {
        bool is_there = first + index >= 0 && first + index < (int)value->count;
        slice.bytes[index] = is_there ? value->bytes[first + index] : byte_constant(0);
    }
    return slice;
}

bool mcs51_as_number(const value_t *value, uint32_t *number)
{
    *number = 0;
    for (unsigned index = 0; index < value->count; index++) {
        if (!byte_is_number(value->bytes[index]))
            return false;
        *number |= (uint32_t)value->bytes[index].constant.addend << 8 * index;
    }
    return true;
}

static const byte_t *first_in_memory(const value_t *value)
{
    for (unsigned index = 0; value && index < value->count; index++)
        if (value->bytes[index].kind == BYTE_MEMORY)
            return &value->bytes[index];
    return NULL;
}

area_t *mcs51_area_of(const value_t *value)
{
    const byte_t *first = first_in_memory(value);
    return first ? first->area : NULL;
}

static register_set_t register_of(byte_t byte)
{
    return byte.kind == BYTE_REGISTER ? REGISTER_BIT(byte.number) : 0;
}

register_set_t mcs51_registers_of(const value_t *value)
{
    const area_t *area = mcs51_area_of(value);
    register_set_t registers = area ? register_of(area->low) | register_of(area->high) : 0;
    for (unsigned index = 0; index < value->count; index++)
        registers |= register_of(value->bytes[index]);
    return registers;
}

static bool needs_pointer(const value_t *value)
{
    const area_t *area = mcs51_area_of(value);
    return area && area->space != SPACE_DIRECT;
}

bool mcs51_is_plain(const value_t *value)
{
    return !needs_pointer(value) && value->bytes[0].kind != BYTE_PUSHED;
}

static byte_t take_byte(emitter_t *out)
{
    g_assert(out->free);
    register_set_t registers = out->free & VARIABLE_REGISTERS;
    /* R1 goes last, as it may yet serve as a pointer. */
    unsigned number = registers ? 63 - __builtin_clzll(registers) : __builtin_ctzll(out->free);
    out->free &= ~REGISTER_BIT(number);
    return byte_register(number);
}

value_t mcs51_take(emitter_t *out, unsigned count)
{
    value_t value = {.count = count};
    for (unsigned index = 0; index < count; index++)
        value.bytes[index] = take_byte(out);
    return value;
}

/* Gives the value the nearer of the pointers in `spare`, and takes that from the set. */
static bool claim_pointer(emitter_t *out, const value_t *value, register_set_t *spare)
{
    if (!needs_pointer(value))
        return true;
    const byte_t *first = first_in_memory(value);
    unsigned pointer = DPL;
    if (!space_uses_dptr(first->area->space)) {
        bool second_is_nearer = mcs51_distance(out, R1, *first) < mcs51_distance(out, R0, *first);
        pointer = !(*spare & MCS51_R0) || (*spare & MCS51_R1 && second_is_nearer) ? R1 : R0;
    }
    if (!(*spare & REGISTER_BIT(pointer)))
        return false;
    *spare &= ~REGISTER_BIT(pointer);
    first->area->pointer = pointer;
    return true;
}

static register_set_t spare_pointers(const emitter_t *out)
{
    return MCS51_R0 | MCS51_DPL | (out->free & MCS51_R1);
}

static void point_at_start(emitter_t *out, const value_t *value)
{
    if (needs_pointer(value))
        mcs51_point_at(out, *first_in_memory(value));
}

static void stream(emitter_t *out, const value_t *destination, const value_t *source)
{
    for (unsigned index = 0; index < destination->count; index++)
        mcs51_copy(out, destination->bytes[index], source->bytes[index]);
}

/* Copies to or from a plain value. */
static void stream_alone(emitter_t *out, const value_t *destination, const value_t *source)
{
    const value_t *in_memory = needs_pointer(source) ? source : destination;
    register_set_t spare = spare_pointers(out);
    claim_pointer(out, in_memory, &spare);
    point_at_start(out, in_memory);
    stream(out, destination, source);
}

void mcs51_fetch(emitter_t *out, value_t *value, register_set_t vacated)
{
    value_t fetched = *value;
    bool is_plain = mcs51_is_plain(value);
    for (unsigned index = 0; index < value->count; index++) {
        byte_t byte = value->bytes[index];
        if (register_of(byte) & vacated || (byte.kind == BYTE_MEMORY && !is_plain))
            fetched.bytes[index] = take_byte(out);
    }
    if (!is_plain) {
        register_set_t spare = spare_pointers(out);
        claim_pointer(out, value, &spare);
        point_at_start(out, value);
    }
    for (unsigned index = 0; index < value->count; index++)
        if (fetched.bytes[index].kind == BYTE_REGISTER)
            mcs51_copy(out, fetched.bytes[index], value->bytes[index]);
    *value = fetched;
}

static bool may_overlap(byte_t written, byte_t read)
{
    if (written.kind != BYTE_MEMORY || read.kind != BYTE_MEMORY)
        return mcs51_same_place(written, read);
    const area_t *one = written.area, *other = read.area;
    if (one->is_private || other->is_private || mcs51_same_origin(one->address, other->address))
        return mcs51_same_place(written, read);
    return (one->address.origin == ORIGIN_POINTER || other->address.origin == ORIGIN_POINTER) &&
           (one->space <= SPACE_INTERNAL) == (other->space <= SPACE_INTERNAL) && other->space != SPACE_CODE;
}

static bool overwrites_early(const value_t *result, const value_t *operand)
{
    for (unsigned written = 0; operand && written < result->count; written++)
        for (unsigned read = written + 1; read < operand->count; read++)
            if (may_overlap(result->bytes[written], operand->bytes[read]))
                return true;
    return false;
}

/* Lets a value use an operand's pointer: if the two are at one place, or if DPTR is loaded outright for both.
 */
static bool share_pointer(const value_t *value, const value_t *operand)
{
    if (!needs_pointer(value) || !needs_pointer(operand))
        return false;
    area_t *area = mcs51_area_of(value), *other = mcs51_area_of(operand);
    if (area->address.origin == ORIGIN_SYMBOL && other->address.origin == ORIGIN_SYMBOL)
        return true;
    for (unsigned index = 0; index < value->count; index++)
        if (!mcs51_same_place(value->bytes[index], operand->bytes[index]) &&
            (index == 0 || operand->bytes[index].kind == BYTE_MEMORY))
            return false;
    area->pointer = other->pointer;
    return true;
}

/* The result's own registers serve, if a has no use for them. */
static void fetch_second(emitter_t *out, const value_t *result, const value_t *a, value_t *b)
{
    bool result_serves = result && result->bytes[0].kind == BYTE_REGISTER && result->count == b->count &&
                         !(mcs51_registers_of(result) & mcs51_registers_of(a));
    for (unsigned index = 0; index < b->count; index++)
        result_serves &= b->bytes[index].kind == BYTE_MEMORY;
    if (result_serves) {
        stream_alone(out, result, b);
        *b = *result;
    } else {
        mcs51_fetch(out, b, 0);
    }
}

value_t mcs51_arrange(emitter_t *out, const value_t *result, value_t *a, value_t *b)
{
    bool both_need_pointers = needs_pointer(a) && !space_uses_dptr(mcs51_area_of(a)->space);
    if (b && needs_pointer(b) &&
        (byte_is_far(*first_in_memory(b)) || (both_need_pointers && !(out->free & MCS51_R1))))
        fetch_second(out, result, a, b);
    register_set_t offered = spare_pointers(out), spare = offered;
    claim_pointer(out, a, &spare);
    claim_pointer(out, b, &spare);
    bool shares = share_pointer(result, a) || share_pointer(result, b);
    bool is_direct = !result || (!overwrites_early(result, a) && !overwrites_early(result, b) &&
                                 (shares || claim_pointer(out, result, &spare)));
    out->free &= ~(offered & ~spare);
    if (is_direct && !shares)
        point_at_start(out, result);
    point_at_start(out, b);
    point_at_start(out, a);
    if (!result)
        return (value_t){0};
    return is_direct ? *result : mcs51_take(out, result->count);
}

value_t mcs51_workspace(emitter_t *out, const value_t *result, register_set_t busy)
{
    const area_t *area = mcs51_area_of(result);
    bool serves =
        mcs51_is_plain(result) && !(mcs51_registers_of(result) & busy) && (!area || area->is_private);
    return serves ? *result : mcs51_take(out, result->count);
}

void mcs51_deliver(emitter_t *out, const value_t *result, const value_t *written)
{
    bool is_there =
        written->bytes[0].kind != BYTE_REGISTER || mcs51_same_place(result->bytes[0], written->bytes[0]);
    if (!is_there)
        mcs51_move(out, result, written);
}

typedef struct {
    unsigned to, from;
} register_move_t;

/* Does each move once nothing else reads its destination. A cycle is broken through a spare register. */
static void shuffle(emitter_t *out, register_move_t *moves, size_t count, register_set_t involved)
{
    byte_t spare = byte_register(ACC);
    while (count) {
        register_set_t read = 0;
        for (size_t index = 0; index < count; index++)
            read |= REGISTER_BIT(moves[index].from);
        size_t next = count;
        for (size_t index = 0; index < count; index++) {
            bool is_ready = !(read & REGISTER_BIT(moves[index].to));
            if (is_ready && (next == count || mcs51_is_in_a(out, byte_register(moves[index].from))))
                next = index;
        }
        if (next < count) {
            mcs51_copy(out, byte_register(moves[next].to), byte_register(moves[next].from));
            memmove(moves + next, moves + next + 1, (--count - next) * sizeof *moves);
            continue;
        }
        if (involved & register_of(spare))
            spare = take_byte(out);
        unsigned blocked = moves[0].to;
        mcs51_copy(out, spare, byte_register(blocked));
        for (size_t index = 0; index < count; index++)
            if (moves[index].from == blocked)
                moves[index].from = (unsigned)spare.number;
    }
}

static void move_between_registers(emitter_t *out, const transfer_t *transfers, size_t count,
                                   register_set_t involved)
{
    register_move_t moves[REGISTER_LIMIT];
    size_t move_count = 0;
    for (const transfer_t *transfer = transfers; transfer < transfers + count; transfer++) {
        for (unsigned index = 0; index < transfer->destination.count; index++) {
            byte_t to = transfer->destination.bytes[index], from = transfer->source.bytes[index];
            if (to.kind == BYTE_REGISTER && from.kind == BYTE_REGISTER && to.number != from.number)
                moves[move_count++] = (register_move_t){(unsigned)to.number, (unsigned)from.number};
        }
    }
    shuffle(out, moves, move_count, involved);
}

static void store(emitter_t *out, transfer_t *transfer)
{
    value_t written = mcs51_arrange(out, &transfer->destination, &transfer->source, NULL);
    stream(out, &written, &transfer->source);
    if (written.bytes[0].kind == BYTE_REGISTER)
        stream_alone(out, &transfer->destination, &written);
}

/* Loads what was not in registers. */
static void load(emitter_t *out, transfer_t *transfer)
{
    for (unsigned index = 0; index < transfer->destination.count; index++)
        if (transfer->source.bytes[index].kind == BYTE_REGISTER)
            transfer->source.bytes[index] = transfer->destination.bytes[index];
    stream_alone(out, &transfer->destination, &transfer->source);
}

static bool goes_to_registers(const transfer_t *transfer)
{
    return transfer->destination.bytes[0].kind == BYTE_REGISTER;
}

/* Memory is reached with the working registers, so stores come first and loads last, and a value that would
 * be in the way in one of those registers waits elsewhere. */
void mcs51_move_all(emitter_t *out, transfer_t *transfers, size_t count)
{
    transfer_t *end = transfers + count;
    register_set_t destinations = 0, sources = 0;
    bool stores = false;
    for (transfer_t *transfer = transfers; transfer < end; transfer++) {
        transfer->source.count = transfer->destination.count;
        destinations |= goes_to_registers(transfer) ? mcs51_registers_of(&transfer->destination) : 0;
        sources |= mcs51_registers_of(&transfer->source);
        stores |= !goes_to_registers(transfer);
    }
    out->free &= ~(destinations | sources);
    for (transfer_t *transfer = transfers; transfer < end; transfer++)
        if (stores && mcs51_registers_of(&transfer->source) & WORKING_REGISTERS)
            mcs51_fetch(out, &transfer->source, WORKING_REGISTERS);
    for (transfer_t *transfer = transfers; transfer < end; transfer++) {
        register_set_t free = out->free;
        if (!goes_to_registers(transfer)) {
            store(out, transfer);
            out->free = free;
        } else if (needs_pointer(&transfer->source) &&
                   (destinations & WORKING_REGISTERS ||
                    (count > 1 && destinations & mcs51_registers_of(&transfer->source)))) {
            mcs51_fetch(out, &transfer->source, 0);
        }
    }
    move_between_registers(out, transfers, count, destinations | sources);
    for (transfer_t *transfer = transfers; transfer < end; transfer++)
        if (goes_to_registers(transfer))
            load(out, transfer);
}

void mcs51_move(emitter_t *out, const value_t *destination, const value_t *source)
{
    mcs51_move_all(out, &(transfer_t){*destination, *source}, 1);
}

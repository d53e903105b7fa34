/* What the generator knows of the machine's state: value numbers for the registers and for the last few cells
 * of memory that were read or written. */
#include "bench/backend/mcs51/emitter.h"

static content_t new_content(emitter_t *out)
{
    out->last_content = MAX(out->last_content, UINT8_MAX) + 1;
    return out->last_content;
}

void mcs51_forget_registers(emitter_t *out, register_set_t registers)
{
    registers &= VARIABLE_REGISTERS | WORKING_REGISTERS | SCRATCH_CELLS;
    for (register_set_t rest = registers; rest; rest &= rest - 1)
        out->known.contents[__builtin_ctzll(rest)] = new_content(out);
    const register_set_t pointers[] = {MCS51_R0, MCS51_R1, MCS51_DPTR};
    for (size_t index = 0; index < G_N_ELEMENTS(pointers); index++)
        if (registers & pointers[index])
            out->known.aims[index] = (address_t){.origin = ORIGIN_UNKNOWN};
}

void mcs51_forget_memory(emitter_t *out)
{
    out->known.cell_count = 0;
}

address_t mcs51_address_of(byte_t byte)
{
    address_t address = byte.area->address;
    address.offset += byte.number;
    return address;
}

bool mcs51_same_origin(address_t one, address_t other)
{
    return one.origin != ORIGIN_UNKNOWN && one.origin == other.origin && one.symbol == other.symbol &&
           one.low == other.low && one.high == other.high;
}

static bool same_address(address_t one, address_t other)
{
    return one.offset == other.offset && mcs51_same_origin(one, other);
}

bool mcs51_same_place(byte_t one, byte_t other)
{
    if (one.kind != other.kind)
        return false;
    if (one.kind == BYTE_MEMORY)
        return one.area->space == other.area->space &&
               same_address(mcs51_address_of(one), mcs51_address_of(other));
    return one.kind == BYTE_REGISTER && one.number == other.number;
}

static cell_t cell_of(byte_t byte, content_t content)
{
    return (cell_t){byte.area->space, mcs51_address_of(byte), byte.area->is_private, content};
}

static const cell_t *find_cell(const knowledge_t *known, const cell_t *wanted)
{
    for (const cell_t *cell = known->cells; cell < known->cells + known->cell_count; cell++)
        if (cell->space == wanted->space && same_address(cell->address, wanted->address))
            return cell;
    return NULL;
}

static void remember(knowledge_t *known, byte_t byte, content_t content)
{
    if (byte.area->is_volatile || byte.area->address.origin == ORIGIN_OUTGOING)
        return;
    if (known->cell_count == REMEMBERED_CELLS)
        memmove(known->cells, known->cells + 1, --known->cell_count * sizeof(cell_t));
    known->cells[known->cell_count++] = cell_of(byte, content);
}

content_t mcs51_content(emitter_t *out, byte_t byte)
{
    if (byte.kind == BYTE_REGISTER)
        return out->known.contents[byte.number];
    if (byte_is_number(byte))
        return (content_t)byte.constant.addend;
    if (byte.kind != BYTE_MEMORY || byte.area->is_volatile)
        return new_content(out);
    cell_t wanted = cell_of(byte, 0);
    const cell_t *cell = find_cell(&out->known, &wanted);
    if (cell)
        return cell->content;
    content_t content = new_content(out);
    remember(&out->known, byte, content);
    return content;
}

static bool may_be_same_cell(const cell_t *one, const cell_t *other)
{
    if (mcs51_same_origin(one->address, other->address))
        return one->address.offset == other->address.offset;
    return !one->is_private && !other->is_private &&
           (one->address.origin == ORIGIN_POINTER || other->address.origin == ORIGIN_POINTER);
}

static void forget_aliases(knowledge_t *known, cell_t changed)
{
    unsigned kept = 0;
    for (unsigned index = 0; index < known->cell_count; index++)
        if (!may_be_same_cell(&known->cells[index], &changed))
            known->cells[kept++] = known->cells[index];
    known->cell_count = kept;
}

void mcs51_forget_shared_memory(emitter_t *out)
{
    content_t unseen = new_content(out);
    forget_aliases(&out->known, (cell_t){.address = {ORIGIN_POINTER, .low = unseen, .high = unseen}});
}

void mcs51_note_content(emitter_t *out, byte_t written, content_t content)
{
    if (written.kind == BYTE_REGISTER)
        out->known.contents[written.number] = content;
    if (written.kind != BYTE_MEMORY)
        return;
    forget_aliases(&out->known, cell_of(written, content));
    remember(&out->known, written, content);
}

bool mcs51_is_in_a(emitter_t *out, byte_t byte)
{
    return mcs51_content(out, byte) == out->known.contents[ACC];
}

byte_t mcs51_nearest_copy(emitter_t *out, byte_t byte)
{
    content_t content = mcs51_content(out, byte);
    if (content == 0 || (content <= UINT8_MAX && !byte_is_rn(byte)))
        return byte_constant(content);
    for (unsigned number = R7; byte.kind == BYTE_MEMORY && number >= R1; number--)
        if (out->known.contents[number] == content && !(out->gen->plan->reserved & REGISTER_BIT(number)))
            return byte_register(number);
    return byte;
}

void mcs51_meet(emitter_t *out, knowledge_t *kept, const knowledge_t *other)
{
    for (unsigned number = 0; number < REGISTER_LIMIT; number++)
        if (kept->contents[number] != other->contents[number])
            kept->contents[number] = new_content(out);
    for (size_t index = 0; index < G_N_ELEMENTS(kept->aims); index++)
        if (!same_address(kept->aims[index], other->aims[index]))
            kept->aims[index] = (address_t){.origin = ORIGIN_UNKNOWN};
    unsigned count = 0;
    for (unsigned index = 0; index < kept->cell_count; index++) {
        const cell_t *twin = find_cell(other, &kept->cells[index]);
        if (twin && twin->content == kept->cells[index].content)
            kept->cells[count++] = kept->cells[index];
    }
    kept->cell_count = count;
}

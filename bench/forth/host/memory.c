/* The host's data space. It is cut into regions, one for each definition that allots any, so that the linker
 * can place each and drop those that are not used. */
#include "bench/forth/host/host.h"

static forth_cell_t add_region(forth_host_t *host, const char *name, uint32_t start)
{
    forth_program_t *program = host->program;
    *VECTOR_ADD(host->arena, program->regions) = (forth_region_t){name, host->source.place, .start = start};
    return (forth_cell_t){(uint16_t)start, CELL_ADDRESS, .owner = (uint32_t)program->regions.count - 1};
}

void host_open_region(forth_host_t *host, const char *name)
{
    host->here = add_region(host, name, host->here.bits);
}

static void check_room(forth_host_t *host, size_t units)
{
    if (units >= host->strings_start - host->here.bits)
        host_fail(host, "the data needs more than the %d address units that 16 bits can reach",
                  HOST_MEMORY_UNITS);
}

void host_allot(forth_host_t *host, int32_t units)
{
    forth_region_t *region = &host->program->regions.items[host->here.owner];
    if (units < 0 && (uint32_t)-units > region->units)
        units = (uint16_t)units; /* more than 32767, and not a release */
    if (units > 0)
        check_room(host, (size_t)units);
    region->units += (uint32_t)units;
    host->here.bits = (uint16_t)(host->here.bits + units);
}

static forth_cell_t *unit_at(forth_host_t *host, forth_cell_t address, unsigned offset)
{
    if (address.kind == CELL_NUMBER || address.kind == CELL_TOKEN)
        host_fail(host, "%s is used as an address while loading, and is not one in the data space",
                  address.kind == CELL_TOKEN ? "an execution token"
                                             : arena_printf(host->arena, "%u", address.bits));
    return &host->memory[(uint16_t)(forth_unsigned(address) + offset)];
}

static forth_cell_t byte_of(forth_cell_t cell, asm_part_t part)
{
    if (cell.kind == CELL_NUMBER)
        return forth_number(part == ASM_LOW ? cell.bits & 0xFF : cell.bits >> 8);
    if (cell.part != ASM_WHOLE)
        return part == ASM_LOW ? cell : forth_number(0);
    cell.part = part;
    return cell;
}

static forth_cell_t join_bytes(forth_cell_t high, forth_cell_t low)
{
    uint16_t bits = (uint16_t)(forth_unsigned(high) << 8 | forth_unsigned(low));
    if (high.kind == CELL_NUMBER && low.kind == CELL_NUMBER)
        return forth_number(bits);
    bool one_cell = high.kind == low.kind && high.owner == low.owner && high.bits == low.bits &&
                    high.part == ASM_HIGH && low.part == ASM_LOW;
    return (forth_cell_t){bits, one_cell ? low.kind : CELL_UNPLACEABLE, .owner = low.owner};
}

forth_cell_t host_fetch_unit(forth_host_t *host, forth_cell_t address)
{
    return *unit_at(host, address, 0);
}

void host_store_unit(forth_host_t *host, forth_cell_t address, forth_cell_t value)
{
    *unit_at(host, address, 0) = host->program->cell_units == 1 ? value : byte_of(value, ASM_LOW);
}

forth_cell_t host_fetch(forth_host_t *host, forth_cell_t address)
{
    if (host->program->cell_units == 1)
        return host_fetch_unit(host, address);
    unsigned low = host->target->big_endian;
    return join_bytes(*unit_at(host, address, !low), *unit_at(host, address, low));
}

void host_split_cell(const forth_host_t *host, forth_cell_t value, forth_cell_t *units)
{
    if (host->program->cell_units == 1) {
        units[0] = value;
        return;
    }
    unsigned low = host->target->big_endian;
    units[low] = byte_of(value, ASM_LOW);
    units[!low] = byte_of(value, ASM_HIGH);
}

void host_store(forth_host_t *host, forth_cell_t address, forth_cell_t value)
{
    forth_cell_t units[2] = {0};
    host_split_cell(host, value, units);
    for (unsigned offset = 0; offset < host->program->cell_units && offset < G_N_ELEMENTS(units); offset++)
        *unit_at(host, address, offset) = units[offset];
}

void host_comma(forth_host_t *host, forth_cell_t value)
{
    forth_cell_t address = host->here;
    host_allot(host, (int32_t)host->program->cell_units);
    host_store(host, address, value);
}

static forth_cell_t copy_text(forth_host_t *host, forth_cell_t address, text_t text)
{
    host_spend(host, text.length);
    for (unsigned offset = 0; offset < text.length; offset++)
        *unit_at(host, address, offset) = forth_number((uint8_t)text.text[offset]);
    return address;
}

forth_cell_t host_keep_text(forth_host_t *host, text_t text)
{
    check_room(host, text.length + 1);
    host->strings_start -= MAX(text.length, 1);
    forth_cell_t address = add_region(host, "string", host->strings_start);
    host->program->regions.items[address.owner].units = (uint32_t)text.length;
    return copy_text(host, address, text);
}

forth_cell_t host_buffer_text(forth_host_t *host, text_t text)
{
    if (text.length > HOST_BUFFER_UNITS)
        host_fail(host, "the parsed text has %zu characters, and the limit is %d", text.length,
                  HOST_BUFFER_UNITS);
    if (text.length > HOST_BUFFER_UNITS - host->buffer_used)
        host->buffer_used = 0;
    forth_cell_t address = host_add(host->buffer, forth_number((int32_t)host->buffer_used));
    host->buffer_used += text.length;
    return copy_text(host, address, text);
}

text_t host_pop_text(forth_host_t *host)
{
    unsigned length = forth_unsigned(host_pop(host));
    forth_cell_t address = host_pop(host);
    host_spend(host, length);
    char *text = arena_alloc(host->arena, length + 1);
    for (unsigned offset = 0; offset < length; offset++)
        text[offset] = (char)forth_unsigned(*unit_at(host, address, offset));
    return (text_t){text, length};
}

/* Builds images from pieces, and looks things up in them. */
#include "bench/image/image.h"

image_t *image_new(arena_t *arena, const target_t *target)
{
    image_t *image = ARENA_NEW(arena, image_t);
    image->target = target;
    return image;
}

void image_add_cells(arena_t *arena, image_t *image, emu_space_t space, emu_address_t address,
                     const uint32_t *cells, size_t count, place_t place)
{
    /* The 6801 has one memory under two names. */
    if (image->target->space_letters[space] == image->target->space_letters[EMU_CODE])
        space = EMU_CODE;
    if (count)
        *VECTOR_ADD(arena, image->segments) = (image_segment_t){space, address, cells, count, place};
}

void image_add(arena_t *arena, image_t *image, emu_space_t space, emu_address_t address, uint32_t cell,
               place_t place)
{
    image_add_cells(arena, image, space, address, arena_copy(arena, &cell, sizeof cell), 1, place);
}

static int compare_segments(const void *a, const void *b, void *unused)
{
    (void)unused;
    const image_segment_t *first = a, *second = b;
    if (first->space != second->space)
        return first->space < second->space ? -1 : 1;
    return (first->address > second->address) - (first->address < second->address);
}

/* Whether the second carries on from the first, within a bank. */
static bool adjoins(const image_segment_t *first, const image_segment_t *second)
{
    uint64_t end = (uint64_t)first->address + first->count;
    if (first->space == second->space && end > second->address) {
        bool in_order = first->place.line <= second->place.line;
        fail_at(in_order ? second->place : first->place, "this overlaps what line %u puts at 0x%04X",
                MIN(first->place.line, second->place.line), second->address);
    }
    return first->space == second->space && end == second->address && (end & 0xFFFF) != 0;
}

void image_sort(arena_t *arena, image_t *image)
{
    image_segment_t *segments = image->segments.items;
    size_t count = image->segments.count, kept = 0;
    g_qsort_with_data(segments, (int)count, sizeof *segments, compare_segments, NULL);
    for (size_t first = 0, end; first < count; first = end) {
        image_segment_t joined = segments[first];
        for (end = first + 1; end < count && adjoins(&segments[end - 1], &segments[end]); end++)
            joined.count += segments[end].count;
        uint32_t *cells = ARENA_ARRAY(arena, uint32_t, joined.count);
        for (const image_segment_t *piece = segments + first; piece < segments + end; piece++)
            memcpy(cells + (piece->address - joined.address), piece->cells, piece->count * sizeof *cells);
        joined.cells = cells;
        segments[kept++] = joined;
    }
    image->segments.count = kept;
}

const uint32_t *image_cell(const image_t *image, emu_space_t space, emu_address_t address)
{
    image_segment_t wanted = {space, .address = address};
    size_t low = 0, high = image->segments.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_segments(&image->segments.items[middle], &wanted, NULL) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    const image_segment_t *segment = low ? &image->segments.items[low - 1] : NULL;
    bool holds = segment && segment->space == space && address - segment->address < segment->count;
    return holds ? &segment->cells[address - segment->address] : NULL;
}

bool image_has_reset(const image_t *image)
{
    bool has_vector = image->target->cpu == EMU_6800 || image->target->cpu == EMU_6801;
    return image_cell(image, EMU_CODE, has_vector ? 0xFFFE : 0) != NULL;
}

const image_symbol_t *image_symbol(const image_t *image, const char *name)
{
    VECTOR_EACH (symbol, image->symbols)
        if (strcmp(symbol->name, name) == 0)
            return symbol;
    /* A compiler puts an underscore before a C name, and many assemblers ignore case. */
    const image_symbol_t *found = NULL;
    VECTOR_EACH (symbol, image->symbols) {
        if (symbol->name[0] == '_' && strcmp(symbol->name + 1, name) == 0)
            return symbol;
        if (name[0] == '_' && strcmp(symbol->name, name + 1) == 0 && name[1] != '_')
            return symbol;
        if (!found && g_ascii_strcasecmp(symbol->name, name) == 0)
            found = symbol;
    }
    return found;
}

/* Reads and writes images in the format that their extension names. */
#include "bench/base/files.h"
#include "bench/base/limits.h"
#include "bench/image/formats.h"

enum { BANK_CELLS = 0x10000, MAX_BANKS = 0x100 };

static void check_name(const target_t *target, const char *path)
{
    if (!file_has_extension(path, IMAGE_EXTENSIONS))
        fail_at((place_t){.file = path}, "an image's name must end in .ihx, .hex, .s19, .bin or .exe");
    if (file_has_extension(path, ".exe") && target->cpu != EMU_ADSP21XX)
        fail_at((place_t){.file = path}, "an .exe image is for the ADSP, not the %s", target->name);
}

static bool ends_at_top(const target_t *target, size_t bytes)
{
    return (target->cpu == EMU_6800 || target->cpu == EMU_6801) && bytes <= BANK_CELLS;
}

/* Turns an image of bytes into one of the CPU's cells. */
static image_t *pack(arena_t *arena, image_t *bytes)
{
    const target_t *target = bytes->target;
    unsigned width = target->code_cell_bytes;
    image_sort(arena, bytes);
    image_t *image = image_from_boot_rom(arena, bytes);
    if (image)
        return image;
    image = image_new(arena, target);
    image->has_entry = bytes->has_entry;
    image->entry = bytes->entry;
    VECTOR_EACH (segment, bytes->segments) {
        emu_address_t offset = segment->address % BANK_CELLS,
                      start = segment->address - offset + offset / width;
        size_t count = segment->count / width;
        if (offset % width || segment->count % width)
            fail_at(segment->place, "the %s's words have %u bytes, and one here is cut short", target->name,
                    width);
        if (offset / width + count > emu_space_cells(target->cpu, EMU_CODE) ||
            segment->address >= BANK_CELLS * MAX_BANKS)
            fail_at(segment->place, "this reaches 0x%zX, outside the %s's memory", start + count - 1,
                    target->name);
        uint32_t *cells = ARENA_ARRAY(arena, uint32_t, count);
        for (size_t i = 0; i < segment->count; i++)
            cells[i / width] = cells[i / width] << 8 | segment->cells[i];
        image_add_cells(arena, image, EMU_CODE, start, cells, count, segment->place);
    }
    return image;
}

static image_t *unpack(arena_t *arena, const image_t *image, const char *path)
{
    unsigned width = image->target->code_cell_bytes;
    image_t *bytes = image_new(arena, image->target);
    bytes->has_entry = image->has_entry;
    bytes->entry = image->entry;
    VECTOR_EACH (segment, image->segments) {
        if (segment->space != EMU_CODE)
            fail_at(
                (place_t){.file = path},
                "this format holds only program memory, and the program has initial values in data memory");
        uint32_t *cells = ARENA_ARRAY(arena, uint32_t, segment->count * width);
        for (size_t i = 0; i < segment->count * width; i++)
            cells[i] = segment->cells[i / width] >> 8 * (width - 1 - i % width) & 0xFF;
        emu_address_t offset = segment->address % BANK_CELLS;
        image_add_cells(arena, bytes, EMU_CODE, segment->address - offset + offset * width, cells,
                        segment->count * width, NOWHERE);
    }
    return bytes;
}

static image_t *read_binary(arena_t *arena, const target_t *target, const char *path)
{
    size_t length;
    const uint8_t *contents = (const uint8_t *)file_read(arena, path, LIMIT_SOURCE_BYTES, &length);
    size_t first = ends_at_top(target, length) ? BANK_CELLS - length : 0;
    size_t bank_bytes = (size_t)emu_space_cells(target->cpu, EMU_CODE) * target->code_cell_bytes;
    image_t *bytes = image_new(arena, target);
    for (size_t done = 0, count; done < length; done += count) {
        size_t offset = (first + done) % BANK_CELLS;
        count = MIN(length - done, BANK_CELLS - offset);
        size_t kept = offset < bank_bytes ? MIN(count, bank_bytes - offset) : 0;
        uint32_t *cells = ARENA_ARRAY(arena, uint32_t, kept);
        for (size_t i = 0; i < kept; i++)
            cells[i] = contents[done + i];
        image_add_cells(arena, bytes, EMU_CODE, (emu_address_t)(first + done), cells, kept,
                        (place_t){.file = path});
    }
    if (!length)
        fail_at((place_t){.file = path}, "the image is empty");
    return pack(arena, bytes);
}

image_t *image_read(arena_t *arena, const target_t *target, const char *path)
{
    check_name(target, path);
    if (file_has_extension(path, IMAGE_BINARY_EXTENSIONS))
        return read_binary(arena, target, path);
    image_t *image = image_new(arena, target);
    if (file_has_extension(path, ".exe")) {
        image_read_exe(arena, image, path);
        image_sort(arena, image);
    } else {
        image_read_records(arena, image, path);
        image = pack(arena, image);
    }
    if (!image->segments.count)
        fail_at((place_t){.file = path}, "the image is empty");
    return image;
}

/* Gaps are zeros, as they are in the emulator's memory. */
static void write_binary(GString *out, const image_t *bytes)
{
    if (!bytes->segments.count)
        return;
    const image_segment_t *last = &bytes->segments.items[bytes->segments.count - 1];
    size_t end = last->address + last->count;
    bool is_rom = ends_at_top(bytes->target, end);
    size_t start = is_rom ? bytes->segments.items->address : 0;
    g_string_set_size(out, (is_rom ? BANK_CELLS : end) - start);
    memset(out->str, 0, out->len);
    VECTOR_EACH (segment, bytes->segments)
        for (size_t i = 0; i < segment->count; i++)
            out->str[segment->address - start + i] = (char)segment->cells[i];
}

void image_write(arena_t *arena, const image_t *image, const char *path)
{
    check_name(image->target, path);
    GString *out = arena_string(arena);
    if (file_has_extension(path, ".exe"))
        image_write_exe(out, image);
    else if (file_has_extension(path, IMAGE_INTEL_EXTENSIONS))
        image_write_intel(out, unpack(arena, image, path));
    else if (file_has_extension(path, IMAGE_MOTOROLA_EXTENSIONS))
        image_write_motorola(out, unpack(arena, image, path));
    else
        write_binary(out, unpack(arena, image, path));
    file_write(path, out->str, out->len);
}

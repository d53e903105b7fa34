/* The ADSP-21xx's own image formats: the linker's .exe memory image, and the 2101 family's boot ROM.
 *
 * An .exe is text. A block is a header such as @PA, a hex address, one hex word a line, and a line that
 * starts with #. ld21 had no overlays; here an address above FFFF has the overlay in its high digits. */
#include "bench/base/files.h"
#include "bench/image/formats.h"

enum {
    MEMORY_WORDS = 0x4000,
    OVERLAY_WORDS = 0x2000,
    OVERLAYS = 3,
    BOOT_PAGE_WORDS = 0x800,
    BOOT_WORD_BYTES = 4,
};

typedef struct {
    bool is_open;
    image_t *image;
    emu_space_t space;
    bool has_address;
    emu_address_t address;
} block_t;

static uint32_t parse_hex(const char *line, uint32_t highest, place_t place)
{
    guint64 value;
    if (!g_ascii_string_to_unsigned(line, 16, 0, highest, &value, NULL))
        fail_at(place, "expected a hex number up to %X, found \"%.20s\"", highest, line);
    return (uint32_t)value;
}

static block_t open_block(const char *header, image_t *image, image_t *boot, place_t place)
{
    static const char *const headers[] = {"@PA", "@PO", "@DA", "@DO", "@BO", NULL};
    if (!g_strv_contains(headers, header))
        fail_at(place, "expected @PA, @PO, @DA, @DO or @BO, found \"%.20s\"", header);
    return (block_t){true, header[1] == 'B' ? boot : image, .space = header[1] == 'D' ? EMU_DATA : EMU_CODE};
}

static bool exists(emu_space_t space, emu_address_t address)
{
    uint32_t overlay = address >> 16, offset = address & 0xFFFF;
    bool in_window = (offset >= OVERLAY_WORDS) == (space == EMU_CODE);
    return offset < MEMORY_WORDS && overlay < (in_window ? OVERLAYS : 1);
}

static void read_number(arena_t *arena, block_t *block, const char *line, place_t place)
{
    if (!block->has_address) {
        block->address = parse_hex(line, 0xFFFFFF, place);
        block->has_address = true;
        return;
    }
    if (!exists(block->space, block->address))
        fail_at(place, "this word is at 0x%04X, outside the ADSP's memory", block->address);
    uint32_t word = parse_hex(line, block->space == EMU_CODE ? 0xFFFFFF : 0xFFFF, place);
    image_add(arena, block->image, block->space, block->address++, word, place);
}

/* At reset the first boot page is copied to program memory. */
static void boot_into(arena_t *arena, image_t *image, const image_t *boot)
{
    VECTOR_EACH (segment, image->segments)
        if (segment->space == EMU_CODE && segment->address == 0)
            return;
    VECTOR_EACH (word, boot->segments)
        if (word->address < BOOT_PAGE_WORDS)
            *VECTOR_ADD(arena, image->segments) = *word;
}

void image_read_exe(arena_t *arena, image_t *image, const char *path)
{
    image_t *boot = image_new(arena, image->target);
    block_t block = {0};
    place_t place = {.file = path};
    for (char *rest = file_read_text(arena, path); rest;) {
        char *line = strsep(&rest, "\n");
        line = g_strstrip(line);
        place.line++;
        if (!*line || *line == '\033')
            continue;
        if (!block.is_open)
            block = open_block(line, image, boot, place);
        else if (*line == '#')
            block.is_open = false;
        else
            read_number(arena, &block, line, place);
    }
    if (block.is_open)
        fail_at((place_t){.file = path}, "the last block has no closing # line; the file may be cut short");
    boot_into(arena, image, boot);
}

void image_write_exe(GString *out, const image_t *image)
{
    g_string_append(out, "\033\033i\n");
    VECTOR_EACH (segment, image->segments) {
        bool is_code = segment->space == EMU_CODE;
        g_string_append_printf(out, "@%cA\n%04X\n", is_code ? 'P' : 'D', segment->address);
        for (size_t index = 0; index < segment->count; index++)
            g_string_append_printf(out, "%0*X\n", is_code ? 6 : 4, segment->cells[index]);
        g_string_append(out, "#00000000000\n");
    }
    g_string_append(out, "\033\033o\n");
}

/* A boot word is three bytes and a pad, and the first pad holds the page's length. Zeros for padding could
 * also be plain words, so then the size must rule those out. */
static size_t boot_page_words(const image_segment_t *bytes)
{
    if (bytes->address != 0 || bytes->count < 8 * BOOT_WORD_BYTES)
        return 0;
    size_t words = 8 * ((size_t)bytes->cells[3] + 1);
    uint32_t pad = bytes->cells[2 * BOOT_WORD_BYTES - 1];
    bool is_telling =
        pad == 0xFF || (pad == 0 && (bytes->count % 3 || bytes->count == words * BOOT_WORD_BYTES));
    if (!is_telling || bytes->count < words * BOOT_WORD_BYTES)
        return 0;
    for (size_t word = 1; word < words; word++)
        if (bytes->cells[word * BOOT_WORD_BYTES + 3] != pad)
            return 0;
    return words;
}

image_t *image_from_boot_rom(arena_t *arena, const image_t *bytes)
{
    const image_segment_t *first = bytes->segments.items;
    size_t count = bytes->target->cpu == EMU_ADSP21XX && bytes->segments.count ? boot_page_words(first) : 0;
    if (!count)
        return NULL;
    uint32_t *words = ARENA_ARRAY(arena, uint32_t, count);
    for (size_t word = 0; word < count; word++) {
        const uint32_t *parts = first->cells + word * BOOT_WORD_BYTES;
        words[word] = parts[0] << 16 | parts[1] << 8 | parts[2];
    }
    image_t *image = image_new(arena, bytes->target);
    image_add_cells(arena, image, EMU_CODE, 0, words, count, first->place);
    return image;
}

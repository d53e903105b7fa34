/* Intel HEX and Motorola S-records. In both, an address above FFFF is a bank's select value times 10000
 * hex plus the address that the CPU sees, which is how SDCC writes banked code. */
#include "bench/base/files.h"
#include "bench/image/formats.h"

enum { MAX_RECORD_BYTES = 260, LINE_DATA_BYTES = 32, BANK_BYTES = 0x10000 };
enum { INTEL_DATA, INTEL_END, INTEL_SEGMENT, INTEL_SEGMENT_ENTRY, INTEL_UPPER_ADDRESS, INTEL_ENTRY };

typedef struct {
    arena_t *arena;
    image_t *image;
    place_t place;
    uint32_t bytes[MAX_RECORD_BYTES];
    size_t count;
    uint32_t base, data_records;
    bool ended;
} record_reader_t;

/* Decodes the pairs of digits, checks their count and gives their sum. */
static uint8_t decode(record_reader_t *reader, const char *digits, size_t uncounted_bytes)
{
    size_t length = strlen(digits), valid = strspn(digits, "0123456789ABCDEFabcdef");
    if (valid < length)
        fail_at(reader->place, "character %zu after the record's mark is not a hex digit", valid + 1);
    unsigned sum = 0;
    for (reader->count = 0; reader->count < MIN(length / 2, MAX_RECORD_BYTES); digits += 2)
        sum += reader->bytes[reader->count++] =
            g_ascii_xdigit_value(digits[0]) * 16 + g_ascii_xdigit_value(digits[1]);
    size_t wanted = 2 * ((reader->count ? reader->bytes[0] : 0) + uncounted_bytes);
    if (length != wanted)
        fail_at(reader->place, "the record has %zu hex digits, and its count calls for %zu", length, wanted);
    return (uint8_t)sum;
}

static void check_sum(const record_reader_t *reader, uint8_t sum, uint8_t wanted_sum)
{
    uint32_t given = reader->bytes[reader->count - 1];
    if (sum != wanted_sum)
        fail_at(reader->place, "the checksum is %02X, and should be %02X", given,
                (given + wanted_sum - sum) & 0xFF);
}

static uint32_t number_at(const record_reader_t *reader, size_t start, size_t bytes)
{
    if (start + bytes >= reader->count)
        fail_at(reader->place, "the record is too short for its type");
    uint32_t number = 0;
    for (size_t i = 0; i < bytes; i++)
        number = number << 8 | reader->bytes[start + i];
    return number;
}

static void add_data(record_reader_t *reader, uint32_t address, size_t start)
{
    size_t count = reader->count - 1 - start;
    if (address % BANK_BYTES + count > BANK_BYTES)
        fail_at(reader->place, "the record runs past address FFFF");
    const uint32_t *cells = arena_copy(reader->arena, reader->bytes + start, count * sizeof *cells);
    image_add_cells(reader->arena, reader->image, EMU_CODE, address, cells, count, reader->place);
    reader->data_records++;
}

/* Most tools write 0 to mean none. */
static void set_entry(record_reader_t *reader, uint32_t entry)
{
    reader->image->has_entry = entry != 0;
    reader->image->entry = entry;
}

static void read_intel(record_reader_t *reader, const char *line)
{
    check_sum(reader, decode(reader, line + 1, 5), 0);
    switch (reader->bytes[3]) {
    case INTEL_DATA: add_data(reader, reader->base + number_at(reader, 1, 2), 4); break;
    case INTEL_END: reader->ended = true; break;
    case INTEL_SEGMENT: reader->base = number_at(reader, 4, 2) << 4; break;
    case INTEL_SEGMENT_ENTRY:
        set_entry(reader, (number_at(reader, 4, 2) << 4) + number_at(reader, 6, 2));
        break;
    case INTEL_UPPER_ADDRESS: reader->base = number_at(reader, 4, 2) << 16; break;
    case INTEL_ENTRY: set_entry(reader, number_at(reader, 4, 4)); break;
    default: fail_at(reader->place, "Intel HEX has no record type %02X", reader->bytes[3]);
    }
}

static void read_motorola(record_reader_t *reader, const char *line)
{
    static const size_t address_bytes[10] = {2, 2, 3, 4, 0, 2, 3, 4, 3, 2};
    int type = g_ascii_digit_value(line[1]);
    if (type < 0 || !address_bytes[type])
        fail_at(reader->place, "an S-record's type is a digit other than 4");
    check_sum(reader, decode(reader, line + 2, 1), 0xFF);
    uint32_t address = number_at(reader, 1, address_bytes[type]);
    if (type >= 7) {
        set_entry(reader, address);
        reader->ended = true;
    } else if (type >= 5 && address != reader->data_records) {
        fail_at(reader->place, "this counts %u data records, and there are %u", address,
                reader->data_records);
    } else if (type >= 1 && type <= 3) {
        add_data(reader, address, 1 + address_bytes[type]);
    }
}

void image_read_records(arena_t *arena, image_t *image, const char *path)
{
    record_reader_t reader = {arena, image, .place = {.file = path}};
    char *rest = file_read_text(arena, path);
    bool is_intel = false;
    for (char *line; (line = strsep(&rest, "\n")) && rest;) {
        reader.place.line++;
        if (!*g_strstrip(line) || *line == ';')
            continue;
        /* Files are often joined end to end. */
        if (reader.ended)
            reader.base = reader.data_records = 0;
        reader.ended = false;
        is_intel = *line == ':';
        if (is_intel)
            read_intel(&reader, line);
        else if (g_ascii_toupper(*line) != 'S')
            fail_at(reader.place, "expected a record, which starts with a colon or an S");
        else if (g_ascii_strcasecmp(line, "S9") != 0) /* MIKBUG's tapes end with a bare S9 */
            read_motorola(&reader, line);
    }
    if (is_intel && !reader.ended)
        fail_at(reader.place, "there is no end record, so the file is cut short");
}

/* Writing */

typedef struct {
    GString *out;
    unsigned sum;
} record_writer_t;

static void put(record_writer_t *writer, uint32_t number, int bytes)
{
    while (bytes-- > 0) {
        unsigned byte = number >> 8 * bytes & 0xFF;
        g_string_append_printf(writer->out, "%02X", byte);
        writer->sum += byte;
    }
}

static void put_data(record_writer_t *writer, const uint32_t *data, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put(writer, data[i], 1);
}

static void write_intel(GString *out, int type, uint32_t address, const uint32_t *data, size_t count)
{
    record_writer_t writer = {g_string_append_c(out, ':'), 0};
    put(&writer, (uint32_t)count, 1);
    put(&writer, address, 2);
    put(&writer, (uint32_t)type, 1);
    put_data(&writer, data, count);
    put(&writer, -writer.sum, 1);
    g_string_append_c(out, '\n');
}

void image_write_intel(GString *out, const image_t *image)
{
    uint32_t bank = 0, entry = image->entry;
    VECTOR_EACH (segment, image->segments) {
        if (segment->address >> 16 != bank) {
            bank = segment->address >> 16;
            write_intel(out, INTEL_UPPER_ADDRESS, 0, (uint32_t[]){bank >> 8, bank}, 2);
        }
        for (size_t i = 0; i < segment->count; i += LINE_DATA_BYTES)
            write_intel(out, INTEL_DATA, segment->address + i, segment->cells + i,
                        MIN(LINE_DATA_BYTES, segment->count - i));
    }
    if (image->has_entry)
        write_intel(out, INTEL_ENTRY, 0, (uint32_t[]){entry >> 24, entry >> 16, entry >> 8, entry}, 4);
    write_intel(out, INTEL_END, 0, NULL, 0);
}

/* `types` has the record's type with an address of two bytes, then of three. */
static void write_motorola(GString *out, const char *types, uint32_t address, const uint32_t *data,
                           size_t count)
{
    bool banked = address >= BANK_BYTES;
    g_string_append_printf(out, "S%c", types[banked]);
    record_writer_t writer = {out, 0};
    put(&writer, (uint32_t)count + 3 + banked, 1);
    put(&writer, address, 2 + banked);
    put_data(&writer, data, count);
    put(&writer, ~writer.sum, 1);
    g_string_append_c(out, '\n');
}

void image_write_motorola(GString *out, const image_t *image)
{
    VECTOR_EACH (segment, image->segments)
        for (size_t i = 0; i < segment->count; i += LINE_DATA_BYTES)
            write_motorola(out, "12", segment->address + i, segment->cells + i,
                           MIN(LINE_DATA_BYTES, segment->count - i));
    write_motorola(out, "98", image->has_entry ? image->entry : 0, NULL, 0);
}

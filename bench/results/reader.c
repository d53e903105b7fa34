/* Reads a results file with libcsv. The header, whose names are known, gives the start of the table, the
 * separator and the order of the columns. */
#include "bench/results/reader.h"

#include "bench/base/failure.h"
#include "bench/base/files.h"
#include "bench/base/limits.h"
#include "bench/results/columns.h"
#include "bench/results/names.h"
#include "bench/results/text.h"

#include <csv.h>

enum {
    COLUMN_SHARD = COLUMN_COUNT,
    COLUMN_UNKNOWN,
    MOST_TITLE_LINES = 100,
    MOST_DIGITS = 18, /* so that sums of figures cannot overflow */
    LEAST_ROW_BYTES = 10,
    QUOTED_CHARACTERS = 40,
};

/* A row that took one line. */
typedef struct {
    const char *text;
    size_t length;
    row_t row;
} known_line_t;

typedef struct reader reader_t;

struct reader {
    arena_t *arena;
    results_t results;
    char separator;
    VECTOR(int) columns; /* what each field of a row is */
    bool in_body;

    /* The record being read: its fields follow one another in `text`, each with a NUL. */
    GString *text;
    VECTOR(size_t) starts;
    place_t place;

    arena_t *string_arena;
    GHashTable *strings;
    const char *previous[COLUMN_UNKNOWN];

    /* For one of a file's versions. */
    const reader_t *earlier;
    VECTOR(known_line_t) lines;
    const known_line_t *expected, *expected_end; /* of the earlier one's, if it has the same columns */
};

struct results_versions {
    reader_t last; /* that was read in full */
    arena_t *spare;
};

static const char *field_at(const reader_t *reader, size_t index)
{
    return reader->text->str + reader->starts.items[index];
}

_Noreturn static void fail_field(const reader_t *reader, column_t column, const char *expected,
                                 const char *found)
{
    fail_at(reader->place, "%s: expected %s, found \"%s\"", column_name(column), expected,
            text_clipped(reader->arena, found, QUOTED_CHARACTERS));
}

/* Takes 1234, and a spreadsheet's 1234.0, 1234,00 and 1,234. The last only where the comma cannot be a
 * decimal mark, and 1.000 never, since it may mean one or a thousand. */
static bool parse_whole(const reader_t *reader, const char *text, int64_t *number)
{
    int digits = 0;
    *number = 0;
    while (*text == ' ')
        text++;
    for (; digits < MOST_DIGITS; text++) {
        if (g_ascii_isdigit(*text)) {
            *number = *number * 10 + (*text - '0');
            digits++;
        } else if (*text != ',' || reader->separator != ',' || !*number ||
                   strspn(text + 1, "0123456789") != 3) {
            break;
        }
    }
    if ((*text == '.' || *text == ',') && text[1] == '0')
        text += text[2] == '0' ? 3 : 2;
    return digits && (!*text || !text[strspn(text, " ")]);
}

/* Most fields repeat the one above them, and the rest one from further up. */
static const char *intern(reader_t *reader, int column, const char *text)
{
    if (text[0] == '\'' && text_needs_guard(text))
        text++;
    if (reader->previous[column] && g_str_equal(reader->previous[column], text))
        return reader->previous[column];
    char *kept = g_hash_table_lookup(reader->strings, text);
    if (!kept) {
        kept = arena_strdup(reader->string_arena, text);
        g_hash_table_add(reader->strings, kept);
    }
    return reader->previous[column] = kept;
}

/* A spreadsheet takes most CPUs' names for numbers. */
static const char *read_cpu(reader_t *reader, const char *text)
{
    char digits[24];
    int64_t number;
    if (!text[strspn(text, "0123456789")])
        return intern(reader, COLUMN_KEY + KEY_CPU, text);
    if (parse_whole(reader, text, &number)) {
        g_snprintf(digits, sizeof digits, "%" PRId64, number);
        text = digits;
    } else if (!text[strspn(text, "0123456789.,+Ee ")] || !g_str_is_ascii(text)) {
        fail_field(reader, COLUMN_KEY + KEY_CPU, "a name such as 6801", text);
    }
    return intern(reader, COLUMN_KEY + KEY_CPU, text);
}

static status_t read_status(const reader_t *reader, const char *text)
{
    for (status_t status = 0; status < STATUS_COUNT; status++)
        if (g_ascii_strcasecmp(text, status_names[status]) == 0)
            return status;
    fail_field(reader, COLUMN_STATUS, "ok, wrong, fault, timeout, overflow, nofit or unsupported", text);
}

static uint32_t read_result(const reader_t *reader, const char *text)
{
    int64_t number;
    if ((!number_parse(text, &number) && !parse_whole(reader, text, &number)) || number < 0 ||
        number > UINT32_MAX)
        fail_field(reader, COLUMN_RESULT, "a number such as 0x1234", text);
    return (uint32_t)number;
}

static irq_safety_t read_safety(const reader_t *reader, const char *text)
{
    if (g_ascii_strcasecmp(text, "yes") == 0)
        return IRQ_SAFE;
    if (g_ascii_strcasecmp(text, "no") != 0)
        fail_field(reader, COLUMN_IRQ_SAFE, "yes or no", text);
    return IRQ_UNSAFE;
}

static void read_shard(reader_t *reader, const char *text)
{
    const char *shard = intern(reader, COLUMN_SHARD, text);
    if (reader->results.shard && reader->results.shard != shard)
        fail_at(reader->place, "belongs to another shard than the rows above it");
    reader->results.shard = shard;
}

static void read_field(reader_t *reader, row_t *row, int column, const char *text)
{
    int64_t figure;
    if (!*text && column > COLUMN_STATUS && column != COLUMN_SHARD)
        return;
    switch (column) {
    case COLUMN_UNKNOWN: break;
    case COLUMN_SHARD: read_shard(reader, text); break;
    case COLUMN_KEY + KEY_CPU: row->cpu = read_cpu(reader, text); break;
    case COLUMN_KEY + KEY_WORKLOAD... COLUMN_KEY + KEY_BANK:
        row->key[column] = intern(reader, column, text);
        break;
    case COLUMN_STATUS: row->status = read_status(reader, text); break;
    case COLUMN_RESULT:
        row->result = read_result(reader, text);
        row->has_result = true;
        break;
    case COLUMN_WORKLOAD_HASH: row->workload_hash = intern(reader, column, text); break;
    case COLUMN_IMAGE_HASH: row->image_hash = intern(reader, column, text); break;
    case COLUMN_NOTE: row->note = intern(reader, column, text); break;
    case COLUMN_IRQ_SAFE: row->irq_safe = read_safety(reader, text); break;
    default:
        if (!parse_whole(reader, text, &figure))
            fail_field(reader, column, "a whole number", text);
        row_set(row, column_metric(column), figure);
    }
}

static void read_row(reader_t *reader)
{
    size_t fields = reader->starts.count, expected = reader->columns.count;
    while (fields > expected && !*field_at(reader, fields - 1))
        fields--;
    if (fields != expected)
        fail_at(reader->place, "has %zu fields where the header has %zu%s", fields, expected,
                fields < expected ? ", so it was cut off" : "");

    row_t *row = VECTOR_ADD(reader->arena, reader->results.rows);
    row->line = reader->place.line;
    for (size_t i = 0; i < fields; i++)
        read_field(reader, row, reader->columns.items[i], field_at(reader, i));
    if (!*row->cpu || !*row->workload)
        fail_field(reader, COLUMN_KEY + (*row->cpu ? KEY_WORKLOAD : KEY_CPU), "a name", "");
    if (row->status == STATUS_OK && !row_has(row, METRIC_CYCLES))
        fail_field(reader, COLUMN_FIGURES + METRIC_CYCLES, "a whole number in an ok row", "");
}

static int column_named(arena_t *arena, const char *heading)
{
    const char *name = g_strdelimit(g_strstrip(arena_strdup(arena, heading)), " -", '_');
    for (column_t column = 0; column < COLUMN_COUNT; column++)
        if (g_ascii_strcasecmp(name, column_name(column)) == 0)
            return (int)column;
    return g_ascii_strcasecmp(name, "shard") == 0 ? COLUMN_SHARD : COLUMN_UNKNOWN;
}

static void follow_earlier_version(reader_t *reader)
{
    const reader_t *earlier = reader->earlier;
    VECTOR_EACH (column, reader->columns)
        if (*column == COLUMN_WORKLOAD_HASH || *column == COLUMN_IMAGE_HASH || *column == COLUMN_NOTE)
            *column = COLUMN_UNKNOWN;
    reader->lines.capacity = reader->results.rows.capacity;
    reader->lines.items = ARENA_ARRAY(reader->arena, known_line_t, reader->lines.capacity);
    if (earlier->separator == reader->separator && earlier->columns.count == reader->columns.count &&
        !earlier->results.shard &&
        memcmp(earlier->columns.items, reader->columns.items, reader->columns.count * sizeof(int)) == 0) {
        reader->expected = earlier->lines.items;
        reader->expected_end = earlier->lines.items + earlier->lines.count;
    }
}

static void read_header(reader_t *reader)
{
    bool seen[COLUMN_UNKNOWN + 1] = {false};
    for (size_t i = 0; i < reader->starts.count; i++) {
        int column = column_named(reader->arena, field_at(reader, i));
        if (seen[column] && column != COLUMN_UNKNOWN)
            fail_at(reader->place, "has the column %s twice", field_at(reader, i));
        seen[column] = true;
        *VECTOR_ADD(reader->arena, reader->columns) = column;
    }
    for (column_t column = 0; column <= COLUMN_FIGURES + METRIC_CYCLES; column++)
        if (!seen[column] && column != COLUMN_RESULT)
            fail_at(reader->place, "has no column %s", column_name(column));
    reader->in_body = true;
    if (reader->earlier)
        follow_earlier_version(reader);
}

static void end_field(void *bytes, size_t length, void *context)
{
    reader_t *reader = context;
    *VECTOR_ADD(reader->arena, reader->starts) = reader->text->len;
    g_string_append_len(reader->text, bytes, (gssize)length + 1);
}

static void end_record(int terminator G_GNUC_UNUSED, void *context)
{
    reader_t *reader = context;
    bool blank = reader->text->len == reader->starts.count;
    if (!blank)
        (reader->in_body ? read_row : read_header)(reader);
    g_string_truncate(reader->text, 0);
    reader->starts.count = 0;
    reader->place.line = 0;
}

/* The separator, if this line is the header, and otherwise 0. */
static char header_separator(arena_t *arena, const char *line)
{
    for (const char *separator = ",;\t"; *separator; separator++) {
        unsigned key_parts = 0;
        for (char **field = arena_split(arena, line, (char[]){*separator, '"', '\0'}); *field; field++)
            key_parts += column_named(arena, *field) < KEY_COUNT;
        if (key_parts >= KEY_COUNT - 2)
            return *separator;
    }
    return 0;
}

/* Skips a title, and counts its lines. */
static const char *find_header(reader_t *reader, const char *text, uint32_t *line)
{
    for (*line = 1; *text && *line <= MOST_TITLE_LINES; ++*line) {
        size_t length = strcspn(text, "\n");
        reader->separator = header_separator(reader->arena, arena_strndup(reader->arena, text, length));
        if (reader->separator)
            return text;
        text += length + 1;
    }
    fail_at(((place_t){reader->results.name, 1, 0}),
            "%s: expected a header with cpu, workload, params, strategy and bank",
            *line == 1 ? "is empty" : "is not a results file");
}

/* Growing by doubling would take three times the memory. */
static void reserve_rows(reader_t *reader, const char *text)
{
    row_list_t *rows = &reader->results.rows;
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        rows->capacity += end - text >= LEAST_ROW_BYTES;
    rows->items = ARENA_ARRAY(reader->arena, row_t, rows->capacity);
}

static bool repeat_earlier_row(reader_t *reader, const char *text, size_t length, uint32_t line)
{
    const known_line_t *known = reader->expected;
    if (known == reader->expected_end || known->length != length || memcmp(known->text, text, length) != 0)
        return false;
    row_t *row = VECTOR_ADD(reader->arena, reader->results.rows);
    *row = known->row;
    row->line = line;
    return true;
}

/* Rows are nearly always in order, so the earlier version's next one is the first with a greater key. */
static void remember_line(reader_t *reader, const char *text, size_t length, uint32_t line)
{
    const row_list_t *rows = &reader->results.rows;
    if (!rows->count || rows->items[rows->count - 1].line != line)
        return;
    const row_t *row = &rows->items[rows->count - 1];
    *VECTOR_ADD(reader->arena, reader->lines) = (known_line_t){text, length, *row};
    for (int order = -1; order < 0 && reader->expected != reader->expected_end;
         reader->expected += order <= 0)
        order = row_compare(&reader->expected->row, row, KEY_COUNT);
}

/* libcsv knows no line numbers, so it is fed a line at a time. */
static void read_records(reader_t *reader, const char *text, uint32_t line)
{
    struct csv_parser *parser = ARENA_NEW(reader->arena, struct csv_parser);
    csv_init(parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_delim(parser, (unsigned char)reader->separator);
    csv_set_blk_size(parser, 1 << 16);
    arena_own(reader->arena, parser, (GDestroyNotify)csv_free);

    for (const char *end; (end = strchr(text, '\n')); text = end + 1, line++) {
        size_t length = (size_t)(end + 1 - text);
        if (!reader->place.line && !repeat_earlier_row(reader, text, length, line))
            reader->place.line = line;
        if (reader->place.line && csv_parse(parser, text, length, end_field, end_record, reader) != length)
            fail_at(reader->place, "has a stray quotation mark");
        if (reader->earlier)
            remember_line(reader, text, length, line);
    }
    if (csv_fini(parser, end_field, end_record, reader) != 0)
        fail_at(reader->place, "has a quotation mark that is never closed, so it was cut off");
}

const row_t *rows_sort_unique(row_list_t rows)
{
    size_t ordered = 1;
    while (ordered < rows.count && row_compare(&rows.items[ordered - 1], &rows.items[ordered], KEY_COUNT) < 0)
        ordered++;
    if (ordered >= rows.count)
        return NULL;
    rows_sort(rows);
    for (size_t i = 1; i < rows.count; i++)
        if (row_compare(&rows.items[i - 1], &rows.items[i], KEY_COUNT) == 0)
            return &rows.items[i];
    return NULL;
}

static results_t parse(reader_t *reader, const char *name, const char *bytes, size_t length)
{
    arena_t *arena = reader->arena;
    reader->results.name = reader->place.file = name;
    reader->text = arena_string(arena);
    uint32_t line;
    const char *text = find_header(reader, text_normalize(arena, name, bytes, length), &line);
    reserve_rows(reader, text);
    read_records(reader, text, line);

    const row_t *twin = rows_sort_unique(reader->results.rows);
    if (twin)
        fail_at(((place_t){name, MAX(twin->line, twin[-1].line), 0}), "duplicate key: %s is also on line %u",
                text_printable(arena, row_name(arena, twin)), MIN(twin->line, twin[-1].line));
    return reader->results;
}

results_t results_parse(arena_t *arena, const char *name, const char *bytes, size_t length)
{
    reader_t reader = {
        .arena = arena, .string_arena = arena, .strings = arena_table(arena, g_str_hash, g_str_equal)};
    return parse(&reader, name, bytes, length);
}

results_versions_t *results_versions_new(arena_t *arena)
{
    results_versions_t *versions = ARENA_NEW(arena, results_versions_t);
    versions->last = (reader_t){.arena = arena_child(arena),
                                .string_arena = arena,
                                .strings = arena_table(arena, g_str_hash, g_str_equal)};
    versions->spare = arena_child(arena);
    return versions;
}

results_t results_parse_version(results_versions_t *versions, const char *name, const char *bytes,
                                size_t length)
{
    const reader_t *last = &versions->last;
    reader_t reader = {.arena = versions->spare,
                       .string_arena = last->string_arena,
                       .strings = last->strings,
                       .earlier = last};
    arena_clear(reader.arena);
    parse(&reader, name, bytes, length);
    versions->spare = last->arena;
    versions->last = reader;
    return reader.results;
}

results_t results_read(arena_t *arena, const char *path)
{
    bool standard = g_str_equal(path, "-");
    size_t length;
    const char *bytes = file_read(arena, standard ? "/dev/stdin" : path, LIMIT_RESULTS_BYTES, &length);
    return results_parse(arena, standard ? "standard input" : path, bytes, length);
}

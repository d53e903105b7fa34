/* Writes results as CSV, quoting only where it is needed, so that awk and cut read most rows too. */
#include "bench/results/writer.h"

#include "bench/base/files.h"
#include "bench/results/columns.h"

#include <csv.h>

enum { HASH_DIGITS = 16 };

void csv_append_text(GString *out, const char *text)
{
    if (!text || !*text)
        return;
    char *guarded = text_needs_guard(text) ? g_strconcat("'", text, NULL) : NULL;
    if (guarded)
        text = guarded;
    size_t length = strlen(text);
    /* Some spreadsheets also split at semicolons and tabs, and readers trim unquoted blanks. */
    if (strpbrk(text, ",;\t\"\r\n") || text[0] == ' ' || text[length - 1] == ' ') {
        size_t start = out->len, quoted_length = csv_write(NULL, 0, text, length);
        g_string_set_size(out, start + quoted_length);
        csv_write(out->str + start, quoted_length, text, length);
    } else {
        g_string_append_len(out, text, (gssize)length);
    }
    g_free(guarded);
}

/* Most of a large file is figures, and printf would take most of the time. */
static void append_figure(GString *out, int64_t figure)
{
    char digits[20], *first = digits + sizeof digits;
    do
        *--first = (char)('0' + figure % 10);
    while (figure /= 10);
    g_string_append_len(out, first, digits + sizeof digits - first);
}

static void append_field(GString *out, const row_t *row, column_t column)
{
    switch (column) {
    case COLUMN_STATUS: g_string_append(out, status_names[row->status]); break;
    case COLUMN_RESULT:
        if (row->has_result)
            g_string_append_printf(out, RESULT_FORMAT, row->result);
        break;
    case COLUMN_WORKLOAD_HASH: csv_append_text(out, row->workload_hash); break;
    case COLUMN_IMAGE_HASH: csv_append_text(out, row->image_hash); break;
    case COLUMN_NOTE: csv_append_text(out, row->note); break;
    case COLUMN_IRQ_SAFE: g_string_append(out, irq_safety_names[row->irq_safe]); break;
    default:
        if (column < COLUMN_STATUS)
            csv_append_text(out, row->key[column]);
        else if (row_has(row, column_metric(column)))
            append_figure(out, row_get(row, column_metric(column)));
    }
}

static void end_line(GString *out, const extra_column_t *extra, bool is_header)
{
    for (; extra && extra->name; extra++) {
        csv_append_text(out, is_header ? extra->name : extra->value);
        g_string_append_c(out, ',');
    }
    out->str[out->len - 1] = '\n';
}

void results_append_csv(GString *out, row_list_t rows, const extra_column_t *extras)
{
    column_t end = COLUMN_IRQ_SAFE;
    VECTOR_EACH (row, rows)
        if (row->irq_safe != IRQ_UNTESTED || row_has(row, METRIC_IRQ_CYCLES))
            end = COLUMN_COUNT;

    for (column_t column = 0; column < end; column++)
        g_string_append_printf(out, "%s,", column_name(column));
    end_line(out, extras, true);
    VECTOR_EACH (row, rows) {
        for (column_t column = 0; column < end; column++) {
            append_field(out, row, column);
            g_string_append_c(out, ',');
        }
        end_line(out, extras, false);
    }
}

void results_write(arena_t *arena, const char *path, row_list_t rows, const extra_column_t *extras)
{
    GString *text = arena_string(arena);
    results_append_csv(text, rows, extras);
    file_write(path, text->str, text->len);
}

const char *results_hash(arena_t *arena, GChecksum *checksum)
{
    char *hash = arena_strndup(arena, g_checksum_get_string(checksum), HASH_DIGITS);
    hash[0] = (char)('a' + g_ascii_xdigit_value(hash[0]) % 6);
    return hash;
}

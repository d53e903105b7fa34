/* Writes results as CSV. */
#pragma once

#include "bench/results/row.h"

/* A further column with one value for all rows, such as `run`'s dump. A list of them ends with {0}. */
typedef struct {
    const char *name, *value;
} extra_column_t;

/* Appends the header and the rows, in the order given. `extras` may be NULL. */
void results_append_csv(GString *out, row_list_t rows, const extra_column_t *extras);
/* The same into a file, which is replaced whole or left as it was; "-" is standard output. */
void results_write(arena_t *arena, const char *path, row_list_t rows, const extra_column_t *extras);

/* One field of text for any CSV: quoted if need be, and never a formula to a spreadsheet. NULL is empty. */
void csv_append_text(GString *out, const char *text);

/* A hash as the CSV holds it: 16 hexadecimal digits of the checksum, the first made a letter so that no
 * spreadsheet takes it for a number. */
const char *results_hash(arena_t *arena, GChecksum *checksum);

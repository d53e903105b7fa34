/* A table of text that can be laid out for a terminal, as Markdown or as HTML. */
#pragma once

#include "bench/base/arena.h"

#include <stdbool.h>

typedef enum { MARKUP_TEXT, MARKUP_MARKDOWN, MARKUP_HTML } markup_t;

typedef struct {
    arena_t *arena;
    VECTOR(bool) right_aligned; /* for each column */
    string_list_t cells;        /* row by row, the headings first */
} table_t;

/* All columns come before the first cell. */
void table_text_column(table_t *table, const char *heading);
void table_figure_column(table_t *table, const char *heading);
/* Cells fill the rows from left to right. They are plain text, and are escaped when laid out. */
void table_cell(table_t *table, const char *text);

/* Appends nothing if there are only headings. */
void table_append(GString *out, const table_t *table, markup_t markup);

/* A heading and a paragraph in the same markups, each after a blank line. */
void markup_heading(arena_t *arena, GString *out, markup_t markup, const char *text);
void markup_paragraph(arena_t *arena, GString *out, markup_t markup, const char *text);

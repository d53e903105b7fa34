/* Lays out tables, headings and paragraphs. */
#include "bench/results/table.h"

#include "bench/results/text.h"

#include <assert.h>

static void add_column(table_t *table, const char *heading, bool right_aligned)
{
    *VECTOR_ADD(table->arena, table->right_aligned) = right_aligned;
    table_cell(table, heading);
}

void table_text_column(table_t *table, const char *heading)
{
    add_column(table, heading, false);
}

void table_figure_column(table_t *table, const char *heading)
{
    add_column(table, heading, true);
}

void table_cell(table_t *table, const char *text)
{
    *VECTOR_ADD(table->arena, table->cells) = text_printable(table->arena, text);
}

static void append_text(GString *out, const table_t *table)
{
    size_t columns = table->right_aligned.count;
    int *widths = ARENA_ARRAY(table->arena, int, columns);
    for (size_t i = 0; i < table->cells.count; i++)
        widths[i % columns] = MAX(widths[i % columns], (int)g_utf8_strlen(table->cells.items[i], -1));

    for (size_t i = 0; i < table->cells.count; i++) {
        const char *cell = table->cells.items[i];
        int padding = widths[i % columns] - (int)g_utf8_strlen(cell, -1);
        int before = table->right_aligned.items[i % columns] ? padding : 0;
        if (widths[i % columns])
            g_string_append_printf(out, "  %*s%s%*s", before, "", cell, padding - before, "");
        if ((i + 1) % columns == 0) {
            while (out->len && out->str[out->len - 1] == ' ')
                g_string_truncate(out, out->len - 1);
            g_string_append_c(out, '\n');
        }
    }
}

static void append_markdown_rule(GString *out, const table_t *table)
{
    VECTOR_EACH (right_aligned, table->right_aligned)
        g_string_append(out, *right_aligned ? "| --: " : "| --- ");
    g_string_append(out, "|\n");
}

static void append_markdown(GString *out, const table_t *table)
{
    size_t columns = table->right_aligned.count;
    g_string_append_c(out, '\n');
    for (size_t i = 0; i < table->cells.count; i++) {
        g_string_append_printf(out, "| %s %s", text_markdown(table->arena, table->cells.items[i]),
                               (i + 1) % columns ? "" : "|\n");
        if (i + 1 == columns)
            append_markdown_rule(out, table);
    }
}

static void append_html(GString *out, const table_t *table)
{
    size_t columns = table->right_aligned.count;
    g_string_append(out, "<div class=\"scroll\"><table>\n");
    for (size_t i = 0; i < table->cells.count; i++) {
        const char *tag = i < columns ? "th" : "td";
        g_string_append_printf(out, "%s<%s%s>%s</%s>%s", i % columns ? "" : "<tr>", tag,
                               table->right_aligned.items[i % columns] ? " class=\"figure\"" : "",
                               text_html(table->arena, table->cells.items[i]), tag,
                               (i + 1) % columns ? "" : "</tr>\n");
    }
    g_string_append(out, "</table></div>\n");
}

void table_append(GString *out, const table_t *table, markup_t markup)
{
    assert(table->right_aligned.count > 0);
    if (table->cells.count == table->right_aligned.count)
        return;
    switch (markup) {
    case MARKUP_TEXT: append_text(out, table); break;
    case MARKUP_MARKDOWN: append_markdown(out, table); break;
    case MARKUP_HTML: append_html(out, table); break;
    }
}

static void append_block(arena_t *arena, GString *out, markup_t markup, const char *text, bool is_heading)
{
    if (out->len)
        g_string_append_c(out, '\n');
    const char *tag = is_heading ? "h3" : "p";
    switch (markup) {
    case MARKUP_TEXT: g_string_append(out, text_printable(arena, text)); break;
    case MARKUP_MARKDOWN:
        g_string_append_printf(out, "%s%s", is_heading ? "### " : "", text_markdown(arena, text));
        break;
    case MARKUP_HTML: g_string_append_printf(out, "<%s>%s</%s>", tag, text_html(arena, text), tag); break;
    }
    g_string_append_c(out, '\n');
}

void markup_heading(arena_t *arena, GString *out, markup_t markup, const char *text)
{
    append_block(arena, out, markup, text, true);
}

void markup_paragraph(arena_t *arena, GString *out, markup_t markup, const char *text)
{
    append_block(arena, out, markup, text, false);
}

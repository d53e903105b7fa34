/* Users' text and figures on their way to a terminal, a page or another program. Text stays text. */
#pragma once

#include "bench/base/arena.h"

#include <stdint.h>

/* Valid UTF-8 on one line, without control characters. NULL gives "". */
const char *text_printable(arena_t *arena, const char *text);
/* Printable, and no longer than that. A name loses its middle, since its options are at its end, and a
 * sentence is clipped at the end. */
const char *text_shortened(arena_t *arena, const char *name, size_t most_characters);
const char *text_clipped(arena_t *arena, const char *sentence, size_t most_characters);
const char *text_html(arena_t *arena, const char *text);
/* For a table's cell or the middle of a line. */
const char *text_markdown(arena_t *arena, const char *text);
/* A JSON string with its quotes, which is also safe inside an HTML script element. */
void text_append_json(GString *out, const char *text);

/* "1,234,567" */
const char *text_grouped(arena_t *arena, int64_t number);
/* "+12.5%", with more decimals where a small change would otherwise read as none. */
const char *text_percent(arena_t *arena, double percent);
/* "1 cell", "2,000 cells" */
const char *text_count(arena_t *arena, size_t count, const char *noun);

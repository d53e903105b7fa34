/* The text of a strategy file, cut into header lines and a body but not yet read for any CPU or options. */
#pragma once

#include "bench/strategy/strategy.h"

typedef struct {
    property_t property;
    const char *conditions; /* what stands between the brackets, or NULL */
} header_line_t;

typedef struct {
    const char *path, *text;
    VECTOR(header_line_t) lines;
    asm_source_t body;
} strategy_file_t;

/* The text has been normalised. */
const strategy_file_t *header_parse(arena_t *arena, const char *path, const char *text);

/* Memory contents with their symbols, as linked here or read from another tool chain's files. */
#pragma once

#include "bench/base/arena.h"
#include "bench/target/target.h"

typedef struct {
    emu_space_t space;
    emu_address_t address;
    const uint32_t *cells;
    size_t count;
} image_segment_t;

typedef struct {
    const char *name;
    emu_space_t space;
    emu_address_t address;
} image_symbol_t;

typedef struct {
    const target_t *target;
    VECTOR(image_segment_t) segments; /* sorted, and never overlapping */
    VECTOR(image_symbol_t) symbols;
    bool has_entry;
    emu_address_t entry;
} image_t;

/* The extension gives the format. */
image_t *image_read(arena_t *arena, const target_t *target, const char *path);
void image_write(arena_t *arena, const image_t *image, const char *path);
void image_read_map(arena_t *arena, image_t *image, const char *path);
void image_write_map(arena_t *arena, const image_t *image, const char *path);

/* NULL if there is none of that name. */
const image_symbol_t *image_symbol(const image_t *image, const char *name);

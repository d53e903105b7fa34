/* Memory contents with their symbols, as linked here or read from another tool chain's files. */
#pragma once

#include "bench/base/arena.h"
#include "bench/base/failure.h"
#include "bench/target/target.h"

typedef struct {
    emu_space_t space;
    emu_address_t address;
    const uint32_t *cells;
    size_t count;
    place_t place; /* where its first cell comes from */
} image_segment_t;

typedef struct {
    const char *name;
    emu_space_t space;
    emu_address_t address;
    bool is_constant; /* an equate, which may be no address at all */
    bool is_function; /* in a compiler's map, which has no mere labels */
    bool is_data;     /* the map says so, although it is among the code */
} image_symbol_t;

typedef struct {
    const target_t *target;
    VECTOR(image_segment_t) segments; /* sorted, and never overlapping */
    VECTOR(image_symbol_t) symbols;
    bool has_entry;
    emu_address_t entry;
} image_t;

image_t *image_new(arena_t *arena, const target_t *target);
/* Adds cells, which are not copied, in any order. image_sort() then joins them and refuses overlaps. */
void image_add_cells(arena_t *arena, image_t *image, emu_space_t space, emu_address_t address,
                     const uint32_t *cells, size_t count, place_t place);
void image_add(arena_t *arena, image_t *image, emu_space_t space, emu_address_t address, uint32_t cell,
               place_t place);
void image_sort(arena_t *arena, image_t *image);
/* The cell there, or NULL if the image has none. */
const uint32_t *image_cell(const image_t *image, emu_space_t space, emu_address_t address);
/* Whether it has something where the CPU starts, or for its reset vector. */
bool image_has_reset(const image_t *image);

#define IMAGE_INTEL_EXTENSIONS ".ihx .hex"
#define IMAGE_MOTOROLA_EXTENSIONS ".s19 .s28 .srec .mot"
#define IMAGE_BINARY_EXTENSIONS ".bin .rom"
#define IMAGE_EXTENSIONS                                                                                     \
    IMAGE_INTEL_EXTENSIONS " " IMAGE_MOTOROLA_EXTENSIONS " " IMAGE_BINARY_EXTENSIONS " .exe"

/* The extension gives the format. A binary file starts at address 0, but one of up to 64 KiB for the 6800 or
 * 6801 is a ROM that ends at FFFF. */
image_t *image_read(arena_t *arena, const target_t *target, const char *path);
void image_write(arena_t *arena, const image_t *image, const char *path);
/* Adds the symbols of a map of ours, SDCC's .map, .cdb or .noi, or a listing by crasm or dasm. */
void image_read_map(arena_t *arena, image_t *image, const char *path);
void image_write_map(arena_t *arena, const image_t *image, const char *path);

/* NULL if there is none of that name. */
const image_symbol_t *image_symbol(const image_t *image, const char *name);

/* The file formats of images. Those made of bytes see an ADSP instruction as three, the high one first. */
#pragma once

#include "bench/image/image.h"

/* Here the image's cells are bytes. */
void image_read_records(arena_t *arena, image_t *image, const char *path);
void image_write_intel(GString *out, const image_t *image);
void image_write_motorola(GString *out, const image_t *image);

void image_read_exe(arena_t *arena, image_t *image, const char *path);
void image_write_exe(GString *out, const image_t *image);
/* The words that a 2101 would load from these sorted bytes; NULL unless they have its boot ROM's layout. */
image_t *image_from_boot_rom(arena_t *arena, const image_t *bytes);

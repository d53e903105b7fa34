/* Helpers for the tests of the assembler and the linker. */
#pragma once

#include "bench/asm/link.h"

/* `count` cells of the image's code from that address, as in "86 05 39". A gap reads "--". */
const char *assembling_hex(arena_t *arena, const image_t *image, emu_address_t address, size_t count);
/* The cells that such a text has. */
size_t assembling_count(const char *hex);
/* The work must fail with a message that holds the text. */
void assembling_expect_failure(void (*work)(void *context), void *context, failure_kind_t kind,
                               const char *text);

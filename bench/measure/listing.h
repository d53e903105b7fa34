/* A linked program as text: addresses, instructions and causes, under the source lines that they came from.
 */
#pragma once

#include "bench/asm/link.h"

/* Appends a caller's own columns at the start of an instruction's line, or their heading for a NULL address.
 */
typedef void listing_columns_t(void *context, GString *out, const emu_address_t *address);

/* `columns` may be NULL. */
void listing_append(arena_t *arena, GString *out, const program_t *program, listing_columns_t *columns,
                    void *context);

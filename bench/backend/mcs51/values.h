/* Values of up to four bytes, and how they are moved and made ready for an operation. */
#pragma once

#include "bench/backend/mcs51/emitter.h"

enum { TAGGED_BYTES = 3, MAX_VALUE_BYTES = 4 };

/* Low byte first. Those of its bytes that are in memory are in one area, in rising order. */
typedef struct {
    unsigned count;
    byte_t bytes[MAX_VALUE_BYTES];
} value_t;

typedef struct {
    value_t destination, source;
} transfer_t;

value_t mcs51_constant(uint32_t number, unsigned count);
value_t mcs51_in_registers(const register_list_t *registers);
#define IN_REGISTERS(...)                                                                                    \
    mcs51_in_registers(&(register_list_t){sizeof((uint8_t[]){__VA_ARGS__}), {__VA_ARGS__}, 0})
value_t mcs51_in_memory(emitter_t *out, area_t area, unsigned count);
/* `count` bytes from `first` on, with zeros for those that the value lacks. */
value_t mcs51_slice(const value_t *value, int first, unsigned count);
/* False unless all its bytes are numbers. */
bool mcs51_as_number(const value_t *value, uint32_t *number);
area_t *mcs51_area_of(const value_t *value);
/* Those that hold it or its address. */
register_set_t mcs51_registers_of(const value_t *value);
/* No byte needs a pointer, so they can be used in any order. */
bool mcs51_is_plain(const value_t *value);

/* Takes free registers, or else scratch cells, for the rest of the statement. */
value_t mcs51_take(emitter_t *out, unsigned count);
/* Brings into such registers the bytes that are not plain, or that are in the given registers. */
void mcs51_fetch(emitter_t *out, value_t *value, register_set_t vacated);

/* Readies an operation that goes from the low bytes to the high, reading each of a and b and then writing
 * one of the result, with the carry undisturbed. Afterwards b is not far. Either the result or b may be NULL.
 * Gives the place to write, from which mcs51_deliver takes the value on if that is not the result itself. */
value_t mcs51_arrange(emitter_t *out, const value_t *result, value_t *a, value_t *b);
/* Likewise, a plain place for an operation that writes in any order while it still reads `busy`. */
value_t mcs51_workspace(emitter_t *out, const value_t *result, register_set_t busy);
void mcs51_deliver(emitter_t *out, const value_t *result, const value_t *written);

/* These do all their moves as if at once. */
void mcs51_move(emitter_t *out, const value_t *destination, const value_t *source);
void mcs51_move_all(emitter_t *out, transfer_t *transfers, size_t count);

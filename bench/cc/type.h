/* C's types on a target. Sizes are in cells, which is what sizeof counts, and nothing is aligned. */
#pragma once

#include "bench/cc/token.h"

typedef struct type type_t;

typedef enum { TYPE_VOID, TYPE_INTEGER, TYPE_POINTER, TYPE_ARRAY, TYPE_FUNCTION, TYPE_RECORD } type_kind_t;
typedef enum {
    RANK_BOOL,
    RANK_OCTET,
    RANK_PLAIN_CHAR,
    RANK_CHAR,
    RANK_SHORT,
    RANK_INT,
    RANK_LONG,
    RANK_COUNT
} rank_t;
enum { QUALIFIER_CONST = 1, QUALIFIER_VOLATILE = 2 };
enum { UNKNOWN_LENGTH = -1, LARGEST_OBJECT_CELLS = 0xFFFF };

/* A bit-field is `width` bits, `shift` from the low end, of an integer of its type at `offset`. */
typedef struct {
    const name_t *name; /* NULL for an anonymous struct or union */
    const type_t *type;
    uint32_t offset;
    unsigned shift, width;
} member_t;

/* A struct or union, shared by all its qualified versions so that they are completed together. */
typedef struct {
    const char *tag;
    bool is_union, is_open, is_complete;
    uint32_t cells;
    unsigned depth; /* of the structs and arrays within it */
    VECTOR(member_t) members;
} record_t;

typedef struct {
    name_t *name;
    const type_t *type;
    place_t place;
} parameter_t;

struct type {
    type_kind_t kind;
    unsigned qualifiers; /* an array has those of its elements */
    uint32_t cells;
    unsigned depth;
    const type_t *base; /* what it points to, holds or returns */

    rank_t rank;
    unsigned bits; /* fewer than its cells hold for _Bool, and for uint8_t on a word machine */
    bool is_signed;

    int32_t length;
    record_t *record;
    VECTOR(parameter_t) parameters;
    bool has_prototype, is_variadic;
};

typedef struct {
    arena_t *arena;
    const target_t *target;
    type_t void_type, integers[RANK_COUNT][2];
} types_t;

types_t *types_new(arena_t *arena, const target_t *target);

const type_t *type_integer(const types_t *types, rank_t rank, bool is_signed);
const type_t *type_int(const types_t *types);
const type_t *type_pointer(const types_t *types, const type_t *base, place_t place);
const type_t *type_array(const types_t *types, const type_t *element, int64_t length, place_t place);
/* Gives the function, whose parameters are filled in, its result. */
const type_t *type_function(type_t *function, const type_t *result, place_t place);
const type_t *type_qualified(const types_t *types, const type_t *type, unsigned qualifiers);
const type_t *type_unqualified(const types_t *types, const type_t *type);
const type_t *type_promoted(const types_t *types, const type_t *type);
/* By the usual arithmetic conversions. */
const type_t *type_common(const types_t *types, const type_t *left, const type_t *right);

uint32_t type_cells(const type_t *type);
unsigned type_nesting(const type_t *type);
bool type_is_complete(const type_t *type);
bool type_is_scalar(const type_t *type);
bool type_is_bool(const type_t *type);
/* Qualifiers at the top are ignored. */
bool type_compatible(const type_t *left, const type_t *right);
/* The value as an integer or pointer of this type holds it. */
int64_t type_wrap(const type_t *type, int64_t value);
const char *type_describe(const types_t *types, const type_t *type);

/* The member of that name, or the anonymous member that contains it; NULL if there is none. */
const member_t *record_find(const record_t *record, const name_t *name);

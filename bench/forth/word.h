/* A loaded Forth program: words as lists of operations, and the data that they use. */
#pragma once

#include "bench/forth/forth.h"

typedef struct forth_host forth_host_t;
typedef struct forth_word forth_word_t;

/* Addresses and execution tokens have other values on the target than on the host, so a cell carries what it
 * is wherever it goes. */
typedef enum {
    CELL_NUMBER,
    CELL_ADDRESS,     /* in or near the region whose index is `owner` */
    CELL_TOKEN,       /* of the word whose index is `owner` */
    CELL_UNPLACEABLE, /* worked out from one of those in a way that no linker can repeat */
} forth_cell_kind_t;

typedef struct {
    uint16_t bits; /* on the host */
    uint8_t kind;  /* forth_cell_kind_t */
    uint8_t part;  /* asm_part_t: one byte of an address or token keeps all of its bits */
    uint32_t owner;
} forth_cell_t;

static inline forth_cell_t forth_number(int32_t number)
{
    return (forth_cell_t){.bits = (uint16_t)number};
}

static inline uint16_t forth_unsigned(forth_cell_t cell)
{
    return cell.part == ASM_WHOLE ? cell.bits : cell.part == ASM_LOW ? cell.bits & 0xFF : cell.bits >> 8;
}

static inline int16_t forth_signed(forth_cell_t cell)
{
    return (int16_t)forth_unsigned(cell);
}

typedef enum {
    ROLE_PLAIN,
    ROLE_LITERAL,
    ROLE_JUMP,
    ROLE_BRANCH, /* conditional */
    ROLE_EXIT,
    ROLE_EXECUTE,
} forth_role_t;

static inline bool forth_has_target(forth_role_t role)
{
    return role == ROLE_JUMP || role == ROLE_BRANCH;
}

typedef struct {
    forth_word_t *word;
    forth_cell_t value; /* of a literal */
    uint32_t target;    /* of a jump or branch: an index in the same word */
    place_t place;
} forth_op_t;

enum {
    WORD_IMMEDIATE = 1 << 0,
    WORD_COMPILE_ONLY = 1 << 1,
    WORD_PRIMITIVE = 1 << 2, /* every strategy has it in assembly */
    WORD_IN_PLACE = 1 << 3,  /* it works on the return stack of the word that holds it, so it has no token */
    WORD_EXPANDS = 1 << 4,   /* its operations replace each use, as with a constant or a variable */
    WORD_KERNEL = 1 << 5,    /* it comes with the compiler, and a strategy may have it in assembly */
    WORD_OUTPUT = 1 << 6,
    WORD_INTERNAL = 1 << 7, /* a workload cannot name it */
};

typedef forth_cell_t forth_operator_t(forth_cell_t left, forth_cell_t right);

struct forth_word {
    const char *name;
    uint32_t index;
    unsigned flags;
    forth_role_t role;
    place_t place;
    VECTOR(forth_op_t) ops; /* the last is an exit; none if the word exists only in C or assembly */

    /* On the host, either of these is used in preference to the operations. */
    void (*run)(forth_host_t *host);
    forth_operator_t *compute;

    forth_cell_t body;    /* an address, if it was made by CREATE or the like */
    forth_word_t *store;  /* what TO and IS use, if they apply */
    forth_word_t *hidden; /* the earlier word of the same name */
    bool used;            /* it ran on the host, or `main` reaches it */
    bool ticked;          /* `main` reaches its token */
};

/* The data space between one definition and the next, or a string. */
typedef struct {
    const char *name;
    place_t place;
    uint32_t start, units;
    const forth_cell_t *contents; /* one for each address unit; NULL unless `main` reaches the region */
} forth_region_t;

/* Words that the compiler itself lays down. */
typedef struct {
    forth_word_t *literal, *exit;
    forth_word_t *interrupt; /* the work of a handler that tests interrupts */
} forth_basics_t;

struct forth_program {
    unsigned cell_units; /* address units in a cell */
    VECTOR(forth_word_t *) words;
    VECTOR(forth_region_t) regions;
    forth_basics_t basics;
    const forth_word_t *main;
};

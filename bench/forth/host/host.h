/* The Forth system that loads a workload. It has 16-bit cells and the target's byte order, and what it leaves
 * in its dictionary and data space is the program. */
#pragma once

#include "bench/forth/word.h"

enum {
    HOST_STACK_CELLS = 16384,
    HOST_MEMORY_UNITS = 0x10000,
    HOST_BUFFER_UNITS = 2048, /* for parsed text, which the next few parsing words overwrite */
};

typedef struct {
    const char *text;
    size_t length;
} text_t;

typedef struct {
    text_t line;
    const char *rest; /* of the file; NULL for a string that is being evaluated */
    place_t place;
} source_t;

typedef struct {
    forth_cell_t *cells;
    size_t depth;
    const char *name;
} host_stack_t;

typedef struct {
    const forth_word_t *word;
    uint32_t next;
} host_frame_t;

/* An open control structure. */
typedef enum { CONTROL_FORWARD, CONTROL_BACKWARD, CONTROL_DO, CONTROL_CASE, CONTROL_OF } control_kind_t;

typedef struct {
    control_kind_t kind;
    const char *opener;
    place_t place;
    uint32_t index;         /* of the branch to be resolved, or of the place to go back to */
    VECTOR(uint32_t) exits; /* branches to the structure's end */
} control_t;

struct forth_host {
    arena_t *arena;
    const target_t *target;
    forth_program_t *program;
    const param_list_t *params;
    VECTOR(forth_word_t *) overridden; /* the constants that params have set */
    string_list_t *files_read;

    GHashTable *dictionary; /* the words of the workload, which hide */
    GHashTable *kernel;     /* those that come with the compiler */
    bool loading_kernel;
    forth_word_t *latest;     /* the last word with a name */
    forth_word_t *defining;   /* whose operations are being compiled */
    forth_word_t *unrevealed; /* the word that the next `;` makes visible */
    VECTOR(control_t) controls;

    forth_cell_t *memory;
    forth_cell_t here;
    uint32_t strings_start; /* strings fill memory from the top down */
    forth_cell_t base, state, parse_offset, buffer;
    uint32_t buffer_used;

    host_stack_t data, returns;
    VECTOR(host_frame_t) frames;
    const forth_op_t *op; /* being run */
    uint32_t steps;

    source_t source;
    unsigned source_depth;
    bool finished; /* by BYE */
};

/* A word written in C. Each table ends with a row without a name. */
typedef struct {
    const char *name;
    void (*run)(forth_host_t *host);
    unsigned flags;
    forth_role_t role;
    forth_operator_t *compute;
} host_word_t;

#define WORD_COMPILING (WORD_IMMEDIATE | WORD_COMPILE_ONLY)

extern const host_word_t host_arithmetic_words[], host_machine_words[], host_control_words[],
    host_defining_words[], host_parsing_words[];

#define host_fail(host, ...) fail_at((host)->source.place, __VA_ARGS__)

/* machine.c: the stacks and the inner interpreter. */
void host_push(forth_host_t *host, forth_cell_t cell);
forth_cell_t host_pop(forth_host_t *host);
void host_push_flag(forth_host_t *host, bool flag);
/* Counts work against the limit on a load's steps. */
void host_spend(forth_host_t *host, size_t steps);
void host_execute(forth_host_t *host, forth_word_t *word);

/* memory.c: the data space. */
void host_open_region(forth_host_t *host, const char *name);
void host_allot(forth_host_t *host, int32_t units);
forth_cell_t host_fetch_unit(forth_host_t *host, forth_cell_t address);
void host_store_unit(forth_host_t *host, forth_cell_t address, forth_cell_t value);
forth_cell_t host_fetch(forth_host_t *host, forth_cell_t address);
void host_store(forth_host_t *host, forth_cell_t address, forth_cell_t value);
void host_comma(forth_host_t *host, forth_cell_t value);
/* A cell's address units in the target's order. */
void host_split_cell(const forth_host_t *host, forth_cell_t value, forth_cell_t *units);
/* The address of a copy of the text, in a region of its own or in the buffer. */
forth_cell_t host_keep_text(forth_host_t *host, text_t text);
forth_cell_t host_buffer_text(forth_host_t *host, text_t text);
/* Takes an address and a length from the stack. */
text_t host_pop_text(forth_host_t *host);

/* arithmetic.c */
forth_cell_t host_add(forth_cell_t left, forth_cell_t right);

/* dictionary.c */
GHashTable *host_new_dictionary(arena_t *arena);
/* A word that cannot be found until it is revealed. */
forth_word_t *host_new_word(forth_host_t *host, const char *name);
void host_reveal(forth_host_t *host, forth_word_t *word);
forth_word_t *host_find(forth_host_t *host, const char *name);
/* The word that came with the compiler, whatever the workload has redefined. */
forth_word_t *host_kernel_word(forth_host_t *host, const char *name);
forth_cell_t host_token(const forth_word_t *word);
forth_word_t *host_pop_word(forth_host_t *host);
bool host_is_compiling(forth_host_t *host);
void host_set_compiling(forth_host_t *host, bool compiling);
/* Adds to the word being defined, and gives the operation's index. */
uint32_t host_compile(forth_host_t *host, forth_word_t *word);
/* Compiles the cell, or pushes it when interpreting. */
void host_give(forth_host_t *host, forth_cell_t cell);
void host_compile_literal(forth_host_t *host, forth_cell_t cell);

/* control.c: fails at the innermost structure that is still open. */
void host_check_controls(forth_host_t *host);

/* input.c: the outer interpreter. */
bool host_refill(forth_host_t *host);
/* What is left of the line, and moving on in it. */
text_t host_unparsed(forth_host_t *host);
void host_skip(forth_host_t *host, size_t length);
/* Up to the delimiter, which is skipped; false if the line ends first. */
bool host_parse(forth_host_t *host, char delimiter, text_t *text);
text_t host_parse_after_delimiters(forth_host_t *host, char delimiter);
/* Empty at the end of the line. */
text_t host_parse_name(forth_host_t *host);
const char *host_expect_name(forth_host_t *host);
forth_word_t *host_expect_word(forth_host_t *host);
void host_evaluate(forth_host_t *host, text_t text);
void host_include(forth_host_t *host, const char *path);

/* reach.c: marks what `main` can reach, and fails if the target cannot have it. */
void host_reach(forth_host_t *host);

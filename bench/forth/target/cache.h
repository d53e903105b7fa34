/* Follows the top of the parameter stack through a stretch of straight code: which value each cell is, and
 * which registers and memory cells hold it. From that come the moves around a primitive's body, so one body
 * serves for every pair of cache states. Nothing is moved until it must be, and so a longer stretch needs
 * fewer loads, stores and changes of the stack pointer than its primitives would apart.
 *
 * A strategy with `cell_load` is indexed: it reaches any cell near the top. Otherwise it only pushes and
 * pops. */
#pragma once

#include "bench/forth/target/actions.h"
#include "bench/forth/target/spell.h"

enum {
    CACHE_MAX_ACTIONS = 24,
    CACHE_MAX_DRIFT = 8, /* how far a stretch may take the stack from where it began */
    CACHE_POSITIONS = 2 * (CACHE_MAX_DRIFT + MODEL_MAX_OPERANDS + MODEL_MAX_STATES),
    CACHE_FIRST_LITERAL = 256 - CACHE_MAX_ACTIONS,
    NO_STATE = -1,
    NO_POSITION = -1,
};

/* 0 is no value. */
typedef uint8_t value_t;

/* Positions count upward through the stack. A cell's home is the memory at its position. */
typedef struct {
    speller_t *speller;
    const model_t *model;
    cause_t cause;

    value_t cells[CACHE_POSITIONS];
    value_t memory[CACHE_POSITIONS];
    value_t registers[MODEL_MAX_REGISTERS];
    int top;     /* the position above the top cell */
    int at_home; /* all cells below this are at home */
    int pointer; /* where the stack pointer stands; memory from here on belongs to interrupts */
    int base;    /* where it stood at the last `stack_point`, or NO_POSITION once that is lost */

    /* The state to end in, once it is known. */
    int goal_pointer;
    value_t wanted[MODEL_MAX_REGISTERS];

    /* The primitive in hand. */
    value_t inputs[MODEL_MAX_OPERANDS];
    unsigned input_count;
    unsigned pinned;   /* registers that must stay as they are */
    unsigned reserved; /* those that it will need */

    value_t last_value;
    unsigned literal_count;
    const asm_value_t *literals[CACHE_MAX_ACTIONS];
    uint64_t worked_on[4]; /* a bit for each value that a primitive took or made; moving others is a spill */
} cache_t;

void cache_begin(cache_t *cache, speller_t *speller, unsigned state);
/* Spells the action, and then unless the goal is NO_STATE, the moves into that state and any jump. */
void cache_apply(cache_t *cache, const action_t *action, int goal);
/* The same for a literal that need not be anywhere until it is used. */
void cache_add_literal(cache_t *cache, const asm_value_t *literal, int goal);

/* The rest is for apply.c. */

void cache_spell(cache_t *cache, const asm_macro_t *macro, const asm_binding_t *bindings, size_t count);
/* NULL unless the value is a literal. */
const asm_value_t *cache_literal(const cache_t *cache, value_t value);
int cache_find_register(const cache_t *cache, value_t value, unsigned among);
int cache_find_memory(const cache_t *cache, value_t value);
bool cache_is_needed(const cache_t *cache, value_t value);
/* The register that suits the value best, of those that are not pinned. */
int cache_choose_register(const cache_t *cache, unsigned among, value_t value);
/* Keeps what the register holds, if that is needed, outside the registers to avoid. */
void cache_vacate(cache_t *cache, int index, unsigned avoid);
/* Brings the value to the register, and pins that. */
void cache_put(cache_t *cache, value_t value, int index);
/* Makes the memory at the position addressable, and gives its distance in cells from the base. */
int cache_offset(cache_t *cache, int position);
void cache_move_pointer(cache_t *cache, int position);
/* Sends the lowest cell that is not at home there. */
void cache_spill(cache_t *cache);
void cache_set_goal(cache_t *cache, unsigned state);
/* Whether only the pointer keeps the cache from its goal. */
bool cache_cells_are_settled(const cache_t *cache);
void cache_settle(cache_t *cache, unsigned state);

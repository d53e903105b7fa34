/* What a Forth strategy's header declares: how words are threaded, the cache's registers and states, and each
 * primitive's stack effect. docs/forth-strategies.md is the reference. */
#pragma once

#include "bench/forth/word.h"

enum {
    MODEL_MAX_STATES = 4,
    MODEL_MAX_REGISTERS = 8,
    MODEL_MAX_OPERANDS = 6, /* inputs, and likewise outputs */
    MODEL_MAX_SETTINGS = 4,
    NO_REGISTER = -1,
};

/* Where an operand may be: bit n is the model's register n, and these come after the registers. */
enum {
    IN_REGISTERS = (1 << MODEL_MAX_REGISTERS) - 1,
    IN_STACK = 1 << MODEL_MAX_REGISTERS,
    IN_NUMBER = IN_STACK << 1,  /* a literal that is known before linking */
    IN_ADDRESS = IN_STACK << 2, /* any other literal */
};

typedef struct {
    const char *name, *where_name; /* of the macro's parameters: `right` and `right_in` */
    unsigned places;
    bool changed; /* an input that the body overwrites */
    int source;   /* of an output: the input that it is, or whose register it takes; else -1 */
    bool is_new;  /* of an output: the body makes it */
} operand_t;

/* One way to do a primitive. */
typedef struct {
    operand_t inputs[MODEL_MAX_OPERANDS], outputs[MODEL_MAX_OPERANDS]; /* the top of the stack last */
    unsigned input_count, output_count;
    unsigned changes;                           /* other registers that the body overwrites */
    const asm_macro_t *body;                    /* NULL if there is nothing to do but move cells */
    const asm_macro_t *go;                      /* passes control, once the cache is in its new state */
    bool flushes;                               /* the body needs the rest of the stack in memory */
    bool reuses;                                /* a new output may take an input's register */
    asm_binding_t settings[MODEL_MAX_SETTINGS]; /* for macros that several primitives share */
    unsigned setting_count;
} form_t;

typedef struct {
    uint32_t bytes, cycles;
    bool possible;
} cost_t;

typedef struct {
    cost_t of[MODEL_MAX_STATES][MODEL_MAX_STATES]; /* by the states before and after */
} costs_t;

typedef struct {
    const char *word;  /* as in Forth; several words with blanks between, if it stands for a sequence */
    const char *label; /* as in assembly */
    uint32_t index;
    forth_role_t role;
    bool in_line; /* subroutine threading copies it and does not call it */
    VECTOR(form_t) forms;
    const asm_macro_t *hand_written[MODEL_MAX_STATES][MODEL_MAX_STATES];
    place_t place;
} primitive_t;

typedef enum { THREADING_ADDRESSES, THREADING_TOKENS, THREADING_CALLS, THREADING_IN_LINE } threading_t;

typedef struct {
    const asm_macro_t *move, *literal, *push, *pop, *load, *store, *point, *adjust;
    const asm_macro_t *code_enter, *code_leave, *colon_enter, *compile, *compile_operand, *dispatch;
} model_macros_t;

typedef struct spell_memo spell_memo_t;

typedef struct {
    const strategy_t *strategy;
    threading_t threading;
    unsigned tokens;
    bool threads_in_data;
    bool optimises;
    unsigned
        hardware_calls;   /* how many may be open on the call instruction's stack; 0 if there is no limit */
    const int32_t *steps; /* for the ISA's `pack`; NULL if code stays as it is spelled */

    const char *register_names[MODEL_MAX_REGISTERS];
    unsigned register_count;
    int accumulator; /* the register through which the others best reach memory, or NO_REGISTER */

    unsigned states; /* bit n is set if n cells may be in registers */
    unsigned call_state, fullest_state;
    int state_registers[MODEL_MAX_STATES][MODEL_MAX_STATES]; /* the top of the stack last */
    bool greedy, for_cycles, carries;

    model_macros_t macros;
    VECTOR(primitive_t *) primitives;
    GHashTable *by_word;
    const primitive_t *transition; /* does nothing, so its variants only change the state */
    spell_memo_t *memo;
} model_t;

/* Read once for each strategy. */
const model_t *model_of(const strategy_t *strategy);
/* NULL if the strategy does not have that word, or sequence of words, in assembly. */
const primitive_t *model_primitive(const model_t *model, const char *word);
/* The same for a word that every strategy must have. */
const primitive_t *model_required_primitive(const model_t *model, const char *word);

static inline bool model_has_state(const model_t *model, unsigned state)
{
    return model->states >> state & 1;
}

static inline bool model_has_one_state(const model_t *model)
{
    return model->states == 1U << model->call_state;
}

static inline bool model_is_interpreted(const model_t *model)
{
    return model->threading <= THREADING_TOKENS;
}

/* NO_REGISTER if there is none of that name. */
int model_find_register(const model_t *model, const char *name);
void model_read_primitives(arena_t *arena, model_t *model);

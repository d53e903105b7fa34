/* A definition as one strategy sees it: labels, calls and that strategy's primitives. */
#pragma once

#include "bench/forth/target/model.h"

enum { NO_LABEL = -1 };

/* With neither a primitive nor a callee, it is the place of its label. */
typedef struct {
    const primitive_t *primitive;
    const forth_word_t *callee;
    forth_cell_t literal;
    int label;           /* that it branches to; the index of an operation */
    bool inverted;       /* the branch is taken on a true flag */
    asm_value_t operand; /* the literal or the label on the target; the generator fills it in */
    place_t place;
} action_t;

typedef VECTOR(action_t) action_list_t;

action_list_t actions_of_word(arena_t *arena, const model_t *model, const forth_program_t *program,
                              const forth_word_t *word);

static inline forth_role_t action_role(const action_t *action)
{
    return action->primitive ? action->primitive->role : ROLE_PLAIN;
}

static inline bool action_falls_through(const action_t *action)
{
    return action_role(action) != ROLE_JUMP && action_role(action) != ROLE_EXIT;
}

static inline asm_binding_t action_operand(const action_t *action)
{
    return (asm_binding_t){forth_has_target(action_role(action)) ? "target" : "value",
                           .value = action->operand};
}

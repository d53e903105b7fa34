/* The operations of C on values. Unless it says otherwise, operands have the size of the result. */
#pragma once

#include "bench/backend/mcs51/values.h"

typedef struct {
    value_t result, a, b;
    bool is_signed;
    bool is_wanted_in_a; /* the next statement uses the result, so working in place would gain nothing */
} operation_t;

/* arithmetic.c */
void mcs51_sum(emitter_t *out, operation_t *operation);
void mcs51_difference(emitter_t *out, operation_t *operation);
/* ANL, ORL or XRL. */
void mcs51_logic(emitter_t *out, operation_t *operation, mcs51_mnemonic_t mnemonic);
/* From a narrower a. */
void mcs51_extend_sign(emitter_t *out, const value_t *result, value_t a);
/* With a result of one or two bytes. */
void mcs51_product(emitter_t *out, operation_t *operation);
/* Of unsigned bytes. */
void mcs51_quotient(emitter_t *out, operation_t *operation, bool remainder);

/* shifts.c: b is one byte. */
void mcs51_shift(emitter_t *out, operation_t *operation, bool left);

/* branches.c */
void mcs51_branch(emitter_t *out, operation_t *operands, ir_condition_t condition, label_t *target);

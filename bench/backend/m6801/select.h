/* Instruction selection: from trees to ops.
 *
 * A byte is computed in B and a word in D. A long goes from memory to memory a word at a time. Selection
 * loads and stores freely; the optimiser removes what turns out to be needless. */
#pragma once

#include "bench/backend/m6801/tree.h"

typedef struct {
    operand_t operand;
    const value_t *pointer; /* that must be in X first */
} byte_t;

/* Bytes that instructions can address, the low one first. They need not be neighbours. */
struct value {
    byte_t bytes[4];
};

/* value.c */

value_t m6801_value_at(operand_t first, unsigned bytes);
value_t m6801_value_in_registers(const register_list_t *registers);
value_t m6801_variable(const function_t *function, uint32_t index);
value_t m6801_temporary(function_t *function, unsigned bytes);
/* A long whose low word is a new temporary and whose upper word is `upper`. */
value_t m6801_accumulator_copy(function_t *function);
/* The value from that byte up, with zeros above. */
value_t m6801_from_byte(const value_t *value, unsigned first);
/* Makes the node's low bytes addressable. Unless the node is ready, that takes A and B. */
value_t m6801_settle(function_t *function, const node_t *node, unsigned bytes);
/* Likewise, as one word. */
value_t m6801_settle_word(function_t *function, const node_t *node);
bool m6801_settling_spares_a(const function_t *function, const node_t *load);
/* Computes the node in X, if it is a sum that ABX can do. */
bool m6801_sum_in_x(function_t *function, const node_t *node);
/* One instruction can address its two low bytes. */
bool m6801_is_word(const value_t *value);
bool m6801_needs_x(const function_t *function, const value_t *value);
/* X is the better register for the word: it costs nothing to take, and D is no nearer. */
bool m6801_suits_x(const function_t *function, const value_t *value);

/* None of these changes the carry, unless the instruction does. */
void m6801_put_byte(function_t *function, m6801_mnemonic_t mnemonic, const value_t *value, unsigned byte);
void m6801_put_word(function_t *function, m6801_mnemonic_t mnemonic, const value_t *value);
void m6801_load(function_t *function, const value_t *value, unsigned bytes);
void m6801_store(function_t *function, const value_t *value, unsigned bytes);

/* expression.c */

/* Leaves the node's low byte in B, or its low word in D. */
void m6801_evaluate(function_t *function, const node_t *node, unsigned bytes);
/* B or D = itself `op` the value, for the additive and bitwise operations. A word leaves its carry. */
void m6801_combine(function_t *function, ir_op_t op, const value_t *value, unsigned bytes);
void m6801_negate(function_t *function, unsigned bytes);
void m6801_assign(function_t *function, const value_t *destination, const node_t *node);
/* Computes the node in X, if it is a ready word give or take so many INX or DEX. */
bool m6801_step_in_x(function_t *function, const node_t *node, int32_t most_steps);
bool m6801_is_in_d(const function_t *function, const node_t *node);
/* Of two operands that may change places, the second is the one to have in D. */
bool m6801_prefers_second(const function_t *function, const node_t *first, const node_t *second);
/* A = the sign of the byte in that accumulator, M6801_A or M6801_B. */
void m6801_spread_sign(function_t *function, unsigned accumulator);

/* arithmetic.c: shifts, products and quotients, as m6801_evaluate. */

void m6801_shift(function_t *function, const node_t *node, unsigned bytes);
void m6801_multiply(function_t *function, const node_t *node, unsigned bytes);
void m6801_divide(function_t *function, const node_t *node);
/* Calls the run-time with the low words of the operands in D and X. */
void m6801_call_with_words(function_t *function, const char *routine, const node_t *a, const node_t *b);
void m6801_call_routine(function_t *function, const char *routine, uint64_t reads);

/* long.c */

void m6801_assign_long(function_t *function, const value_t *destination, const node_t *node);
value_t m6801_extend_sign(function_t *function, const value_t *word);
void m6801_copy(function_t *function, const value_t *destination, const value_t *source, unsigned bytes);
/* Between a value of any size and the accumulator: B, D, or `upper` and D. */
void m6801_evaluate_whole(function_t *function, const node_t *node);
void m6801_load_whole(function_t *function, const value_t *value); /* of a long */
void m6801_store_whole(function_t *function, const value_t *destination, unsigned bytes);

/* branch.c */

void m6801_select_branch(function_t *function, const statement_t *statement);
void m6801_select_jump_table(function_t *function, const statement_t *statement);

/* calls.c */

void m6801_select_entry(function_t *function);
/* The call is the next in function->calls. */
void m6801_select_argument(function_t *function, const statement_t *statement, uint32_t call);
void m6801_select_call(function_t *function, const statement_t *statement, uint32_t call);
void m6801_select_exit(function_t *function);

/* What the operations do to known values. */
#pragma once

#include "bench/ir/ir.h"

/* The number that the low bytes of the value stand for. */
int64_t ir_number(uint32_t value, unsigned bytes, bool is_signed);

bool ir_condition_holds(ir_condition_t condition, int64_t left, int64_t right);

/* The result of an arithmetic instruction, or whether a branch is taken, if its operands are a and b. False
 * for other instructions and for a division by zero. */
bool ir_evaluate(const ir_instruction_t *instruction, uint32_t a, uint32_t b, uint32_t *result);

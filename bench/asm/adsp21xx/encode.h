/* ADSP-21xx instructions as records, one call each:
 *
 *     adsp_emit(unit, adsp_move(adsp_reg(ADSP_AY0), adsp_dm(ADSP_I6, ADSP_M5)));
 *     adsp_emit(unit, adsp_if(ADSP_IF_LT, adsp_compute(ADSP_AR, ADSP_X_MINUS_Y, ADSP_AX0, ADSP_AY0)));
 *     adsp_emit_with(unit, adsp_move(adsp_reg(ADSP_I4), ADSP_VALUE), asm_address(table, 0));
 *     adsp_emit_with(unit, adsp_if(ADSP_IF_NE, adsp_do(ADSP_DO_JUMP)), asm_address(again, 0));
 *
 * In adsp21xx_isa's register sets, bit n is the adsp_register_t n, and ADSP_ASTAT stands for AZ, AN, AV and
 * AC. A DO's target is the last instruction of its loop, and its flow is EMU_FLOW_NEXT. */
#pragma once

#include "bench/asm/isa.h"
#include "emu/adsp21xx/instruction.h"

#define ADSP_BIT(reg) ((register_set_t)1 << (reg))

/* The record's operand, and the data memory at that address. */
#define ADSP_VALUE ((adsp_place_t){.kind = ADSP_IMMEDIATE})
#define ADSP_DM_AT_VALUE ((adsp_place_t){.kind = ADSP_DM_DIRECT})

static inline adsp_place_t adsp_reg(adsp_register_t reg)
{
    return (adsp_place_t){.kind = ADSP_IN_REGISTER, .reg = reg};
}

static inline adsp_place_t adsp_dm(adsp_register_t index, adsp_register_t modifier)
{
    return (adsp_place_t){ADSP_DM_INDIRECT, index, modifier};
}

static inline adsp_place_t adsp_pm(adsp_register_t index, adsp_register_t modifier)
{
    return (adsp_place_t){ADSP_PM_INDIRECT, index, modifier};
}

/* JUMP or CALL to the record's operand, DO, RTS, RTI, IDLE; or with ADSP_DO_DATA, NOP. */
static inline adsp_instruction_t adsp_do(adsp_operation_t operation)
{
    return (adsp_instruction_t){.operation = operation, .condition = ADSP_ALWAYS};
}

static inline adsp_instruction_t adsp_if(adsp_condition_t condition, adsp_instruction_t instruction)
{
    instruction.condition = condition;
    return instruction;
}

static inline adsp_instruction_t adsp_move(adsp_place_t to, adsp_place_t from)
{
    return (adsp_instruction_t){.condition = ADSP_ALWAYS, .transfers = {{to, from}}};
}

/* The result MR is ADSP_MR0 and SR is ADSP_SR0. Give ADSP_ZERO for an operand that is not used, and ADSP_SE
 * as a shift's Y. */
static inline adsp_instruction_t adsp_compute(adsp_register_t result, adsp_function_t function,
                                              adsp_register_t x, adsp_register_t y)
{
    return (adsp_instruction_t){.condition = ADSP_ALWAYS, .compute = {function, result, x, y, 0}};
}

/* A shift BY, or the ALU with a Y that adsp_is_alu_constant accepts. */
static inline adsp_instruction_t adsp_compute_constant(adsp_register_t result, adsp_function_t function,
                                                       adsp_register_t x, int y)
{
    return (adsp_instruction_t){.condition = ADSP_ALWAYS,
                                .compute = {function, result, x, ADSP_CONSTANT, (uint16_t)y}};
}

static inline adsp_instruction_t adsp_modify(adsp_register_t index, adsp_register_t modifier)
{
    return (adsp_instruction_t){
        .operation = ADSP_DO_MODIFY, .condition = ADSP_ALWAYS, .pointer = adsp_dm(index, modifier)};
}

/* JUMP (index) or CALL (index). */
static inline adsp_instruction_t adsp_through(adsp_operation_t operation, adsp_register_t index)
{
    return (adsp_instruction_t){.operation = operation, .condition = ADSP_ALWAYS, .pointer = adsp_reg(index)};
}

/* The chip must have the instruction: ask adsp_encode first when in doubt. */
asm_record_t *adsp_emit(asm_unit_t *unit, adsp_instruction_t instruction);
asm_record_t *adsp_emit_with(asm_unit_t *unit, adsp_instruction_t instruction, asm_value_t operand);

/* Gives the record another instruction and keeps its operand; false, with no change, if the chip has none. */
bool adsp_rewrite(asm_record_t *record, adsp_instruction_t instruction);
/* False if the record is no instruction. */
bool adsp_instruction_of(const asm_record_t *record, adsp_instruction_t *instruction);
/* The index and modify registers of a MODIFY or of a single indirect access; else NULL. */
adsp_place_t *adsp_pointer_of(adsp_instruction_t *instruction);

/* Between ADSP-21xx instructions and records. */
#include "bench/asm/adsp21xx/encode.h"

asm_record_t *adsp_emit_with(asm_unit_t *unit, adsp_instruction_t instruction, asm_value_t operand)
{
    uint32_t word;
    const char *complaint = adsp_encode(&instruction, &word);
    g_assert_cmpstr(complaint, ==, NULL);
    return asm_instruction(unit, word, operand, asm_number(0));
}

asm_record_t *adsp_emit(asm_unit_t *unit, adsp_instruction_t instruction)
{
    return adsp_emit_with(unit, instruction, asm_number(0));
}

bool adsp_rewrite(asm_record_t *record, adsp_instruction_t instruction)
{
    uint32_t word;
    if (adsp_encode(&instruction, &word))
        return false;
    record->opcode = word;
    return true;
}

bool adsp_instruction_of(const asm_record_t *record, adsp_instruction_t *instruction)
{
    return record->kind == ASM_INSTRUCTION && adsp_decode(record->opcode, instruction);
}

adsp_place_t *adsp_pointer_of(adsp_instruction_t *instruction)
{
    adsp_transfer_t *transfer = instruction->transfers;
    if (instruction->operation == ADSP_DO_MODIFY)
        return &instruction->pointer;
    if (transfer[1].to.kind != ADSP_NO_PLACE)
        return NULL;
    return transfer->from.kind >= ADSP_DM_INDIRECT ? &transfer->from
           : transfer->to.kind >= ADSP_DM_INDIRECT ? &transfer->to
                                                   : NULL;
}

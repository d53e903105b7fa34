/* Takes an ADSP-21xx word apart. Fields that an instruction does not use are ignored, as on the chip. */
#include "emu/adsp21xx/formats.h"
#include "emu/adsp21xx/instruction.h"

static adsp_format_t format_of(uint32_t word)
{
#define RETURN_IF_MATCHING(name, mask, bits)                                                                 \
    if ((word & (mask)) == (bits))                                                                           \
        return FORMAT_##name;
    ADSP_FORMATS(RETURN_IF_MATCHING)
    return FORMAT_RESERVED;
}

static adsp_place_t in_register(unsigned group, unsigned code)
{
    return (adsp_place_t){.kind = ADSP_IN_REGISTER, .reg = (adsp_register_t)(group << 4 | code)};
}

static adsp_place_t through_dag(adsp_place_kind_t kind, bool second_dag, unsigned pointer)
{
    return (adsp_place_t){kind, (second_dag ? ADSP_I4 : ADSP_I0) + (pointer >> 2),
                          (second_dag ? ADSP_M4 : ADSP_M0) + (pointer & 3)};
}

static adsp_transfer_t memory_access(adsp_place_t memory, adsp_place_t reg, bool writes)
{
    return writes ? (adsp_transfer_t){memory, reg} : (adsp_transfer_t){reg, memory};
}

static adsp_transfer_t indirect_access(uint32_t word, adsp_place_kind_t kind, bool second_dag, bool writes)
{
    return memory_access(through_dag(kind, second_dag, field_get(word, FIELD_POINTER)),
                         in_register(0, field_get(word, FIELD_HIGH_REGISTER)), writes);
}

static adsp_transfer_t move(uint32_t word, unsigned to_group, unsigned from_group)
{
    return (adsp_transfer_t){in_register(to_group, field_get(word, FIELD_HIGH_REGISTER)),
                             in_register(from_group, field_get(word, FIELD_LOW_REGISTER))};
}

static adsp_compute_t alu_or_mac(uint32_t word, bool to_feedback)
{
    adsp_function_t function = field_get(word, FIELD_AMF);
    if (function == ADSP_NO_FUNCTION)
        return (adsp_compute_t){0};
    adsp_unit_t unit = adsp_unit(function);
    static const adsp_register_t results[2][2] = {{ADSP_MR0, ADSP_MF}, {ADSP_AR, ADSP_AF}};
    return (adsp_compute_t){.function = function,
                            .result = results[unit][to_feedback],
                            .x = adsp_x_operands[unit][field_get(word, FIELD_X)],
                            .y = adsp_y_operands[unit][field_get(word, FIELD_Y)]};
}

static adsp_compute_t computation(uint32_t word)
{
    return alu_or_mac(word, field_get(word, FIELD_TO_FEEDBACK));
}

static adsp_compute_t shift(uint32_t word)
{
    adsp_function_t function = ADSP_LSHIFT + field_get(word, FIELD_SF);
    adsp_register_t exponent = function == ADSP_EXPADJ ? ADSP_SB : ADSP_SE;
    return (adsp_compute_t){.function = function,
                            .result = function < ADSP_EXP_HI ? ADSP_SR0 : exponent,
                            .x = adsp_x_operands[ADSP_SHIFTER][field_get(word, FIELD_X)],
                            .y = ADSP_SE};
}

/* The 218x's constants and squares. */
static bool decode_special_y(uint32_t word, adsp_compute_t *compute)
{
    if (!field_get(word, FIELD_Y_SPECIAL) || compute->function == ADSP_NO_FUNCTION)
        return false;
    if (adsp_unit(compute->function) == ADSP_MAC) {
        compute->y = compute->x;
        return field_get(word, FIELD_Y_FORM) == 1 && field_get(word, FIELD_Y) == 0;
    }
    uint16_t power = 1U << (4 * field_get(word, FIELD_Y) + field_get(word, FIELD_Y_POWER_LOW));
    compute->y = ADSP_CONSTANT;
    compute->constant = field_get(word, FIELD_Y_COMPLEMENT) ? ~power : power;
    return true;
}

static bool decode_computation(adsp_format_t format, uint32_t word, adsp_instruction_t *instruction)
{
    adsp_compute_t *compute = &instruction->compute;
    adsp_transfer_t *transfer = instruction->transfers;
    switch (format) {
    case FORMAT_DUAL_READ:
        *compute = alu_or_mac(word, false);
        transfer[0].to = in_register(0, ADSP_AX0 + field_get(word, FIELD_DUAL_DM_REGISTER));
        transfer[0].from = through_dag(ADSP_DM_INDIRECT, false, field_get(word, FIELD_POINTER));
        transfer[1].to = in_register(0, ADSP_AY0 + field_get(word, FIELD_DUAL_PM_REGISTER));
        transfer[1].from = through_dag(ADSP_PM_INDIRECT, true, field_get(word, FIELD_DUAL_PM_POINTER));
        return true;
    case FORMAT_COMPUTE_DM:
        *compute = computation(word);
        *transfer = indirect_access(word, ADSP_DM_INDIRECT, field_get(word, FIELD_DAG),
                                    field_get(word, FIELD_WRITES));
        return true;
    case FORMAT_COMPUTE_PM:
        *compute = computation(word);
        *transfer = indirect_access(word, ADSP_PM_INDIRECT, true, field_get(word, FIELD_WRITES));
        return true;
    case FORMAT_COMPUTE_MOVE:
        *compute = computation(word);
        if (compute->result == ADSP_AR && (word & 0xFF) == MOVE_MEANING_NONE)
            compute->result = ADSP_NONE;
        else
            *transfer = move(word, 0, 0);
        return true;
    case FORMAT_COMPUTE:
        *compute = computation(word);
        instruction->condition = field_get(word, FIELD_CONDITION);
        return field_get(word, FIELD_Y_FORM) == 0 || decode_special_y(word, compute);
    default: return false;
    }
}

static bool decode_shift(adsp_format_t format, uint32_t word, adsp_instruction_t *instruction)
{
    adsp_transfer_t *transfer = instruction->transfers;
    bool writes = field_get(word, FIELD_SHIFT_WRITES);
    instruction->compute = shift(word);
    if (format == FORMAT_SHIFT_DM) {
        *transfer = indirect_access(word, ADSP_DM_INDIRECT, field_get(word, FIELD_SHIFT_DAG), writes);
    } else if (format == FORMAT_SHIFT_PM) {
        *transfer = indirect_access(word, ADSP_PM_INDIRECT, true, writes);
    } else if (format == FORMAT_SHIFT_MOVE) {
        *transfer = move(word, 0, 0);
    } else if (format == FORMAT_SHIFT_BY) {
        instruction->compute.y = ADSP_CONSTANT;
        instruction->compute.constant = (uint16_t)(int8_t)field_get(word, FIELD_SHIFT_COUNT);
    } else {
        instruction->condition = field_get(word, FIELD_CONDITION);
    }
    return instruction->compute.x != ADSP_NONE;
}

static bool decode_transfer(adsp_format_t format, uint32_t word, adsp_instruction_t *instruction)
{
    adsp_transfer_t *transfer = instruction->transfers;
    unsigned code = field_get(word, FIELD_LOW_REGISTER);
    adsp_place_t any_register = in_register(field_get(word, FIELD_GROUP), code);
    adsp_place_t immediate = {.kind = ADSP_IMMEDIATE};
    if (format == FORMAT_MOVE) {
        *transfer = move(word, field_get(word, FIELD_DESTINATION_GROUP), field_get(word, FIELD_SOURCE_GROUP));
    } else if (format == FORMAT_STORE_IMMEDIATE) {
        transfer->to =
            through_dag(ADSP_DM_INDIRECT, field_get(word, FIELD_DAG), field_get(word, FIELD_POINTER));
        transfer->from = immediate;
        instruction->value = field_get(word, FIELD_DATA);
    } else if (format == FORMAT_LOAD_DATA) {
        *transfer = (adsp_transfer_t){in_register(0, code), immediate};
        instruction->value = field_get(word, FIELD_DATA);
    } else if (format == FORMAT_IO) {
        *transfer = memory_access((adsp_place_t){.kind = ADSP_IO_PORT}, in_register(0, code),
                                  field_get(word, FIELD_IO_WRITES));
        instruction->value = field_get(word, FIELD_PORT);
    } else if (format == FORMAT_DIRECT) {
        *transfer = memory_access((adsp_place_t){.kind = ADSP_DM_DIRECT}, any_register,
                                  field_get(word, FIELD_DIRECT_WRITES));
        instruction->value = field_get(word, FIELD_ADDRESS);
    } else {
        *transfer = (adsp_transfer_t){any_register, immediate};
        instruction->value = field_get(word, FIELD_ADDRESS);
        if (adsp_is_data_register(any_register.reg))
            return false;
    }
    return adsp_check_transfer(transfer) == NULL;
}

static adsp_operation_t jump_or_call(uint32_t word, adsp_field_t calls)
{
    return field_get(word, calls) ? ADSP_DO_CALL : ADSP_DO_JUMP;
}

static bool decode_flow(adsp_format_t format, uint32_t word, adsp_instruction_t *instruction)
{
    instruction->condition = field_get(word, FIELD_CONDITION);
    if (format == FORMAT_BRANCH || format == FORMAT_LOOP) {
        instruction->operation = format == FORMAT_LOOP ? ADSP_DO_LOOP : jump_or_call(word, FIELD_CALLS);
        instruction->value = field_get(word, FIELD_ADDRESS);
    } else if (format == FORMAT_BRANCH_INDIRECT) {
        instruction->operation = jump_or_call(word, FIELD_INDIRECT_CALLS);
        instruction->pointer = in_register(0, ADSP_I4 + field_get(word, FIELD_INDIRECT_INDEX));
    } else if (format == FORMAT_BRANCH_ON_FLAG) {
        instruction->operation = jump_or_call(word, FIELD_FLAG_CALLS);
        instruction->condition = ADSP_IF_NOT_FLAG_IN + field_get(word, FIELD_FLAG_LEVEL);
        instruction->value =
            field_get(word, FIELD_FLAG_ADDRESS_HIGH) << 12 | field_get(word, FIELD_FLAG_ADDRESS_LOW);
    } else {
        instruction->operation = field_get(word, FIELD_FROM_INTERRUPT) ? ADSP_DO_RTI : ADSP_DO_RTS;
    }
    return true;
}

static bool decode_control(adsp_format_t format, uint32_t word, adsp_instruction_t *instruction)
{
    switch (format) {
    case FORMAT_NOP: return true;
    case FORMAT_MODIFY:
        instruction->operation = ADSP_DO_MODIFY;
        instruction->pointer =
            through_dag(ADSP_DM_INDIRECT, field_get(word, FIELD_MODIFY_DAG), field_get(word, FIELD_POINTER));
        return true;
    case FORMAT_DIVS:
    case FORMAT_DIVQ:
        instruction->operation = format == FORMAT_DIVS ? ADSP_DO_DIVS : ADSP_DO_DIVQ;
        instruction->compute.x = adsp_x_operands[ADSP_ALU][field_get(word, FIELD_X)];
        instruction->compute.y = adsp_y_operands[ADSP_ALU][field_get(word, FIELD_Y)];
        return instruction->compute.y == ADSP_AY1 || instruction->compute.y == ADSP_AF;
    case FORMAT_SATURATE:
        instruction->operation = ADSP_DO_SATURATE;
        instruction->condition = ADSP_IF_MV;
        return true;
    case FORMAT_MODES:
    case FORMAT_STACKS:
        instruction->operation = format == FORMAT_MODES ? ADSP_DO_MODES : ADSP_DO_STACKS;
        instruction->value = field_get(word, FIELD_CONTROLS);
        return true;
    case FORMAT_FLAGS:
        instruction->operation = ADSP_DO_FLAGS;
        instruction->condition = field_get(word, FIELD_CONDITION);
        instruction->value = field_get(word, FIELD_FLAG_CONTROLS);
        return true;
    case FORMAT_IDLE:
        instruction->operation = ADSP_DO_IDLE;
        instruction->value = field_get(word, FIELD_IDLE_DIVISOR);
        return (instruction->value & (instruction->value - 1)) == 0;
    default: return false;
    }
}

bool adsp_decode(uint32_t word, adsp_instruction_t *instruction)
{
    *instruction = (adsp_instruction_t){.condition = ADSP_ALWAYS};
    adsp_format_t format = format_of(word);
    switch (format) {
    case FORMAT_DUAL_READ:
    case FORMAT_COMPUTE_DM:
    case FORMAT_COMPUTE_PM:
    case FORMAT_COMPUTE_MOVE:
    case FORMAT_COMPUTE: return decode_computation(format, word, instruction);
    case FORMAT_SHIFT_DM:
    case FORMAT_SHIFT_PM:
    case FORMAT_SHIFT_MOVE:
    case FORMAT_SHIFT_BY:
    case FORMAT_SHIFT: return decode_shift(format, word, instruction);
    case FORMAT_MOVE:
    case FORMAT_STORE_IMMEDIATE:
    case FORMAT_LOAD_DATA:
    case FORMAT_LOAD_OTHER:
    case FORMAT_IO:
    case FORMAT_DIRECT: return decode_transfer(format, word, instruction);
    case FORMAT_BRANCH:
    case FORMAT_BRANCH_INDIRECT:
    case FORMAT_BRANCH_ON_FLAG:
    case FORMAT_LOOP:
    case FORMAT_RETURN: return decode_flow(format, word, instruction);
    default: return decode_control(format, word, instruction);
    }
}

static bool is_218x_place(adsp_place_t place)
{
    return place.kind == ADSP_IO_PORT || place.reg == ADSP_PMOVLAY || place.reg == ADSP_DMOVLAY;
}

bool adsp_needs_218x(const adsp_instruction_t *instruction)
{
    const adsp_compute_t *compute = &instruction->compute;
    if (instruction->operation == ADSP_DO_STACKS)
        return instruction->value & ADSP_DIS_INTS;
    if (instruction->operation == ADSP_DO_FLAGS)
        return instruction->value >> 2; /* FL0 to FL2 */
    if (compute->function != ADSP_NO_FUNCTION && adsp_unit(compute->function) != ADSP_SHIFTER)
        return compute->y == ADSP_CONSTANT || compute->y == compute->x || compute->result == ADSP_NONE;
    return is_218x_place(instruction->transfers[0].to) || is_218x_place(instruction->transfers[0].from);
}

emu_flow_t adsp_flow(const adsp_instruction_t *instruction)
{
    switch (instruction->operation) {
    case ADSP_DO_JUMP: return instruction->condition == ADSP_ALWAYS ? EMU_FLOW_JUMP : EMU_FLOW_BRANCH;
    case ADSP_DO_CALL: return EMU_FLOW_CALL;
    case ADSP_DO_RTS:
    case ADSP_DO_RTI: return instruction->condition == ADSP_ALWAYS ? EMU_FLOW_RETURN : EMU_FLOW_BRANCH;
    default: return EMU_FLOW_NEXT;
    }
}

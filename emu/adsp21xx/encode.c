/* Finds the ADSP-21xx word that does what an instruction's parts ask, or says why there is none. */
#include "emu/adsp21xx/formats.h"
#include "emu/adsp21xx/instruction.h"

/* The first complaint stands. */
typedef struct {
    uint32_t word;
    const char *complaint;
} encoding_t;

static void require(encoding_t *encoding, bool holds, const char *complaint)
{
    if (!holds && !encoding->complaint)
        encoding->complaint = complaint;
}

static void put(encoding_t *encoding, adsp_field_t field, uint32_t value)
{
    encoding->word |= field_put(field, value);
}

static void put_operand(encoding_t *encoding, adsp_field_t field, const adsp_register_t *choices,
                        adsp_register_t reg, const char *complaint)
{
    unsigned count = field_get(UINT32_MAX, field), code = 0;
    while (code <= count && choices[code] != reg)
        code++;
    require(encoding, code <= count, complaint);
    put(encoding, field, code);
}

static void put_x(encoding_t *encoding, adsp_unit_t unit, adsp_register_t reg)
{
    static const char *const complaints[] = {
        [ADSP_MAC] = "the multiplier's X operand is MX0, MX1, AR, MR0, MR1, MR2, SR0 or SR1",
        [ADSP_ALU] = "the ALU's X operand is AX0, AX1, AR, MR0, MR1, MR2, SR0 or SR1",
        [ADSP_SHIFTER] = "the shifter's operand is SI, AR, MR0, MR1, MR2, SR0 or SR1",
    };
    put_operand(encoding, FIELD_X, adsp_x_operands[unit], reg, complaints[unit]);
}

static void put_y(encoding_t *encoding, adsp_unit_t unit, adsp_register_t reg)
{
    static const char *const complaints[] = {
        [ADSP_MAC] = "the multiplier's Y operand is MY0, MY1 or MF",
        [ADSP_ALU] = "the ALU's Y operand is AY0, AY1 or AF",
    };
    put_operand(encoding, FIELD_Y, adsp_y_operands[unit], reg, complaints[unit]);
}

bool adsp_is_alu_constant(uint16_t value)
{
    int ones = __builtin_popcount(value);
    return ones == 1 || ones == 15;
}

bool adsp_pass_constant(uint16_t value, adsp_compute_t *compute)
{
    static const struct {
        adsp_function_t function;
        int adds;
    } ways[] = {{ADSP_PASS_Y, 0}, {ADSP_Y_PLUS_1, 1}, {ADSP_Y_MINUS_1, -1}};
    bool small = (uint16_t)(value + 1) <= 2;
    for (size_t way = 0; way < sizeof ways / sizeof *ways; way++) {
        uint16_t y = value - ways[way].adds;
        if (small ? y == 0 : adsp_is_alu_constant(y)) {
            compute->function = ways[way].function;
            compute->y = small ? ADSP_ZERO : ADSP_CONSTANT;
            compute->constant = y;
            return true;
        }
    }
    return false;
}

static void put_constant(encoding_t *encoding, uint16_t constant)
{
    bool complemented = __builtin_popcount(constant) > 1;
    unsigned power = __builtin_ctz((complemented ? ~constant : constant) | 0x10000);
    require(encoding, adsp_is_alu_constant(constant),
            "an ALU constant is a power of two or the complement of one; load any other into AY0 or AY1");
    put(encoding, FIELD_Y_SPECIAL, 1);
    put(encoding, FIELD_Y_COMPLEMENT, complemented);
    put(encoding, FIELD_Y, power / 4);
    put(encoding, FIELD_Y_POWER_LOW, power % 4);
}

static void put_alu_or_mac(encoding_t *encoding, const adsp_compute_t *compute, bool alone)
{
    if (compute->function == ADSP_NO_FUNCTION)
        return;
    const adsp_function_info_t *info = &adsp_functions[compute->function];
    adsp_unit_t unit = adsp_unit(compute->function);
    put(encoding, FIELD_AMF, compute->function);
    put(encoding, FIELD_TO_FEEDBACK, compute->result == ADSP_AF || compute->result == ADSP_MF);
    if (info->uses_x && !(unit == ADSP_MAC && compute->y == ADSP_ZERO))
        put_x(encoding, unit, compute->x);
    if (!info->uses_y)
        return;
    if (unit == ADSP_ALU && compute->y == ADSP_CONSTANT) {
        require(encoding, alone, "an ALU constant cannot be combined with a transfer or with NONE");
        put_constant(encoding, compute->constant);
    } else if (unit == ADSP_MAC && compute->y == compute->x && compute->y != ADSP_ZERO) {
        require(encoding, alone, "a square cannot be combined with a transfer");
        put(encoding, FIELD_Y_SPECIAL, 1);
    } else {
        put_y(encoding, unit, compute->y);
    }
}

static bool in_second_dag(adsp_register_t reg)
{
    return reg >= ADSP_I4;
}

static void put_pointer(encoding_t *encoding, adsp_field_t field, adsp_place_t place)
{
    require(encoding, adsp_is_index(place.reg) && adsp_is_modifier(place.modifier),
            "an indirect address is an I register, then an M register");
    require(encoding, in_second_dag(place.reg) == in_second_dag(place.modifier),
            "I0-I3 go with M0-M3, and I4-I7 with M4-M7");
    require(encoding, place.kind != ADSP_PM_INDIRECT || in_second_dag(place.reg),
            "only I4-I7 reach program memory");
    put(encoding, field, (place.reg & 3) << 2 | (place.modifier & 3));
}

static void put_data_register(encoding_t *encoding, adsp_field_t field, adsp_place_t place,
                              const char *complaint)
{
    require(encoding, place.kind == ADSP_IN_REGISTER && adsp_is_data_register(place.reg), complaint);
    put(encoding, field, place.reg);
}

static bool is_indirect(adsp_place_t place)
{
    return place.kind == ADSP_DM_INDIRECT || place.kind == ADSP_PM_INDIRECT;
}

/* A transfer that can stand beside a computation: indirect, or between data registers. */
static void put_parallel_transfer(encoding_t *encoding, const adsp_transfer_t *transfer, bool shifts)
{
    bool writes = is_indirect(transfer->to);
    adsp_place_t memory = writes ? transfer->to : transfer->from;
    if (!is_indirect(memory)) {
        const char *complaint =
            "a computation can be combined only with an indirect access or a move between data registers";
        encoding->word |= shifts ? FORMAT_SHIFT_MOVE : FORMAT_COMPUTE_MOVE;
        put_data_register(encoding, FIELD_HIGH_REGISTER, transfer->to, complaint);
        put_data_register(encoding, FIELD_LOW_REGISTER, transfer->from, complaint);
        return;
    }
    if (memory.kind == ADSP_PM_INDIRECT) {
        encoding->word |= shifts ? FORMAT_SHIFT_PM : FORMAT_COMPUTE_PM;
    } else {
        encoding->word |= shifts ? FORMAT_SHIFT_DM : FORMAT_COMPUTE_DM;
        put(encoding, shifts ? FIELD_SHIFT_DAG : FIELD_DAG, in_second_dag(memory.reg));
    }
    put(encoding, shifts ? FIELD_SHIFT_WRITES : FIELD_WRITES, writes);
    put_pointer(encoding, FIELD_POINTER, memory);
    put_data_register(encoding, FIELD_HIGH_REGISTER, writes ? transfer->from : transfer->to,
                      "only a data register (AX0 to SR1) can be loaded or stored through an I register");
}

static bool reads_into(const adsp_transfer_t *transfer, adsp_place_kind_t kind, adsp_register_t first_of_four)
{
    return transfer->from.kind == kind && transfer->to.kind == ADSP_IN_REGISTER &&
           (transfer->to.reg & ~3) == first_of_four;
}

static void put_dual_read(encoding_t *encoding, const adsp_instruction_t *instruction)
{
    const adsp_transfer_t *data = &instruction->transfers[0], *program = &instruction->transfers[1];
    const adsp_compute_t *compute = &instruction->compute;
    require(encoding,
            reads_into(data, ADSP_DM_INDIRECT, ADSP_AX0) && reads_into(program, ADSP_PM_INDIRECT, ADSP_AY0),
            "two transfers must read DM into AX0, AX1, MX0 or MX1, and PM into AY0, AY1, MY0 or MY1");
    require(encoding, !in_second_dag(data->from.reg), "a dual read takes its DM address from I0-I3");
    require(encoding, !compute->function || compute->result == ADSP_AR || compute->result == ADSP_MR0,
            "the result beside a dual read goes to AR or MR");
    if (encoding->complaint)
        return;
    encoding->word |= FORMAT_DUAL_READ;
    put_alu_or_mac(encoding, compute, false);
    put(encoding, FIELD_DUAL_DM_REGISTER, data->to.reg);
    put(encoding, FIELD_DUAL_PM_REGISTER, program->to.reg);
    put_pointer(encoding, FIELD_POINTER, data->from);
    put_pointer(encoding, FIELD_DUAL_PM_POINTER, program->from);
}

static bool allows(adsp_place_t place, unsigned property)
{
    return place.kind != ADSP_IN_REGISTER ||
           (place.reg < ADSP_REGISTER_COUNT && adsp_registers[place.reg].properties & property);
}

const char *adsp_check_transfer(const adsp_transfer_t *transfer)
{
    adsp_place_t to = transfer->to, from = transfer->from;
    if (!allows(to, ADSP_WRITABLE))
        return to.reg == ADSP_SSTAT ? "SSTAT is read-only"
                                    : "AF and MF take only the results of computations, as in AF = PASS AR";
    if (!allows(from, ADSP_READABLE))
        return from.reg >= ADSP_IFC ? "IFC and OWRCNTR are write-only"
                                    : "AF and MF are read only by computations, as in AR = PASS AF";
    adsp_place_t other = to.reg == ADSP_TOPPCSTACK ? from : to;
    if ((to.reg == ADSP_TOPPCSTACK || from.reg == ADSP_TOPPCSTACK) &&
        (other.kind != ADSP_IN_REGISTER || other.reg >= ADSP_ASTAT))
        return "TOPPCSTACK moves only to or from a data, I, M or L register";
    return NULL;
}

static void put_immediate(encoding_t *encoding, adsp_place_t to, uint16_t value)
{
    if (to.kind == ADSP_DM_INDIRECT) {
        encoding->word |= FORMAT_STORE_IMMEDIATE;
        put(encoding, FIELD_DAG, in_second_dag(to.reg));
        put_pointer(encoding, FIELD_POINTER, to);
        put(encoding, FIELD_DATA, value);
        return;
    }
    require(encoding, to.kind == ADSP_IN_REGISTER,
            "a constant can be stored only to DM, and through an I register");
    bool is_data = adsp_is_data_register(to.reg);
    encoding->word |= is_data ? FORMAT_LOAD_DATA : FORMAT_LOAD_OTHER;
    put(encoding, FIELD_GROUP, to.reg >> 4);
    put(encoding, FIELD_LOW_REGISTER, to.reg);
    put(encoding, is_data ? FIELD_DATA : FIELD_ADDRESS, value);
}

static void put_lone_transfer(encoding_t *encoding, const adsp_transfer_t *transfer, uint16_t value)
{
    if (transfer->from.kind == ADSP_IMMEDIATE) {
        put_immediate(encoding, transfer->to, value);
        return;
    }
    bool writes = transfer->to.kind != ADSP_IN_REGISTER;
    adsp_place_t reg = writes ? transfer->from : transfer->to, other = writes ? transfer->to : transfer->from;
    require(encoding, reg.kind == ADSP_IN_REGISTER, "memory is copied only through a register");
    if (is_indirect(other)) {
        put_parallel_transfer(encoding, transfer, false);
    } else if (other.kind == ADSP_IO_PORT) {
        encoding->word |= FORMAT_IO | field_put(FIELD_IO_WRITES, writes) | field_put(FIELD_PORT, value);
        put_data_register(encoding, FIELD_LOW_REGISTER, reg, "only a data register (AX0 to SR1) reaches IO");
    } else if (other.kind == ADSP_DM_DIRECT) {
        encoding->word |=
            FORMAT_DIRECT | field_put(FIELD_DIRECT_WRITES, writes) | field_put(FIELD_ADDRESS, value);
        put(encoding, FIELD_GROUP, reg.reg >> 4);
        put(encoding, FIELD_LOW_REGISTER, reg.reg);
    } else {
        encoding->word |= FORMAT_MOVE;
        put(encoding, FIELD_DESTINATION_GROUP, reg.reg >> 4);
        put(encoding, FIELD_HIGH_REGISTER, reg.reg);
        put(encoding, FIELD_SOURCE_GROUP, other.reg >> 4);
        put(encoding, FIELD_LOW_REGISTER, other.reg);
    }
}

static void put_shift(encoding_t *encoding, const adsp_instruction_t *instruction)
{
    const adsp_compute_t *compute = &instruction->compute;
    bool alone = instruction->transfers[0].to.kind == ADSP_NO_PLACE;
    put(encoding, FIELD_SF, compute->function);
    put_x(encoding, ADSP_SHIFTER, compute->x);
    if (compute->y == ADSP_CONSTANT) {
        require(encoding, compute->function < ADSP_NORM, "only LSHIFT and ASHIFT take BY");
        require(encoding, alone && instruction->condition == ADSP_ALWAYS,
                "a shift BY takes no condition and no transfer; put the count in SE");
        encoding->word |= FORMAT_SHIFT_BY | field_put(FIELD_SHIFT_COUNT, compute->constant);
    } else if (alone) {
        encoding->word |= FORMAT_SHIFT | field_put(FIELD_CONDITION, instruction->condition);
    } else {
        put_parallel_transfer(encoding, instruction->transfers, true);
    }
}

static bool loads_own_result(const adsp_instruction_t *instruction)
{
    adsp_place_t to = instruction->transfers[0].to;
    adsp_register_t first = instruction->compute.result;
    adsp_register_t last = first == ADSP_MR0 ? ADSP_MR2 : first == ADSP_SR0 ? ADSP_SR1 : first;
    return instruction->compute.function && to.kind == ADSP_IN_REGISTER && to.reg >= first && to.reg <= last;
}

static void put_data_operation(encoding_t *encoding, const adsp_instruction_t *instruction)
{
    const adsp_compute_t *compute = &instruction->compute;
    const adsp_transfer_t *transfer = instruction->transfers;
    bool transfers = transfer->to.kind != ADSP_NO_PLACE;
    encoding->complaint = adsp_check_transfer(transfer);
    require(encoding, instruction->condition == ADSP_ALWAYS || (!transfers && compute->result != ADSP_NONE),
            "a move, a load, a memory access or NONE cannot be conditional");
    require(encoding, !loads_own_result(instruction),
            "the computation and the transfer write the same register");
    if (transfer[1].to.kind != ADSP_NO_PLACE) {
        put_dual_read(encoding, instruction);
    } else if (adsp_unit(compute->function) == ADSP_SHIFTER) {
        put_shift(encoding, instruction);
    } else if (compute->result == ADSP_NONE) {
        require(encoding, !transfers, "NONE cannot be combined with a transfer");
        encoding->word |= FORMAT_COMPUTE_MOVE | MOVE_MEANING_NONE;
        put_alu_or_mac(encoding, compute, false);
    } else if (transfers && compute->function) {
        put_parallel_transfer(encoding, transfer, false);
        put_alu_or_mac(encoding, compute, false);
    } else if (transfers) {
        put_lone_transfer(encoding, transfer, instruction->value);
    } else if (compute->function || instruction->condition != ADSP_ALWAYS) {
        encoding->word |= FORMAT_COMPUTE | field_put(FIELD_CONDITION, instruction->condition);
        put_alu_or_mac(encoding, compute, true);
    }
}

static void put_branch(encoding_t *encoding, const adsp_instruction_t *instruction)
{
    bool calls = instruction->operation == ADSP_DO_CALL;
    if (instruction->condition > ADSP_ALWAYS) {
        encoding->word |= FORMAT_BRANCH_ON_FLAG | field_put(FIELD_FLAG_CALLS, calls);
        put(encoding, FIELD_FLAG_LEVEL, instruction->condition == ADSP_IF_FLAG_IN);
        put(encoding, FIELD_FLAG_ADDRESS_LOW, instruction->value);
        put(encoding, FIELD_FLAG_ADDRESS_HIGH, instruction->value >> 12);
        return;
    }
    put(encoding, FIELD_CONDITION, instruction->condition);
    if (instruction->pointer.kind == ADSP_NO_PLACE) {
        encoding->word |=
            FORMAT_BRANCH | field_put(FIELD_CALLS, calls) | field_put(FIELD_ADDRESS, instruction->value);
    } else {
        require(encoding, (instruction->pointer.reg & ~3) == ADSP_I4,
                "only I4-I7 can hold the address of code");
        encoding->word |= FORMAT_BRANCH_INDIRECT | field_put(FIELD_INDIRECT_CALLS, calls);
        put(encoding, FIELD_INDIRECT_INDEX, instruction->pointer.reg);
    }
}

static void put_unconditional(encoding_t *encoding, const adsp_instruction_t *instruction)
{
    require(encoding, instruction->condition == ADSP_ALWAYS, "this instruction cannot be conditional");
    switch (instruction->operation) {
    case ADSP_DO_MODIFY:
        encoding->word |=
            FORMAT_MODIFY | field_put(FIELD_MODIFY_DAG, in_second_dag(instruction->pointer.reg));
        put_pointer(encoding, FIELD_POINTER, instruction->pointer);
        break;
    case ADSP_DO_DIVS:
        require(encoding, instruction->compute.y == ADSP_AY1 || instruction->compute.y == ADSP_AF,
                "DIVS takes the dividend's high half from AY1 or AF");
        encoding->word |= FORMAT_DIVS;
        put_y(encoding, ADSP_ALU, instruction->compute.y);
        put_x(encoding, ADSP_ALU, instruction->compute.x);
        break;
    case ADSP_DO_DIVQ:
        encoding->word |= FORMAT_DIVQ;
        put_x(encoding, ADSP_ALU, instruction->compute.x);
        break;
    case ADSP_DO_MODES: encoding->word |= FORMAT_MODES | instruction->value; break;
    case ADSP_DO_STACKS: encoding->word |= FORMAT_STACKS | instruction->value; break;
    default: encoding->word |= FORMAT_IDLE | instruction->value; break;
    }
}

const char *adsp_encode(const adsp_instruction_t *instruction, uint32_t *word)
{
    encoding_t encoding = {0};
    adsp_operation_t operation = instruction->operation;
    bool branches = operation == ADSP_DO_JUMP || operation == ADSP_DO_CALL;
    uint32_t condition = field_put(FIELD_CONDITION, instruction->condition);
    if (instruction->condition > ADSP_ALWAYS && (!branches || instruction->pointer.kind != ADSP_NO_PLACE))
        return "only a direct JUMP or CALL can test FLAG_IN";
    if (operation == ADSP_DO_DATA) {
        put_data_operation(&encoding, instruction);
    } else if (branches) {
        put_branch(&encoding, instruction);
    } else if (operation == ADSP_DO_RTS || operation == ADSP_DO_RTI) {
        encoding.word = FORMAT_RETURN | field_put(FIELD_FROM_INTERRUPT, operation == ADSP_DO_RTI) | condition;
    } else if (operation == ADSP_DO_LOOP) {
        encoding.word = FORMAT_LOOP | field_put(FIELD_ADDRESS, instruction->value) | condition;
    } else if (operation == ADSP_DO_FLAGS) {
        encoding.word = FORMAT_FLAGS | field_put(FIELD_FLAG_CONTROLS, instruction->value) | condition;
    } else if (operation == ADSP_DO_SATURATE) {
        require(&encoding, instruction->condition == ADSP_IF_MV, "saturation is written IF MV SAT MR");
        encoding.word = FORMAT_SATURATE;
    } else {
        put_unconditional(&encoding, instruction);
    }
    *word = encoding.word;
    return encoding.complaint;
}

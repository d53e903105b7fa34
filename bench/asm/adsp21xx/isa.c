/* The ADSP-21xx as the linker and the optimiser see it: what an instruction reads and writes, and its word
 * once the operand is known. */
#include "bench/asm/adsp21xx/pack.h"
#include "bench/asm/adsp21xx/parse.h"

#define ALL_OF_MR (ADSP_BIT(ADSP_MR0) | ADSP_BIT(ADSP_MR1) | ADSP_BIT(ADSP_MR2))
#define ALL_OF_SR (ADSP_BIT(ADSP_SR0) | ADSP_BIT(ADSP_SR1))
#define ALL_OF_ASTAT                                                                                         \
    (ADSP_BIT(ADSP_ASTAT) | ADSP_BIT(ADSP_AS) | ADSP_BIT(ADSP_AQ) | ADSP_BIT(ADSP_MV) | ADSP_BIT(ADSP_SS))
#define STACKED_STATUS (ALL_OF_ASTAT | ADSP_BIT(ADSP_MSTAT) | ADSP_BIT(ADSP_IMASK))

#define REGISTER_INFO(name, bits, properties) [ADSP_##name] = {#name, 2},
static const register_info_t registers[ADSP_REGISTER_COUNT] = {
#include "emu/adsp21xx/registers.def"
};

static register_set_t read_set(adsp_register_t reg)
{
    if (reg == ADSP_ZERO || reg >= ADSP_REGISTER_COUNT)
        return 0;
    return reg == ADSP_ASTAT ? ALL_OF_ASTAT : ADSP_BIT(reg);
}

static register_set_t written_set(adsp_register_t reg)
{
    if (reg == ADSP_MR1)
        return ADSP_BIT(ADSP_MR1) | ADSP_BIT(ADSP_MR2);
    return read_set(reg == ADSP_OWRCNTR ? ADSP_CNTR : reg);
}

static register_set_t tested_set(adsp_condition_t condition)
{
    if (condition >= ADSP_ALWAYS)
        return 0;
    if (condition == ADSP_IF_NOT_CE)
        return ADSP_BIT(ADSP_CNTR);
    return ADSP_BIT(condition >= ADSP_IF_MV ? ADSP_MV : condition >= ADSP_IF_NEG ? ADSP_AS : ADSP_ASTAT);
}

static void add_alu_effects(asm_effects_t *effects, adsp_function_t function)
{
    if (function == ADSP_X_PLUS_Y_CARRY || function == ADSP_X_MINUS_Y_BORROW ||
        function == ADSP_Y_MINUS_X_BORROW)
        effects->reads |= ADSP_BIT(ADSP_ASTAT);
    effects->writes |= ADSP_BIT(ADSP_ASTAT) | (function == ADSP_ABS_X ? ADSP_BIT(ADSP_AS) : 0);
}

static void add_shifter_effects(asm_effects_t *effects, adsp_function_t function)
{
    if (function < ADSP_EXP_HI) {
        effects->writes |= ALL_OF_SR;
        effects->reads |= function & ADSP_SHIFT_OR ? ALL_OF_SR : 0;
        effects->reads |= (function & ~ADSP_SHIFT_OR) == ADSP_NORM ? ADSP_BIT(ADSP_ASTAT) : 0;
    } else if (function == ADSP_EXPADJ || function == ADSP_EXP_LO) {
        effects->reads |= ADSP_BIT(function == ADSP_EXPADJ ? ADSP_SB : ADSP_SS);
    } else {
        effects->writes |= ADSP_BIT(ADSP_SS);
        effects->reads |= function == ADSP_EXP_HIX ? ADSP_BIT(ADSP_ASTAT) : 0;
    }
}

static void add_compute_effects(asm_effects_t *effects, const adsp_compute_t *compute)
{
    adsp_function_t function = compute->function;
    adsp_unit_t unit = adsp_unit(function);
    if (adsp_functions[function].uses_x && !(unit == ADSP_MAC && compute->y == ADSP_ZERO))
        effects->reads |= read_set(compute->x);
    if (adsp_functions[function].uses_y)
        effects->reads |= read_set(compute->y);
    effects->writes |= compute->result == ADSP_MR0 ? ALL_OF_MR : written_set(compute->result);
    if (unit == ADSP_ALU) {
        add_alu_effects(effects, function);
    } else if (unit == ADSP_SHIFTER) {
        add_shifter_effects(effects, function);
    } else {
        effects->writes |= ADSP_BIT(ADSP_MV);
        if (function != ADSP_MULTIPLY_ROUNDED && (function & ~3) != ADSP_MULTIPLY)
            effects->reads |= ALL_OF_MR;
    }
}

static void add_pointer_effects(asm_effects_t *effects, adsp_place_t pointer)
{
    effects->reads |=
        ADSP_BIT(pointer.reg) | ADSP_BIT(pointer.modifier) | read_set(pointer.reg + ADSP_INDEX_TO_LENGTH);
    effects->writes |= ADSP_BIT(pointer.reg);
}

static void add_transfer_effects(asm_effects_t *effects, const adsp_transfer_t *transfer)
{
    adsp_place_t to = transfer->to, from = transfer->from;
    effects->reads_memory |= from.kind > ADSP_IMMEDIATE;
    effects->writes_memory |= to.kind > ADSP_IMMEDIATE;
    if (from.kind == ADSP_IN_REGISTER)
        effects->reads |= read_set(from.reg);
    if (to.kind == ADSP_IN_REGISTER)
        effects->writes |= written_set(to.reg);
    if (from.reg == ADSP_TOPPCSTACK) /* reading it pops */
        effects->writes |= ADSP_BIT(ADSP_TOPPCSTACK);
    if (from.kind >= ADSP_DM_INDIRECT || to.kind >= ADSP_DM_INDIRECT)
        add_pointer_effects(effects, from.kind >= ADSP_DM_INDIRECT ? from : to);
    effects->writes |= from.kind == ADSP_PM_INDIRECT ? ADSP_BIT(ADSP_PX) : 0;
    effects->reads |= to.kind == ADSP_PM_INDIRECT ? ADSP_BIT(ADSP_PX) : 0;
}

static void add_stack_effects(asm_effects_t *effects, unsigned controls)
{
    effects->reads |= (controls & ADSP_POP_STS) == ADSP_PUSH_STS ? STACKED_STATUS : 0;
    effects->writes |= (controls & ADSP_POP_STS) == ADSP_POP_STS ? STACKED_STATUS : 0;
    effects->writes |= controls & ADSP_POP_CNTR ? ADSP_BIT(ADSP_CNTR) : 0;
    effects->writes |= controls & ADSP_POP_PC ? ADSP_BIT(ADSP_TOPPCSTACK) : 0;
}

static asm_effects_t effects_of(const asm_record_t *record)
{
    adsp_instruction_t instruction;
    if (!adsp_instruction_of(record, &instruction))
        return (asm_effects_t){.flow = EMU_FLOW_ILLEGAL, .cells = 1, .cycles = 1};
    asm_effects_t effects = {.flow = adsp_flow(&instruction), .cells = 1, .cycles = 1};
    const register_set_t dividend = ADSP_BIT(ADSP_AF) | ADSP_BIT(ADSP_AY0) | ADSP_BIT(ADSP_AQ);
    switch (instruction.operation) {
    case ADSP_DO_DATA:
        if (instruction.compute.function != ADSP_NO_FUNCTION)
            add_compute_effects(&effects, &instruction.compute);
        add_transfer_effects(&effects, &instruction.transfers[0]);
        add_transfer_effects(&effects, &instruction.transfers[1]);
        break;
    case ADSP_DO_JUMP:
    case ADSP_DO_CALL:
    case ADSP_DO_LOOP:
        if (instruction.pointer.kind == ADSP_NO_PLACE)
            effects.target = &record->operands[0];
        else
            effects.reads |= ADSP_BIT(instruction.pointer.reg);
        effects.writes |= instruction.condition == ADSP_IF_NOT_CE ? ADSP_BIT(ADSP_CNTR) : 0;
        break;
    case ADSP_DO_MODIFY: add_pointer_effects(&effects, instruction.pointer); break;
    case ADSP_DO_DIVS:
    case ADSP_DO_DIVQ:
        effects.reads |= ADSP_BIT(instruction.compute.x) | ADSP_BIT(ADSP_AY0);
        effects.reads |= instruction.operation == ADSP_DO_DIVS ? ADSP_BIT(instruction.compute.y) : dividend;
        effects.writes |= dividend;
        break;
    case ADSP_DO_SATURATE: effects.writes |= ALL_OF_MR; break;
    case ADSP_DO_MODES: effects.writes |= ADSP_BIT(ADSP_MSTAT); break;
    case ADSP_DO_STACKS: add_stack_effects(&effects, instruction.value); break;
    case ADSP_DO_RTI: effects.writes |= STACKED_STATUS; break;
    default: break;
    }
    /* What may not be written keeps its value, and so is read. */
    if (instruction.condition != ADSP_ALWAYS)
        effects.reads |= tested_set(instruction.condition) | effects.writes;
    return effects;
}

static asm_record_t *jump(asm_unit_t *unit, asm_value_t target)
{
    return adsp_emit_with(unit, adsp_do(ADSP_DO_JUMP), target);
}

static unsigned one_cell(const asm_record_t *record)
{
    (void)record;
    return 1;
}

static int32_t immediate(const asm_record_t *record, adsp_place_t to)
{
    int32_t value = asm_operand(record, 0, "the constant", INT16_MIN, UINT16_MAX);
    /* A 14-bit field may also be given a negative number as 16 bits: M7 = 0xFFFF. */
    if (to.kind != ADSP_IN_REGISTER || adsp_is_data_register(to.reg) || value >= 0xE000)
        return value;
    return asm_operand(record, 0, "the constant, which has 14 bits unless it goes to a data register,",
                       -0x2000, ADSP_ADDRESS_MASK);
}

static void encode(const asm_record_t *record, uint32_t *cells)
{
    const asm_value_t *operand = &record->operands[0];
    adsp_instruction_t instruction;
    cells[0] = record->opcode;
    if ((!operand->symbol && !operand->expression && !operand->addend) ||
        !adsp_instruction_of(record, &instruction))
        return;
    const adsp_transfer_t *transfer = instruction.transfers;
    if (transfer->from.kind == ADSP_IMMEDIATE)
        instruction.value = immediate(record, transfer->to);
    else if (transfer->from.kind == ADSP_IO_PORT || transfer->to.kind == ADSP_IO_PORT)
        instruction.value = asm_operand(record, 0, "the port", 0, 0x7FF);
    else
        instruction.value = asm_operand(record, 0, "the address", 0, ADSP_ADDRESS_MASK);
    adsp_encode(&instruction, cells);
}

const asm_isa_t adsp21xx_isa = {
    .registers = registers,
    .register_count = ADSP_REGISTER_COUNT,
    .effects = effects_of,
    .syntax = &adsp21xx_syntax,
    .nop = 0,
    .jump = jump,
    .shortest = one_cell,
    .needed = one_cell,
    .encode = encode,
    .pack = adsp_pack,
};

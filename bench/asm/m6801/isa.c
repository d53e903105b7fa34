/* The 6800 and 6801 for the linker and the optimiser: effects, sizes and encodings. */
#include "bench/asm/m6801/encode.h"
#include "bench/asm/m6801/syntax.h"
#include "bench/asm/value.h"

enum { SHORT_BYTES = 2, LONG_BYTES = 3, FAR_BRANCH_BYTES = SHORT_BYTES + LONG_BYTES };

static const register_info_t registers[] = {
    {"C", 0}, {"V", 0}, {"Z", 0}, {"N", 0}, {"I", 0}, {"H", 0}, {"A", 1}, {"B", 1}, {"X", 2}, {"SP", 2},
};

static asm_effects_t effects(emu_cpu_t cpu, const asm_record_t *record)
{
    const m6801_opcode_t *row = &m6801_opcodes[record->opcode];
    unsigned memory = M6801_MEMORY | M6801_STACK;
    bool has_target = row->flow != EMU_FLOW_NEXT && row->mode != M6801_INDEXED && row->mode != M6801_INHERENT;
    /* The 6800's CPX keeps the carry. */
    unsigned kept = cpu == EMU_6800 && row->mnemonic == M6801_CPX ? M6801_C : 0;
    return (asm_effects_t){
        .reads = row->reads & ~memory,
        .writes = row->writes & ~(memory | kept),
        .reads_memory = row->reads & memory,
        .writes_memory = row->writes & memory,
        .flow = row->flow,
        .target = has_target ? &record->operands[0] : NULL,
        .cells = row->bytes,
        .cycles = m6801_cycles(cpu, record->opcode),
    };
}

static asm_record_t *jump(asm_unit_t *unit, asm_value_t target)
{
    return m6801_emit(unit, M6801_JMP, m6801_memory(target));
}

/* BRA and JMP are one instruction in two lengths, and so are BSR and JSR. */
static m6801_mnemonic_t in_mode(m6801_mnemonic_t mnemonic, m6801_mode_t mode)
{
    if (mnemonic == M6801_BRA || mnemonic == M6801_JMP)
        return mode == M6801_RELATIVE ? M6801_BRA : M6801_JMP;
    if (mnemonic == M6801_BSR || mnemonic == M6801_JSR)
        return mode == M6801_RELATIVE ? M6801_BSR : M6801_JSR;
    return mnemonic;
}

static int opcode_in_mode(const asm_record_t *record, m6801_mode_t mode)
{
    return m6801_find_opcode(in_mode(m6801_opcodes[record->opcode].mnemonic, mode), mode);
}

static unsigned shortest(const asm_record_t *record)
{
    bool has_short_form = record->relaxes && (opcode_in_mode(record, M6801_RELATIVE) >= 0 ||
                                              opcode_in_mode(record, M6801_DIRECT) >= 0);
    unsigned bytes = m6801_opcodes[record->opcode].bytes;
    return has_short_form ? MIN(bytes, SHORT_BYTES) : bytes;
}

static int32_t address_of(const asm_record_t *record)
{
    return asm_operand(record, 0, "the address", -0x8000, 0xFFFF) & 0xFFFF;
}

static int32_t distance(const asm_record_t *record)
{
    return (int16_t)(address_of(record) - (int32_t)(record->address + SHORT_BYTES));
}

/* The two-byte form that serves, or -1. */
static int short_opcode(emu_cpu_t cpu, const asm_record_t *record)
{
    m6801_mode_t mode = m6801_opcodes[record->opcode].mode;
    if (mode != M6801_RELATIVE && mode != M6801_DIRECT && mode != M6801_EXTENDED)
        return (int)record->opcode;
    int direct = opcode_in_mode(record, M6801_DIRECT), relative = opcode_in_mode(record, M6801_RELATIVE);
    if (direct >= 0 && (address_of(record) > 0xFF || !m6801_cycles(cpu, direct)))
        direct = -1;
    if (relative >= 0 && (distance(record) < INT8_MIN || distance(record) > INT8_MAX))
        relative = -1;
    return direct >= 0 && (mode != M6801_RELATIVE || relative < 0) ? direct : relative;
}

static unsigned needed(emu_cpu_t cpu, const asm_record_t *record)
{
    if (short_opcode(cpu, record) >= 0)
        return shortest(record);
    return opcode_in_mode(record, M6801_EXTENDED) >= 0 ? LONG_BYTES : FAR_BRANCH_BYTES;
}

static void put_word(uint32_t *cells, int32_t word)
{
    cells[0] = word >> 8 & 0xFF;
    cells[1] = word & 0xFF;
}

static void encode_as(const asm_record_t *record, int opcode, uint32_t *cells)
{
    cells[0] = (uint32_t)opcode;
    switch (m6801_opcodes[opcode].mode) {
    case M6801_IMMEDIATE: cells[1] = asm_byte_operand(record, 0) & 0xFF; break;
    case M6801_IMMEDIATE16: put_word(cells + 1, asm_operand(record, 0, "the word", -0x8000, 0xFFFF)); break;
    case M6801_DIRECT: cells[1] = asm_operand(record, 0, "the direct address", 0, 0xFF); break;
    case M6801_INDEXED: cells[1] = asm_operand(record, 0, "the offset from X", 0, 0xFF); break;
    case M6801_EXTENDED: put_word(cells + 1, address_of(record)); break;
    case M6801_RELATIVE: cells[1] = asm_branch_offset(record, distance(record)); break;
    default: break;
    }
}

static void encode(emu_cpu_t cpu, const asm_record_t *record, uint32_t *cells)
{
    m6801_mode_t mode = m6801_opcodes[record->opcode].mode;
    if (!record->relaxes || (mode != M6801_RELATIVE && mode != M6801_DIRECT && mode != M6801_EXTENDED)) {
        encode_as(record, (int)record->opcode, cells);
    } else if (record->size_cells == SHORT_BYTES) {
        encode_as(record, short_opcode(cpu, record), cells);
    } else if (record->size_cells == LONG_BYTES) {
        encode_as(record, opcode_in_mode(record, M6801_EXTENDED), cells);
    } else {
        cells[0] = record->opcode ^ 1; /* the opposite condition */
        cells[1] = LONG_BYTES;
        encode_as(record, m6801_find_opcode(M6801_JMP, M6801_EXTENDED), cells + SHORT_BYTES);
    }
}

#define DEFINE_ISA(name, cpu)                                                                                \
    static asm_effects_t name##_effects(const asm_record_t *record)                                          \
    {                                                                                                        \
        return effects(cpu, record);                                                                         \
    }                                                                                                        \
    static unsigned name##_needed(const asm_record_t *record)                                                \
    {                                                                                                        \
        return needed(cpu, record);                                                                          \
    }                                                                                                        \
    static void name##_encode(const asm_record_t *record, uint32_t *cells)                                   \
    {                                                                                                        \
        encode(cpu, record, cells);                                                                          \
    }                                                                                                        \
    const asm_isa_t name##_isa = {                                                                           \
        .registers = registers,                                                                              \
        .register_count = G_N_ELEMENTS(registers),                                                           \
        .effects = name##_effects,                                                                           \
        .syntax = &motorola_syntax,                                                                          \
        .nop = 0x01,                                                                                         \
        .jump = jump,                                                                                        \
        .shortest = shortest,                                                                                \
        .needed = name##_needed,                                                                             \
        .encode = name##_encode,                                                                             \
    }

DEFINE_ISA(m6800, EMU_6800);
DEFINE_ISA(m6801, EMU_6801);

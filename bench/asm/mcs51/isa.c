/* The 8051 for the linker and the optimiser: effects, sizes and encodings. */
#include "bench/asm/mcs51/encode.h"
#include "bench/asm/mcs51/syntax.h"
#include "bench/asm/value.h"

enum { SHORT_BYTES = 2, LONG_BYTES = 3, PAGE_MASK = 0xF800 };

static const register_info_t registers[] = {
    {"R0", 1}, {"R1", 1}, {"R2", 1},  {"R3", 1},  {"R4", 1}, {"R5", 1}, {"R6", 1}, {"R7", 1},
    {"A", 1},  {"B", 1},  {"DPL", 1}, {"DPH", 1}, {"SP", 1}, {"C", 0},  {"AC", 0}, {"OV", 0},
};

static const mcs51_opcode_t *row_of(const asm_record_t *record)
{
    return &mcs51_opcodes[record->opcode];
}

/* Which of the record's operands is its target, or -1. */
static int target_index(const asm_record_t *record)
{
    const mcs51_opcode_t *row = row_of(record);
    if (row->flow == EMU_FLOW_NEXT || row->bytes == 1)
        return -1;
    return row->flow == EMU_FLOW_BRANCH ? row->bytes - 2 : 0;
}

/* A direct or bit address if it is known before linking, else -1 for a variable. */
static int known_address(const asm_value_t *value)
{
    if (asm_is_number(*value))
        return value->addend & 0xFF;
    asm_evaluation_t evaluation = {0};
    int32_t address = asm_try(*value, &evaluation);
    return evaluation.undefined || evaluation.problem || evaluation.uses_address ? -1 : address & 0xFF;
}

static asm_effects_t effects(const asm_record_t *record)
{
    const mcs51_opcode_t *row = row_of(record);
    int addresses[2] = {-1, -1}, target = target_index(record);
    for (int i = 0, index = 0; i < 2; i++) {
        if (row->operands[i] >= MCS51_DIRECT && row->operands[i] <= MCS51_NOT_BIT)
            addresses[i] = known_address(&record->operands[index]);
        index += MCS51_OPERAND_BYTES(row->operands[i]) > 0;
    }
    mcs51_effects_t touched = mcs51_effects(record->opcode, addresses[0], addresses[1]);
    uint32_t tracked = (1U << G_N_ELEMENTS(registers)) - 1;
    return (asm_effects_t){
        .reads = touched.reads & tracked,
        .writes = touched.writes & tracked,
        .reads_memory = touched.reads & ~tracked,
        .writes_memory = touched.writes & ~tracked,
        .flow = row->flow,
        .target = target >= 0 ? &record->operands[target] : NULL,
        .cells = row->bytes,
        .cycles = row->cycles,
    };
}

static asm_record_t *jump(asm_unit_t *unit, asm_value_t target)
{
    return mcs51_emit(unit, MCS51_LJMP, (mcs51_arg_t){MCS51_RELATIVE, .value = target});
}

static unsigned shortest(const asm_record_t *record)
{
    const mcs51_opcode_t *row = row_of(record);
    return record->relaxes && row->operands[0] == MCS51_ADDRESS16 ? SHORT_BYTES : row->bytes;
}

static int32_t target_of(const asm_record_t *record)
{
    return asm_operand(record, target_index(record), "the address", 0, 0xFFFF);
}

/* From the end of the record's first `bytes` bytes. */
static int32_t distance(const asm_record_t *record, unsigned bytes)
{
    return (int16_t)(target_of(record) - (int32_t)(record->address + bytes));
}

static bool reaches(const asm_record_t *record, unsigned bytes)
{
    int32_t offset = distance(record, bytes);
    return offset >= INT8_MIN && offset <= INT8_MAX;
}

static bool in_page(const asm_record_t *record, unsigned bytes)
{
    return ((record->address + bytes) & PAGE_MASK) == (target_of(record) & PAGE_MASK);
}

/* What comes before the jump in a far branch: the opposite branch, or where there is none the branch itself
 * and an SJMP over the jump. */
static unsigned lead_bytes(const asm_record_t *record)
{
    const mcs51_opcode_t *row = row_of(record);
    if (row->flow != EMU_FLOW_BRANCH)
        return 0;
    return row->bytes + (mcs51_opposite(row->mnemonic) == MCS51_ILLEGAL ? SHORT_BYTES : 0);
}

static unsigned needed(const asm_record_t *record)
{
    const mcs51_opcode_t *row = row_of(record);
    if (target_index(record) < 0 ||
        (row->flow == EMU_FLOW_BRANCH && record->size_cells <= row->bytes && reaches(record, row->bytes)))
        return row->bytes;
    unsigned bytes = lead_bytes(record) + SHORT_BYTES;
    bool is_near = in_page(record, bytes) || (row->flow != EMU_FLOW_CALL && reaches(record, bytes));
    return is_near ? bytes : bytes + 1;
}

static uint32_t opcode_of(mcs51_mnemonic_t mnemonic, const asm_record_t *like)
{
    mcs51_instruction_t instruction = {mnemonic, {{.kind = MCS51_RELATIVE}}};
    if (like)
        instruction = mcs51_instruction_of(like);
    instruction.mnemonic = mnemonic;
    return (uint32_t)mcs51_opcode_for(&instruction);
}

static uint32_t page_address(const asm_record_t *record, unsigned end)
{
    if (!in_page(record, end))
        fail_at(asm_record_place(record), "the target, %04XH, is outside this instruction's 2 KiB page",
                (unsigned)target_of(record));
    return target_of(record) & ~PAGE_MASK;
}

/* Encodes the record's operands under this opcode, `start` bytes into the record. A relative operand goes to
 * the record's target unless `skip` gives its offset. */
static void encode_as(const asm_record_t *record, uint32_t opcode, unsigned start, unsigned skip,
                      uint32_t *cells)
{
    const mcs51_opcode_t *row = &mcs51_opcodes[opcode];
    unsigned end = start + row->bytes;
    uint32_t *next = cells + start;
    *next++ = opcode;
    for (int i = 0, index = 0; i<3; index += MCS51_OPERAND_BYTES(row->operands[i])> 0, i++) {
        int32_t word;
        switch (row->operands[i]) {
        case MCS51_DIRECT: *next++ = asm_operand(record, index, "the direct address", 0, 0xFF); break;
        case MCS51_BIT:
        case MCS51_NOT_BIT: *next++ = asm_operand(record, index, "the bit address", 0, 0xFF); break;
        case MCS51_IMMEDIATE: *next++ = asm_byte_operand(record, index) & 0xFF; break;
        case MCS51_RELATIVE: *next++ = skip ? skip : asm_branch_offset(record, distance(record, end)); break;
        case MCS51_ADDRESS11:
            next[-1] = (opcode & 0x1F) | page_address(record, end) >> 8 << 5;
            *next++ = page_address(record, end) & 0xFF;
            break;
        case MCS51_IMMEDIATE16:
        case MCS51_ADDRESS16:
            word = row->flow == EMU_FLOW_NEXT ? asm_operand(record, index, "the word", -0x8000, 0xFFFF)
                                              : target_of(record);
            *next++ = word >> 8 & 0xFF;
            *next++ = word & 0xFF;
            break;
        default: break;
        }
    }
    if (opcode == MCS51_MOV_DIRECT_DIRECT) {
        uint32_t destination = next[-2];
        next[-2] = next[-1];
        next[-1] = destination;
    }
}

/* The jump or call that fills the record from `start` on. */
static mcs51_mnemonic_t transfer(const asm_record_t *record, unsigned start)
{
    bool is_long = record->size_cells - start == LONG_BYTES;
    if (row_of(record)->flow == EMU_FLOW_CALL)
        return is_long ? MCS51_LCALL : MCS51_ACALL;
    return is_long ? MCS51_LJMP : reaches(record, record->size_cells) ? MCS51_SJMP : MCS51_AJMP;
}

static void encode(const asm_record_t *record, uint32_t *cells)
{
    const mcs51_opcode_t *row = row_of(record);
    if (!record->relaxes || target_index(record) < 0 ||
        (row->flow == EMU_FLOW_BRANCH && record->size_cells == row->bytes)) {
        encode_as(record, record->opcode, 0, 0, cells);
        return;
    }
    unsigned lead = lead_bytes(record), jump_bytes = record->size_cells - lead;
    if (lead == row->bytes) {
        encode_as(record, opcode_of(mcs51_opposite(row->mnemonic), record), 0, jump_bytes, cells);
    } else if (lead) {
        encode_as(record, record->opcode, 0, SHORT_BYTES, cells);
        encode_as(record, opcode_of(MCS51_SJMP, NULL), row->bytes, jump_bytes, cells);
    }
    encode_as(record, opcode_of(transfer(record, lead), NULL), lead, 0, cells);
}

const asm_isa_t mcs51_isa = {
    .registers = registers,
    .register_count = G_N_ELEMENTS(registers),
    .effects = effects,
    .syntax = &intel_syntax,
    .nop = 0x00,
    .jump = jump,
    .shortest = shortest,
    .needed = needed,
    .encode = encode,
};

/* Adds ops and works out, from the instruction table, what each reads and writes. */
#include "bench/backend/m6801/ops.h"

enum { FIRST_PSEUDO_BIT = 12, CPU_REGISTERS = (1 << FIRST_PSEUDO_NUMBER) - 1 };

G_STATIC_ASSERT(FIRST_PSEUDO_BIT + 2 * PSEUDO_COUNT <= 64);
G_STATIC_ASSERT(sizeof(operand_t) == 8);

operand_t m6801_byte_of(operand_t word, unsigned byte)
{
    if (is_number(word))
        word.offset = (int32_t)((uint32_t)word.offset >> 8 * byte & 0xFF);
    else if (word.immediate)
        word.part = byte ? ASM_HIGH : ASM_LOW;
    else
        word.offset += !byte;
    return word;
}

uint64_t m6801_contents_of(register_set_t registers)
{
    uint64_t contents = registers & CPU_REGISTERS;
    for (registers >>= FIRST_PSEUDO_NUMBER; registers; registers &= registers - 1)
        contents |= 3ULL << (FIRST_PSEUDO_BIT + 2 * __builtin_ctzll(registers));
    return contents;
}

bool m6801_is_load(m6801_mnemonic_t mnemonic)
{
    return mnemonic == M6801_LDAA || mnemonic == M6801_LDAB || mnemonic == M6801_LDD || mnemonic == M6801_LDX;
}

bool m6801_is_store(m6801_mnemonic_t mnemonic)
{
    return mnemonic == M6801_STAA || mnemonic == M6801_STAB || mnemonic == M6801_STD || mnemonic == M6801_STX;
}

op_t *m6801_add_op(function_t *function, op_kind_t kind, operand_t operand, uint64_t reads, uint64_t writes)
{
    op_t *op = VECTOR_ADD(function->arena, function->ops);
    op->kind = kind;
    op->operand = operand;
    op->cause = function->cause;
    op->place = function->place;
    op->pushed_bytes = function->pushed_bytes;
    op->reads.registers = reads;
    op->writes.registers = writes;
    if (kind != OP_INSTRUCTION)
        function->pointer_in_x = NULL;
    return op;
}

static contents_t contents_at(const function_t *function, operand_t operand, m6801_mnemonic_t mnemonic)
{
    uint64_t bytes = m6801_operand_bytes(mnemonic) == 2 ? 3 : 1;
    if (operand.area == AREA_PSEUDO)
        return (contents_t){.registers = bytes << (FIRST_PSEUDO_BIT + 2 * operand.index + operand.offset)};
    if (operand.area == AREA_VARIABLE && function->variable_bits[operand.index])
        return (contents_t){.variables = bytes
                                         << (function->variable_bits[operand.index] - 1 + operand.offset)};
    return (contents_t){0};
}

static m6801_mode_t mode_of(operand_t operand)
{
    if (operand.area == AREA_NONE)
        return M6801_INHERENT;
    if (operand.immediate)
        return M6801_IMMEDIATE;
    return operand.area == AREA_POINTED || operand.area == AREA_ELEMENT ? M6801_INDEXED : M6801_EXTENDED;
}

void m6801_set_instruction(const function_t *function, op_t *op, m6801_mnemonic_t mnemonic, operand_t operand)
{
    int opcode = m6801_opcode_for(mnemonic, mode_of(operand));
    g_assert(opcode >= 0);
    const m6801_opcode_t *row = &m6801_opcodes[opcode];
    op->mnemonic = mnemonic;
    op->operand = operand;
    op->jumps = operand.area == AREA_LABEL;
    op->stops = row->flow == EMU_FLOW_JUMP;
    op->reads_memory = row->reads & M6801_MEMORY;
    op->writes_memory = row->writes & M6801_MEMORY;
    op->reads = op->reads_memory ? contents_at(function, operand, mnemonic) : (contents_t){0};
    op->writes = op->writes_memory ? contents_at(function, operand, mnemonic) : (contents_t){0};
    op->reads.registers |= (row->reads & CPU_REGISTERS) | (row->mode == M6801_INDEXED ? M6801_X : 0);
    op->writes.registers |= row->writes & CPU_REGISTERS;
}

static bool is_temporary(const function_t *function, operand_t operand)
{
    if (operand.area == AREA_VARIABLE)
        return !function->ir->variables.items[operand.index].name;
    return operand.area == AREA_PSEUDO && operand.index >= PSEUDO_T0;
}

void m6801_put(function_t *function, m6801_mnemonic_t mnemonic, operand_t operand)
{
    op_t *op = m6801_add_op(function, OP_INSTRUCTION, operand, 0, 0);
    m6801_set_instruction(function, op, mnemonic, operand);
    bool moves = m6801_is_load(mnemonic) || m6801_is_store(mnemonic);
    if (op->cause == CAUSE_BODY && moves && is_temporary(function, operand))
        op->cause = CAUSE_SPILL;
    if (op->writes.registers & M6801_X || needs_base(function, operand))
        function->pointer_in_x = NULL;
}

void m6801_put_address(function_t *function, m6801_mnemonic_t mnemonic, operand_t operand)
{
    uint64_t reads = mnemonic == M6801_ADDD ? M6801_D : 0;
    m6801_add_op(function, OP_ADDRESS, operand, reads, M6801_D | M6801_NZVC)->mnemonic = mnemonic;
}

void m6801_put_label(function_t *function, operand_t label)
{
    m6801_add_op(function, OP_LABEL, label, 0, 0);
}

operand_t m6801_new_label(function_t *function)
{
    return label_operand(function->label_count++);
}

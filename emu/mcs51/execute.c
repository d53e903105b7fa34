/* What each 8051 instruction does. A mnemonic is a macro that takes the kinds of its operands, and
 * opcodes.def makes a handler of it for each opcode. A and SP are kept in locals and also written through to
 * their SFRs, so they can be read as direct operands. Fixed addresses were checked when decoded; others are
 * checked here. */
#include "emu/blocks/dispatch.h"
#include "emu/mcs51/mcs51.h"
#include "emu/mcs51/pairs.h"

enum {
    ACC_INDEX = MCS51_SFR_BASE + MCS51_SFR_ACC,
    B_INDEX = MCS51_SFR_BASE + MCS51_SFR_B,
    SP_INDEX = MCS51_SFR_BASE + MCS51_SFR_SP,
    DPL_INDEX = MCS51_SFR_BASE + MCS51_SFR_DPL,
    DPH_INDEX = MCS51_SFR_BASE + MCS51_SFR_DPH,
    P2_INDEX = MCS51_SFR_BASE + MCS51_SFR_P2,
    PSW_INDEX = MCS51_SFR_BASE + MCS51_SFR_PSW,
    EXTERNAL_INDEX = -0x10000, /* external RAM lies just below internal */
};

/* The result has the carry in bit 8; it is never cleared. */
static inline unsigned decimal_adjust(unsigned a, bool half_carry, bool carry)
{
    if (half_carry || (a & 0x0F) > 9)
        a += 0x06;
    return carry || a > 0x9F ? (uint8_t)(a + 0x60) | 0x100 : a;
}

// clang-format off

/* An operand is found, with its check, before anything is changed. `slot` is its member of the op. */
#define FIND(kind, slot, kinds) FIND_##kind(slot, kinds)
#define GET(kind, slot) GET_##kind(slot)
#define PUT(kind, slot, value) PUT_##kind(slot, value)
#define READING EMU_TRAPS_READ
#define WRITING EMU_TRAPS_WRITE
#define UPDATING (EMU_TRAPS_READ | EMU_TRAPS_WRITE)

#define FIND_ACC(slot, kinds)
#define GET_ACC(slot) a
#define PUT_ACC(slot, value) SET_A(value)
#define SET_A(value) ram[ACC_INDEX] = a = (value)

#define FIND_IMMEDIATE(slot, kinds)
#define GET_IMMEDIATE(slot) op->slot
#define FIND_IMMEDIATE16(slot, kinds)
#define GET_IMMEDIATE16(slot) op->slot

#define FIND_DIRECT(slot, kinds)
#define GET_DIRECT(slot) ram[op->slot]
#define PUT_DIRECT(slot, value) ram[op->slot] = (value)
#define FIND_RN FIND_DIRECT
#define GET_RN GET_DIRECT
#define PUT_RN PUT_DIRECT

#define FIND_AT(index, kinds) address = (index); TRAP_IF(traps[address] & (kinds))
#define FIND_AT_RI(slot, kinds) FIND_AT(ram[op->slot], kinds)
#define GET_AT_RI(slot) ram[address]
#define PUT_AT_RI(slot, value) ram[address] = (value)
#define FIND_AT_RI_PAGED(slot, kinds) FIND_AT(EXTERNAL_INDEX + (ptrdiff_t)(ram[P2_INDEX] << 8 | ram[op->slot]), kinds)
#define GET_AT_RI_PAGED GET_AT_RI
#define PUT_AT_RI_PAGED PUT_AT_RI
#define FIND_AT_DPTR(slot, kinds) FIND_AT(EXTERNAL_INDEX + (ptrdiff_t)DPTR, kinds)
#define GET_AT_DPTR GET_AT_RI
#define PUT_AT_DPTR PUT_AT_RI

#define FIND_CODE(base) \
    address = blocks_locate(blocks, (base) + a); TRAP_IF(blocks->emu.memory[EMU_CODE].traps[address] & READING)
#define FIND_AT_A_DPTR(slot, kinds) FIND_CODE(DPTR)
#define GET_AT_A_DPTR(slot) blocks->emu.memory[EMU_CODE].bytes[address]
#define FIND_AT_A_PC(slot, kinds) FIND_CODE(op->target)
#define GET_AT_A_PC GET_AT_A_DPTR

/* Read as two bytes, since that is how it is usually written: a wider load would wait for both stores. */
#define DPTR (((volatile uint8_t *)ram)[DPH_INDEX] << 8 | ram[DPL_INDEX])
#define FIND_DPTR_PAIR(slot, kinds)
#define GET_DPTR_PAIR(slot) DPTR
#define PUT_DPTR_PAIR(slot, value) result = (value); ram[DPL_INDEX] = result; ram[DPH_INDEX] = result >> 8

#define FIND_CARRY(slot, kinds)
#define GET_CARRY(slot) c
#define PUT_CARRY(slot, value) c = (value) & 1
#define FIND_BIT(slot, kinds)
#define GET_BIT(slot) ((ram[op->first] & op->second) != 0)
#define PUT_BIT(slot, value) ram[op->first] = (ram[op->first] & ~op->second) | (-((value) & 1) & op->second)
#define FIND_NOT_BIT(slot, kinds)
#define GET_NOT_BIT(slot) !GET_BIT(slot)

/* Moves. */
#define MOV(to, from) FIND(to, first, WRITING); FIND(from, second, READING); PUT(to, first, GET(from, second))
#define MOVC(to, from) MOV(to, from)
#define MOVX(to, from) MOV(to, from)
#define EXCHANGE(other, mask) \
    FIND(other, second, UPDATING); \
    operand = GET(other, second); \
    result = (a ^ operand) & (mask); \
    PUT(other, second, operand ^ result); \
    SET_A(a ^ result)
#define XCH(acc, other) EXCHANGE(other, 0xFF)
#define XCHD(acc, other) EXCHANGE(other, 0x0F)

/* Logic, on bytes and on bits. */
#define UPDATE(kind, value) FIND(kind, first, UPDATING); PUT(kind, first, value)
#define LOGIC(to, from, operator) FIND(from, second, READING); UPDATE(to, GET(to, first) operator GET(from, second))
#define ANL(to, from) LOGIC(to, from, &)
#define ORL(to, from) LOGIC(to, from, |)
#define XRL(to, from) LOGIC(to, from, ^)
#define CLR(kind, none) UPDATE(kind, 0)
#define SETB(kind, none) UPDATE(kind, 1)
#define CPL(kind, none) UPDATE(kind, GET(kind, first) ^ 0xFF)
#define RL(acc, none) SET_A(a << 1 | a >> 7)
#define RR(acc, none) SET_A(a >> 1 | a << 7)
#define SWAP(acc, none) SET_A(a << 4 | a >> 4)
#define RLC(acc, none) result = a << 1 | c; c = a >> 7; SET_A(result)
#define RRC(acc, none) result = a >> 1 | c << 7; c = a & 1; SET_A(result)

/* Arithmetic. */
#define ARITHMETIC(from, operator, carry) \
    FIND(from, second, READING); \
    operand = GET(from, second); \
    result = a operator operand operator (carry); \
    cpu->carries = a ^ operand ^ result; \
    c = result >> 8 & 1; \
    SET_A(result)
#define SET_ONLY_OVERFLOW(overflow) \
    c = 0; cpu->carries = (cpu->carries & MCS51_CARRY_INTO_4) | ((overflow) ? MCS51_CARRY_INTO_7 : 0)
#define ADD(acc, from) ARITHMETIC(from, +, 0)
#define ADDC(acc, from) ARITHMETIC(from, +, c)
#define SUBB(acc, from) ARITHMETIC(from, -, c)
#define INC(kind, none) UPDATE(kind, GET(kind, first) + 1)
#define DEC(kind, none) UPDATE(kind, GET(kind, first) - 1)
#define DA(acc, none) result = decimal_adjust(a, cpu->carries & MCS51_CARRY_INTO_4, c); c = result >> 8; SET_A(result)
#define MUL(ab, none) \
    result = a * ram[B_INDEX]; SET_ONLY_OVERFLOW(result > 0xFF); ram[B_INDEX] = result >> 8; SET_A(result)
/* Dividing by zero leaves A and B undefined; here they are kept. */
#define DIV(ab, none) \
    operand = ram[B_INDEX]; \
    SET_ONLY_OVERFLOW(operand == 0); \
    if (operand != 0) { \
        ram[B_INDEX] = a % operand; \
        SET_A(a / operand); \
    }

/* The stack. SP points at the last byte pushed. */
#define STACK(offset) ram[(uint8_t)(sp + (offset))]
#define STACK_TRAPS(offset) traps[(uint8_t)(sp + (offset))]
#define MOVE_SP(distance, trapped_cells) \
    TRAP_IF((trapped_cells) || (uint8_t)(sp + (distance) - blocks->sp_low) > blocks->sp_span); \
    ram[SP_INDEX] = sp += (distance)
#define PUSH(from, none) MOVE_SP(1, STACK_TRAPS(1) & WRITING); STACK(0) = GET(from, first)
#define POP(to, none) MOVE_SP(-1, STACK_TRAPS(0) & READING); PUT(to, first, STACK(1))

/* Jumps. */
#define LCALL(address, none) \
    MOVE_SP(2, (STACK_TRAPS(1) | STACK_TRAPS(2)) & WRITING); \
    result = op->second; \
    STACK(-1) = result; \
    STACK(0) = result >> 8; \
    blocks->emu.totals.calls++; \
    JUMP()
#define ACALL LCALL
#define RET(none, nothing) MOVE_SP(-2, (STACK_TRAPS(0) | STACK_TRAPS(-1)) & READING); JUMP_TO(STACK(2) << 8 | STACK(1))
#define RETI RET /* step.c ends the handler */
#define LJMP(address, none) JUMP()
#define AJMP LJMP
#define SJMP LJMP
#define JMP(at, none) JUMP_TO(DPTR + a)
#define JC(offset, none) BRANCH_IF(c)
#define JNC(offset, none) BRANCH_IF(!c)
#define JZ(offset, none) BRANCH_IF(a == 0)
#define JNZ(offset, none) BRANCH_IF(a != 0)
#define JB(bit, offset) BRANCH_IF(GET_BIT(first))
#define JNB(bit, offset) BRANCH_IF(!GET_BIT(first))
#define JBC(bit, offset) operand = GET_BIT(first); PUT_BIT(first, 0); BRANCH_IF(operand)
#define DJNZ(kind, offset) result = (uint8_t)(GET(kind, first) - 1); PUT(kind, first, result); BRANCH_IF(result)
#define CJNE(left, right) \
    FIND(left, first, READING); result = GET(left, first) - GET(right, second); c = result >> 31; BRANCH_IF(result)
#define NOP(none, nothing)

/* The helpers for operands among the SFRs. A store to SP changes nothing else, so it can be undone and stepped. */
#define PACK_PSW(...) ram[PSW_INDEX] = mcs51_psw(cpu, c)
#define PSW_STORED(...) mcs51_unpack_psw(cpu); c = cpu->carry; GO_ON_IN_NEW_CONTEXT()
#define ACC_STORED(...) a = ram[ACC_INDEX]
#define MAY_UNMASK(...) TRAP_IF(blocks->interrupt_wanted)
#define SP_STORED(...) \
    if (EMU_UNLIKELY(blocks->emu.hardware_watch && \
                     !emu_move_is_routine(blocks->emu.hardware_watch, sp, ram[SP_INDEX]))) { \
        ram[SP_INDEX] = sp; \
        op--; \
        goto trapped; \
    } \
    sp = ram[SP_INDEX]

#define HELPERS(M) \
    COMMON_HELPERS(M, ram) \
    M(MCS51_PACK_PSW, PACK_PSW, , ) \
    M(MCS51_PSW_STORED, PSW_STORED, , ) \
    M(MCS51_ACC_STORED, ACC_STORED, , ) \
    M(MCS51_SP_STORED, SP_STORED, , ) \
    M(MCS51_MAY_UNMASK, MAY_UNMASK, , )

#define BEHAVIOUR(mnemonic, first, second) mnemonic(first, second)

blocks_result_t mcs51_execute(blocks_t *blocks, blocks_op_t *op, int64_t fuel)
{
    static const void *const singles[] = {
#define OPCODE HANDLER_LABEL
#include "emu/mcs51/opcodes.def"
#undef OPCODE
        HELPERS(HANDLER_LABEL)
    };
    DESCRIBE_HANDLERS_IF(!op)

    mcs51_t *cpu = (mcs51_t *)blocks;
    uint8_t *ram = blocks->emu.memory[EMU_INTERNAL].bytes;
    const uint8_t *traps = blocks->emu.memory[EMU_INTERNAL].traps;
    uint8_t a = ram[ACC_INDEX], sp = ram[SP_INDEX];
    uint32_t c = cpu->carry, operand, result, next;
    ptrdiff_t address;
    goto *op->handler;

#define OPCODE(code, mnemonic, first, second, ...) HANDLER(code, mnemonic, first, second)
#include "emu/mcs51/opcodes.def"
#undef OPCODE
    HELPERS(HANDLER)
    EACH_PAIR(PAIR_HANDLER)
    POINTER_EXIT
    EXITS

leave:
    cpu->carry = c;
    return (blocks_result_t){op, fuel};
}
// clang-format on

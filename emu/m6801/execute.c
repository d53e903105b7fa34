/* What each 6801 instruction does. A mnemonic is a macro that takes the addressing mode, and opcodes.def
 * makes a handler of it for each opcode. Fixed addresses were checked when they were decoded; others are
 * checked here. */
#include "emu/blocks/dispatch.h"
#include "emu/m6801/m6801.h"
#include "emu/m6801/pairs.h"

static inline int32_t sign_extend(uint8_t byte)
{
    return (byte ^ 0x80) - 0x80;
}

static inline uint16_t load_word(const uint8_t *bytes)
{
    return bytes[0] << 8 | bytes[1];
}

static inline void store_word(uint8_t *bytes, uint16_t value)
{
    uint8_t pair[] = {value >> 8, value};
    __builtin_memcpy(bytes, pair, sizeof pair);
}

/* FFFF is always trapped, so a word never wraps here. */
static inline bool is_trapped(const uint8_t *traps, unsigned count, unsigned kinds)
{
    uint16_t both;
    __builtin_memcpy(&both, traps, count);
    return count == 1 ? *traps & kinds : both & kinds * 0x101;
}

/* The window is trapped once banks are in use. Returns where the cells really are, or 0 if there is more to
 * it. */
static inline uint32_t find_in_bank(const emu_t *emu, uint32_t address, unsigned count, unsigned kinds)
{
    const emu_memory_t *memory = &emu->memory[EMU_CODE];
    uint32_t cell = emu->bank << 16 | address;
    bool inside = emu_in_window(memory, address) && emu_in_window(memory, address + count - 1);
    return inside && !is_trapped(memory->traps + cell, count, kinds) ? cell : 0;
}

/* Only defined after adding two BCD numbers. The result has the carry in bit 8. */
static inline unsigned decimal_adjust(uint8_t a, bool half_carry, bool carry)
{
    unsigned low = half_carry || (a & 0x0F) > 9 ? 0x06 : 0;
    unsigned high = carry || a > 0x99 ? 0x160 : 0;
    return (uint8_t)(a + low + high) | (high & 0x100);
}

// clang-format off

/* Finding and reading the operand. */
#define FIND_DIRECT(count, kinds) address = op->first
#define FIND_EXTENDED(count, kinds) address = op->first
#define FIND_INDEXED(count, kinds) \
    address = (uint16_t)(x + op->first); \
    if (EMU_UNLIKELY(is_trapped(traps + address, count, kinds)) && !blocks->stepping) { \
        address = find_in_bank(&blocks->emu, address, count, kinds); \
        if (address == 0) \
            goto trapped; \
    }
#define FIND(mode, count, kinds) FIND_##mode(count, kinds)

#define READ_IMMEDIATE(count) operand = op->first
#define READ_IMMEDIATE16(count) operand = op->first
#define READ_MEMORY(mode, count) \
    FIND(mode, count, EMU_TRAPS_READ); \
    operand = (count) == 1 ? memory[address] : load_word(memory + address)
#define READ_DIRECT(count) READ_MEMORY(DIRECT, count)
#define READ_INDEXED(count) READ_MEMORY(INDEXED, count)
#define READ_EXTENDED(count) READ_MEMORY(EXTENDED, count)
#define READ(mode, count) READ_##mode(count)

/* Flags. */
#define D (a << 8 | b)
#define SET_D(value) (a = (value) >> 8, b = (value))
#define IS_N (nz < 0)
#define IS_Z ((nz & 0xFFFF) == 0)
#define IS_V (cpu->flags.v >> 7)
#define IS_LESS (IS_N != IS_V)
#define TEST8(value) (nz = sign_extend(value), cpu->flags.v = 0)
#define TEST16(value) (nz = (int16_t)(value), cpu->flags.v = 0)
#define TEST_X_FOR_ZERO() (nz = (nz & INT32_MIN) | x)

/* Arithmetic, which leaves its value in `result`. */
#define ADD8(left, right, carry) \
    result = (left) + (right) + (carry); \
    cpu->flags.h = (left) ^ (right) ^ result; \
    cpu->flags.v = ((left) ^ result) & ((right) ^ result); \
    nz = sign_extend(result); \
    c = result >> 8
#define SUBTRACT8(left, right, borrow) \
    result = (left) - (right) - (borrow); \
    cpu->flags.v = ((left) ^ (right)) & ((left) ^ result); \
    nz = sign_extend(result); \
    c = result >> 31
#define SUBTRACT16(left, right) \
    result = (left) - (right); \
    cpu->flags.v = (((left) ^ (right)) & ((left) ^ result)) >> 8; \
    nz = (int16_t)result; \
    c = result >> 31

/* An accumulator and an operand. */
#define ADD(r, mode, carry) READ(mode, 1); ADD8(r, operand, carry); r = result
#define SUB(r, mode, borrow) READ(mode, 1); SUBTRACT8(r, operand, borrow); r = result
#define CMP(r, mode) READ(mode, 1); SUBTRACT8(r, operand, 0)
#define LOGIC(r, mode, operator) READ(mode, 1); r operator operand; TEST8(r)
#define BIT(r, mode) READ(mode, 1); TEST8(r & operand)
#define STA(r, mode) FIND(mode, 1, EMU_TRAPS_WRITE); memory[address] = r; TEST8(r)

#define ADDA(mode) ADD(a, mode, 0)
#define ADDB(mode) ADD(b, mode, 0)
#define ADCA(mode) ADD(a, mode, c)
#define ADCB(mode) ADD(b, mode, c)
#define SUBA(mode) SUB(a, mode, 0)
#define SUBB(mode) SUB(b, mode, 0)
#define SBCA(mode) SUB(a, mode, c)
#define SBCB(mode) SUB(b, mode, c)
#define CMPA(mode) CMP(a, mode)
#define CMPB(mode) CMP(b, mode)
#define ANDA(mode) LOGIC(a, mode, &=)
#define ANDB(mode) LOGIC(b, mode, &=)
#define ORAA(mode) LOGIC(a, mode, |=)
#define ORAB(mode) LOGIC(b, mode, |=)
#define EORA(mode) LOGIC(a, mode, ^=)
#define EORB(mode) LOGIC(b, mode, ^=)
#define LDAA(mode) LOGIC(a, mode, =)
#define LDAB(mode) LOGIC(b, mode, =)
#define BITA(mode) BIT(a, mode)
#define BITB(mode) BIT(b, mode)
#define STAA(mode) STA(a, mode)
#define STAB(mode) STA(b, mode)

/* The two accumulators. */
#define ABA(mode) ADD8(a, b, 0); a = result
#define SBA(mode) SUBTRACT8(a, b, 0); a = result
#define CBA(mode) SUBTRACT8(a, b, 0)
#define TAB(mode) b = a; TEST8(b)
#define TBA(mode) a = b; TEST8(a)
#define MUL(mode) result = a * b; SET_D(result); c = b >> 7
#define DAA(mode) result = decimal_adjust(a, cpu->flags.h & 0x10, c); a = result; c = result >> 8; TEST8(a)

/* One operand, changed in place. */
#define SHIFTED(r, value, carry) \
    result = (value); c = (carry); r = result; nz = sign_extend(result); cpu->flags.v = result ^ c << 7
#define DO_NEG(r) SUBTRACT8(0, r, 0); r = result
#define DO_COM(r) r = ~r; TEST8(r); c = 1
#define DO_LSR(r) SHIFTED(r, r >> 1, r & 1)
#define DO_ROR(r) SHIFTED(r, r >> 1 | c << 7, r & 1)
#define DO_ASR(r) SHIFTED(r, r >> 1 | (r & 0x80), r & 1)
#define DO_ASL(r) SHIFTED(r, r << 1, r >> 7)
#define DO_ROL(r) SHIFTED(r, r << 1 | c, r >> 7)
#define DO_DEC(r) cpu->flags.v = r & ~(r - 1); r--; nz = sign_extend(r)
#define DO_INC(r) cpu->flags.v = ~r & (r + 1); r++; nz = sign_extend(r)
#define DO_TST(r) TEST8(r); c = 0
#define DO_CLR(r) r = 0; DO_TST(0)
#define MODIFY(mode, kinds, action) \
    FIND(mode, 1, kinds); byte = memory[address]; action(byte); memory[address] = byte
#define UPDATE(mode, action) MODIFY(mode, EMU_TRAPS_READ | EMU_TRAPS_WRITE, action)

#define NEG(mode) UPDATE(mode, DO_NEG)
#define COM(mode) UPDATE(mode, DO_COM)
#define LSR(mode) UPDATE(mode, DO_LSR)
#define ROR(mode) UPDATE(mode, DO_ROR)
#define ASR(mode) UPDATE(mode, DO_ASR)
#define ASL(mode) UPDATE(mode, DO_ASL)
#define ROL(mode) UPDATE(mode, DO_ROL)
#define DEC(mode) UPDATE(mode, DO_DEC)
#define INC(mode) UPDATE(mode, DO_INC)
#define CLR(mode) MODIFY(mode, EMU_TRAPS_WRITE, DO_CLR)
#define TST(mode) READ(mode, 1); DO_TST(operand)
#define NEGA(mode) DO_NEG(a)
#define NEGB(mode) DO_NEG(b)
#define COMA(mode) DO_COM(a)
#define COMB(mode) DO_COM(b)
#define LSRA(mode) DO_LSR(a)
#define LSRB(mode) DO_LSR(b)
#define RORA(mode) DO_ROR(a)
#define RORB(mode) DO_ROR(b)
#define ASRA(mode) DO_ASR(a)
#define ASRB(mode) DO_ASR(b)
#define ASLA(mode) DO_ASL(a)
#define ASLB(mode) DO_ASL(b)
#define ROLA(mode) DO_ROL(a)
#define ROLB(mode) DO_ROL(b)
#define DECA(mode) DO_DEC(a)
#define DECB(mode) DO_DEC(b)
#define INCA(mode) DO_INC(a)
#define INCB(mode) DO_INC(b)
#define TSTA(mode) DO_TST(a)
#define TSTB(mode) DO_TST(b)
#define CLRA(mode) DO_CLR(a)
#define CLRB(mode) DO_CLR(b)

/* Words. */
#define STORE16(mode, value) FIND(mode, 2, EMU_TRAPS_WRITE); store_word(memory + address, value); TEST16(value)
#define SHIFTED16(value, carry) \
    result = (value); c = (carry); SET_D(result); nz = (int16_t)result; cpu->flags.v = a ^ c << 7

#define LDD(mode) READ(mode, 2); SET_D(operand); TEST16(operand)
#define LDX(mode) READ(mode, 2); x = operand; TEST16(operand)
#define STD(mode) STORE16(mode, D)
#define STX(mode) STORE16(mode, x)
#define STS(mode) STORE16(mode, sp)
#define LSRD(mode) SHIFTED16(D >> 1, b & 1)
#define ASLD(mode) SHIFTED16(D << 1, a >> 7)
#define INX(mode) x++; TEST_X_FOR_ZERO()
#define DEX(mode) x--; TEST_X_FOR_ZERO()
#define ABX(mode) x += b
#define SUBD(mode) READ(mode, 2); SUBTRACT16(D, operand); SET_D(result)
#define ADDD(mode) \
    READ(mode, 2); \
    result = D + operand; \
    cpu->flags.v = ((D ^ result) & (operand ^ result)) >> 8; \
    nz = (int16_t)result; \
    c = result >> 16; \
    SET_D(result)
/* The 6800 takes N and V from the high bytes alone, and keeps C. */
#define CPX(mode) \
    READ(mode, 2); \
    if (blocks->emu.machine.cpu == EMU_6800) { \
        result = (x >> 8) - (operand >> 8); \
        cpu->flags.v = (x ^ operand) >> 8 & (x >> 8 ^ result); \
        nz = (result & 0x80 ? INT32_MIN : 0) | (x != operand); \
    } else { \
        SUBTRACT16(x, operand); \
    }

/* The stack. SP points below the last byte pushed. */
#define MOVE_SP(value) TRAP_IF((uint16_t)((value) - blocks->sp_low) > blocks->sp_span); sp = (value)
#define MAKE_ROOM(count) \
    address = (uint16_t)(sp + 1 - (count)); \
    TRAP_IF(is_trapped(traps + address, count, EMU_TRAPS_WRITE)); \
    MOVE_SP(sp - (count))
#define TAKE(count) \
    address = (uint16_t)(sp + 1); \
    TRAP_IF(is_trapped(traps + address, count, EMU_TRAPS_READ)); \
    MOVE_SP(sp + (count))

#define LDS(mode) READ(mode, 2); MOVE_SP(operand); TEST16(operand)
#define TXS(mode) MOVE_SP(x - 1)
#define TSX(mode) x = sp + 1
#define INS(mode) MOVE_SP(sp + 1)
#define DES(mode) MOVE_SP(sp - 1)
#define PSHA(mode) MAKE_ROOM(1); memory[address] = a
#define PSHB(mode) MAKE_ROOM(1); memory[address] = b
#define PSHX(mode) MAKE_ROOM(2); store_word(memory + address, x)
#define PULA(mode) TAKE(1); a = memory[address]
#define PULB(mode) TAKE(1); b = memory[address]
#define PULX(mode) TAKE(2); x = load_word(memory + address)

/* Jumps. */
#define GO_RELATIVE() JUMP()
#define GO_DIRECT() JUMP()
#define GO_EXTENDED() JUMP()
#define GO_INDEXED() JUMP_TO(x + op->first)

#define JMP(mode) GO_##mode()
#define JSR(mode) MAKE_ROOM(2); store_word(memory + address, op->second); blocks->emu.totals.calls++; JMP(mode)
#define BSR(mode) JSR(mode)
#define RTS(mode) TAKE(2); JUMP_TO(load_word(memory + address))
#define BRA(mode) JUMP()
#define BRN(mode)
#define BHI(mode) BRANCH_IF(!c && !IS_Z)
#define BLS(mode) BRANCH_IF(c || IS_Z)
#define BCC(mode) BRANCH_IF(!c)
#define BCS(mode) BRANCH_IF(c)
#define BNE(mode) BRANCH_IF(!IS_Z)
#define BEQ(mode) BRANCH_IF(IS_Z)
#define BVC(mode) BRANCH_IF(!IS_V)
#define BVS(mode) BRANCH_IF(IS_V)
#define BPL(mode) BRANCH_IF(!IS_N)
#define BMI(mode) BRANCH_IF(IS_N)
#define BGE(mode) BRANCH_IF(!IS_LESS)
#define BLT(mode) BRANCH_IF(IS_LESS)
#define BGT(mode) BRANCH_IF(!IS_LESS && !IS_Z)
#define BLE(mode) BRANCH_IF(IS_LESS || IS_Z)

/* Condition codes. When I is cleared, one more instruction runs before an interrupt. */
#define MASK(value) \
    TRAP_IF(blocks->interrupt_wanted); \
    if (cpu->flags.masked && !(value)) \
        blocks->holdoff = INSTRUCTION_NUMBER(); \
    cpu->flags.masked = (value)
#define SAVE_FLAGS() (cpu->flags.nz = nz, cpu->flags.c = c)
#define LOAD_FLAGS() (nz = cpu->flags.nz, c = cpu->flags.c)

#define NOP(mode)
#define CLC(mode) c = 0
#define SEC(mode) c = 1
#define CLV(mode) cpu->flags.v = 0
#define SEV(mode) cpu->flags.v = 0x80
#define CLI(mode) MASK(false)
#define SEI(mode) cpu->flags.masked = true
#define TAP(mode) MASK(a & M6801_I); cpu->flags = m6801_unpack_flags(a); LOAD_FLAGS()
#define TPA(mode) SAVE_FLAGS(); a = m6801_pack_flags(cpu->flags)

/* These are in step.c, with the interrupts. */
#define RTI(mode) goto trapped
#define SWI(mode) goto trapped
#define WAI(mode) goto trapped

#define BEHAVIOUR(mnemonic, mode, unused) mnemonic(mode)

blocks_result_t m6801_execute(blocks_t *blocks, blocks_op_t *op, int64_t fuel)
{
    static const void *const singles[] = {
#define OPCODE HANDLER_LABEL
#include "emu/m6801/opcodes.def"
#undef OPCODE
        COMMON_HELPERS(HANDLER_LABEL, memory)
    };
    DESCRIBE_HANDLERS_IF(!op)

    m6801_t *cpu = (m6801_t *)blocks;
    uint8_t *memory = blocks->emu.memory[EMU_CODE].bytes;
    const uint8_t *traps = blocks->emu.memory[EMU_CODE].traps;
    uint8_t a = cpu->a, b = cpu->b, byte;
    uint16_t x = cpu->x, sp = cpu->sp;
    int32_t nz;
    uint32_t c, address, operand, result, next;
    LOAD_FLAGS();
    goto *op->handler;

#define OPCODE(code, mnemonic, mode, ...) HANDLER(code, mnemonic, mode, )
#include "emu/m6801/opcodes.def"
#undef OPCODE
    COMMON_HELPERS(HANDLER, memory)
    EACH_PAIR(PAIR_HANDLER)
    POINTER_EXIT
    EXITS

leave:
    SAVE_FLAGS();
    cpu->a = a;
    cpu->b = b;
    cpu->x = x;
    cpu->sp = sp;
    return (blocks_result_t){op, fuel};
}
// clang-format on

/* The ADSP-21xx's ALU, multiplier, shifter, conditions and address arithmetic. They are inline, so that a
 * caller that knows the function gets only that function's code. `reg` is indexed by adsp_register_t. */
#pragma once

#include "emu/adsp21xx/instruction.h"
#include "emu/engine/engine.h"

/* A register's 16 bits. Hosts pass a whole word from a store to the next load faster than half of one. */
typedef uint32_t adsp_value_t;

/* AZ, AN, AV and AC are worked out only when asked for. */
typedef struct {
    uint32_t sum;      /* the last result, with the carry above it */
    uint32_t overflow; /* AV is bit 15 */
} adsp_flags_t;

enum {
    ADSP_SIGN = 0x8000,
    ADSP_SUM_CARRY = 0x10000,
    ADSP_SUM_NEGATIVE_ZERO = 0x20000, /* a write to ASTAT can set both AZ and AN */
};

EMU_INLINE bool adsp_az(adsp_flags_t flags)
{
    return (uint16_t)flags.sum == 0;
}

EMU_INLINE bool adsp_an(adsp_flags_t flags)
{
    return flags.sum & (ADSP_SIGN | ADSP_SUM_NEGATIVE_ZERO);
}

EMU_INLINE bool adsp_av(adsp_flags_t flags)
{
    return flags.overflow & ADSP_SIGN;
}

EMU_INLINE bool adsp_ac(adsp_flags_t flags)
{
    return flags.sum & ADSP_SUM_CARRY;
}

static inline uint8_t adsp_pack_status(const adsp_value_t *reg, adsp_flags_t flags)
{
    return adsp_az(flags) | (adsp_an(flags) ? 2 : 0) | (adsp_av(flags) ? 4 : 0) | (adsp_ac(flags) ? 8 : 0) |
           reg[ADSP_AS] << 4 | reg[ADSP_AQ] << 5 | reg[ADSP_MV] << 6 | reg[ADSP_SS] << 7;
}

EMU_INLINE adsp_flags_t adsp_unpack_status(adsp_value_t *reg, uint8_t astat)
{
    static const uint32_t sums[4] = {1, 0, ADSP_SIGN, ADSP_SUM_NEGATIVE_ZERO};
    reg[ADSP_AS] = astat >> 4 & 1;
    reg[ADSP_AQ] = astat >> 5 & 1;
    reg[ADSP_MV] = astat >> 6 & 1;
    reg[ADSP_SS] = astat >> 7;
    return (adsp_flags_t){sums[astat & 3] | (astat & 8 ? ADSP_SUM_CARRY : 0), astat & 4 ? ADSP_SIGN : 0};
}

/* For the conditions up to ADSP_ALWAYS. This only looks at the counter. */
EMU_INLINE bool adsp_holds(adsp_condition_t condition, const adsp_value_t *reg, adsp_flags_t flags)
{
    bool opposite = condition & 1;
    switch (condition & ~1) {
    case ADSP_IF_EQ: return adsp_az(flags) != opposite;
    case ADSP_IF_GT: return (adsp_an(flags) == adsp_av(flags) && !adsp_az(flags)) != opposite;
    case ADSP_IF_LT: return (adsp_an(flags) != adsp_av(flags)) != opposite;
    case ADSP_IF_AV: return adsp_av(flags) != opposite;
    case ADSP_IF_AC: return adsp_ac(flags) != opposite;
    case ADSP_IF_NEG: return reg[ADSP_AS] != opposite;
    case ADSP_IF_MV: return reg[ADSP_MV] != opposite;
    default: return condition == ADSP_ALWAYS || reg[ADSP_CNTR] != 1;
    }
}

/* Narrow registers are kept as they read onto the bus. */
EMU_INLINE uint16_t adsp_fit_signed(uint16_t value, unsigned bits)
{
    return (int16_t)(value << (16 - bits)) >> (16 - bits);
}

EMU_INLINE uint16_t adsp_fit(adsp_register_t to, uint16_t value)
{
    unsigned bits = adsp_registers[to].bits;
    return adsp_registers[to].properties & ADSP_SIGNED ? adsp_fit_signed(value, bits)
                                                       : value & ((1U << bits) - 1);
}

/* A move or load into a register that only holds a value. */
EMU_INLINE void adsp_store(adsp_value_t *reg, adsp_register_t to, uint16_t value)
{
    if (to == ADSP_MR1) {
        reg[ADSP_MR1] = value;
        reg[ADSP_MR2] = value & ADSP_SIGN ? 0xFFFF : 0;
    } else {
        reg[to] = adsp_fit(to, value);
    }
}

EMU_INLINE adsp_flags_t adsp_add(adsp_value_t a, adsp_value_t b, bool carry)
{
    uint32_t sum = a + b + carry;
    return (adsp_flags_t){sum, (a ^ sum) & (b ^ sum)};
}

EMU_INLINE adsp_flags_t adsp_logic(adsp_value_t result)
{
    return (adsp_flags_t){result, 0};
}

EMU_INLINE adsp_flags_t adsp_alu_outcome(adsp_function_t function, adsp_value_t x, adsp_value_t y, bool carry)
{
    adsp_value_t not_x = x ^ 0xFFFF, not_y = y ^ 0xFFFF;
    switch (function) {
    case ADSP_PASS_Y: return adsp_logic(y);
    case ADSP_Y_PLUS_1: return adsp_add(y, 0, 1);
    case ADSP_X_PLUS_Y_CARRY: return adsp_add(x, y, carry);
    case ADSP_X_PLUS_Y: return adsp_add(x, y, 0);
    case ADSP_NOT_Y: return adsp_logic(not_y);
    case ADSP_MINUS_Y: return adsp_add(0, not_y, 1);
    case ADSP_X_MINUS_Y_BORROW: return adsp_add(x, not_y, carry);
    case ADSP_X_MINUS_Y: return adsp_add(x, not_y, 1);
    case ADSP_Y_MINUS_1: return adsp_add(y, 0xFFFF, 0);
    case ADSP_Y_MINUS_X: return adsp_add(y, not_x, 1);
    case ADSP_Y_MINUS_X_BORROW: return adsp_add(y, not_x, carry);
    case ADSP_NOT_X: return adsp_logic(not_x);
    case ADSP_X_AND_Y: return adsp_logic(x & y);
    case ADSP_X_OR_Y: return adsp_logic(x | y);
    case ADSP_X_XOR_Y: return adsp_logic(x ^ y);
    default: return x & ADSP_SIGN ? adsp_add(0, not_x, 1) : adsp_logic(x);
    }
}

EMU_INLINE adsp_flags_t adsp_alu(adsp_function_t function, adsp_value_t *reg, adsp_flags_t before,
                                 adsp_register_t result, adsp_value_t x, adsp_value_t y)
{
    adsp_flags_t flags = adsp_alu_outcome(function, x, y, adsp_ac(before));
    reg[result] = (uint16_t)flags.sum;
    adsp_value_t modes = reg[ADSP_MSTAT];
    if (function == ADSP_ABS_X)
        reg[ADSP_AS] = x >> 15;
    if (__builtin_expect(modes & (ADSP_AR_SAT | ADSP_AV_LATCH), 0)) {
        if (modes & ADSP_AR_SAT && adsp_av(flags) && result == ADSP_AR)
            reg[ADSP_AR] = adsp_ac(flags) ? 0x8000 : 0x7FFF;
        if (modes & ADSP_AV_LATCH)
            flags.overflow |= before.overflow;
    }
    return flags;
}

EMU_INLINE void adsp_shift_in_quotient(adsp_value_t *reg, uint16_t remainder, bool bit)
{
    reg[ADSP_AF] = (uint16_t)(remainder << 1 | reg[ADSP_AY0] >> 15);
    reg[ADSP_AY0] = (uint16_t)(reg[ADSP_AY0] << 1 | bit);
}

EMU_INLINE void adsp_divide_sign(adsp_value_t *reg, uint16_t x, uint16_t y)
{
    reg[ADSP_AQ] = (x ^ y) >> 15;
    adsp_shift_in_quotient(reg, y, reg[ADSP_AQ]);
}

EMU_INLINE void adsp_divide_step(adsp_value_t *reg, uint16_t x)
{
    uint16_t negate = reg[ADSP_AQ] - 1; /* no branch: the quotient's bits cannot be predicted */
    uint16_t remainder = reg[ADSP_AF] + ((x ^ negate) - negate);
    reg[ADSP_AQ] = (remainder ^ x) >> 15;
    adsp_shift_in_quotient(reg, remainder, !reg[ADSP_AQ]);
}

EMU_INLINE void adsp_set_accumulator(adsp_value_t *reg, uint64_t value)
{
    reg[ADSP_MR0] = (uint16_t)value;
    reg[ADSP_MR1] = (uint16_t)(value >> 16);
    reg[ADSP_MR2] = (uint16_t)(int8_t)(value >> 32);
}

EMU_INLINE uint64_t adsp_accumulator(const adsp_value_t *reg)
{
    return (uint64_t)reg[ADSP_MR2] << 32 | reg[ADSP_MR1] << 16 | reg[ADSP_MR0];
}

/* The function gives the signs. */
EMU_INLINE uint64_t adsp_whole_product(unsigned function, uint16_t x, uint16_t y)
{
    return (int64_t)(function & ADSP_X_UNSIGNED ? x : (int16_t)x) *
           (function & ADSP_Y_UNSIGNED ? y : (int16_t)y);
}

/* A fractional product is doubled. */
EMU_INLINE uint64_t adsp_align_product(const adsp_value_t *reg, uint64_t product)
{
    return product << !(reg[ADSP_MSTAT] & ADSP_M_MODE);
}

/* Only the low 40 bits of the sum count. */
EMU_INLINE void adsp_deliver_sum(adsp_value_t *reg, adsp_register_t result, uint64_t sum)
{
    reg[ADSP_MV] = (((sum >> 31) + 1) & 0x1FF) > 1;
    if (result == ADSP_MF)
        reg[ADSP_MF] = (uint16_t)(sum >> 16);
    else
        adsp_set_accumulator(reg, sum);
}

EMU_INLINE void adsp_mac(adsp_function_t function, adsp_value_t *reg, adsp_register_t result, uint16_t x,
                         uint16_t y, bool biased_rounding)
{
    bool rounds = function < ADSP_MULTIPLY;
    unsigned unrounded = rounds ? function * 4 : function;
    uint64_t sum = adsp_align_product(reg, adsp_whole_product(unrounded, x, y));
    if (unrounded >= ADSP_ADD_PRODUCT)
        sum = unrounded >= ADSP_SUBTRACT_PRODUCT ? adsp_accumulator(reg) - sum : adsp_accumulator(reg) + sum;
    if (rounds) {
        sum += 0x8000;
        if ((uint16_t)sum == 0 && !biased_rounding) /* halves go to even */
            sum &= ~(uint64_t)0x10000;
    }
    adsp_deliver_sum(reg, result, sum);
}

EMU_INLINE void adsp_saturate(adsp_value_t *reg)
{
    adsp_set_accumulator(reg, reg[ADSP_MR2] & ADSP_SIGN ? 0xFF80000000 : 0x7FFFFFFF);
}

/* How many of x's leading bits equal `bit`. */
EMU_INLINE int adsp_leading(uint16_t x, bool bit)
{
    return __builtin_clz((uint32_t)(uint16_t)(bit ? ~x : x) << 16 | ADSP_SIGN);
}

EMU_INLINE void adsp_exponent(adsp_function_t function, adsp_value_t *reg, adsp_flags_t flags, uint16_t x)
{
    bool sign = x >> 15;
    int exponent = 1 - adsp_leading(x, sign);
    if (function == ADSP_EXPADJ) {
        if (exponent > (int16_t)reg[ADSP_SB])
            reg[ADSP_SB] = (uint16_t)exponent;
    } else if (function == ADSP_EXP_LO) {
        if ((int16_t)reg[ADSP_SE] == -15)
            reg[ADSP_SE] = (uint16_t)(-15 - adsp_leading(x, reg[ADSP_SS]));
    } else {
        bool overflowed = function == ADSP_EXP_HIX && adsp_av(flags);
        reg[ADSP_SE] = (uint16_t)(overflowed ? 1 : exponent);
        reg[ADSP_SS] = sign != overflowed;
    }
}

EMU_INLINE void adsp_shift(adsp_function_t function, adsp_value_t *reg, adsp_flags_t flags, uint16_t x,
                           uint16_t y)
{
    unsigned kind = function & ~3;
    bool low = function & ADSP_SHIFT_LO;
    bool fill = kind == ADSP_ASHIFT ? x >> 15 : kind == ADSP_NORM && !low && adsp_ac(flags);
    int count = kind == ADSP_NORM ? -(int16_t)y : (int16_t)y;
    int64_t field = (x - fill * (int64_t)0x10000) * (low ? 1 : 0x10000);
    uint32_t shifted = count >= 32  ? 0
                       : count >= 0 ? (uint32_t)field << count
                                    : (uint32_t)(field >> (count < -63 ? 63 : -count));
    if (function & ADSP_SHIFT_OR)
        shifted |= (uint32_t)reg[ADSP_SR1] << 16 | reg[ADSP_SR0];
    reg[ADSP_SR0] = (uint16_t)shifted;
    reg[ADSP_SR1] = (uint16_t)(shifted >> 16);
}

/* Any computation; gives the ALU's flags after it. */
EMU_INLINE adsp_flags_t adsp_calculate(adsp_function_t function, adsp_value_t *reg, adsp_flags_t flags,
                                       adsp_register_t result, adsp_value_t x, adsp_value_t y,
                                       bool biased_rounding)
{
    if (adsp_unit(function) == ADSP_ALU)
        return adsp_alu(function, reg, flags, result, x, y);
    if (adsp_unit(function) == ADSP_MAC)
        adsp_mac(function, reg, result, x, y, biased_rounding);
    else if (function < ADSP_EXP_HI)
        adsp_shift(function, reg, flags, x, y);
    else
        adsp_exponent(function, reg, flags, x);
    return flags;
}

/* A circular buffer starts at a multiple of the smallest power of two that holds it. */
EMU_INLINE uint32_t adsp_buffer_base(uint32_t index, uint32_t length)
{
    return index & -(1U << (31 - __builtin_clz(2 * length - 1)));
}

EMU_INLINE uint16_t adsp_modified(uint16_t index, uint16_t modifier, uint16_t length)
{
    int32_t moved = index + (int16_t)modifier;
    if (length) {
        int32_t base = (int32_t)adsp_buffer_base(index, length);
        moved += moved < base ? length : moved >= base + length ? -length : 0;
    }
    return moved & ADSP_ADDRESS_MASK;
}

static inline uint16_t adsp_bit_reversed(uint16_t address)
{
    uint16_t reversed = 0;
    for (int bit = 0; bit < 14; bit++)
        reversed = reversed << 1 | (address >> bit & 1);
    return reversed;
}

/* Signed and unsigned comparisons at every width, and the logical operators.
 * expect: 0x600D */
#include "check.h"

enum {
    EQ = 1,
    NE = 2,
    LT = 4,
    LE = 8,
    GT = 16,
    GE = 32,
    LESS = NE | LT | LE,
    SAME = EQ | LE | GE,
    MORE = NE | GT | GE
};

#define RELATIONS(name, type)                                                                                \
    static int name(type a, type b)                                                                          \
    {                                                                                                        \
        return (a == b) | (a != b) << 1 | (a < b) << 2 | (a <= b) << 3 | (a > b) << 4 | (a >= b) << 5;       \
    }

RELATIONS(u8, uint8_t)
RELATIONS(s8, int8_t)
RELATIONS(u16, uint16_t)
RELATIONS(s16, int16_t)
RELATIONS(u32, uint32_t)
RELATIONS(s32, int32_t)

static int trace;

static int step(int digit, int result)
{
    trace = trace * 10 + digit;
    return result;
}

int main(void)
{
    CHECK(u8(1, 255) == LESS && u8(128, 128) == SAME && u8(128, 127) == MORE);
    CHECK(s8(-128, 127) == LESS && s8(-1, -1) == SAME && s8(1, -1) == MORE);
    CHECK(u16(0xFF, 0x100) == LESS && u16(0x8000, 0x8000) == SAME && u16(0xFFFF, 1) == MORE);
    CHECK(s16(-32768, 32767) == LESS && s16(0, 0) == SAME && s16(32767, -2) == MORE);
    CHECK(u32(0xFFFF, 0x10000) == LESS && u32(0x10001, 0x10001) == SAME &&
          u32(0x80008000, 0x80000001) == MORE);
    CHECK(s32(INT32_MIN, INT32_MAX) == LESS && s32(-65536, -65536) == SAME && s32(-1, -65535) == MORE);

    CHECK(!(step(1, 0) && step(2, 1)) && (step(3, 256) || step(4, 0)) && trace == 13);
    trace = 0;
    CHECK((step(1, 0) ? step(2, 5) : step(3, 6)) == 6 && (step(4, 0), trace) == 134);
    return VERDICT;
}

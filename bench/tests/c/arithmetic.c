/* Every operator at every width, on values that the optimiser cannot see.
 * expect: 0x600D */
#include "check.h"

#define OPERATORS(name, type)                                                                                \
    static type name(int which, type a, type b)                                                              \
    {                                                                                                        \
        switch (which) {                                                                                     \
        case '+': return a + b;                                                                              \
        case '-': return a - b;                                                                              \
        case '*': return a * b;                                                                              \
        case '/': return a / b;                                                                              \
        case '%': return a % b;                                                                              \
        case '&': return a & b;                                                                              \
        case '|': return a | b;                                                                              \
        case '^': return a ^ b;                                                                              \
        case '<': return a << b;                                                                             \
        case '>': return a >> b;                                                                             \
        case '~': return ~a;                                                                                 \
        default: return -a;                                                                                  \
        }                                                                                                    \
    }

OPERATORS(u8, uint8_t)
OPERATORS(s8, int8_t)
OPERATORS(u16, uint16_t)
OPERATORS(s16, int16_t)
OPERATORS(u32, uint32_t)
OPERATORS(s32, int32_t)

static void bytes(void)
{
    CHECK(u8('+', 200, 100) == 44 && u8('-', 1, 2) == 255 && u8('*', 20, 13) == 4);
    CHECK(u8('/', 200, 7) == 28 && u8('%', 200, 7) == 4);
    CHECK(u8('<', 0x81, 1) == 2 && u8('<', 1, 9) == 0 && u8('>', 0x81, 7) == 1 && u8('>', 0x81, 9) == 0);
    CHECK(u8('~', 0x0F, 0) == 0xF0 && u8('n', 1, 0) == 255);
    CHECK(s8('+', 100, 100) == -56 && s8('*', -5, 7) == -35 && s8('>', -128, 3) == -16);
    CHECK(s8('/', -100, 7) == -14 && s8('%', -100, 7) == -2 && s8('/', -128, -1) == -128);
}

static void words(void)
{
    CHECK(u16('+', 0xFFFF, 2) == 1 && u16('-', 0x100, 1) == 0xFF && u16('*', 300, 300) == 24464);
    CHECK(u16('/', 65535, 256) == 255 && u16('/', 65535, 40000) == 1 && u16('%', 65535, 40000) == 25535);
    CHECK(u16('&', 0x1234, 0x0FF0) == 0x230 && u16('|', 0x1234, 0x0FF0) == 0x1FF4 &&
          u16('^', 0x1234, 0x0FF0) == 0x1DC4);
    CHECK(u16('<', 0x1234, 0) == 0x1234 && u16('<', 0x1234, 12) == 0x4000 && u16('>', 0x8234, 15) == 1);
    CHECK(s16('*', -123, 45) == -5535 && s16('>', -32768, 15) == -1 && s16('n', -256, 0) == 256);
    CHECK(s16('/', -7, 2) == -3 && s16('/', 7, -2) == -3 && s16('/', -7, -2) == 3 &&
          s16('/', -32768, 3) == -10922);
    CHECK(s16('%', -7, 2) == -1 && s16('%', 7, -2) == 1);
}

static void longs(void)
{
    CHECK(u32('+', 0x00FFFFFF, 1) == 0x01000000 && u32('-', 0x10000, 1) == 0xFFFF);
    CHECK(u32('*', 0x12345678, 0x9ABCDEF1) == 0x366176F8);
    CHECK(u32('/', 0xFFFFFFFF, 0x80000001) == 1 && u32('%', 0xFFFFFFFF, 0x80000001) == 0x7FFFFFFE);
    CHECK(u32('/', 4000000000U, 7) == 571428571 && u32('%', 4000000000U, 100000) == 0);
    CHECK(u32('<', 0x12345678, 20) == 0x67800000 && u32('>', 0x82345678, 31) == 1 &&
          u32('~', 0xFF00, 0) == 0xFFFF00FF);
    CHECK(s32('*', -70000, 3000) == -210000000 && s32('>', -0x1000000, 20) == -16 &&
          s32('n', 65536, 0) == -65536);
    CHECK(s32('/', -1000000, 7) == -142857 && s32('%', -1000000, 7) == -1 &&
          s32('/', 1000000, -70000) == -14);
}

int main(void)
{
    bytes();
    words();
    longs();
    return VERDICT;
}

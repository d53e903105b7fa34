/* Every arithmetic routine, on each pair of values at which a carry, a sign or a width changes. */
#include <stdint.h>

static const uint32_t edges[] = {
    0,        1,          2,          3,          7,          0x7F,       0x80,       0x81,       0xFF,
    0x100,    0x101,      0x7FFF,     0x8000,     0x8001,     0xFF00,     0xFFFF,     0x10000,    0x10001,
    0xFFFFFF, 0x12345678, 0x7FFFFFFF, 0x80000000, 0x80000001, 0xFFFF0000, 0xFFFF8000, 0xFFFFFF00, 0xFFFFFFFF};

static uint16_t digest;

static void note(uint32_t value)
{
    digest =
        (uint16_t)((uint16_t)(digest << 3) + (digest >> 13) + (uint16_t)value + 3U * (uint16_t)(value >> 16));
}

static void bytes(uint8_t a, uint8_t b)
{
    note((uint16_t)((uint16_t)a * b));
    note((uint8_t)(a << (b & 7)));
    note((uint32_t)((int8_t)a >> (b & 7)));
    if (b) {
        note(a / b);
        note(a % b);
        note((uint32_t)((int8_t)a / (int8_t)b));
        note((uint32_t)((int8_t)a % (int8_t)b));
    }
}

static void words(uint16_t a, uint16_t b)
{
    note((uint16_t)((uint32_t)a * b));
    note((uint16_t)((uint32_t)a * (uint8_t)b));
    note((uint32_t)a * b);
    note((uint32_t)((int32_t)(int16_t)a * (int16_t)b));
    note((uint16_t)((unsigned)a << (b & 15)));
    note(a >> (b & 15));
    note((uint32_t)((int16_t)a >> (b & 15)));
    note((a < b) + 2 * (a > b) + 4 * ((int16_t)a < (int16_t)b) + 8 * ((int16_t)a > (int16_t)b) +
         16 * (a == b));
    if (b) {
        note(a / b);
        note(a % b);
    }
    if (b && !(a == 0x8000 && b == 0xFFFF)) {
        note((uint32_t)((int16_t)a / (int16_t)b));
        note((uint32_t)((int16_t)a % (int16_t)b));
    }
}

static void longs(uint32_t a, uint32_t b)
{
    note(a * b);
    note(a << (b & 31));
    note(a >> (b & 31));
    note((uint32_t)((int32_t)a >> (b & 31)));
    note((a < b) + 2 * (a > b) + 4 * ((int32_t)a < (int32_t)b) + 8 * ((int32_t)a > (int32_t)b) +
         16 * (a == b));
    if (b) {
        note(a / b);
        note(a % b);
    }
    if (b && !(a == 0x80000000 && b == 0xFFFFFFFF)) {
        note((uint32_t)((int32_t)a / (int32_t)b));
        note((uint32_t)((int32_t)a % (int32_t)b));
    }
}

#define SHIFT_LONG(count)                                                                                    \
    note(a << (count));                                                                                      \
    note(a >> (count));                                                                                      \
    note((uint32_t)((int32_t)a >> (count)));                                                                 \
    note((uint16_t)((int32_t)a >> (count)));

#define SHIFT(count)                                                                                         \
    SHIFT_LONG(count)                                                                                        \
    SHIFT_LONG((count) + 16)                                                                                 \
    note((uint16_t)((unsigned)word << (count)));                                                             \
    note(word >> (count));                                                                                   \
    note((uint32_t)((int16_t)word >> (count)));                                                              \
    note((uint8_t)((unsigned)byte << (count)));                                                              \
    note(byte >> (count));                                                                                   \
    note((uint32_t)((int8_t)byte >> (count)));

#define SCALE(factor)                                                                                        \
    note((uint16_t)(word * (factor##U)));                                                                    \
    note((uint16_t)(byte * (factor##U)));                                                                    \
    note((uint8_t)(byte * (factor##U)));

static void constants(uint32_t a, uint16_t word, uint8_t byte)
{
    SHIFT(0) SHIFT(1) SHIFT(2) SHIFT(3) SHIFT(4) SHIFT(5) SHIFT(6) SHIFT(7);
    SHIFT(8) SHIFT(9) SHIFT(10) SHIFT(11) SHIFT(12) SHIFT(13) SHIFT(14) SHIFT(15);
    SCALE(3) SCALE(5) SCALE(7) SCALE(10) SCALE(31) SCALE(100) SCALE(255) SCALE(257) SCALE(25173) SCALE(65535);
    SCALE(250) SCALE(254) SCALE(65526) SCALE(65534);
}

int main(void)
{
    enum { COUNT = 27 };
    for (int i = 0; i < COUNT; i++) {
        constants(edges[i], (uint16_t)edges[i], (uint8_t)edges[i]);
        for (int j = 0; j < COUNT; j++) {
            bytes((uint8_t)edges[i], (uint8_t)edges[j]);
            words((uint16_t)edges[i], (uint16_t)edges[j]);
            longs(edges[i], edges[j]);
        }
    }
    return digest;
}

/* Frames on both sides of what an index offset reaches, with carries that must survive the detour. */
#include <stdint.h>

#define FUNCTION(size)                                                                                       \
    static uint32_t frame_##size(uint32_t seed, uint8_t index, uint16_t step, uint32_t last)                 \
    {                                                                                                        \
        uint8_t first[size], second[size];                                                                   \
        volatile uint32_t total = seed;                                                                      \
        for (uint16_t i = 0; i < (size); i++) {                                                              \
            first[i] = (uint8_t)(i + step);                                                                  \
            second[i] = (uint8_t)(first[i] ^ seed);                                                          \
            last += total + second[i];                                                                       \
        }                                                                                                    \
        second[(size)-1] += first[index % (size)];                                                           \
        total += sum(second, size) + last;                                                                   \
        return total - seed + second[(size)-1] + first[0] + (last > seed);                                   \
    }

static uint32_t sum(const uint8_t *bytes, uint16_t count)
{
    uint32_t total = 0;
    while (count--)
        total = total * 2 + *bytes++;
    return total;
}

FUNCTION(1)
FUNCTION(6)
FUNCTION(17)
FUNCTION(112)
FUNCTION(117)
FUNCTION(121)
FUNCTION(128)
FUNCTION(255)
FUNCTION(700)

int main(void)
{
    uint32_t value = frame_1(0xFFFF, 0, 3, 0x1FFFF);
    value = frame_6(value, 5, 7, value);
    value = frame_17(value, 9, 11, value);
    value = frame_112(value, 100, 13, value);
    value = frame_117(value, 116, 17, value);
    value = frame_121(value, 1, 19, value);
    value = frame_128(value, 127, 23, value);
    value = frame_255(value, 254, 29, value);
    value = frame_700(value, 255, 31, value);
    return (uint16_t)(value ^ value >> 16);
}

/* Division of every word by the constants that become products, and of scattered words and longs by the
 * routines. The host's compiler gives the answer. */
#include <stdint.h>

static uint16_t sum;
static uint32_t seed = 1;

static void note(uint32_t value)
{
    sum = (uint16_t)(sum * 31U + (uint16_t)value + 3U * (uint16_t)(value >> 16));
}

/* Of any length, so that short and long divisors both come up. */
static uint32_t scattered(void)
{
    seed = (uint32_t)(seed * 1664525UL + 1013904223UL);
    return (seed ^ seed << 9) >> (seed >> 27);
}

#define BOTH(type, a, b)                                                                                     \
    note((uint32_t)(type)((type)(a) / (type)(b)) ^ (uint32_t)(type)((type)(a) % (type)(b)) << 8)
#define EITHER_SIGN(a, b) BOTH(uint16_t, a, b), BOTH(int16_t, a, b)

int main(void)
{
    uint16_t word = 0;
    do {
        EITHER_SIGN(word, 3), EITHER_SIGN(word, 7), EITHER_SIGN(word, 10);
        EITHER_SIGN(word, 1000), EITHER_SIGN(word, 32767);
    } while (++word);

    for (uint16_t turn = 0; turn < 3000; turn++) {
        uint32_t a = scattered(), b = scattered() | 2;
        a = turn & 1 ? 0U - a : a;
        b = turn & 2 ? 0U - b : b;
        BOTH(uint32_t, a, b), BOTH(int32_t, a, b);
        if ((int16_t)b != -1)
            EITHER_SIGN(a, b);
    }
    return sum;
}

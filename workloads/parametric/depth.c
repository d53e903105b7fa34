/* Call depth: 20 descents through a chain of N functions, none of them recursive.
 * expect: 0x027E */
#include "repeat.h"

#ifndef N
#define N 8
#endif
#if N < 1 || N > 64
#error "N must be from 1 to 64"
#endif

#define LEVEL(number, before)                                                                                \
    static unsigned level##number(unsigned value)                                                            \
    {                                                                                                        \
        return level##before(value + number) ^ value;                                                        \
    }

/* The bottom of the chain makes no call. */
#define level0(value) (value)

REPEAT(N, LEVEL)

int main(void)
{
    unsigned total = 0;
    for (unsigned round = 0; round < 20; round++)
        total += JOIN(level, N)(round);
    return total & 0x7FFF;
}

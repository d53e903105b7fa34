/* Argument count: 100 calls of a function that adds up its N arguments of 16 bits.
 * expect: 0x51A4 */
#include "repeat.h"

#ifndef N
#define N 4
#endif
#if N < 0 || N > 64
#error "N must be from 0 to 64"
#endif

#if N == 0
#define PARAMETERS void
#else
#define PARAMETERS REPEAT(N, PARAMETER)
#endif
#define PARAMETER(number, before) COMMA_AFTER(before) unsigned argument##number
#define ARGUMENT(number, before) COMMA_AFTER(before) round + number
#define ADD(number, before) +argument##number

static unsigned add_up(PARAMETERS)
{
    return 1 REPEAT(N, ADD);
}

int main(void)
{
    unsigned total = 0;
    for (unsigned round = 0; round < 100; round++)
        total += add_up(REPEAT(N, ARGUMENT));
    return total & 0x7FFF;
}

/* Local count: 100 calls of a function whose N locals of 16 bits all live across a call.
 * expect: 0x686C */
#include "repeat.h"

#ifndef N
#define N 4
#endif
#if N < 0 || N > 64
#error "N must be from 0 to 64"
#endif

#define DECLARE(number, before) unsigned local##number = source;
#define ADD(number, before) +local##number

/* Volatile, so that each local has to be read from it and kept. */
static volatile unsigned source;

static void advance(void)
{
    source += 3;
}

static unsigned keep_and_add(void)
{
    REPEAT(N, DECLARE)
    advance();
    return 1 REPEAT(N, ADD);
}

int main(void)
{
    unsigned total = 0;
    for (unsigned char round = 0; round < 100; round++)
        total += keep_and_add();
    return total & 0x7FFF;
}

/* Call sites: a function in one bank is called from N places in another, each of them once.
 * expect: 0x0060 */
#include "repeat.h"

#ifndef N
#define N 32
#endif
#if N < 1 || N > 64
#error "N must be from 1 to 64"
#endif

#define CALL(number, before) count();

static unsigned total;

#pragma bank 1
static void count(void)
{
    total += 3;
}

#pragma bank 2
static void call_from_each_site(void)
{
    REPEAT(N, CALL)
}

#pragma bank 0
int main(void)
{
    call_from_each_site();
    return (int)total;
}

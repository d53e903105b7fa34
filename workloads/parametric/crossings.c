/* Share of calls that cross banks: N of every 100 go to another bank, and the rest stay in their own.
 * expect: 0x0640 */
#ifndef N
#define N 50
#endif
#if N < 0 || N > 100
#error "N must be from 0 to 100"
#endif

static unsigned total;

/* Volatile, so that the code is the same for every N. */
static volatile unsigned char crossing_calls = N;

#pragma bank 2
static void count_in_other_bank(void)
{
    total += 3;
}

#pragma bank 1
static void count_in_same_bank(void)
{
    total += 5;
}

static void make_calls(void)
{
    unsigned char call = 0, crossing = crossing_calls;
    for (; call < crossing; call++)
        count_in_other_bank();
    for (; call < 100; call++)
        count_in_same_bank();
}

#pragma bank 0
int main(void)
{
    for (unsigned char round = 0; round < 4; round++)
        make_calls();
    return (int)total;
}

/* Number of banks: eight modules, each of which calls all eight; sweep it with --param banks=2..8.
 * expect: 0x49C8 */
#include "repeat.h"

/* The functions fill the banks in source order, so with up to eight banks there are calls from each bank to
 * every other. */
#define DECLARE(number, before) static void serve##number(void);
#define MODULE(number, before)                                                                               \
    static void serve##number(void)                                                                          \
    {                                                                                                        \
        total += total + number;                                                                             \
    }                                                                                                        \
    static void run##number(void)                                                                            \
    {                                                                                                        \
        serve1();                                                                                            \
        serve2();                                                                                            \
        serve3();                                                                                            \
        serve4();                                                                                            \
        serve5();                                                                                            \
        serve6();                                                                                            \
        serve7();                                                                                            \
        serve8();                                                                                            \
        total ^= total >> 3 & 0xFF;                                                                          \
    }
#define RUN(number, before) run##number();

static unsigned total;

REPEAT(8, DECLARE)
REPEAT(8, MODULE)

int main(void)
{
    for (unsigned char round = 0; round < 10; round++) {
        REPEAT(8, RUN)
    }
    return total & 0x7FFF;
}

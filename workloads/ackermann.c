/* Ackermann's function: the deepest recursion here, with one call as the argument of another.
 * expect: 0x2EE0 */
#include <stdint.h>

static uint16_t ackermann(uint8_t m, uint16_t n)
{
    if (m == 0)
        return n + 1;
    if (n == 0)
        return ackermann(m - 1, 1);
    return ackermann(m - 1, ackermann(m, n - 1));
}

int main(void)
{
    uint16_t sum = 0;
    for (uint8_t round = 0; round < 4; round++)
        for (uint8_t n = 0; n <= 7; n++)
            sum = sum * 3 + ackermann(2, n);
    return sum;
}

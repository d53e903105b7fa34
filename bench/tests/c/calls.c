/* Many arguments of mixed sizes, calls within arguments, pointers to functions and recursion.
 * expect: 0x600D */
#include "check.h"

static int32_t mixed(uint8_t a, int32_t b, int16_t c, const char *d, int8_t e, uint16_t f, uint8_t g,
                     int32_t h)
{
    return a + 2 * b + 3 * c + d[1] + 5 * e + (int32_t)f * 6 + 7 * g + h;
}

static int difference(int left, int right)
{
    return left - right;
}

static int product(int left, int right)
{
    return left * right;
}

static int apply(int (*function)(int, int), int left, int right)
{
    return function(left, right);
}

static int is_odd(unsigned number);

static int is_even(unsigned number)
{
    return number == 0 || is_odd(number - 1);
}

static int is_odd(unsigned number)
{
    return number != 0 && is_even(number - 1);
}

static void bump(int *value)
{
    ++*value;
}

static int bumped(int value)
{
    bump(&value);
    return value;
}

static const struct {
    int (*function)(int, int);
    int expected;
} table[] = {{difference, 4}, {product, 21}};

int main(void)
{
    int kept = bumped(1), index = 0;
    CHECK(mixed(200, 100000, -300, "AB", -4, 50000, 9, -1) == 499408);
    CHECK(difference(product(3, kept), difference(kept > 1 ? 10 : 20, product(kept, kept))) == 0);
    CHECK(difference(index++, kept) == -2 && index == 1 && kept == 2);
    for (index = 0; index < 2; index++)
        CHECK(table[index].function(7, 3) == table[index].expected &&
              apply(table[index].function, 7, 3) == table[index].expected);
    void *untyped = (void *)product;
    CHECK(((int (*)(int, int))untyped)(2, 3) == 6 && table[0].function != product);
    CHECK(is_even(6) && is_odd(5));
    return VERDICT;
}

/* Old-style definitions, calls without a prototype, and main with arguments.
 * expect: 0x600D */
#include "check.h"

int32_t widened();
static counter;

static narrow(letter, pointer, count) int8_t letter;
int *pointer;
{
    return letter + *pointer + count;
}

main(argc, argv) char **argv;
{
    int five = 5, (*indirect)() = narrow;
    CHECK(narrow(0x101, &five, 10) == 16 && indirect(-1, &five, 1) == 5);
    CHECK(widened((int32_t)70000) == 140000 && undeclared(3, five++) == 4 && five == 6 && counter == 1);
    return VERDICT;
}

int32_t widened(value)
int32_t value;
{
    return value * 2;
}

undeclared(value)
{
    counter++;
    return value + 1;
}

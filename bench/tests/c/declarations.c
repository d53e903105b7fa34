/* Declarators, scopes, typedef names, tags, enums and linkage.
 * expect: 0x600D */
#include "check.h"

typedef int number, *pointer, triple[3], unary(int);
typedef struct later later_t;
struct later {
    number number;
};
enum {
    NEGATIVE = -2,
    NEXT,
    SHIFTED = 1 << 4,
    DERIVED = SHIFTED + NEXT,
};
extern int defined_below[];
static unary twice;
long int signed const static unusual_order = 5;
_Static_assert(DERIVED == 15, "enumerators are constants");

static int twice(register int value)
{
    return 2 * value;
}

static int (*choose(int which))(int)
{
    static int (*const table[2])(int) = {0, &twice};
    return table[which];
}

static inline int adjusted(int length, const int values[static const 2], int function(int), int rest[length])
{
    return function(values[1]) + rest[0];
}

static __attribute__((noinline)) int shadows(number pointer)
{
    number number = pointer + 1;
    {
        typedef char pointer;
        struct later {
            pointer letter;
        } inner = {'a'};
        enum { number = 40 };
        if (sizeof(pointer) != 1 || inner.letter != 'a' || number != 40)
            return 0;
    }
    for (int number = 0; number < 2; number++)
        pointer += 10;
    goto number;
number:
    return number + pointer;
}

static int hidden = 3;

int main(void)
{
    triple values = {1, 2, 3};
    pointer restrict first = values;
    later_t later = {4};
    int hidden = 9;
    {
        extern int defined_below[], declared_inside(void);
        CHECK(defined_below[1] == 2 && declared_inside() == 3 && hidden == 9);
    }
    CHECK(choose(1)(4) == 8 && (**choose(1))(5) == 10 && !choose(0));
    CHECK(adjusted(1, values, twice, first) == 5 && shadows(1) == 23);
    CHECK(later.number + unusual_order == 9 && NEXT == -1);
    CHECK(sizeof(int(*)[3]) == sizeof(int *) && sizeof values == 3 * sizeof(int) && sizeof(hidden++) &&
          hidden == 9);
    return VERDICT;
}

int defined_below[] = {1, 2};

int declared_inside(void)
{
    return hidden;
}

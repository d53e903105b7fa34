/* Every operator on the edge values of the type that BITS and SIGNED choose, with its operands in registers,
 * slots, globals, tables and behind tagged pointers. The host's compiler gives the answer. */
#include <stdint.h>

#ifndef BITS
#define BITS 16
#endif
#ifndef SIGNED
#define SIGNED 0
#endif

#if BITS == 8
typedef uint8_t unsigned_t;
typedef int8_t signed_t;
#elif BITS == 16
typedef uint16_t unsigned_t;
typedef int16_t signed_t;
#else
typedef uint32_t unsigned_t;
typedef int32_t signed_t;
#endif

#if SIGNED
typedef signed_t number_t;
typedef int32_t wide_t;
#else
typedef unsigned_t number_t;
typedef uint32_t wide_t;
#endif

#define TOP ((unsigned_t)1 << (BITS - 1))
/* Arithmetic that wraps alike on the host and on the target. */
#define WRAP(a, op, b) (number_t)(1U * (unsigned_t)(a)op(unsigned_t)(b))

static const number_t edges[] = {
    0,
    1,
    7,
    16,
    17,
    (number_t)0xFF,
    (number_t)0x101,
    (number_t)0x89ABCDEF,
    (number_t)(TOP - 1),
    (number_t)TOP,
    (number_t)(TOP + 1),
    (number_t)-2,
    (number_t)-1,
};
enum { EDGE_COUNT = sizeof edges / sizeof edges[0] };

static uint16_t sum;
static number_t left, right, outcome;

static void note(number_t value)
{
    uint32_t bits = (uint32_t)(wide_t)value;
    sum = (uint16_t)(sum * 31U + (uint16_t)bits + 3U * (uint16_t)(bits >> 16));
}

#define COMPARE(a, b) note((number_t)((a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a > b)))
#define EVERY_OPERATOR(result, a, b)                                                                         \
    note(result = WRAP(a, +, b));                                                                            \
    note(result = WRAP(a, -, b));                                                                            \
    note(result = WRAP(a, *, b));                                                                            \
    note(result = (number_t)((a & b) ^ (~a | b)));                                                           \
    note(result = WRAP(a, <<, (b & (BITS - 1))));                                                            \
    note(result = (number_t)(a >> (b & (BITS - 1))));                                                        \
    COMPARE(a, b);                                                                                           \
    if (b != 0 && !(SIGNED && b == (number_t)-1)) {                                                          \
        note(result = (number_t)(a / b));                                                                    \
        note(result = (number_t)(a % b));                                                                    \
    }

static void on_parameters(number_t a, number_t b)
{
    number_t result;
    EVERY_OPERATOR(result, a, b)
#if BITS == 16
    uint32_t product = (uint32_t)((wide_t)a * b);
    note((number_t)product);
    note((number_t)(product >> 16));
#endif
}

static void on_pointers(number_t *result, const number_t *a, const number_t *b)
{
    EVERY_OPERATOR(*result, *a, *b)
}

#define SHIFT(count)                                                                                         \
    note(WRAP(a, <<, (count) % BITS));                                                                       \
    note((number_t)(a >> (count) % BITS));
#define FOUR_SHIFTS(count) SHIFT(count) SHIFT(count + 1) SHIFT(count + 2) SHIFT(count + 3)
#define CONSTANT(b)                                                                                          \
    note(WRAP(a, +, b));                                                                                     \
    note(WRAP(a, *, b));                                                                                     \
    note((number_t)(a / (number_t)(b)));                                                                     \
    note((number_t)(a % (number_t)(b)));                                                                     \
    COMPARE(a, (number_t)(b));

static void with_constants(number_t a)
{
    FOUR_SHIFTS(1);
    FOUR_SHIFTS(5);
    FOUR_SHIFTS(9);
    FOUR_SHIFTS(14);
    FOUR_SHIFTS(22);
    FOUR_SHIFTS(28);
    CONSTANT(1);
    CONSTANT(2);
    CONSTANT(10);
    CONSTANT(16);
    CONSTANT(17);
    CONSTANT(0x101);
    CONSTANT(TOP - 1);
    CONSTANT(TOP);
    COMPARE(a, (number_t)0);
    COMPARE(a, (number_t)-1);
}

int main(void)
{
    number_t locals[2];
    for (uint8_t i = 0; i < EDGE_COUNT; i++) {
        with_constants(edges[i]);
        for (uint8_t j = 0; j < EDGE_COUNT; j++) {
            left = locals[0] = edges[i];
            right = edges[j];
            on_parameters(left, right);
            EVERY_OPERATOR(outcome, left, right)
            on_pointers(&locals[1], &left, &edges[j]);
            on_pointers(&outcome, &locals[0], &right);
        }
    }
    return sum;
}

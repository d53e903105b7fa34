/* A recursive-descent calculator: four functions that call one another in a ring.
 * expect: 0x4DCB */
#include <stdbool.h>
#include <stdint.h>

static const char *const formulas[] = {
    "1 + 2 * x - 4",
    "(x + 17) * (x - 3) / 5",
    "100 - (x * (7 + x) - 12) % 9",
    "-x * -(250 / (x + 1)) + 1999",
};

static const char *cursor;
static int16_t x;

static int16_t sum(void);

static char peek(void)
{
    while (*cursor == ' ')
        cursor++;
    return *cursor;
}

static bool accept(char wanted)
{
    if (peek() != wanted)
        return false;
    cursor++;
    return true;
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static int16_t number(void)
{
    int16_t value = 0;
    while (is_digit(*cursor))
        value = value * 10 + (*cursor++ - '0');
    return value;
}

static int16_t operand(void)
{
    if (accept('x'))
        return x;
    if (!accept('('))
        return number();
    int16_t value = sum();
    accept(')');
    return value;
}

static int16_t factor(void)
{
    return accept('-') ? -operand() : operand();
}

static int16_t product(void)
{
    int16_t value = factor();
    for (;;) {
        if (accept('*'))
            value *= factor();
        else if (accept('/'))
            value /= factor();
        else if (accept('%'))
            value %= factor();
        else
            return value;
    }
}

static int16_t sum(void)
{
    int16_t value = product();
    for (;;) {
        if (accept('+'))
            value += product();
        else if (accept('-'))
            value -= product();
        else
            return value;
    }
}

int main(void)
{
    uint16_t checksum = 0;
    for (x = 1; x < 30; x += 6) {
        for (uint8_t index = 0; index < 4; index++) {
            cursor = formulas[index];
            checksum = checksum * 3 + (uint16_t)sum();
        }
    }
    return checksum;
}

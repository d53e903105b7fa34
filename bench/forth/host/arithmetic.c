/* Arithmetic on cells that may be addresses or tokens. An address plus a number is an address, and the
 * distance between two places in one region is a number; what else is made of them has no value on the
 * target. */
#include "bench/forth/host/host.h"

static bool is_number(forth_cell_t cell)
{
    return cell.kind == CELL_NUMBER;
}

static bool is_address(forth_cell_t cell)
{
    return cell.kind == CELL_ADDRESS && cell.part == ASM_WHOLE;
}

static bool is_just(forth_cell_t cell, uint16_t number)
{
    return is_number(cell) && cell.bits == number;
}

static forth_cell_t made_from(forth_cell_t left, forth_cell_t right, uint32_t bits)
{
    bool placeable = is_number(left) && is_number(right);
    return (forth_cell_t){(uint16_t)bits, .kind = placeable ? CELL_NUMBER : CELL_UNPLACEABLE};
}

/* The result of a commutative operation, which gives one operand back if the other is its identity. */
static forth_cell_t combined(forth_cell_t left, forth_cell_t right, uint16_t identity, uint32_t bits)
{
    return is_just(right, identity) ? left : is_just(left, identity) ? right : made_from(left, right, bits);
}

forth_cell_t host_add(forth_cell_t left, forth_cell_t right)
{
    uint16_t sum = forth_unsigned(left) + forth_unsigned(right);
    forth_cell_t address = is_number(left) ? right : left;
    if (is_address(address) && (is_number(left) || is_number(right))) {
        address.bits = sum;
        return address;
    }
    return combined(left, right, 0, sum);
}

static forth_cell_t subtract(forth_cell_t left, forth_cell_t right)
{
    if (is_number(right))
        return host_add(left, forth_number(-right.bits));
    uint16_t difference = forth_unsigned(left) - forth_unsigned(right);
    if (is_address(left) && is_address(right) && left.owner == right.owner)
        return forth_number(difference);
    return made_from(left, right, difference);
}

static forth_cell_t multiply(forth_cell_t left, forth_cell_t right)
{
    return combined(left, right, 1, (uint32_t)forth_unsigned(left) * forth_unsigned(right));
}

static forth_cell_t bit_and(forth_cell_t left, forth_cell_t right)
{
    if (is_just(left, 0) || is_just(right, 0))
        return forth_number(0);
    return combined(left, right, 0xFFFF, forth_unsigned(left) & forth_unsigned(right));
}

static forth_cell_t bit_or(forth_cell_t left, forth_cell_t right)
{
    return combined(left, right, 0, forth_unsigned(left) | forth_unsigned(right));
}

static forth_cell_t bit_xor(forth_cell_t left, forth_cell_t right)
{
    return combined(left, right, 0, forth_unsigned(left) ^ forth_unsigned(right));
}

static forth_cell_t shift_left(forth_cell_t left, forth_cell_t right)
{
    return made_from(left, right, (uint32_t)forth_unsigned(left) << MIN(forth_unsigned(right), 16));
}

static forth_cell_t shift_right(forth_cell_t left, forth_cell_t right)
{
    return made_from(left, right, forth_unsigned(left) >> MIN(forth_unsigned(right), 16));
}

static forth_cell_t equal(forth_cell_t left, forth_cell_t right)
{
    /* A token is no number, even if the host gives it the same bits. */
    bool comparable = (left.kind == CELL_TOKEN) == (right.kind == CELL_TOKEN);
    return forth_number(-(comparable && forth_unsigned(left) == forth_unsigned(right)));
}

static forth_cell_t less(forth_cell_t left, forth_cell_t right)
{
    return forth_number(-(forth_signed(left) < forth_signed(right)));
}

static forth_cell_t unsigned_less(forth_cell_t left, forth_cell_t right)
{
    return forth_number(-(forth_unsigned(left) < forth_unsigned(right)));
}

static void halve(forth_host_t *host)
{
    forth_cell_t cell = host_pop(host);
    host_push(host, made_from(cell, cell, (uint32_t)(forth_signed(cell) >> 1)));
}

static void multiply_wide(forth_host_t *host)
{
    forth_cell_t right = host_pop(host);
    forth_cell_t left = host_pop(host);
    uint32_t product = (uint32_t)forth_unsigned(left) * forth_unsigned(right);
    host_push(host, made_from(left, right, product));
    host_push(host, made_from(left, right, product >> 16));
}

static void divide_wide(forth_host_t *host)
{
    forth_cell_t divisor = host_pop(host);
    forth_cell_t high = host_pop(host);
    forth_cell_t low = host_pop(host);
    if (forth_unsigned(divisor) == 0)
        host_fail(host, "division by zero");
    uint32_t dividend = (uint32_t)forth_unsigned(high) << 16 | forth_unsigned(low);
    forth_cell_t origin = made_from(high, low, 0);
    host_push(host, made_from(origin, divisor, dividend % forth_unsigned(divisor)));
    host_push(host, made_from(origin, divisor, dividend / forth_unsigned(divisor)));
}

const host_word_t host_arithmetic_words[] = {
    {"+", .flags = WORD_PRIMITIVE, .compute = host_add},
    {"-", .flags = WORD_PRIMITIVE, .compute = subtract},
    {"and", .flags = WORD_PRIMITIVE, .compute = bit_and},
    {"or", .flags = WORD_PRIMITIVE, .compute = bit_or},
    {"xor", .flags = WORD_PRIMITIVE, .compute = bit_xor},
    {"=", .flags = WORD_PRIMITIVE, .compute = equal},
    {"<", .flags = WORD_PRIMITIVE, .compute = less},
    {"u<", .flags = WORD_PRIMITIVE, .compute = unsigned_less},
    {"2/", halve, .flags = WORD_PRIMITIVE},
    {"um*", multiply_wide, .flags = WORD_PRIMITIVE},
    {"um/mod", divide_wide, .flags = WORD_PRIMITIVE},
    {"*", .compute = multiply},
    {"lshift", .compute = shift_left},
    {"rshift", .compute = shift_right},
    {0},
};

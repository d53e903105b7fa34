/* The towers of Hanoi with eight discs: four byte arguments, and recursion within 12 calls.
 * expect: 0x862D */
#include <stdint.h>

enum { DISCS = 8, PEGS = 3 };

static uint8_t discs[PEGS][DISCS];
static uint8_t heights[PEGS];
static uint16_t checksum;

static void put(uint8_t peg, uint8_t disc)
{
    discs[peg][heights[peg]++] = disc;
}

static uint8_t take(uint8_t peg)
{
    return discs[peg][--heights[peg]];
}

static void move_disc(uint8_t from, uint8_t to)
{
    uint8_t disc = take(from);
    put(to, disc);
    checksum = checksum * 5 + disc + to;
}

static void move_tower(uint8_t height, uint8_t from, uint8_t to, uint8_t spare)
{
    if (height > 1)
        move_tower(height - 1, from, spare, to);
    move_disc(from, to);
    if (height > 1)
        move_tower(height - 1, spare, to, from);
}

int main(void)
{
    for (uint8_t disc = DISCS; disc > 0; disc--)
        put(0, disc);
    move_tower(DISCS, 0, 2, 1);
    return checksum + heights[2];
}

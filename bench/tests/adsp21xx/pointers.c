/* Where 14-bit index registers, a remembered I0 and the loop counter could part from C. The host's compiler
 * gives the answer. */
#include <stdint.h>

typedef struct node {
    struct node *next;
    int16_t first, gap[5], last;
    int32_t wide;
} node_t;

static node_t nodes[3] = {
    {&nodes[1], 1, {0}, 2, 0x10002}, {&nodes[2], 3, {0}, 4, -5}, {0, 5, {0}, 6, 0x7FFF8000}};
static int16_t table[8] = {3, 1, 4, 1, 5, 9, 2, 6};
static volatile int16_t far_index = 20003, divisor = 7;
static uint16_t sum;

static void note(int32_t value)
{
    sum = (uint16_t)(sum * 31U + (uint16_t)value + 3U * (uint16_t)((uint32_t)value >> 16));
}

static int16_t unless_marked(const int16_t *pointer)
{
    return pointer == (const int16_t *)-1 ? 77 : *pointer;
}

static void far_outside(void)
{
    int16_t local[4] = {10, 20, 30, 40};
    note(table[far_index - 20000]);
    note(local[far_index - 20001]);
    note(local + (far_index - 20002) == &local[1]);
}

static void walk(node_t *node)
{
    for (; node; node = node->next) {
        node->last += node->first;
        if (node->wide < 0)
            node->gap[4] = node->last;
        node->wide += node->gap[4];
        node->first = (int16_t)(node->wide >> 8);
    }
}

static int32_t four_pointers(const int16_t *a, const int16_t *b, const int32_t *c, int16_t *d)
{
    int32_t total = 0;
    for (uint16_t turn = 0; turn < 3; turn++) {
        total -= (int32_t)*a++ * *b--;
        total += *c / divisor;
        *d = (int16_t)total;
        d += 2;
    }
    return total;
}

static uint16_t leaves_early(uint16_t value)
{
    for (uint16_t outer = 0; outer < 9; outer++) {
        for (uint16_t inner = 0; inner < 5; inner++) {
            value = (uint16_t)(value * 5U + 1U);
            if (value & 0x100)
                break;
        }
        for (uint16_t inner = 0; inner < 4; inner++)
            value = (uint16_t)(value & 1 ? value >> 1 ^ 0xA001 : value >> 1);
    }
    return value;
}

static int16_t large_frame(int16_t index)
{
    volatile int16_t words[7000];
    words[0] = 1;
    words[6999] = index;
    words[index] = 3;
    return (int16_t)(words[0] + words[6999] + words[4321]);
}

int main(void)
{
    int16_t outputs[6] = {0};
    note(unless_marked((const int16_t *)-1) + unless_marked(&table[5]));
    far_outside();
    walk(nodes);
    for (const node_t *node = nodes; node < nodes + 3; node++)
        note(node->first + node->last + node->wide);
    note(four_pointers(table, table + 7, &nodes[0].wide, outputs));
    for (const int16_t *output = outputs; output != outputs + 6; output++)
        note(*output);
    note(leaves_early(sum));
    note(large_frame(4321));
    return sum;
}

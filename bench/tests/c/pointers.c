/* Pointers to globals, constants and locals, and their arithmetic.
 * expect: 0x600D */
#include "check.h"

#include <stddef.h>

typedef struct node {
    const struct node *next;
    int16_t value;
} node_t;

static int16_t variables[4] = {1, 2, 3, 4};
static const int16_t constants[4] = {10, 20, 30, 40};
static int32_t grid[3][5];
static uint8_t large[700];
static const node_t last = {NULL, 3};
static node_t middle = {&last, 20};

static int sum(const int16_t *first, const int16_t *end)
{
    int total = 0;
    while (first < end)
        total += *first++;
    return total;
}

static int walk(const node_t *node)
{
    int total = 0;
    for (; node; node = node->next)
        total += node->value;
    return total;
}

static void redirect(const int16_t **pointer, const int16_t *target)
{
    *pointer = target;
}

static int aliased(int16_t *first, int16_t *second)
{
    *first = 1;
    *second = 2;
    return *first;
}

static void spaces(void)
{
    int16_t locals[3] = {100, 200, 300};
    const int16_t *pointer = NULL;
    node_t first = {&middle, 100};
    CHECK(sum(variables, variables + 4) == 10 && sum(constants + 1, &constants[4]) == 90 &&
          sum(locals, locals + 3) == 600);
    CHECK(walk(&first) == 123 && walk(NULL) == 0);
    redirect(&pointer, &locals[2]);
    CHECK(pointer[-1] == 200 && pointer - locals == 2 && locals - pointer == -2 && pointer != constants);
    CHECK(*(const int16_t *)(uintptr_t)pointer == 300);
    redirect(&pointer, constants);
    CHECK(2 [pointer] == 30 && pointer == constants && *(const int16_t *)(const void *)(pointer + 3) == 40);
    CHECK(aliased(locals, locals) == 2 && aliased(locals, variables) == 1);
}

static void arrays(void)
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 5; column++)
            grid[row][column] = row * 100000 + column;
    int32_t(*row)[5] = grid;
    CHECK(row[2][4] == 200004 && (*++row)[1] == 100001 && &grid[2] - row == 1);
    for (int index = 0; index < 700; index++)
        large[index] = index / 3;
    uint8_t *cursor = large + 250;
    CHECK(cursor[449] == 233 && *--cursor == 83 && (*cursor++)++ == 83 && large[249] == 84);
}

int main(void)
{
    spaces();
    arrays();
    return VERDICT;
}

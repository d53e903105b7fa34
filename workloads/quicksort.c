/* Quicksort of 96 words: pointer arguments, and recursion on the smaller part only.
 * expect: 0x097E */
#include <stdint.h>

enum { COUNT = 96 };

static int16_t values[COUNT];
static uint16_t seed = 1;

static int16_t next_random(void)
{
    seed = seed * 25173U + 13849U;
    return (int16_t)(seed >> 4) - 2048;
}

static void swap(int16_t *left, int16_t *right)
{
    int16_t kept = *left;
    *left = *right;
    *right = kept;
}

static int16_t *partition(int16_t *first, int16_t *last)
{
    int16_t pivot = *last;
    int16_t *boundary = first;
    for (int16_t *item = first; item < last; item++)
        if (*item < pivot)
            swap(item, boundary++);
    swap(boundary, last);
    return boundary;
}

static void sort(int16_t *first, int16_t *end)
{
    while (end - first > 1) {
        int16_t *pivot = partition(first, end - 1);
        if (pivot - first < end - pivot) {
            sort(first, pivot);
            first = pivot + 1;
        } else {
            sort(pivot + 1, end);
            end = pivot;
        }
    }
}

int main(void)
{
    for (uint8_t index = 0; index < COUNT; index++)
        values[index] = next_random();
    sort(values, values + COUNT);

    uint16_t checksum = 0;
    for (uint8_t index = 0; index < COUNT; index++)
        checksum = checksum * 3 + (uint16_t)values[index];
    return checksum;
}

/* Loops, switch, goto and Duff's device.
 * expect: 0x600D */
#include "check.h"

static int dense(uint8_t value)
{
    switch (value) {
    case 3: return 30;
    case 4:
    case 5: return 45;
    default: return -1;
    case 7: value += 1; /* falls through */
    case 8: return value;
    case 10 ... 12: return 100;
    }
}

static int sparse(int32_t value)
{
    switch (value) {
    case -100000: return 1;
    case -300: return 2;
    case -1: return 3;
    case 0: return 4;
    case 9: return 5;
    case 200: return 6;
    case 4000: return 7;
    case 65536: return 8;
    case 65545: return 9;
    }
    return 0;
}

static int duff(int count)
{
    int done = 0, turns = (count + 3) / 4;
    switch (count % 4) {
    case 0: do { done++;
        case 3: done++;
        case 2: done++;
        case 1: done++;
        } while (--turns > 0);
    }
    return done;
}

static int into_loop(int skip)
{
    int count = 0, index = 200;
    if (skip)
        goto middle;
    for (index = 0; index < 10; index++) {
        count += 100;
    middle:
        count += index;
    }
    return count;
}

static int nested_loops(void)
{
    int sum = 0;
    for (int outer = 0; outer < 300; outer += 50) {
        int inner = 0;
        while (1) {
            if (++inner == 2)
                continue;
            if (inner > 3)
                break;
            if (outer == 250)
                goto done;
            sum += outer + inner;
        }
    }
done:
    return sum;
}

/* The counter is not set afresh, so it passes its loop's limit. */
static int resumed_loop(void)
{
    int counter = 0;
    for (int round = 0; round < 100; round++) {
        do
            counter += 3;
        while (counter < 10);
    }
    return counter;
}

static int counted_down(uint8_t count, int step)
{
    int total = 0;
    while (count--)
        total += step;
    for (int8_t index = -3; index < 9; index += 4)
        total += 100;
    for (uint8_t index = 0; index < 10; index += 4)
        total += 1000;
    while (step--)
        total++;
    return total + step;
}

int main(void)
{
    CHECK(dense(0) == -1 && dense(3) == 30 && dense(5) == 45 && dense(6) == -1 && dense(7) == 8);
    CHECK(dense(11) == 100 && dense(13) == -1 && dense(255) == -1);
    CHECK(sparse(-100000) == 1 && sparse(-1) == 3 && sparse(9) == 5 && sparse(65545) == 9 &&
          sparse(65535) == 0);
    CHECK(duff(1) == 1 && duff(4) == 4 && duff(11) == 11);
    CHECK(into_loop(0) == 1045 && into_loop(1) == 200);
    CHECK(nested_loops() == 1020);
    CHECK(resumed_loop() == 309);
    CHECK(counted_down(0, 0) == 3299 && counted_down(5, 2) == 3311);
    return VERDICT;
}

/* Structs and unions: copied, passed, returned, nested, anonymous and flexible.
 * expect: 0x600D */
#include "check.h"

#include <stddef.h>

typedef struct {
    int16_t x, y;
} point_t;

typedef struct {
    uint8_t tag;
    point_t corners[2];
    int32_t area;
} box_t;

struct variant {
    int kind;
    union {
        int32_t number;
        struct {
            uint8_t low, high;
        };
    };
};

static struct message {
    uint8_t length;
    int16_t words[];
} message = {3, {7, 8, 9}};

static point_t shared = {1, 2};

static point_t flipped(point_t point)
{
    int16_t x = point.x;
    point.x = point.y;
    point.y = x;
    return point;
}

static point_t flipped_shared(void)
{
    return (point_t){shared.y, shared.x};
}

static point_t added(point_t left, point_t right)
{
    return flipped((point_t){left.y + right.y, left.x + right.x});
}

static box_t measured(box_t box)
{
    box.area = (int32_t)box.corners[1].x * box.corners[1].y;
    return box;
}

static void by_value(void)
{
    point_t point = {3, 4}, other = flipped(point);
    CHECK(point.x == 3 && other.x == 4 && other.y == 3);
    CHECK(added(flipped(point), flipped(shared)).x == 6);
    shared = flipped_shared();
    CHECK(shared.x == 2 && shared.y == 1);
    point = other = shared;
    CHECK(point.y == 1 && (point.x ? flipped(other) : other).x == 1);
}

static void nested(void)
{
    box_t box = {9, {{0, 0}, {300, 400}}, 0};
    box = measured(box);
    CHECK(box.tag == 9 && box.area == 120000 && measured(box).corners[1].y == 400);
}

int main(void)
{
    by_value();
    nested();
    struct variant variant = {.kind = 1, .high = 5};
    variant.low = 4;
    CHECK(variant.low + variant.high == 9 &&
          offsetof(struct variant, low) == offsetof(struct variant, number));
    CHECK(message.words[message.length - 1] == 9);
    return VERDICT;
}

/* Initialisers: designated, with braces left out, overridden, and constant addresses.
 * expect: 0x600D */
#include "check.h"

#define LENGTH(array) (sizeof(array) / sizeof *(array))

struct pair {
    int a, b;
};

struct outer {
    struct pair pairs[2];
    char name[4];
    int last;
};

static int sparse[] = {[4] = 40, 50, [1] = 10, [7 ... 8] = 70};
static int elided[][2] = {1, 2, 3, 4, 5};
static struct outer flat = {1, 2, 3, 4, "abc", 5};
static struct outer resumed = {.pairs[0].b = 2, 3, 4, {'x'}, 6};
static struct outer overridden = {.pairs = {{1, 2}, {3, 4}}, .pairs[1] = {9}};
static int *const inside = &flat.pairs[1].b, *const past = sparse + 5;
static struct pair *literal = &(struct pair){.b = 8};
static const char *const names[] = {"zero", "one" + 1};
static char exact[3] = "abc", braced[] = {"de"};
static union {
    int first;
    int32_t second;
} chosen = {.second = 100000};
static struct {
    char name[3];
    int value;
} labelled[] = {"ab", 1, "c", 2};
static int distance = &flat.pairs[1] - flat.pairs, has_address = &flat != 0, letter = "abc"[1];
static const int width = 3;
static int scalar = {width * 2};
int tentative[2];
int tentative[2] = {5, 6};

static void statics(void)
{
    CHECK(LENGTH(sparse) == 9 && sparse[0] == 0 && sparse[1] == 10 && sparse[5] == 50 && sparse[8] == 70);
    CHECK(LENGTH(elided) == 3 && elided[1][0] == 3 && elided[2][1] == 0);
    CHECK(flat.pairs[1].a == 3 && flat.name[2] == 'c' && flat.last == 5);
    CHECK(resumed.pairs[0].a == 0 && resumed.pairs[1].b == 4 && resumed.name[0] == 'x' && resumed.last == 6);
    CHECK(overridden.pairs[0].b == 2 && overridden.pairs[1].a == 9 && overridden.pairs[1].b == 0);
    CHECK(labelled[1].name[0] == 'c' && labelled[1].value == 2 && distance == 1 && has_address &&
          letter == 'b');
    CHECK(*inside == 4 && *past == 50 && literal->b == 8 && names[1][0] == 'n');
    CHECK(exact[2] == 'c' && LENGTH(braced) == 3 && chosen.second == 100000 && scalar == 6 &&
          tentative[1] == 6);
}

static void locals(int seven)
{
    struct pair pair = {seven, seven + 1};
    struct outer outer = {pair, 1, .last = seven};
    uint8_t table[13] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    char text[6] = "hi";
    CHECK(outer.pairs[0].b == 8 && outer.pairs[1].a == 1 && !outer.pairs[1].b && !outer.name[3] &&
          outer.last == 7);
    CHECK(table[seven] == 8 && table[12] == 0 && text[1] == 'i' && text[5] == 0);
    for (int round = 0; round < 2; round++) {
        int *fresh = (int[]){1, seven};
        CHECK(fresh[0]++ == 1 && fresh[1] == 7);
    }
}

static int counter(void)
{
    static int count = 10;
    return count++;
}

int main(void)
{
    statics();
    locals(7);
    CHECK(counter() == 10 && counter() == 11);
    return VERDICT;
}

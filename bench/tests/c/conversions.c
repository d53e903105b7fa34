/* Promotions, casts, _Bool, and operations by constants that become cheaper ones.
 * expect: 0x600D */
#include "check.h"

#include <limits.h>
#include <stdbool.h>

static volatile int8_t minus_three = -3;
static volatile uint8_t big_byte = 200;
static volatile int16_t minus_thousand = -1000;
static volatile uint16_t big_word = 60000;
static volatile int32_t negative_long = -100001;

static bool as_bool(int32_t value)
{
    return value;
}

static void casts(void)
{
    CHECK((uint8_t)minus_three == 253 && (uint16_t)minus_three == 65533 &&
          (uint32_t)minus_three == 0xFFFFFFFD);
    CHECK((int8_t)big_byte == -56 && (int32_t)big_word == 60000 && (int16_t)big_word == -5536);
    CHECK((uint8_t)negative_long == 0x5F && (int16_t)negative_long == 31071);
    CHECK(big_byte + big_byte == 400 && minus_three < big_byte && ~big_byte == -201);
    CHECK(as_bool(0x10000) == 1 && as_bool(0) == 0 && (bool)256 == 1);
    CHECK(-1 > 0U && CHAR_MIN < 0 && UCHAR_MAX == (unsigned char)-1 && INT_MAX == UINT_MAX / 2);

    bool flag = 0;
    flag += 2;
    flag++;
    CHECK(flag == 1);
    uint8_t wraps = 255;
    CHECK(wraps++ == 255 && wraps == 0 && --wraps == 255 && (wraps += 3) == 2);
}

static void by_constants(void)
{
    CHECK(minus_three / 2 == -1 && minus_three % 2 == -1 && minus_three >> 1 == -2);
    CHECK(minus_thousand / 16 == -62 && minus_thousand % 16 == -8 && minus_thousand * 10 == -10000);
    CHECK(negative_long / 1024 == -97 && negative_long % 1024 == -673 && negative_long >> 16 == -2);
    CHECK(big_word / 256 == 234 && big_word % 256 == 96 && big_word / 10 == 6000 && big_byte % 10 == 0);
    CHECK((uint16_t)(big_byte * (unsigned)big_byte) == 40000 && minus_three * big_byte == -600);
    CHECK((int32_t)minus_thousand * minus_thousand == 1000000 &&
          (uint32_t)big_word * big_word == 3600000000U);
    CHECK((int32_t)minus_thousand * big_word == -60000000);
}

int main(void)
{
    casts();
    by_constants();
    return VERDICT;
}

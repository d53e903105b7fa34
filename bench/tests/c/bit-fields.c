/* Bit-fields: signed, unsigned, wide, in unions and in initialisers.
 * expect: 0x600D */
#include "check.h"

enum mode { OFF, SLOW, FAST, RACING };

struct flags {
    unsigned ready : 1;
    signed int trim : 4;
    unsigned : 2;
    unsigned count : 9;
    unsigned : 0;
    enum mode mode : 2;
    _Bool on : 1;
    uint32_t address : 20;
    int32_t offset : 12;
};

union control {
    uint8_t raw;
    struct {
        uint8_t enable : 1, channel : 3, gain : 4;
    } bits;
};

static union {
    struct {
        unsigned low : 3, high : 5;
    } bits;
    uint8_t raw;
} status = {{5, 17}};

static struct flags preset = {1, -8, 300, RACING, 1, 0xABCDE, -2000};

static void check_preset(const struct flags *flags)
{
    CHECK(flags->ready == 1 && flags->trim == -8 && flags->count == 300 && flags->mode == RACING);
    CHECK(flags->on && flags->address == 0xABCDE && flags->offset == -2000);
}

int main(void)
{
    struct flags flags = {.mode = RACING, .ready = 1, .address = 0xABCDE, .count = 300};
    flags.trim = 7;
    CHECK(flags.trim++ == 7);
    flags.on = 2;
    flags.offset -= 2000;
    check_preset(&preset);
    check_preset(&flags);
    CHECK((flags.count += 300) == 88 && flags.trim == -8 && flags.ready - 2 < 0);

    union control control = {0xA5};
    CHECK(control.bits.enable == 1 && control.bits.channel == 2 && control.bits.gain == 10);
    control.bits.channel = 7;
    CHECK(control.raw == 0xAF && status.raw == 0x8D);
    return VERDICT;
}

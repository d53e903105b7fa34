/* The 8052's three timers and its UART. They are brought up to date only when looked at, and say when they
 * will next raise a flag. No pin is driven from outside, and input waits until the last byte has been taken.
 */
#include "emu/mcs51/mcs51.h"

enum { TCON = MCS51_SFR_TCON, TMOD, TL0, TL1, TH0, TH1, SCON = 0x98, SBUF };
enum { T2CON = 0xC8, RCAP2L = 0xCA, RCAP2H, TL2, TH2 };

enum { IE0 = 0x02, IE1 = 0x08, TR0 = 0x10, TF0 = 0x20, TR1 = 0x40, TF1 = 0x80 }; /* in TCON */
enum { MODE = 0x03, COUNTS_PIN = 0x04, GATE = 0x08, SPLIT_MODE = 3 };            /* in each half of TMOD */
enum { CAPTURE = 0x01, T2_COUNTS_PIN = 0x02, TR2 = 0x04, TCLK = 0x10, RCLK = 0x20, EXF2 = 0x40, TF2 = 0x80 };
enum { RI = 0x01, TI = 0x02, REN = 0x10 }; /* in SCON */
enum { SMOD = 0x80, INT0_PIN = 0x04, CLOCKS_PER_CYCLE = 12 };

/* The timers, in all their modes, are up to four counters. */
typedef struct {
    uint8_t low, high; /* its SFRs; no high one if it has 8 bits */
    uint8_t low_bits;
    uint8_t counts_per_cycle; /* 0 if it is stopped */
    uint16_t reload;
    uint8_t flag_register, flag, source;
} counter_t;

enum { TIMER0, TIMER1, TIMER2, UPPER_TIMER0, COUNTER_COUNT };

static bool timer0_is_split(const uint8_t *sfr)
{
    return (sfr[TMOD] & MODE) == SPLIT_MODE;
}

/* When timer 0 is split it takes timer 1's run bit and flag, and timer 1 runs unless it too is in mode 3. */
EMU_INLINE counter_t timer(const uint8_t *sfr, int number)
{
    unsigned control = sfr[TMOD] >> 4 * number, mode = control & MODE;
    bool robbed = number == TIMER1 && timer0_is_split(sfr);
    bool gate_open = !(control & GATE) || sfr[MCS51_SFR_P3] & INT0_PIN << number;
    bool held = control & COUNTS_PIN || (number == TIMER1 && mode == SPLIT_MODE);
    return (counter_t){.low = TL0 + number,
                       .high = mode < 2 ? TH0 + number : 0,
                       .low_bits = mode == 0 ? 5 : 8,
                       .counts_per_cycle = (robbed || sfr[TCON] & TR0 << 2 * number) && gate_open && !held,
                       .reload = mode == 2 ? sfr[TH0 + number] : 0,
                       .flag_register = TCON,
                       .flag = robbed ? 0 : TF0 << 2 * number,
                       .source = MCS51_TIMER0 << 2 * number};
}

/* As a baud generator it counts every other clock and raises no flag. */
EMU_INLINE counter_t timer2(const uint8_t *sfr)
{
    bool baud = sfr[T2CON] & (TCLK | RCLK), runs = (sfr[T2CON] & (TR2 | T2_COUNTS_PIN)) == TR2;
    return (counter_t){.low = TL2,
                       .high = TH2,
                       .low_bits = 8,
                       .counts_per_cycle = runs * (baud ? CLOCKS_PER_CYCLE / 2 : 1),
                       .reload = baud || !(sfr[T2CON] & CAPTURE) ? sfr[RCAP2H] << 8 | sfr[RCAP2L] : 0,
                       .flag_register = T2CON,
                       .flag = baud ? 0 : TF2,
                       .source = MCS51_TIMER2};
}

EMU_INLINE counter_t describe(const uint8_t *sfr, int number)
{
    if (number != UPPER_TIMER0)
        return number == TIMER2 ? timer2(sfr) : timer(sfr, number);
    return (counter_t){.low = TH0,
                       .low_bits = 8,
                       .counts_per_cycle = timer0_is_split(sfr) && sfr[TCON] & TR1,
                       .flag_register = TCON,
                       .flag = TF1,
                       .source = MCS51_TIMER1};
}

static uint32_t modulus(counter_t counter)
{
    return 1U << (counter.low_bits + (counter.high ? 8 : 0));
}

static uint32_t counter_value(const uint8_t *sfr, counter_t counter)
{
    return (counter.high ? sfr[counter.high] << counter.low_bits : 0) |
           sfr[counter.low] % (1U << counter.low_bits);
}

EMU_INLINE void count(uint8_t *sfr, counter_t counter, uint64_t cycles)
{
    uint64_t value = counter_value(sfr, counter) + cycles * counter.counts_per_cycle;
    if (value >= modulus(counter)) {
        value = counter.reload + (value - modulus(counter)) % (modulus(counter) - counter.reload);
        sfr[counter.flag_register] |= counter.flag;
    }
    unsigned low_mask = (1U << counter.low_bits) - 1;
    sfr[counter.low] = (sfr[counter.low] & ~low_mask) | (value & low_mask);
    if (counter.high)
        sfr[counter.high] = value >> counter.low_bits;
}

/* 0 if the timer that sets the rate is stopped. */
static uint64_t bit_clocks(const uint8_t *sfr, unsigned timer2_bit)
{
    unsigned mode = sfr[SCON] >> 6, divider = sfr[MCS51_SFR_PCON] & SMOD ? 16 : 32;
    if (mode % 2 == 0)
        return mode == 0 ? CLOCKS_PER_CYCLE : 2 * divider;
    bool by_timer2 = sfr[T2CON] & timer2_bit;
    counter_t counter = describe(sfr, by_timer2 ? TIMER2 : TIMER1);
    if (counter.counts_per_cycle == 0)
        return 0;
    return (modulus(counter) - counter.reload) * (CLOCKS_PER_CYCLE / counter.counts_per_cycle) *
           (by_timer2 ? 16 : divider);
}

/* When a character that starts now reaches its stop bit. */
static uint64_t character_time(const mcs51_t *cpu, unsigned timer2_bit)
{
    unsigned bits = cpu->sfr[SCON] >> 6 < 2 ? 9 : 10;
    uint64_t clocks = bits * bit_clocks(cpu->sfr, timer2_bit);
    return clocks ? cpu->devices.time + (clocks + CLOCKS_PER_CYCLE - 1) / CLOCKS_PER_CYCLE : EMU_NEVER;
}

static void schedule_uart(mcs51_t *cpu)
{
    mcs51_devices_t *devices = &cpu->devices;
    if (devices->sending && devices->sent_time == EMU_NEVER)
        devices->sent_time = character_time(cpu, TCLK);
    if (!cpu->blocks.emu.input_left || (cpu->sfr[SCON] & (REN | RI)) != REN)
        devices->receive_time = EMU_NEVER;
    else if (devices->receive_time == EMU_NEVER)
        devices->receive_time = character_time(cpu, RCLK);
}

void mcs51_reset_devices(mcs51_t *cpu)
{
    cpu->devices = (mcs51_devices_t){
        .time = cpu->blocks.emu.totals.cycles, .sent_time = EMU_NEVER, .receive_time = EMU_NEVER};
}

bool mcs51_is_device(uint8_t address, unsigned access)
{
    switch (address) {
    case TL0 ... TH1:
    case TL2 ... TH2: return true;
    case MCS51_SFR_PCON ... TMOD:
    case SCON ... SBUF:
    case MCS51_SFR_P3:
    case T2CON ... RCAP2H: return access & EMU_WRITE;
    default: return false;
    }
}

void mcs51_advance_devices(mcs51_t *cpu, uint64_t time)
{
    mcs51_devices_t *devices = &cpu->devices;
    if (!cpu->blocks.emu.machine.devices)
        return;
    schedule_uart(cpu);
    if (time <= devices->time)
        return;
#pragma GCC unroll 4
    for (int number = 0; number < COUNTER_COUNT; number++) {
        counter_t counter = describe(cpu->sfr, number);
        if (counter.counts_per_cycle)
            count(cpu->sfr, counter, time - devices->time);
    }
    if (devices->sent_time <= time) {
        cpu->sfr[SCON] |= TI;
        devices->sending = false;
        devices->sent_time = EMU_NEVER;
    }
    if (devices->receive_time <= time) {
        cpu->sfr[SCON] |= RI;
        cpu->sfr[SBUF] = devices->received = emu_take_input(&cpu->blocks.emu);
        devices->receive_time = EMU_NEVER;
    }
    devices->time = time;
}

void mcs51_device_stored(mcs51_t *cpu, uint8_t address)
{
    if (address == SBUF) {
        emu_put_output(&cpu->blocks.emu, cpu->sfr[SBUF]);
        cpu->sfr[SBUF] = cpu->devices.received;
        cpu->devices.sending = true;
        cpu->devices.sent_time = EMU_NEVER;
    }
    schedule_uart(cpu);
}

unsigned mcs51_device_requests(const mcs51_t *cpu)
{
    const uint8_t *sfr = cpu->sfr;
    return (sfr[TCON] & IE0 ? MCS51_INT0 : 0) | (sfr[TCON] & TF0 ? MCS51_TIMER0 : 0) |
           (sfr[TCON] & IE1 ? MCS51_INT1 : 0) | (sfr[TCON] & TF1 ? MCS51_TIMER1 : 0) |
           (sfr[SCON] & (RI | TI) ? MCS51_SERIAL : 0) | (sfr[T2CON] & (TF2 | EXF2) ? MCS51_TIMER2 : 0);
}

/* With no pin held low, a level-triggered flag goes away too. */
void mcs51_acknowledge(mcs51_t *cpu, unsigned source)
{
    static const uint8_t flags[MCS51_TIMER2 + 1] = {
        [MCS51_INT0] = IE0, [MCS51_TIMER0] = TF0, [MCS51_INT1] = IE1, [MCS51_TIMER1] = TF1};
    cpu->sfr[TCON] &= ~flags[source];
}

uint64_t mcs51_next_flag_time(const mcs51_t *cpu, unsigned sources)
{
    const mcs51_devices_t *devices = &cpu->devices;
    if (!cpu->blocks.emu.machine.devices)
        return EMU_NEVER;
    uint64_t time =
        sources & MCS51_SERIAL ? emu_earlier(devices->sent_time, devices->receive_time) : EMU_NEVER;
#pragma GCC unroll 4
    for (int number = 0; number < COUNTER_COUNT; number++) {
        counter_t counter = describe(cpu->sfr, number);
        if (counter.counts_per_cycle && counter.source & sources &&
            counter.flag & ~cpu->sfr[counter.flag_register])
            time = emu_earlier(time, devices->time + modulus(counter) - counter_value(cpu->sfr, counter));
    }
    return time;
}

/* Software timers and an event queue: most calls go through pointers to functions.
 * expect: 0xCC2C */
#include <stdbool.h>
#include <stdint.h>

enum { TICKS = 120, TIMER_COUNT = 4, QUEUE_SIZE = 8 };

typedef void (*handler_t)(uint8_t argument);

typedef struct {
    handler_t handler;
    uint8_t period, remaining;
} soft_timer_t;

static soft_timer_t timers[TIMER_COUNT];
static handler_t queued_handlers[QUEUE_SIZE];
static uint8_t queued_arguments[QUEUE_SIZE];
static uint8_t queue_head, queue_tail;

static uint8_t leds, key_history, key_presses;
static uint16_t reading, log_checksum;

static void post(handler_t handler, uint8_t argument)
{
    queued_handlers[queue_head] = handler;
    queued_arguments[queue_head] = argument;
    queue_head = (queue_head + 1) % QUEUE_SIZE;
}

static bool dispatch_one(void)
{
    uint8_t slot = queue_tail;
    if (slot == queue_head)
        return false;
    queue_tail = (slot + 1) % QUEUE_SIZE;
    queued_handlers[slot](queued_arguments[slot]);
    return true;
}

static void start_timer(uint8_t index, handler_t handler, uint8_t period)
{
    timers[index].handler = handler;
    timers[index].period = period;
    timers[index].remaining = period;
}

static void run_timers(uint8_t now)
{
    for (soft_timer_t *timer = timers; timer < timers + TIMER_COUNT; timer++) {
        if (--timer->remaining == 0) {
            timer->remaining = timer->period;
            timer->handler(now);
        }
    }
}

static void on_log(uint8_t value)
{
    log_checksum = log_checksum * 3 + value;
}

static void on_key(uint8_t now)
{
    key_presses++;
    post(on_log, now);
}

static void on_sample(uint8_t sample)
{
    reading += sample - (reading >> 3);
    if (sample > 200)
        post(on_log, sample);
}

static void scan_key(uint8_t now)
{
    key_history = key_history << 1 | (now >> 3 & 1);
    if ((key_history & 0x0F) == 0x07)
        post(on_key, now);
}

static void start_conversion(uint8_t now)
{
    post(on_sample, now * 29);
}

static void blink(uint8_t now)
{
    leds ^= now & 4 ? 1 : 2;
    post(on_log, leds);
}

static void report(uint8_t now)
{
    post(on_log, (uint8_t)(reading >> 3) ^ now);
}

int main(void)
{
    start_timer(0, scan_key, 1);
    start_timer(1, start_conversion, 2);
    start_timer(2, blink, 5);
    start_timer(3, report, 7);
    for (uint8_t now = 0; now < TICKS; now++) {
        run_timers(now);
        while (dispatch_one())
            continue;
    }
    return log_checksum + key_presses;
}

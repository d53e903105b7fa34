/* A washing machine's state machine: a dense switch and many calls with one byte argument or none.
 * expect: 0xB1A7 */
#include <stdbool.h>
#include <stdint.h>

typedef enum { IDLE, FILLING, HEATING, WASHING, DRAINING, SPINNING, FINISHED } state_t;
enum { VALVE = 1, HEATER = 2, MOTOR = 4, PUMP = 8, DOOR_LOCK = 16 };
enum { TICKS = 600, FULL_LEVEL = 60, COLD = 15, HOT = 40, RINSES = 2 };

static uint8_t state, outputs, timer, rinses_left, loads_done;
static uint8_t level, temperature = COLD;

static void switch_on(uint8_t output)
{
    outputs |= output;
}

static void switch_off(uint8_t output)
{
    outputs &= ~output;
}

static bool is_on(uint8_t output)
{
    return (outputs & output) != 0;
}

static bool timer_expired(void)
{
    return timer == 0;
}

static void enter(uint8_t next, uint8_t output, uint8_t ticks)
{
    switch_off(VALVE | HEATER | MOTOR | PUMP);
    switch_on(output);
    state = next;
    timer = ticks;
}

static void after_draining(void)
{
    if (rinses_left == 0) {
        enter(SPINNING, MOTOR | PUMP, 25);
    } else {
        rinses_left--;
        enter(FILLING, VALVE, 0);
    }
}

static void step(bool start_pressed)
{
    switch (state) {
    case IDLE:
        if (start_pressed) {
            rinses_left = RINSES;
            enter(FILLING, VALVE | DOOR_LOCK, 0);
        }
        break;
    case FILLING:
        if (level >= FULL_LEVEL && rinses_left == RINSES)
            enter(HEATING, HEATER, 0);
        else if (level >= FULL_LEVEL)
            enter(WASHING, MOTOR, 10);
        break;
    case HEATING:
        if (temperature >= HOT)
            enter(WASHING, MOTOR, 30);
        break;
    case WASHING:
        if (timer_expired())
            enter(DRAINING, PUMP, 0);
        break;
    case DRAINING:
        if (level == 0)
            after_draining();
        break;
    case SPINNING:
        if (timer_expired())
            enter(FINISHED, 0, 5);
        break;
    case FINISHED:
        if (timer_expired()) {
            switch_off(DOOR_LOCK);
            loads_done++;
            enter(IDLE, 0, 0);
        }
        break;
    }
}

static void simulate_drum(void)
{
    if (is_on(VALVE)) {
        level += 4;
        temperature = COLD;
    }
    if (is_on(PUMP))
        level = level > 7 ? level - 7 : 0;
    if (is_on(HEATER))
        temperature++;
    if (!timer_expired())
        timer--;
}

int main(void)
{
    uint16_t checksum = 0;
    for (uint16_t tick = 0; tick < TICKS; tick++) {
        step(tick % 32 == 3);
        simulate_drum();
        checksum += (checksum << 1) + outputs;
    }
    return checksum + loads_done;
}

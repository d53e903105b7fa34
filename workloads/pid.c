/* A fixed-point PID loop that holds a motor's speed: small arithmetic helpers with 32-bit values.
 * expect: 0xCA3D */
#include <stdint.h>

enum { STEPS = 80, FULL_DRIVE = 1000 };

/* Gains have eight bits after the point. */
typedef struct {
    int16_t proportional_gain, integral_gain, derivative_gain;
    int16_t integral, last_error;
} controller_t;

static controller_t controller = {410, 38, 96, 0, 0};
static int16_t speed;

static int32_t scale(int16_t value, int16_t gain)
{
    return ((int32_t)value * gain + 128) >> 8;
}

static int16_t clamp(int32_t value, int16_t lowest, int16_t highest)
{
    if (value < lowest)
        return lowest;
    return value > highest ? highest : (int16_t)value;
}

static int16_t approach(int16_t value, int16_t goal, int16_t step)
{
    return value + clamp(goal - value, -step, step);
}

static int16_t control(controller_t *loop, int16_t wanted, int16_t measured)
{
    int16_t error = wanted - measured;
    loop->integral = clamp(loop->integral + scale(error, loop->integral_gain), -FULL_DRIVE, FULL_DRIVE);
    int32_t drive = loop->integral + scale(error, loop->proportional_gain);
    drive += scale(error - loop->last_error, loop->derivative_gain);
    loop->last_error = error;
    return clamp(drive, -FULL_DRIVE, FULL_DRIVE);
}

static void run_motor(int16_t drive, int16_t load)
{
    speed += (int16_t)scale(drive - load - speed / 2, 40);
}

int main(void)
{
    uint16_t checksum = 0;
    int16_t setpoint = 0;
    for (uint8_t step = 0; step < STEPS; step++) {
        setpoint = approach(setpoint, step < 50 ? 1200 : -400, 90);
        run_motor(control(&controller, setpoint, speed), step < 30 ? 50 : 300);
        checksum = checksum * 3 + (uint16_t)speed;
    }
    return checksum;
}

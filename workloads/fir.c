/* A 12-tap FIR filter in Q15: a multiply-accumulate loop over a circular delay line.
 * expect: 0x0837 */
#include <stdint.h>

enum { TAPS = 12, SAMPLES = 48 };

typedef struct {
    uint8_t newest;
    int16_t samples[TAPS];
} delay_line_t;

static const int16_t low_pass[TAPS] = {-212, -365, 412, 2650, 5790, 8109, 8109, 5790, 2650, 412, -365, -212};
static delay_line_t line;

static int16_t saturate(int32_t value)
{
    if (value > INT16_MAX)
        return INT16_MAX;
    if (value < INT16_MIN)
        return INT16_MIN;
    return (int16_t)value;
}

static void push_sample(delay_line_t *delay, int16_t sample)
{
    if (++delay->newest == TAPS)
        delay->newest = 0;
    delay->samples[delay->newest] = sample;
}

static int32_t dot_product(const int16_t *left, const int16_t *right, uint8_t count)
{
    int32_t sum = 0;
    for (; count > 0; count--)
        sum += (int32_t)*left++ * *right++;
    return sum;
}

/* The delay line wraps, so the sum is taken in two runs. */
static int16_t filter(delay_line_t *delay, const int16_t *taps, int16_t sample)
{
    push_sample(delay, sample);
    uint8_t recent = delay->newest + 1, older = TAPS - recent;
    int32_t sum = dot_product(taps, delay->samples + recent, older);
    sum += dot_product(taps + older, delay->samples, recent);
    return saturate((sum + 0x4000) >> 15);
}

static int16_t square_wave(uint8_t time)
{
    return (time & 16 ? 32000 : -32000) + (time & 1 ? 700 : -700);
}

int main(void)
{
    uint16_t checksum = 0;
    for (uint8_t time = 0; time < SAMPLES; time++)
        checksum = checksum * 3 + (uint16_t)filter(&line, low_pass, square_wave(time));
    return checksum;
}

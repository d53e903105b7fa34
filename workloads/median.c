/* Median and spread of sensor windows: large frames, with local arrays that are passed by address.
 * expect: 0x5887 */
#include <stdint.h>

enum { WINDOW = 9, WINDOWS = 16, BINS = 8 };

static uint16_t noise = 0xACE1;

static uint16_t read_sensor(void)
{
    noise = noise & 1 ? (noise >> 1) ^ 0xB400 : noise >> 1;
    return noise & 0x3FF;
}

static void insert_sorted(uint16_t *sorted, uint8_t count, uint16_t value)
{
    uint16_t *slot = sorted + count;
    for (; slot > sorted && slot[-1] > value; slot--)
        slot[0] = slot[-1];
    *slot = value;
}

static uint16_t median_of(const uint16_t *samples, uint16_t *spread)
{
    uint16_t sorted[WINDOW];
    for (uint8_t count = 0; count < WINDOW; count++)
        insert_sorted(sorted, count, samples[count]);
    *spread = sorted[WINDOW - 1] - sorted[0];
    return sorted[WINDOW / 2];
}

static uint8_t fullest_bin(const uint16_t *samples)
{
    uint8_t counts[BINS] = {0};
    uint8_t fullest = 0;
    for (uint8_t index = 0; index < WINDOW; index++)
        counts[samples[index] >> 7]++;
    for (uint8_t bin = 1; bin < BINS; bin++)
        if (counts[bin] > counts[fullest])
            fullest = bin;
    return fullest;
}

static uint16_t measure(void)
{
    uint16_t samples[WINDOW], spread;
    for (uint8_t index = 0; index < WINDOW; index++)
        samples[index] = read_sensor();
    uint16_t median = median_of(samples, &spread);
    return median + 4 * spread + fullest_bin(samples);
}

int main(void)
{
    uint16_t checksum = 0;
    for (uint8_t window = 0; window < WINDOWS; window++)
        checksum = checksum * 3 + measure();
    return checksum;
}

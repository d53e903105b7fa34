/* A thermostat's main loop: a wide call tree of over 40 small functions, written layer by layer.
 * expect: 0x1BA3 */
#include <stdbool.h>
#include <stdint.h>

enum { TICKS = 64, DIGITS = 4, LOG_SIZE = 16 };
enum { KEY_UP = 1, KEY_DOWN = 2, RELAY_HEAT = 1, RELAY_FAN = 2, FLAG_BYTE = 0x7E };

static const uint8_t segment_patterns[10] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
static const int16_t thermistor_curve[5] = {-50, 90, 200, 330, 520};

/* Temperatures are in tenths of a degree. */
static int16_t temperature = 180, setpoint = 205;
static uint16_t room = 420, line_checksum, display_checksum;
static uint8_t ticks, minutes, hours = 5, relays, rest_ticks;
static uint8_t key_samples[2], keys_held;
static uint8_t segments[DIGITS], log_entries[LOG_SIZE], log_position, packet_sum;

/* Hardware */

static uint16_t adc_read(void)
{
    return room + (ticks & 3);
}

static uint8_t port_read_keys(void)
{
    return ticks & 4 ? (ticks & 32 ? KEY_DOWN : KEY_UP) : 0;
}

static void spi_write(uint8_t byte)
{
    display_checksum += (display_checksum << 2) + byte;
}

static void uart_write(uint8_t byte)
{
    line_checksum += (line_checksum << 1) + byte;
}

static void relay_write(uint8_t mask, bool closed)
{
    relays = closed ? relays | mask : relays & ~mask;
}

static void eeprom_write(uint8_t address, uint8_t byte)
{
    log_entries[address] = byte;
}

static uint8_t eeprom_read(uint8_t address)
{
    return log_entries[address];
}

static bool relay_read(uint8_t mask)
{
    return (relays & mask) != 0;
}

/* Helpers */

static int16_t interpolate(int16_t low, int16_t high, uint8_t sixteenths)
{
    return low + ((high - low) * sixteenths >> 4);
}

static uint8_t segments_of(uint8_t digit)
{
    return segment_patterns[digit];
}

static bool wraps(uint8_t *counter, uint8_t step, uint8_t limit)
{
    *counter += step;
    if (*counter < limit)
        return false;
    *counter -= limit;
    return true;
}

static bool key_is_stable(uint8_t key)
{
    return (key_samples[0] & key_samples[1] & key) != 0;
}

static void packet_byte(uint8_t byte)
{
    packet_sum += byte;
    uart_write(byte);
}

static int16_t smooth(int16_t average, int16_t sample)
{
    return average + ((sample - average) >> 2);
}

static uint8_t log_next(uint8_t position)
{
    return (position + 1) % LOG_SIZE;
}

static bool is_between(uint8_t value, uint8_t first, uint8_t last)
{
    return value >= first && value <= last;
}

static int16_t limit(int16_t value, int16_t lowest, int16_t highest)
{
    return value < lowest ? lowest : value > highest ? highest : value;
}

/* Drivers */

static uint16_t sensor_sample(void)
{
    uint16_t sum = 0;
    for (uint8_t count = 0; count < 4; count++)
        sum += adc_read();
    return sum / 4;
}

static void display_digit(uint8_t position, uint8_t digit)
{
    segments[position] = segments_of(digit);
}

static void keys_sample(void)
{
    key_samples[1] = key_samples[0];
    key_samples[0] = port_read_keys();
}

static void packet_begin(uint8_t kind)
{
    uart_write(FLAG_BYTE);
    packet_sum = 0;
    packet_byte(kind);
}

static void heater_set(bool on)
{
    if (relay_read(RELAY_HEAT) != on)
        rest_ticks = 3;
    relay_write(RELAY_HEAT, on);
}

static void log_append(uint8_t entry)
{
    if (eeprom_read(log_position) != entry)
        eeprom_write(log_position, entry);
    log_position = log_next(log_position);
}

static int16_t sensor_linearize(uint16_t counts)
{
    uint8_t segment = counts >> 8;
    return interpolate(thermistor_curve[segment], thermistor_curve[segment + 1], counts >> 4 & 15);
}

static void display_send(uint8_t position)
{
    spi_write(position);
    spi_write(segments[position]);
}

static bool key_was_pressed(uint8_t key)
{
    bool was_held = (keys_held & key) != 0;
    keys_held = key_is_stable(key) ? keys_held | key : keys_held & ~key;
    return !was_held && (keys_held & key) != 0;
}

static void packet_word(uint16_t word)
{
    packet_byte(word >> 8);
    packet_byte(word & 0xFF);
}

static void fan_follow_heater(void)
{
    relay_write(RELAY_FAN, relay_read(RELAY_HEAT) || rest_ticks > 0);
}

static uint8_t log_highest(void)
{
    uint8_t highest = 0;
    for (uint8_t position = log_next(log_position); position != log_position; position = log_next(position))
        if (eeprom_read(position) > highest)
            highest = eeprom_read(position);
    return highest;
}

static void packet_end(void)
{
    uart_write(packet_sum);
}

/* Services */

static bool schedule_is_day(void)
{
    return is_between(hours, 6, 8) || is_between(hours, 17, 22);
}

static void display_number(uint16_t number)
{
    for (uint8_t position = 0; position < DIGITS; position++) {
        display_digit(position, number % 10);
        number /= 10;
    }
}

static void setpoint_adjust(int8_t change)
{
    setpoint = limit(setpoint + change, 100, 220);
}

static int16_t schedule_target(void)
{
    return schedule_is_day() ? setpoint : setpoint - 40;
}

static void display_refresh(void)
{
    for (uint8_t position = 0; position < DIGITS; position++)
        display_send(position);
}

static bool heat_is_wanted(void)
{
    int16_t margin = relay_read(RELAY_HEAT) ? 5 : -5;
    return temperature < schedule_target() + margin;
}

/* Tasks */

static void clock_task(void)
{
    if (wraps(&minutes, 20, 60))
        wraps(&hours, 1, 24);
}

static void sensor_task(void)
{
    temperature = smooth(temperature, sensor_linearize(sensor_sample()));
}

static void keys_task(void)
{
    keys_sample();
    if (key_was_pressed(KEY_UP))
        setpoint_adjust(5);
    if (key_was_pressed(KEY_DOWN))
        setpoint_adjust(-5);
}

static void control_task(void)
{
    if (rest_ticks > 0)
        rest_ticks--;
    else
        heater_set(heat_is_wanted());
    fan_follow_heater();
}

static void display_task(void)
{
    if (ticks % 4 == 0)
        display_number(keys_held ? setpoint : temperature);
    display_refresh();
}

static void log_task(void)
{
    log_append(temperature / 2);
    if (ticks % 16 == 0)
        log_append(log_highest());
}

static void report_task(void)
{
    packet_begin(relays);
    packet_word(temperature);
    packet_word(setpoint);
    packet_end();
}

int main(void)
{
    for (ticks = 0; ticks < TICKS; ticks++) {
        clock_task();
        sensor_task();
        keys_task();
        control_task();
        display_task();
        log_task();
        report_task();
        room += relays & RELAY_HEAT ? 14 : -6;
    }
    return line_checksum + display_checksum + log_entries[3];
}

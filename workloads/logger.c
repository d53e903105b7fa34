/* A data logger that packs, encrypts and stores records, then reads them back: over 30 functions.
 * expect: 0x170B */
#include <stdbool.h>
#include <stdint.h>

/* The functions stand in layers, and within a layer the writing and reading sides alternate. */

enum { CHANNELS = 3, RECORDS = 20, FLASH_SIZE = 192, PAGE_SIZE = 16, KEY = 0x1D2B };

static uint8_t flash[FLASH_SIZE], page[PAGE_SIZE];
static uint8_t flash_address, page_fill, pages_written;
static uint8_t bit_buffer, bit_count;
static uint16_t key_stream, sensor_state = 7, text_checksum;
static int16_t previous[CHANNELS], lowest, highest;
static uint8_t record_check, bad_records;

/* Primitives */

static void flash_seek(uint8_t address)
{
    flash_address = address;
}

static uint16_t rotate_left(uint16_t word)
{
    return word << 3 | word >> 13;
}

static uint16_t fold_sign(int16_t value)
{
    return value < 0 ? -2 * value - 1 : 2 * value;
}

static void console_put(char character)
{
    text_checksum += (text_checksum << 1) + (uint8_t)character;
}

static void flash_program(uint8_t byte)
{
    flash[flash_address++] = byte;
}

static uint8_t sensor_noise(void)
{
    sensor_state = sensor_state * 5 + 0x3619;
    return sensor_state >> 10;
}

static int16_t unfold_sign(uint16_t folded)
{
    return folded & 1 ? -(int16_t)(folded / 2) - 1 : (int16_t)(folded / 2);
}

static uint8_t flash_fetch(void)
{
    return flash[flash_address++];
}

static char hex_digit(uint8_t nibble)
{
    return nibble < 10 ? '0' + nibble : 'A' - 10 + nibble;
}

static void check_add(uint16_t value)
{
    record_check = (record_check + value + (value >> 4)) & 15;
}

/* Bytes */

static uint8_t cipher_apply(uint8_t byte)
{
    key_stream = rotate_left(key_stream) + KEY;
    return byte ^ key_stream >> 8;
}

static void page_flush(void)
{
    flash_seek(pages_written++ * PAGE_SIZE);
    for (uint8_t index = 0; index < page_fill; index++)
        flash_program(page[index]);
    page_fill = 0;
}

static void console_byte(uint8_t byte)
{
    console_put(hex_digit(byte >> 4));
    console_put(hex_digit(byte & 15));
}

static uint8_t stream_get(void)
{
    return cipher_apply(flash_fetch());
}

static void stream_put(uint8_t byte)
{
    page[page_fill++] = cipher_apply(byte);
    if (page_fill == PAGE_SIZE)
        page_flush();
}

static void console_text(const char *text)
{
    while (*text)
        console_put(*text++);
}

static void stream_rewind(void)
{
    flash_seek(0);
    key_stream = KEY;
    bit_count = 0;
    for (uint8_t channel = 0; channel < CHANNELS; channel++)
        previous[channel] = 0;
}

/* Nibbles and numbers */

static void nibble_put(uint8_t nibble)
{
    bit_buffer = bit_buffer << 4 | nibble;
    bit_count ^= 4;
    if (bit_count == 0)
        stream_put(bit_buffer);
}

static uint8_t nibble_get(void)
{
    bit_count ^= 4;
    if (bit_count == 0)
        return bit_buffer & 15;
    bit_buffer = stream_get();
    return bit_buffer >> 4;
}

static void console_word(uint16_t word)
{
    console_byte(word >> 8);
    console_byte(word & 0xFF);
    console_put(' ');
}

/* Three bits to a nibble, lowest first; the fourth says that more follow. */
static void number_put(uint16_t number)
{
    for (; number > 7; number >>= 3)
        nibble_put(8 | (number & 7));
    nibble_put(number);
}

static uint16_t number_get(void)
{
    uint16_t number = 0;
    for (uint8_t shift = 0;; shift += 3) {
        uint8_t nibble = nibble_get();
        number |= (uint16_t)(nibble & 7) << shift;
        if (nibble < 8)
            return number;
    }
}

/* Samples */

static int16_t sensor_read(uint8_t channel, uint8_t time)
{
    return 300 * channel - 9 * time + (sensor_noise() >> channel);
}

static void range_include(int16_t sample)
{
    if (sample < lowest)
        lowest = sample;
    if (sample > highest)
        highest = sample;
}

static void sample_put(uint8_t channel, int16_t sample)
{
    number_put(fold_sign(sample - previous[channel]));
    previous[channel] = sample;
    check_add(sample);
}

static int16_t sample_get(uint8_t channel)
{
    previous[channel] += unfold_sign(number_get());
    check_add(previous[channel]);
    return previous[channel];
}

/* Records */

static void record_write(uint8_t time)
{
    record_check = 0;
    for (uint8_t channel = 0; channel < CHANNELS; channel++)
        sample_put(channel, sensor_read(channel, time));
    nibble_put(record_check);
}

static void record_print(void)
{
    record_check = 0;
    for (uint8_t channel = 0; channel < CHANNELS; channel++) {
        int16_t sample = sample_get(channel);
        range_include(sample);
        console_word(sample);
    }
    bool is_intact = nibble_get() == record_check;
    bad_records += !is_intact;
    console_text(is_intact ? "ok\n" : "bad\n");
}

static void log_write(void)
{
    stream_rewind();
    for (uint8_t time = 0; time < RECORDS; time++)
        record_write(time);
    nibble_put(0);
    page_flush();
}

static void log_print(void)
{
    stream_rewind();
    for (uint8_t count = 0; count < RECORDS; count++)
        record_print();
    console_text("range ");
    console_word(lowest);
    console_word(highest);
}

int main(void)
{
    log_write();
    log_print();
    return bad_records ? 0 : text_checksum;
}

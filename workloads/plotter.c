/* Drawing on a small display: over 30 functions with up to five arguments, in alphabetical order.
 * expect: 0x852C */
#include <stdbool.h>
#include <stdint.h>

enum { WIDTH = 32, HEIGHT = 16, GLYPH_WIDTH = 3, GLYPH_HEIGHT = 5, READINGS = 8, FRAMES = 2 };

static const uint8_t bit_masks[8] = {0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80};
static const uint8_t digit_glyphs[10][GLYPH_WIDTH] = {
    {31, 17, 31}, {0, 31, 0},   {29, 21, 23}, {21, 21, 31}, {7, 4, 31},
    {23, 21, 29}, {31, 21, 29}, {1, 1, 31},   {31, 21, 31}, {23, 21, 31},
};

/* Each byte is a column of eight pixels. */
static uint8_t screen[WIDTH * HEIGHT / 8];
static uint8_t readings[READINGS], oldest_reading, random_state = 1, bus_pins, text_x;
static uint16_t bus_checksum;

static void bus_clock(void);
static void bus_select(bool is_data);
static void bus_shift(uint8_t byte);
static int8_t direction(uint8_t from, uint8_t to);
static uint8_t distance(uint8_t from, uint8_t to);
static uint8_t glyph_column(uint8_t digit, uint8_t column);
static uint8_t history_at(uint8_t age);
static uint8_t history_highest(void);
static uint8_t history_lowest(void);
static uint8_t larger(uint8_t left, uint8_t right);
static void line(uint8_t x, uint8_t y, uint8_t end_x, uint8_t end_y);
static void panel_command(uint8_t command);
static uint8_t *pixel_byte(uint8_t x, uint8_t y);
static bool pixel_is_visible(uint8_t x, uint8_t y);
static uint8_t pixel_mask(uint8_t y);
static void pixel_set(uint8_t x, uint8_t y);
static uint8_t random_byte(void);
static uint8_t rescale(uint8_t value, uint8_t lowest, uint8_t highest, uint8_t size);
static uint8_t smaller(uint8_t left, uint8_t right);
static void text_column(uint8_t x, uint8_t bits);

static void bar(uint8_t x, uint8_t y, uint8_t width, uint8_t height, uint8_t filled)
{
    line(x, y, x + width, y);
    for (uint8_t row = 1; row < height; row++)
        line(x, y + row, x + filled, y + row);
}

static void bus_clock(void)
{
    bus_checksum += (bus_checksum << 1) + bus_pins;
}

static void bus_nibble(uint8_t nibble)
{
    bus_pins = (bus_pins & 0x10) | nibble;
    bus_clock();
}

static void bus_select(bool is_data)
{
    bus_pins = is_data ? 0x10 : 0;
}

static void bus_shift(uint8_t byte)
{
    bus_nibble(byte >> 4);
    bus_nibble(byte & 15);
}

static uint8_t chart_height(uint8_t age)
{
    return HEIGHT - 1 - rescale(history_at(age), history_lowest(), history_highest(), 9);
}

static void chart_trace(void)
{
    uint8_t y = chart_height(0);
    for (uint8_t age = 1; age < READINGS; age++) {
        uint8_t next_y = chart_height(age);
        line(4 * age - 4, y, 4 * age, next_y);
        y = next_y;
    }
}

static void clear_screen(void)
{
    for (uint8_t index = 0; index < WIDTH * HEIGHT / 8; index++)
        screen[index] = 0;
}

static int8_t direction(uint8_t from, uint8_t to)
{
    return from < to ? 1 : -1;
}

static uint8_t distance(uint8_t from, uint8_t to)
{
    return from < to ? to - from : from - to;
}

static uint8_t glyph_column(uint8_t digit, uint8_t column)
{
    return digit_glyphs[digit][column];
}

static void history_add(uint8_t reading)
{
    readings[oldest_reading] = reading;
    oldest_reading = (oldest_reading + 1) % READINGS;
}

static uint8_t history_at(uint8_t age)
{
    return readings[(oldest_reading + age) % READINGS];
}

static uint8_t history_highest(void)
{
    uint8_t highest = 0;
    for (uint8_t age = 0; age < READINGS; age++)
        highest = larger(highest, history_at(age));
    return highest;
}

static uint8_t history_lowest(void)
{
    uint8_t lowest = UINT8_MAX;
    for (uint8_t age = 0; age < READINGS; age++)
        lowest = smaller(lowest, history_at(age));
    return lowest;
}

static uint8_t larger(uint8_t left, uint8_t right)
{
    return left > right ? left : right;
}

/* Bresenham's algorithm. */
static void line(uint8_t x, uint8_t y, uint8_t end_x, uint8_t end_y)
{
    int8_t width = distance(x, end_x), height = distance(y, end_y);
    int8_t step_x = direction(x, end_x), step_y = direction(y, end_y), error = width - height;
    for (pixel_set(x, y); x != end_x || y != end_y; pixel_set(x, y)) {
        int8_t twice = 2 * error;
        if (twice > -height) {
            error -= height;
            x += step_x;
        }
        if (twice < width) {
            error += width;
            y += step_y;
        }
    }
}

static uint8_t measure(void)
{
    return 40 + random_byte() / 2;
}

static void panel_address(uint8_t page)
{
    panel_command(0xB0 | page);
    panel_command(0x10);
}

static void panel_command(uint8_t command)
{
    bus_select(false);
    bus_shift(command);
}

static void panel_data(const uint8_t *bytes, uint8_t count)
{
    bus_select(true);
    while (count--)
        bus_shift(*bytes++);
}

static void panel_update(void)
{
    for (uint8_t page = 0; page < HEIGHT / 8; page++) {
        panel_address(page);
        panel_data(screen + page * WIDTH, WIDTH);
    }
}

static uint8_t *pixel_byte(uint8_t x, uint8_t y)
{
    return &screen[y / 8 * WIDTH + x];
}

static bool pixel_is_visible(uint8_t x, uint8_t y)
{
    return x < WIDTH && y < HEIGHT;
}

static uint8_t pixel_mask(uint8_t y)
{
    return bit_masks[y % 8];
}

static void pixel_set(uint8_t x, uint8_t y)
{
    if (pixel_is_visible(x, y))
        *pixel_byte(x, y) |= pixel_mask(y);
}

static uint8_t random_byte(void)
{
    random_state = random_state * 77 + 51;
    return random_state;
}

static uint8_t rescale(uint8_t value, uint8_t lowest, uint8_t highest, uint8_t size)
{
    return (uint16_t)(value - lowest) * size / (uint8_t)(highest - lowest + 1);
}

static uint8_t smaller(uint8_t left, uint8_t right)
{
    return left < right ? left : right;
}

static void text_column(uint8_t x, uint8_t bits)
{
    for (uint8_t y = 0; y < GLYPH_HEIGHT; y++)
        if (bits & pixel_mask(y))
            pixel_set(x, y);
}

static void text_digit(uint8_t digit)
{
    for (uint8_t column = 0; column < GLYPH_WIDTH; column++)
        text_column(text_x++, glyph_column(digit, column));
    text_x++;
}

static void text_number(uint8_t x, uint8_t number)
{
    text_x = x;
    text_digit(number / 100);
    text_digit(number / 10 % 10);
    text_digit(number % 10);
}

int main(void)
{
    for (uint8_t frame = 0; frame < FRAMES; frame++) {
        for (uint8_t count = 0; count < 5; count++)
            history_add(measure());
        uint8_t latest = history_at(READINGS - 1);
        clear_screen();
        text_number(0, latest);
        bar(14, 1, 16, 3, latest / 16);
        chart_trace();
        panel_update();
    }
    return bus_checksum;
}

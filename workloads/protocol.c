/* A framed serial protocol: byte stuffing, a checksum and a parser that is fed a byte at a time.
 * expect: 0x5B6D */
#include <stdbool.h>
#include <stdint.h>

enum { FLAG = 0x7E, ESCAPE = 0x7D, ESCAPE_MASK = 0x20, LONGEST_FRAME = 12, REGISTER_COUNT = 8 };
enum { COMMAND_WRITE, COMMAND_ADD, COMMAND_CLEAR, COMMAND_COUNT };

typedef struct {
    uint8_t length, sum;
    bool escaped;
    uint8_t bytes[LONGEST_FRAME];
} parser_t;

static parser_t receiver;
static uint16_t registers[REGISTER_COUNT];
static uint8_t good_frames, bad_frames, line_noise;

static uint16_t word_at(const uint8_t *bytes)
{
    return (uint16_t)bytes[0] << 8 | bytes[1];
}

static void execute(const uint8_t *frame, uint8_t length)
{
    uint8_t address = frame[1];
    for (uint8_t offset = 2; offset < length; offset += 2, address++) {
        uint16_t *target = &registers[address % REGISTER_COUNT];
        switch (frame[0]) {
        case COMMAND_WRITE: *target = word_at(frame + offset); break;
        case COMMAND_ADD: *target += word_at(frame + offset); break;
        default: *target &= ~word_at(frame + offset);
        }
    }
}

static void end_frame(parser_t *parser)
{
    if (parser->length > 2 && parser->sum == 0) {
        execute(parser->bytes, parser->length - 1);
        good_frames++;
    } else {
        bad_frames++;
    }
    parser->length = 0;
    parser->sum = 0;
}

static void parse(parser_t *parser, uint8_t byte)
{
    if (byte == FLAG) {
        end_frame(parser);
    } else if (byte == ESCAPE) {
        parser->escaped = true;
    } else if (parser->length < LONGEST_FRAME) {
        if (parser->escaped)
            byte ^= ESCAPE_MASK;
        parser->escaped = false;
        parser->bytes[parser->length++] = byte;
        parser->sum += byte;
    }
}

/* The line spoils one byte in 97. */
static void transmit(uint8_t byte)
{
    if (++line_noise == 97) {
        line_noise = 0;
        byte ^= 0x04;
    }
    parse(&receiver, byte);
}

static uint8_t send_byte(uint8_t byte, uint8_t sum)
{
    if (byte == FLAG || byte == ESCAPE) {
        transmit(ESCAPE);
        transmit(byte ^ ESCAPE_MASK);
    } else {
        transmit(byte);
    }
    return sum + byte;
}

static void send_frame(uint8_t command, uint8_t address, uint8_t words, uint8_t first_byte)
{
    uint8_t sum = send_byte(address, send_byte(command, 0));
    for (uint8_t index = 0; index < 2 * words; index++)
        sum = send_byte(first_byte + index, sum);
    send_byte(-sum, sum);
    transmit(FLAG);
}

int main(void)
{
    for (uint8_t frame = 0; frame < 32; frame++)
        send_frame(frame % COMMAND_COUNT, frame, 1 + frame % 4, 0x70 + frame);

    uint16_t checksum = (uint16_t)good_frames << 8 | bad_frames;
    for (uint8_t index = 0; index < REGISTER_COUNT; index++)
        checksum = checksum * 3 + registers[index];
    return checksum;
}

/* Three CRCs of a packet, a call for each byte: 8 and 16 bits by shifting, 32 bits by table.
 * expect: 0x9B29 */
#include <stdint.h>

enum { LENGTH = 128 };

static uint8_t packet[LENGTH];

static const uint32_t crc32_of_nibble[16] = {
    0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC, 0x76DC4190, 0x6B6B51F4, 0x4DB26158, 0x5005713C,
    0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C, 0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C,
};

static uint8_t crc8_update(uint8_t crc, uint8_t byte)
{
    crc ^= byte;
    for (uint8_t bit = 0; bit < 8; bit++)
        crc = crc & 1 ? (crc >> 1) ^ 0x8C : crc >> 1;
    return crc;
}

static uint16_t crc16_update(uint16_t crc, uint8_t byte)
{
    crc ^= (uint16_t)byte << 8;
    for (uint8_t bit = 0; bit < 8; bit++) {
        if (crc & 0x8000)
            crc = (crc << 1) ^ 0x1021;
        else
            crc <<= 1;
    }
    return crc;
}

static uint32_t crc32_update(uint32_t crc, uint8_t byte)
{
    crc ^= byte;
    crc = (crc >> 4) ^ crc32_of_nibble[crc & 15];
    return (crc >> 4) ^ crc32_of_nibble[crc & 15];
}

static uint16_t check(const uint8_t *data, uint8_t length)
{
    uint8_t crc8 = 0;
    uint16_t crc16 = 0xFFFF;
    uint32_t crc32 = 0xFFFFFFFF;
    while (length--) {
        uint8_t byte = *data++;
        crc8 = crc8_update(crc8, byte);
        crc16 = crc16_update(crc16, byte);
        crc32 = crc32_update(crc32, byte);
    }
    return crc8 + crc16 + (uint16_t)(crc32 ^ (crc32 >> 16));
}

int main(void)
{
    for (uint8_t index = 0; index < LENGTH; index++)
        packet[index] = index * 37 + 11;
    return check(packet, LENGTH);
}

/* The 6801's timer and serial port. They are brought up to date only when looked at, and say when they will
 * next interrupt. Nothing drives the input capture pin, and input waits until the last byte has been read. */
#include "emu/m6801/m6801.h"

enum {
    TIMER_STATUS = 0x08,
    COUNTER_HIGH = 0x09,
    COUNTER_LOW = 0x0A,
    COMPARE_HIGH = 0x0B,
    COMPARE_LOW = 0x0C,
    PORT3_CONTROL = 0x0F,
    SERIAL_RATE = 0x10,
    SERIAL_STATUS = 0x11,
    RECEIVE = 0x12,
    TRANSMIT = 0x13,
};

/* In both status registers the top three bits are flags, and three places below each is its enable. */
enum { FLAGS = 0xE0, ENABLE_SHIFT = 3 };
enum { COMPARE_FLAG = 0x40, OVERFLOW_FLAG = 0x20 };
enum { RECEIVE_FULL = 0x80, TRANSMIT_EMPTY = 0x20, RECEIVER_ON = 0x08, TRANSMITTER_ON = 0x02 };

bool m6801_is_device(const emu_t *emu, uint16_t address)
{
    return emu->machine.devices && (uint16_t)(address - M6801_FIRST_DEVICE) < M6801_DEVICE_COUNT &&
           address != PORT3_CONTROL;
}

void m6801_reset_devices(m6801_t *cpu)
{
    cpu->devices = (m6801_devices_t){.time = cpu->blocks.emu.totals.cycles,
                                     .compare = 0xFFFF,
                                     .serial_status = TRANSMIT_EMPTY,
                                     .receive_time = EMU_NEVER};
}

/* A start bit, eight of data and a stop bit. */
static uint64_t character_cycles(const m6801_devices_t *devices)
{
    static const unsigned bit_cycles[] = {16, 128, 1024, 4096};
    return 10 * bit_cycles[devices->serial_rate & 3];
}

static uint64_t time_of_count(const m6801_devices_t *devices, uint16_t count)
{
    return devices->time + (uint16_t)(count - devices->counter - 1) + 1;
}

static void expect_input(m6801_t *cpu)
{
    m6801_devices_t *devices = &cpu->devices;
    if (!cpu->blocks.emu.input_left || (devices->serial_status & (RECEIVER_ON | RECEIVE_FULL)) != RECEIVER_ON)
        devices->receive_time = EMU_NEVER;
    else if (devices->receive_time == EMU_NEVER)
        devices->receive_time = devices->time + character_cycles(devices);
}

/* When the byte that is waiting will move to the shift register. */
static uint64_t transmit_time(const m6801_devices_t *devices)
{
    bool waiting = (devices->serial_status & (TRANSMITTER_ON | TRANSMIT_EMPTY)) == TRANSMITTER_ON;
    return waiting ? devices->shifter_free_time : EMU_NEVER;
}

static void advance(m6801_t *cpu, uint64_t time)
{
    m6801_devices_t *devices = &cpu->devices;
    expect_input(cpu);
    if (time <= devices->time)
        return;
    if (time_of_count(devices, devices->compare) <= time)
        devices->timer_status |= COMPARE_FLAG;
    if (time_of_count(devices, 0) <= time)
        devices->timer_status |= OVERFLOW_FLAG;
    if (transmit_time(devices) <= time) {
        devices->serial_status |= TRANSMIT_EMPTY;
        devices->shifter_free_time += character_cycles(devices);
    }
    if (devices->receive_time <= time) {
        devices->received = emu_take_input(&cpu->blocks.emu);
        devices->serial_status |= RECEIVE_FULL;
        devices->receive_time = EMU_NEVER;
    }
    devices->counter += time - devices->time;
    devices->time = time;
}

/* A flag is cleared by reading the status with it set, and then touching the register that it belongs to. */
static void acknowledge(uint8_t *status, uint8_t *seen, uint8_t flag)
{
    *status &= ~(*seen & flag);
    *seen &= ~flag;
}

uint8_t m6801_read_device(m6801_t *cpu, uint8_t address, uint64_t time)
{
    m6801_devices_t *devices = &cpu->devices;
    advance(cpu, time);
    switch (address) {
    case TIMER_STATUS: return devices->timer_flags_seen = devices->timer_status;
    case COUNTER_HIGH:
        acknowledge(&devices->timer_status, &devices->timer_flags_seen, OVERFLOW_FLAG);
        devices->latched_low = devices->counter;
        devices->low_is_latched = true;
        return devices->counter >> 8;
    case COUNTER_LOW:
        if (!devices->low_is_latched)
            return devices->counter;
        devices->low_is_latched = false;
        return devices->latched_low;
    case COMPARE_HIGH: return devices->compare >> 8;
    case COMPARE_LOW: return devices->compare;
    case SERIAL_RATE: return devices->serial_rate;
    case SERIAL_STATUS: return devices->serial_flags_seen = devices->serial_status;
    case RECEIVE:
        acknowledge(&devices->serial_status, &devices->serial_flags_seen, RECEIVE_FULL);
        expect_input(cpu);
        return devices->received;
    default: return 0;
    }
}

void m6801_write_device(m6801_t *cpu, uint8_t address, uint8_t value, uint64_t time)
{
    m6801_devices_t *devices = &cpu->devices;
    advance(cpu, time);
    switch (address) {
    case TIMER_STATUS: devices->timer_status = (devices->timer_status & FLAGS) | (value & ~FLAGS); break;
    case COUNTER_HIGH: devices->counter = 0xFFF8; break;
    case COMPARE_HIGH: devices->compare = value << 8 | (devices->compare & 0xFF); break;
    case COMPARE_LOW: devices->compare = (devices->compare & 0xFF00) | value; break;
    case SERIAL_RATE: devices->serial_rate = value & 0x0F; break;
    case SERIAL_STATUS: devices->serial_status = (devices->serial_status & FLAGS) | (value & ~FLAGS); break;
    case TRANSMIT:
        acknowledge(&devices->serial_status, &devices->serial_flags_seen, TRANSMIT_EMPTY);
        emu_put_output(&cpu->blocks.emu, value);
        break;
    default: break;
    }
    if (address == COMPARE_HIGH || address == COMPARE_LOW)
        acknowledge(&devices->timer_status, &devices->timer_flags_seen, COMPARE_FLAG);
    if (devices->shifter_free_time <= devices->time)
        devices->shifter_free_time = devices->time + 1;
    expect_input(cpu);
}

static uint8_t enabled_flags(uint8_t status)
{
    return status << ENABLE_SHIFT & FLAGS;
}

uint16_t m6801_device_request(m6801_t *cpu)
{
    const m6801_devices_t *devices = &cpu->devices;
    if (!cpu->blocks.emu.machine.devices)
        return 0;
    advance(cpu, cpu->blocks.emu.totals.cycles);
    uint8_t timer = devices->timer_status & enabled_flags(devices->timer_status);
    if (timer)
        return timer & COMPARE_FLAG ? M6801_VECTOR_COMPARE : M6801_VECTOR_OVERFLOW;
    return devices->serial_status & enabled_flags(devices->serial_status) ? M6801_VECTOR_SERIAL : 0;
}

uint64_t m6801_next_request_time(m6801_t *cpu)
{
    const m6801_devices_t *devices = &cpu->devices;
    if (!cpu->blocks.emu.machine.devices)
        return EMU_NEVER;
    advance(cpu, cpu->blocks.emu.totals.cycles);
    uint8_t timer = enabled_flags(devices->timer_status), serial = enabled_flags(devices->serial_status);
    uint64_t time = EMU_NEVER;
    if (timer & COMPARE_FLAG)
        time = emu_earlier(time, time_of_count(devices, devices->compare));
    if (timer & OVERFLOW_FLAG)
        time = emu_earlier(time, time_of_count(devices, 0));
    if (serial & TRANSMIT_EMPTY)
        time = emu_earlier(time, transmit_time(devices));
    if (serial & RECEIVE_FULL)
        time = emu_earlier(time, devices->receive_time);
    return time;
}

/* What a program reads from and writes to the outside, and the two-cell console that any machine may have. */
#include "emu/engine/engine.h"

enum { CONSOLE_READY = 1, CONSOLE_INPUT_WAITING = 2 };

void emu_set_input(emu_t *emu, const uint8_t *bytes, size_t count)
{
    emu->input = bytes;
    emu->input_left = count;
}

void emu_set_output(emu_t *emu, void (*write)(void *context, uint8_t byte), void *context)
{
    emu->output = write;
    emu->output_context = context;
}

uint8_t emu_take_input(emu_t *emu)
{
    if (emu->input_left == 0)
        return 0;
    emu->input_left--;
    return *emu->input++;
}

void emu_put_output(emu_t *emu, uint8_t byte)
{
    if (emu->output)
        emu->output(emu->output_context, byte);
}

bool emu_is_console(const emu_t *emu, uint32_t address)
{
    return emu->machine.has_console && (uint16_t)(address - emu->machine.console_address) < 2;
}

uint8_t emu_read_console(emu_t *emu, uint32_t address)
{
    if ((uint16_t)address == emu->machine.console_address)
        return emu_take_input(emu);
    return CONSOLE_READY | (emu->input_left ? CONSOLE_INPUT_WAITING : 0);
}

void emu_write_console(emu_t *emu, uint32_t address, uint8_t value)
{
    if ((uint16_t)address == emu->machine.console_address)
        emu_put_output(emu, value);
}

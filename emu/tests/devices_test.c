/* Interrupts, timers and serial ports of the 6801 and 8052. Each time is a sum of the manuals' figures. */
#include "emu/tests/check.h"

#include <string.h>

enum { CODE = 0x1000, HANDLER = 0x2000, CONSOLE = 0x7000 };

typedef struct {
    char text[32];
    size_t length;
} text_t;

static void append(void *context, uint8_t byte)
{
    text_t *text = context;
    if (text->length + 1 < sizeof text->text)
        text->text[text->length++] = (char)byte;
}

static emu_t *start(emu_cpu_t cpu)
{
    emu_machine_t machine = emu_default_machine(cpu);
    machine.devices = machine.has_console = true;
    machine.console_address = CONSOLE;
    emu_t *emu = new_emulator(machine);
    if (cpu == EMU_6801) {
        SET_REGISTER(emu, cpu, "SP", 0xFF);
        load_hex(emu, EMU_CODE, 0xFFF0, "20 00 20 10 20 20 20 30 20 40 20 50 20 60");
    }
    return emu;
}

/* The code starts at cycle 0, and the run ends where the handler begins. */
static void check_entry(const char *name, emu_t *emu, const char *code, emu_address_t handler,
                        uint64_t cycles)
{
    emu_set_breakpoint(emu, handler, true);
    emu_stop_t stop = run_hex(emu, CODE, code);
    check_equal(name, stop.pc == handler ? emu_totals(emu).cycles : 0, cycles);
    emu_free(emu);
}

static emu_t *start_with_request(emu_cpu_t cpu)
{
    emu_t *emu = start(cpu);
    emu_request_interrupt(emu);
    return emu;
}

static void check_register(const char *name, emu_cpu_t cpu, const char *code, const char *reg, uint32_t value)
{
    emu_t *emu = start(cpu);
    run_hex(emu, CODE, code);
    check_equal(name, GET_REGISTER(emu, cpu, reg), value);
    emu_free(emu);
}

static void check_echo(const char *name, emu_cpu_t cpu, const char *code)
{
    text_t output = {0};
    emu_t *emu = start(cpu);
    emu_set_input(emu, (const uint8_t *)"echo", 4);
    emu_set_output(emu, append, &output);
    run_hex(emu, CODE, code);
    check_equal(name, strcmp(output.text, "echo"), 0);
    emu_free(emu);
}

static void test_6801(void)
{
    check_entry("6801: one instruction runs after CLI, and entry takes 12", start_with_request(EMU_6801),
                "01 0E 08 08 08", 0x2040, 2 + 2 + 3 + 12);
    check_entry("6801: CLI then SEI lets nothing in", start_with_request(EMU_6801), "0E 0F 0E 01 01", 0x2040,
                8 + 12);
    emu_t *masked = start(EMU_6801);
    emu_request_nmi(masked);
    check_entry("6801: NMI is taken in 12 cycles, in spite of the mask", masked, "01", 0x2060, 12);
    check_entry("6801: WAI takes 9, and waking 4", start_with_request(EMU_6801), "0E 3E 01", 0x2040,
                2 + 9 + 4);
    /* The match is at 999; after 14 cycles of set-up there is a boundary every 3. */
    check_entry("6801: output compare", start(EMU_6801), "CC 03 E7 DD 0B 86 08 97 08 0E 20 FE", 0x2020,
                14 + 329 * 3 + 12);
    check_entry("6801: overflow ends a WAI", start(EMU_6801), "86 04 97 08 0E 3E 01", 0x2010, 65536 + 4);
    check_register("6801: the counter counts cycles", EMU_6801, "DC 09 DD 80 3D DC 09 93 80", "B",
                   4 + 4 + 10);
    check_register("6801: a write presets it, and it overflows", EMU_6801, "97 09 3D 96 08", "A", 0x60);
    check_register("6801: a flag needs the status read first", EMU_6801, "97 09 3D 96 09 96 08", "A", 0x60);
    check_register("6801: and then clears", EMU_6801, "97 09 3D 96 08 96 09 96 08", "A", 0x40);
    check_echo("6801: the serial port", EMU_6801,
               "86 0A 97 11 96 11 2A FC D6 12 96 11 85 20 27 FA D7 13 20 F0");
    check_echo("6801: the console", EMU_6801, "B6 70 01 85 02 27 08 B6 70 00 B7 70 00 20 F1");

    emu_t *emu = start(EMU_6801);
    emu_set_input(emu, (const uint8_t *)"x", 1);
    check_entry("6801: a character takes ten bits of 16 cycles", emu, "86 18 97 11 0E 3E 01", 0x2000,
                4 + 160 + 4);
    emu = start(EMU_6801);
    check_equal("6801: WAI with nothing to wait for", run_hex(emu, CODE, "0E 3E 01").reason, EMU_STOP_HALT);
    emu_free(emu);
}

#define NOPS "00 00 00 00 00 00 00 00 00 00 00 00 "
/* Timer 0 at FFFC in mode 1, enabled and started: 9 cycles. It overflows in the fourth cycle after that. */
#define START_TIMER0 "75 89 01 75 8A FC 75 8C FF 75 A8 82 D2 8C "

static void test_8051_timers(void)
{
    check_register("8051: a timer counts from the cycle after TR0", EMU_8051, "D2 8C 00 A4 C2 8C E5 8A", "A",
                   1 + 4 + 1);
    check_register("8051: mode 0 has 13 bits", EMU_8051, "75 8A 1F D2 8C C2 8C E5 8C", "A", 1);
    check_register("8051: mode 2 reloads", EMU_8051, "75 89 20 75 8D F0 75 8B FE D2 8E A4 C2 8E E5 8B", "A",
                   0xF3);
    check_register("8051: in mode 3 TH0 raises TF1", EMU_8051, "75 89 03 75 8C FF D2 8E 00 E5 88", "A", 0xC0);
    check_register("8051: a counter of pin edges stands still", EMU_8051, "75 89 05 D2 8C A4 E5 8A", "A", 0);
    check_register("8051: timer 2 reloads", EMU_8051, "75 CB 12 75 CC FF 75 CD FF D2 CA 00 E5 CD", "A", 0x12);
}

static void test_8051_interrupts(void)
{
    check_entry("8051: a cycle to poll and two to enter", start(EMU_8051), START_TIMER0 NOPS, 0x0B,
                9 + 4 + 1 + 2);
    check_entry("8051: a flag raised in a last cycle waits", start(EMU_8051), START_TIMER0 "A4 A4 A4", 0x0B,
                9 + 4 + 4 + 2);
    check_entry("8051: a write to IE holds it off", start(EMU_8051), START_TIMER0 "A4 D2 AF " NOPS, 0x0B,
                9 + 4 + 2 + 2);
    check_entry("8051: a jump to itself waits", start(EMU_8051), START_TIMER0 "80 FE", 0x0B, 9 + 6 + 2);
    check_entry("8051: so does idle mode", start(EMU_8051), START_TIMER0 "43 87 01 00", 0x0B, 9 + 4 + 1 + 2);
    check_entry("8051: polling order", start(EMU_8051), "75 88 A0 75 A8 8A " NOPS, 0x0B, 4 + 1 + 2);
    check_entry("8051: priority", start(EMU_8051), "75 88 A0 75 B8 08 75 A8 8A " NOPS, 0x1B, 6 + 1 + 2);

    /* Timer 0's handler raises TF1. */
    emu_t *emu = start(EMU_8051);
    load_hex(emu, EMU_CODE, 0x0B, "D2 8F 00 00 32");
    check_entry("8051: one level waits for RETI and one more instruction", emu, "75 88 20 75 A8 8A " NOPS,
                0x1B, 7 + 5 + 1 + 2);
    emu = start(EMU_8051);
    load_hex(emu, EMU_CODE, 0x0B, "D2 8F 00 00 32");
    emu_set_breakpoint(emu, 0x1B, true);
    run_hex(emu, CODE, "75 B8 08 75 88 20 75 A8 8A " NOPS);
    check_equal("8051: a high level interrupts a low one", GET_REGISTER(emu, EMU_8051, "SP"), 7 + 4);
    check_equal("8051: and is level 2", emu_interrupt_level(emu), 2);
    emu_free(emu);
}

/* Timer 1 reloading FD: a bit is 96 cycles, which is 9600 baud at 11.0592 MHz. */
#define START_UART "75 89 20 75 8D FD 75 98 50 D2 8E "

static void test_8051_uart(void)
{
    check_entry("8051: TI rises at the stop bit", start(EMU_8051), START_UART "75 A8 90 F5 99 43 87 01 00",
                0x23, 7 + 3 + 9 * 96 + 1 + 2);
    check_echo("8051: the UART", EMU_8051, START_UART "30 98 FD C2 98 85 99 99 30 99 FD C2 99 80 F1");
    check_echo("8051: the console", EMU_8051, "90 70 01 E0 30 E1 06 15 82 E0 F0 80 F3");
}

static void log_event(void *context, emu_t *emu, emu_event_t event, emu_address_t from)
{
    (void)emu, (void)from;
    append(context, "crjinlmdb"[event]);
}

static void test_everywhere(emu_cpu_t cpu, emu_address_t vector, const char *handler, const char *code,
                            uint64_t cycles)
{
    emu_t *emu = start(cpu);
    load_hex(emu, EMU_CODE, vector, handler);
    emu_interrupt_everywhere(emu, true);
    run_hex(emu, CODE, code);
    check_equal("an interrupt at each unmasked boundary", emu_totals(emu).interrupts, 3);
    check_equal("and their cycles", emu_totals(emu).cycles, cycles);
    emu_free(emu);
}

static void test_events(void)
{
    text_t log = {0};
    emu_t *emu = start_with_request(EMU_6801);
    load_hex(emu, EMU_CODE, 0x2040, "3B");
    load_hex(emu, EMU_CODE, HANDLER, "01 01 39");
    emu_set_landmark(emu, HANDLER + 1);
    emu_observe(emu, log_event, &log);
    run_hex(emu, CODE, "CE 10 0A BD 20 00 AD 0A 6E 00 0E 01 7E 10 15 01 01 01 01 01 39");
    check_equal("events come in order", strcmp(log.text, "clrcrjbin"), 0);
    emu_free(emu);
}

int main(void)
{
    test_6801();
    test_8051_timers();
    test_8051_interrupts();
    test_8051_uart();
    test_everywhere(EMU_6801, 0x2040, "3B", "01 0E 01 01 01 0F 01", 7 * 2 + 3 * (12 + 10));
    test_everywhere(EMU_8051, 0x03, "32", "75 A8 81 00 00 00 C2 AF 00", 7 + 3 * (2 + 2));
    test_events();
    return 0;
}

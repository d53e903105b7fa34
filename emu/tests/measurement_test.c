/* High-water marks, rights, banks and the other things that a run measures, on programs short enough to work
 * out by hand. */
#include "emu/tests/check.h"

enum { CODE = 0x1000, POINTER = 0x40, ANY_ROOM = 0x1000 };

static const emu_stack_t m6801_hardware = {
    .space = EMU_DATA, .points_at_free = true, .start = 0x200, .cells = 0x200};
static const emu_stack_t m6801_software = {.pointer = EMU_POINTER_MEMORY,
                                           .pointer_space = EMU_DATA,
                                           .pointer_address = POINTER,
                                           .pointer_cells = 2,
                                           .pointer_big_endian = true,
                                           .space = EMU_DATA,
                                           .start = 0x2000,
                                           .cells = 0x1002};
static const emu_stack_t mcs51_hardware = {
    .space = EMU_INTERNAL, .grows_up = true, .start = 0x21, .cells = 0xDF};
static const emu_stack_t mcs51_paged = {.pointer = EMU_POINTER_MEMORY,
                                        .pointer_space = EMU_INTERNAL,
                                        .pointer_cells = 1,
                                        .space = EMU_DATA,
                                        .start = 0xFF00,
                                        .cells = 0x100};
static const emu_stack_t mcs51_wide = {.pointer = EMU_POINTER_MEMORY,
                                       .pointer_space = EMU_INTERNAL,
                                       .pointer_address = POINTER,
                                       .pointer_cells = 2,
                                       .space = EMU_DATA,
                                       .grows_up = true,
                                       .points_at_free = true,
                                       .start = 0x20FE,
                                       .cells = 0x1000};

typedef struct {
    const char *name;
    const emu_stack_t *stack;
    const char *code;
    uint32_t mark;
} case_t;

/* SP starts at 03FF and the software pointer at 3002. */
static const case_t m6801_cases[] = {
    {"pushes and a call", &m6801_hardware, "36 3C 8D 02 20 01 39 38 32", 5},
    {"a frame made with TXS", &m6801_hardware, "30 09 09 09 35 31 31 31", 3},
    {"a read below SP", &m6801_hardware, "30 09 09 09 09 A6 00", 4},
    {"SWI", &m6801_hardware, "CE 10 09 FF FF FA 3F 20 01 3B", 7},
    {"STX", &m6801_software, "DE 40 09 09 09 DF 40", 3},
    {"an access beyond the pointer", &m6801_software, "DE 40 09 09 ED 00", 2},
    {"high byte, then low", &m6801_software, "CC 2F FE 97 40 D7 41", 4},
    {"low byte, then high", &m6801_software, "CC 2F FE D7 41 97 40", 4},
    {"low byte alone", &m6801_software, "7A 00 41 7A 00 41 7C 00 41", 2},
    {"low byte, then a borrow", &m6801_software, "96 41 80 0A 97 41 24 03 7A 00 40", 10},
    {"there and back, high byte first", &m6801_software, "CC 2F FE 97 40 D7 41 CC 30 02 97 40 D7 41", 4},
    {"there and back, low byte first", &m6801_software, "CC 2F FE D7 41 97 40 CC 30 02 D7 41 97 40", 4},
    {"a large frame just after another", &m6801_software,
     "CC 2E 10 DD 40 CC 2E D8 97 40 D7 41 01 CC 2D DE 97 40 D7 41", 0x3002 - 0x2DDE},
    {"300 and back, high byte first", &m6801_software, "CC 2E D6 97 40 D7 41 CC 30 02 97 40 D7 41", 300},
    {"300 and back, low byte first", &m6801_software, "CC 2E D6 D7 41 97 40 CC 30 02 D7 41 97 40", 300},
};

#define INCREMENT "05 40 E5 40 70 02 05 41 " /* the usual ways with a pointer at 40 */
#define DECREMENT "E5 40 70 02 15 41 15 40 "

/* SP starts at 20, R0 at 0 and the wide pointer at 20FE. */
static const case_t mcs51_cases[] = {
    {"pushes and a call", &mcs51_hardware, "C0 E0 12 10 07 80 01 22 D0 E0", 3},
    {"a frame made with MOV SP,A", &mcs51_hardware, "E5 81 24 C8 F5 81 24 38 F5 81", 200},
    {"a store above SP", &mcs51_hardware, "A8 81 08 08 F6", 2},
    {"R0 in an external page", &mcs51_paged, "18 F2 18 F2 08 08", 2},
    {"a copy of R0", &mcs51_paged, "18 A9 00 19 19 F3", 3},
    {"increments over a page's edge", &mcs51_wide, INCREMENT INCREMENT INCREMENT, 3},
    {"decrements back over it", &mcs51_wide, INCREMENT INCREMENT INCREMENT DECREMENT DECREMENT DECREMENT, 3},
    {"to and fro at the edge", &mcs51_wide, INCREMENT INCREMENT DECREMENT INCREMENT DECREMENT DECREMENT, 2},
    {"a sum, low byte first", &mcs51_wide, "E5 40 24 C8 F5 40 E5 41 34 00 F5 41", 200},
};

static emu_t *start(emu_cpu_t cpu)
{
    emu_t *emu = new_emulator(emu_default_machine(cpu));
    SET_REGISTER(emu, cpu, "SP", cpu == EMU_8051 ? 0x20 : 0x3FF);
    load_hex(emu, cpu == EMU_8051 ? EMU_INTERNAL : EMU_DATA, POINTER, cpu == EMU_8051 ? "FE 20" : "30 02");
    return emu;
}

static emu_t *start_watching(emu_cpu_t cpu, emu_stack_t stack, uint32_t room)
{
    emu_t *emu = start(cpu);
    stack.room_cells = room;
    emu_watch_stack(emu, &stack);
    return emu;
}

static void check_mark(emu_cpu_t cpu, const case_t *test)
{
    char name[120];
    for (uint32_t room = test->mark - 1; room <= test->mark; room++) {
        emu_t *emu = start_watching(cpu, *test->stack, room);
        emu_stop_reason_t reason = run_hex(emu, CODE, test->code).reason;
        snprintf(name, sizeof name, "%s: %s, with room for %u", cpu == EMU_8051 ? "8051" : "6801", test->name,
                 room);
        if (room < test->mark)
            check_equal(name, reason, EMU_STOP_STACK_OVERFLOW);
        else
            check_equal(name, reason == EMU_STOP_BREAKPOINT ? emu_stack_mark(emu, 0) : 1000000 + reason,
                        room);
        emu_free(emu);
    }
}

static void check_stop(const char *name, emu_t *emu, const char *code, emu_stop_reason_t reason, uint32_t pc)
{
    emu_stop_t stop = run_hex(emu, CODE, code);
    check_equal(name, (uint64_t)stop.reason << 32 | stop.pc, (uint64_t)reason << 32 | pc);
    emu_free(emu);
}

static void test_running_off_stacks(void)
{
    emu_t *emu = start_watching(EMU_6801, m6801_hardware, ANY_ROOM);
    check_stop("6801: a pull from an empty stack", emu, "36 32 32", EMU_STOP_STACK_UNDERFLOW, CODE + 2);
    emu = start_watching(EMU_6801, m6801_software, ANY_ROOM);
    check_stop("6801: a far access to a stack", emu, "B7 20 00", EMU_STOP_WRITE_DENIED, CODE);
    emu = start_watching(EMU_8051, mcs51_hardware, ANY_ROOM);
    check_stop("8051: pushing past FF", emu, "C0 E0 80 FC 00", EMU_STOP_STACK_OVERFLOW, CODE);
    emu = start_watching(EMU_8051, mcs51_hardware, ANY_ROOM);
    check_stop("8051: a frame that wraps into the stack", emu, "E5 81 24 46 F5 81 80 F8 00",
               EMU_STOP_STACK_OVERFLOW, CODE + 4);
    emu_stack_t checked = mcs51_hardware;
    checked.frames_are_checked = true;
    emu = start_watching(EMU_8051, checked, ANY_ROOM);
    check_stop("8051: 150 pushed bytes dropped at once", emu, "7A 96 C0 E0 DA FC E5 81 24 6A F5 81",
               EMU_STOP_BREAKPOINT, CODE + 12);
    emu = start_watching(EMU_8051, mcs51_hardware, ANY_ROOM);
    check_stop("8051: a pop from an empty stack", emu, "D0 E0", EMU_STOP_STACK_UNDERFLOW, CODE);

    emu_machine_t small = emu_default_machine(EMU_8051);
    small.internal_bytes = 128;
    emu = new_emulator(small);
    emu_watch_stack(emu, &(emu_stack_t){.space = EMU_INTERNAL, .grows_up = true, .room_cells = ANY_ROOM});
    run_hex(emu, CODE, "C0 E0 80 FC 00");
    check_equal("8051: with 128 bytes the stack ends at 7F", emu_stack_extreme(emu, 0), 0x7F);
    emu_free(emu);
}

static void check_unknown(const char *name, emu_cpu_t cpu, emu_stack_t stack, const char *code, uint32_t mark,
                          uint32_t extreme)
{
    emu_t *emu = new_emulator(emu_default_machine(cpu));
    stack.cells = 0;
    stack.room_cells = ANY_ROOM;
    emu_watch_stack(emu, &stack);
    run_hex(emu, CODE, code);
    check_equal(name, (uint64_t)emu_stack_mark(emu, 0) << 32 | emu_stack_extreme(emu, 0),
                (uint64_t)mark << 32 | extreme);
    emu_free(emu);
}

static void test_unknown_stacks(void)
{
    check_unknown("6801: LDS is no depth, a frame is", EMU_6801, m6801_hardware, "8E 00 FF 36 30 09 09 35", 3,
                  0xFC);
    check_unknown("6801: nor is the first TXS", EMU_6801, m6801_hardware, "CE 01 00 35 3C", 2, 0xFD);
    check_unknown("6801: a second LDS starts afresh", EMU_6801, m6801_hardware, "8E 01 FF 3C 8E 01 80 36", 2,
                  0x17F);
    check_unknown("6801: LDS into the part in use keeps the origin", EMU_6801, m6801_hardware,
                  "8E 01 FF 3C 3C 8E 01 FD 3C 3C", 6, 0x1F9);
    check_unknown("6801: the first store to a pointer", EMU_6801, m6801_software, "CE 05 00 DF 40 09 DF 40",
                  1, 0x4FF);
    check_unknown("8051: MOV SP,# is no depth, MOV SP,A is", EMU_8051, mcs51_hardware,
                  "75 81 60 E5 81 24 05 F5 81", 5, 0x65);
    check_unknown("8051: a stack that was never used", EMU_8051, mcs51_hardware, "75 81 60", 0, 0x60);
}

static void test_borrowed_pointer(void)
{
    emu_t *emu = start_watching(EMU_6801, m6801_hardware, ANY_ROOM);
    emu_stack_t software = m6801_software;
    software.room_cells = ANY_ROOM;
    emu_watch_stack(emu, &software);
    run_hex(emu, CODE, "9F 50 9E 40 34 3C 31 9F 40 9E 50 36");
    check_equal("6801: S borrowed for another stack adds to that one", emu_stack_mark(emu, 1), 2);
    check_equal("6801: and not to its own", emu_stack_mark(emu, 0), 1);
    emu_free(emu);
}

static emu_t *start_guarded(emu_cpu_t cpu)
{
    emu_t *emu = start(cpu);
    emu_deny_all(emu);
    emu_allow(emu, EMU_CODE, CODE, 0x100, EMU_READ | EMU_EXECUTE);
    emu_allow(emu, EMU_DATA, 0x80, 2, EMU_READ | EMU_WRITE);
    return emu;
}

static void test_rights(void)
{
    check_stop("6801: a word that ends outside", start_guarded(EMU_6801), "DD 80 DD 81",
               EMU_STOP_WRITE_DENIED, CODE + 2);
    check_stop("6801: a write to code", start_guarded(EMU_6801), "CE 10 00 A6 00 A7 00",
               EMU_STOP_WRITE_DENIED, CODE + 5);
    check_stop("6801: the latch is write-only", start_guarded(EMU_6801), "B7 7F 00 B6 7F 00",
               EMU_STOP_READ_DENIED, CODE + 3);
    check_stop("6801: a jump to data", start_guarded(EMU_6801), "01 7E 00 80", EMU_STOP_EXECUTE_DENIED,
               CODE + 1);
    check_stop("6800: an opcode of the 6801", start_guarded(EMU_6800), "01 3A", EMU_STOP_ILLEGAL_OPCODE,
               CODE + 1);
    check_stop("6801: a jump to itself", start_guarded(EMU_6801), "01 20 FE", EMU_STOP_HALT, CODE + 1);
    check_stop("8051: registers, but not RAM", start_guarded(EMU_8051), "FF F5 F0 F5 08",
               EMU_STOP_WRITE_DENIED, CODE + 3);
    check_stop("8051: MOVX", start_guarded(EMU_8051), "90 00 81 E0 A3 E0", EMU_STOP_READ_DENIED, CODE + 5);
    check_stop("8051: a jump to itself", start_guarded(EMU_8051), "00 80 FE", EMU_STOP_HALT, CODE + 1);
}

static void test_banks(void)
{
    emu_t *emu = start(EMU_6801);
    load_hex(emu, EMU_CODE, 0x18000, "CB 01 39 10");
    load_hex(emu, EMU_CODE, 0x28000, "CB 02 39 20");
    run_hex(emu, CODE, "CE 80 00 4C B7 7F 00 BD 80 00 EB 03 81 02 26 F3");
    check_equal("6801: code and data come from the bank", GET_REGISTER(emu, EMU_6801, "B"), 0x33);
    check_equal("6801: calls", emu_totals(emu).calls, 2);
    check_equal("6801: bank switches", emu_totals(emu).bank_switches, 2);
    emu_free(emu);

    emu_machine_t machine = emu_default_machine(EMU_8051);
    machine.bank_register = 0x9F;
    machine.bank_mask = 0x30;
    machine.window_start = 0x4000;
    emu = new_emulator(machine);
    load_hex(emu, EMU_CODE, 0x24000, "74 01 83 22 77");
    run_hex(emu, CODE, "75 9F 1F 00 53 9F CF 43 9F 20 12 40 00 53 9F CF 43 9F 20");
    check_equal("8051: any bits of any SFR select the bank", GET_REGISTER(emu, EMU_8051, "A"), 0x77);
    check_equal("8051: consecutive writes are one switch, or none", emu_totals(emu).bank_switches, 2);
    emu_free(emu);
}

static void test_changed_code(void)
{
    emu_t *emu = start(EMU_6801);
    run_hex(emu, CODE, "C6 04 7C 10 06 8B 00 5A 26 F8");
    check_equal("6801: a loop that changes its own operand", GET_REGISTER(emu, EMU_6801, "A"), 1 + 2 + 3 + 4);
    check_equal("6801: and its cycles", emu_totals(emu).cycles, 2 + 4 * (6 + 2 + 2 + 3));
    emu_free(emu);
}

/* The NOPs of two banks, run in each bank of registers, are more than the cache of blocks holds. */
static void test_much_code(void)
{
    emu_t *emu = start(EMU_8051);
    for (uint32_t round = 0; round < 8; round++) {
        SET_REGISTER(emu, EMU_8051, "PSW", round % 4 << 3);
        emu_poke(emu, EMU_IO, 0xB1, round / 4);
        emu_run(emu, 0x10000);
    }
    check_equal("8051: more code than is kept decoded", emu_totals(emu).instructions + emu_pc(emu),
                8 * 0x10000);
    emu_free(emu);
}

int main(void)
{
    for (size_t i = 0; i < sizeof m6801_cases / sizeof *m6801_cases; i++)
        check_mark(EMU_6801, &m6801_cases[i]);
    for (size_t i = 0; i < sizeof mcs51_cases / sizeof *mcs51_cases; i++)
        check_mark(EMU_8051, &mcs51_cases[i]);
    test_running_off_stacks();
    test_unknown_stacks();
    test_borrowed_pointer();
    test_rights();
    test_banks();
    test_changed_code();
    test_much_code();
    return 0;
}

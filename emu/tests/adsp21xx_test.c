/* What the ADSP-21xx's vectors leave out: wait states, overlays, interrupts, the timer, the family members
 * and the watches. Timings are worked from the User's Manual. */
#include "emu/emu.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    NOP = 0x000000,
    RTS = 0x0A000F,
    RTI = 0x0A001F,
    IDLE = 0x028000,
    JUMP_I4 = 0x0B000F,
    ENA_TIMER = 0x0CC000,
    DIS_INTS = 0x040040,
    ADD_ONE = 0x22621F,    /* AR = AR + 1 */
    DUAL_READ = 0xC00000,  /* AX0 = DM(I0, M0), AY0 = PM(I4, M4) */
    PUSH_AX0 = 0x78000F,   /* DM(I7, M7) = AX0 */
    WRITE_CODE = 0x5800A5, /* PM(I5, M5) = AR */
    READ_PORT = 0x012000,  /* AX0 = IO(0x200) */
    PMOVLAY = 0x04000E,    /* these are for SET */
    DMOVLAY = 0x04000F,
    IMASK = 0x0C0003,
    ICNTL = 0x0C0004,
    CNTR = 0x0C0005,
    IFC = 0x0C000C,
};

#define JUMP(address) (0x18000F | (address) << 4)
#define CALL(address) (0x1C000F | (address) << 4)
#define DO_UNTIL_CE(address) (0x14000E | (address) << 4)
#define SET(reg, value) (0x300000 | (reg) | (value) << 4)
#define SET_AR(value) (0x40000A | (value) << 4)
#define READ_AR(address) (0x80000A | (address) << 4)
#define WRITE_AR(address) (0x90000A | (address) << 4)
#define CODE(address, ...)                                                                                   \
    emu_load(emu, EMU_CODE, address, (uint32_t[]){__VA_ARGS__},                                              \
             sizeof(uint32_t[]){__VA_ARGS__} / sizeof(uint32_t))

static emu_t *emu;
static int failures;

static void check(const char *what, uint64_t found, uint64_t expected)
{
    printf("%sok - %s\n", found == expected ? "" : "not ", what);
    if (found != expected)
        printf("# found %" PRIu64 ", expected %" PRIu64 "\n", found, expected);
    failures += found != expected;
}

static void start(emu_adsp_part_t part, unsigned wait_states)
{
    emu_machine_t machine = emu_default_machine(EMU_ADSP21XX);
    machine.adsp_part = part;
    machine.wait_states = wait_states;
    machine.has_console = true;
    machine.console_address = 0x3000;
    emu_recycle(emu, &machine);
}

static void set(const char *name, uint32_t value)
{
    emu_set(emu, emu_register_index(EMU_ADSP21XX, name), value);
}

static uint32_t get(const char *name)
{
    return emu_get(emu, emu_register_index(EMU_ADSP21XX, name));
}

static uint64_t cycles_of(uint64_t budget)
{
    uint64_t before = emu_totals(emu).cycles;
    emu_run(emu, budget);
    return emu_totals(emu).cycles - before;
}

static uint64_t cycles_until(emu_address_t address)
{
    emu_set_breakpoint(emu, address, true);
    return cycles_of(10000);
}

static uint64_t cycles_at(emu_address_t address, uint32_t word)
{
    CODE(address, word);
    emu_jump(emu, address);
    return cycles_of(1);
}

static void test_wait_states(void)
{
    start(EMU_ADSP_2181, 3);
    check("memory on chip never waits", cycles_at(0x2000, DUAL_READ), 1);
    check("IO waits", cycles_at(0, READ_PORT), 1 + 3);
    emu_poke(emu, EMU_DATA, 0x3FFE, 2 << 12 | 5 << 3);
    check("each quarter of IO has its own waits", cycles_at(0, READ_PORT), 1 + 5);
    set("DMOVLAY", 1);
    check("a DM operand off chip", cycles_at(0, READ_AR(0x1FFF)), 1 + 2);
    check("DM above the window is on chip", cycles_at(0, READ_AR(0x2000)), 1);
    check("a fetch off chip", cycles_at(0x12000, NOP), 1 + 3);
    check("a fetch and a DM operand", cycles_at(0x12000, READ_AR(0)), 2 + 3 + 2);
    set("I4", 0x2100);
    check("a fetch and both operands", cycles_at(0x12000, DUAL_READ), 3 + 2 * 3 + 2);
    set("AR", 0);
    cycles_at(0, WRITE_AR(0x3FFF));
    check("a program can set PWAIT", cycles_at(0x12000, NOP), 1);

    start(EMU_ADSP_2101, 0);
    emu_poke(emu, EMU_DATA, 0x3FFE, 054321);
    check("the 2101 has DWAIT2 at 0800", cycles_at(0x7FF, READ_AR(0x0800)), 1 + 3);
    check("and DWAIT4 at 37FF", cycles_at(0, READ_AR(0x37FF)), 1 + 5);
    check("and its own DM at 3800", cycles_at(0, READ_AR(0x3800)), 1);
    start(EMU_ADSP_2115, 1);
    check("the 2115 fetches from off chip at 0800", cycles_at(0x800, NOP), 1 + 1);
    CODE(0, ADD_ONE);
    emu_reset(emu);
    check("and lacks the 218x's constants", emu_run(emu, 1).reason, EMU_STOP_ILLEGAL_OPCODE);
}

static void test_overlays(void)
{
    start(EMU_ADSP_2181, 0);
    CODE(0, SET(PMOVLAY, 2), CALL(0x2000), SET(DMOVLAY, 1), WRITE_AR(5), SET(PMOVLAY, 0), CALL(0x2000),
         JUMP(6));
    CODE(0x02000, ADD_ONE, RTS);
    CODE(0x22000, SET_AR(40), RTS);
    check("a jump to itself halts", emu_run(emu, 100).reason, EMU_STOP_HALT);
    check("each overlay runs its own code", get("AR"), 41);
    check("switches are counted", emu_totals(emu).bank_switches, 2);
    check("so are calls", emu_totals(emu).calls, 2);
    check("a data overlay takes the write", emu_peek(emu, EMU_DATA, 0x10005), 40);
    check("and the memory on chip does not", emu_peek(emu, EMU_DATA, 5), 0);
    CODE(6, SET(PMOVLAY, 3));
    check("a reserved overlay is a fault", emu_run(emu, 100).reason, EMU_STOP_EXECUTE_DENIED);
}

static void test_interrupts(void)
{
    start(EMU_ADSP_2181, 0);
    set("PC", 0x100);
    set("IMASK", 0x200);
    emu_request_interrupt(emu);
    check("a request reaches its handler in three cycles", cycles_until(4), 3);
    check("where the rest are masked", get("IMASK"), 0);
    check("at level 1", emu_interrupt_level(emu), 1);
    CODE(4, RTI);
    emu_run(emu, 1);
    check("two instructions ran first", get("PC"), 0x102);
    check("RTI restores the mask", get("IMASK"), 0x200);

    start(EMU_ADSP_2181, 0);
    CODE(0x100, SET(ICNTL, 0x10), SET(IFC, 0x2100), NOP, NOP, SET(IMASK, 0x3FF));
    set("PC", 0x100);
    check("a masked request waits, and a cycle more after IMASK", cycles_until(0x14), 5 + 1 + 1);
    check("nesting leaves the higher sources open", get("IMASK"), 0x3C0);

    start(EMU_ADSP_2101, 0);
    CODE(0x100, SET(IFC, 0x200));
    set("PC", 0x100);
    set("IMASK", 0x3F);
    check("IFC acts a cycle late, at the 2101's vector", cycles_until(0x0C), 1 + 1 + 1);

    start(EMU_ADSP_2181, 0);
    CODE(0, DIS_INTS, SET(IMASK, 0x200), IDLE);
    emu_request_interrupt(emu);
    check("nothing ends IDLE after DIS INTS", emu_run(emu, 100).reason, EMU_STOP_HALT);

    start(EMU_ADSP_2181, 0);
    CODE(4, RTI);
    CODE(0x100, SET(CNTR, 3), DO_UNTIL_CE(0x102), ADD_ONE, JUMP(0x103));
    set("PC", 0x100);
    set("IMASK", 0x200);
    emu_interrupt_everywhere(emu, true);
    check("an interrupt at every boundary costs two cycles each", cycles_of(1000), 6 * (1 + 2));
    check("and leaves a loop intact", get("AR"), 3);
}

static void test_timer(emu_adsp_part_t part, emu_address_t vector, unsigned latency)
{
    start(part, 0);
    CODE(vector, RTI);
    CODE(0x100, ENA_TIMER, IDLE, JUMP(0x102));
    emu_poke(emu, EMU_DATA, 0x3FFB, 2);
    emu_poke(emu, EMU_DATA, 0x3FFC, 4);
    emu_poke(emu, EMU_DATA, 0x3FFD, 9);
    set("PC", 0x100);
    set("IMASK", 1);
    emu_run(emu, 1 + 7);
    check("TCOUNT steps every TSCALE + 1 cycles", emu_peek(emu, EMU_DATA, 0x3FFC), 2);
    check("the timer ends IDLE", cycles_until(vector), 5 * 3 - 7 + latency);
    check("its period is (TPERIOD + 1) x (TSCALE + 1)", cycles_until(vector), 10 * 3);
}

static void test_clearing_the_timer(void)
{
    enum { CLEAR_TIMER = 0x3C001C, UNMASK_TIMER = 0x3C0013 }; /* IFC = 1; IMASK = 1 */
    start(EMU_ADSP_2181, 0);
    CODE(0, ENA_TIMER, NOP, NOP, NOP, NOP, CLEAR_TIMER, UNMASK_TIMER, NOP, NOP, JUMP(7));
    emu_poke(emu, EMU_DATA, 0x3FFC, 1);
    emu_poke(emu, EMU_DATA, 0x3FFD, 1000);
    emu_run(emu, 100);
    check("IFC clears a request that the timer made while masked", emu_totals(emu).interrupts, 0);
}

static void test_stacks(void)
{
    const emu_stack_t pc_stack = {.pointer = EMU_POINTER_HARDWARE, .grows_up = true, .room_cells = 16};
    start(EMU_ADSP_2181, 0);
    CODE(0, SET(CNTR, 2), DO_UNTIL_CE(3), CALL(5), NOP, JUMP(4), RTS);
    emu_watch_stack(emu, &pc_stack);
    emu_run(emu, 100);
    check("a loop and a call each hold a PC entry", emu_stack_mark(emu, 0), 2);
    CODE(4, CALL(4));
    check("the seventeenth call overflows", emu_run(emu, 100).reason, EMU_STOP_STACK_OVERFLOW);
    check("with sixteen entries", emu_stack_mark(emu, 0), 16);

    start(EMU_ADSP_2181, 0);
    CODE(0, RTS);
    check("a return without a call underflows", emu_run(emu, 100).reason, EMU_STOP_STACK_UNDERFLOW);

    for (uint32_t room = 9; room <= 10; room++) {
        start(EMU_ADSP_2181, 0);
        CODE(0, SET(CNTR, 10), DO_UNTIL_CE(2), PUSH_AX0, JUMP(3));
        set("I7", 0x20FF);
        set("M7", 0x3FFF);
        emu_watch_stack(emu, &(emu_stack_t){.pointer = EMU_POINTER_REGISTER,
                                            .pointer_register = emu_register_index(EMU_ADSP21XX, "I7"),
                                            .space = EMU_DATA,
                                            .points_at_free = true,
                                            .start = 0x2000,
                                            .cells = 0x100,
                                            .room_cells = room});
        check("ten pushes need exactly ten words", emu_run(emu, 100).reason,
              room == 10 ? EMU_STOP_HALT : EMU_STOP_STACK_OVERFLOW);
    }
}

static void note_event(void *context, emu_t *observed, emu_event_t event, emu_address_t from)
{
    uint64_t *story = context;
    *story = *story << 12 | event << 8 | from << 4 | emu_pc(observed);
}

static void test_events(void)
{
    uint64_t story = 0; /* three hex digits each: the event, from where, to where */
    start(EMU_ADSP_2181, 0);
    CODE(0, CALL(4), JUMP_I4, NOP, JUMP(3), RTS);
    set("I4", 2);
    emu_set_landmark(emu, 3);
    emu_observe(emu, note_event, &story);
    emu_run(emu, 100);
    check("an observer sees a call, a return, a computed jump and a landmark", story, 0x004141212523);
}

static void keep_byte(void *context, uint8_t byte)
{
    *(uint8_t *)context = byte;
}

static void test_memory(void)
{
    uint8_t output = 0;
    start(EMU_ADSP_2181, 0);
    CODE(0, READ_AR(0x3000), ADD_ONE, WRITE_AR(0x3000), JUMP(3));
    emu_set_input(emu, (const uint8_t *)"a", 1);
    emu_set_output(emu, keep_byte, &output);
    emu_run(emu, 100);
    check("the console reads and writes", output, 'b');

    start(EMU_ADSP_2181, 0);
    CODE(0, NOP, SET_AR(0x1800), WRITE_CODE, JUMP(0));
    set("PX", 0x0F);
    check("code that rewrites itself runs the new word", cycles_of(100), 4 + 1);

    start(EMU_ADSP_2181, 0);
    CODE(0, NOP, JUMP(0x50), WRITE_AR(7));
    emu_deny_all(emu);
    emu_allow(emu, EMU_CODE, 0, 3, EMU_EXECUTE);
    emu_stop_t stop = emu_run(emu, 100);
    check("a wild jump is denied", stop.reason, EMU_STOP_EXECUTE_DENIED);
    check("and blamed on the jump", stop.pc, 1);
    emu_jump(emu, 2);
    check("a wild write is denied", emu_run(emu, 100).reason, EMU_STOP_WRITE_DENIED);
}

int main(void)
{
    emu_machine_t machine = emu_default_machine(EMU_ADSP21XX);
    emu = emu_new(&machine);
    test_wait_states();
    test_overlays();
    test_interrupts();
    test_timer(EMU_ADSP_2181, 0x28, 3);
    test_timer(EMU_ADSP_2105, 0x18, 1);
    test_clearing_the_timer();
    test_stacks();
    test_events();
    test_memory();
    emu_free(emu);
    return failures != 0;
}

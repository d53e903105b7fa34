/* Moves a two-byte stack pointer about at random, a byte at a time in the ways that programs do, with and
 * without an interrupt at every instruction. The mark must be the deepest that the sums say it went. */
#include "emu/tests/check.h"

#include <stdarg.h>
#include <string.h>

enum { PROGRAMS = 1500, MOVES = 8, CODE = 0x1000, POINTER = 0x40, ORIGIN = 0x4000 };

typedef struct {
    emu_cpu_t cpu;
    uint64_t seed;
    char code[1000];
    int deepest;
} program_t;

static int random_below(program_t *program, int limit)
{
    program->seed = program->seed * 6364136223846793005U + 1442695040888963407U;
    return (int)(program->seed >> 33) % limit;
}

__attribute__((format(printf, 2, 3))) static void emit(program_t *program, const char *format, ...)
{
    size_t used = strlen(program->code);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(program->code + used, sizeof program->code - used, format, arguments);
    va_end(arguments);
}

/* The pointer's low byte is at 40. */
static void add_on_8051(program_t *program, int cells)
{
    unsigned low = cells & 0xFF, high = cells >> 8 & 0xFF;
    if (abs(cells) == 1)
        emit(program, cells > 0 ? "05 40 E5 40 70 02 05 41 " : "E5 40 70 02 15 41 15 40 ");
    else if (abs(cells) < 256 && random_below(program, 2))
        emit(program, "E5 40 24 %X F5 40 %s ", low, cells > 0 ? "50 02 05 41" : "40 02 15 41");
    else
        emit(program, "E5 40 24 %X F5 40 E5 41 34 %X F5 41 ", low, high);
}

/* The pointer's high byte is at 40. */
static void add_on_6801(program_t *program, int cells)
{
    unsigned low = cells & 0xFF, high = cells >> 8 & 0xFF;
    static const char *const stores[] = {"97 40 D7 41", "D7 41 97 40", "DD 40"};
    if (abs(cells) == 1)
        emit(program, cells > 0 ? "7C 00 41 26 03 7C 00 40 " : "7D 00 41 26 03 7A 00 40 7A 00 41 ");
    else if (random_below(program, 3) == 0)
        emit(program, "D6 41 CB %X D7 41 96 40 89 %X 97 40 ", low, high);
    else
        emit(program, "DC 40 C3 %X %X %s ", high, low, stores[random_below(program, 3)]);
}

static void write_program(program_t *program)
{
    static const int largest[] = {1, 12, 300, 700};
    int depth = 0;
    emit(program, program->cpu == EMU_8051 ? "75 A8 81 " : "0E "); /* unmask */
    for (int move = 0; move < MOVES; move++) {
        int cells = 1 + random_below(program, largest[random_below(program, 4)]);
        if (cells <= depth && random_below(program, 3))
            cells = -cells;
        (program->cpu == EMU_8051 ? add_on_8051 : add_on_6801)(program, cells);
        depth += cells;
        program->deepest = depth > program->deepest ? depth : program->deepest;
        for (int pause = random_below(program, 2) * random_below(program, 10); pause > 0; pause--)
            emit(program, program->cpu == EMU_8051 ? "00 " : "01 ");
    }
}

static bool mark_is_right(emu_t *emu, program_t *program, bool interrupted)
{
    emu_machine_t machine = emu_default_machine(program->cpu);
    bool is_8051 = program->cpu == EMU_8051;
    emu_space_t space = is_8051 ? EMU_INTERNAL : EMU_DATA;
    emu_recycle(emu, &machine);
    SET_REGISTER(emu, program->cpu, "SP", 0xC0);
    emu_poke(emu, space, POINTER + is_8051, ORIGIN >> 8);
    emu_poke(emu, space, POINTER + !is_8051, random_below(program, 2) ? random_below(program, 256) : 0xFF);
    load_hex(emu, EMU_CODE, 0xFFF8, "00 03");
    load_hex(emu, EMU_CODE, 0x0003, is_8051 ? "00 00 00 32" : "01 01 01 3B");
    emu_watch_stack(emu, &(emu_stack_t){.pointer = EMU_POINTER_MEMORY,
                                        .pointer_space = space,
                                        .pointer_address = POINTER,
                                        .pointer_cells = 2,
                                        .pointer_big_endian = !is_8051,
                                        .space = EMU_DATA,
                                        .grows_up = true,
                                        .points_at_free = true,
                                        .start = ORIGIN,
                                        .cells = 0x3000,
                                        .room_cells = 0x2000});
    emu_interrupt_everywhere(emu, interrupted);
    return run_hex(emu, CODE, program->code).reason == EMU_STOP_BREAKPOINT &&
           emu_stack_mark(emu, 0) == (uint32_t)program->deepest;
}

static void check_programs(const char *name, emu_cpu_t cpu, int count, bool interrupted)
{
    emu_t *emu = new_emulator(emu_default_machine(cpu));
    unsigned wrong = 0;
    for (int seed = 1; seed <= count; seed++) {
        program_t program = {.cpu = cpu, .seed = seed};
        write_program(&program);
        if (!mark_is_right(emu, &program, interrupted) && wrong++ < 3)
            printf("# %s: mark %u, not %d\n", program.code, emu_stack_mark(emu, 0), program.deepest);
    }
    check_equal(name, wrong, 0);
    emu_free(emu);
}

int main(int argc, char **argv)
{
    int count = argc > 1 ? (int)strtol(argv[1], NULL, 10) : PROGRAMS;
    check_programs("8051: no half-stored pointer counts", EMU_8051, count, false);
    check_programs("8051: nor with interrupts between the halves", EMU_8051, count, true);
    check_programs("6801: no half-stored pointer counts", EMU_6801, count, false);
    check_programs("6801: nor with interrupts between the halves", EMU_6801, count, true);
    return 0;
}

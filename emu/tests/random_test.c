/* Runs random programs on two emulators, one a step at a time and one at full speed, and compares all that
 * can be seen of them. The programs change their own code, switch banks, move watched pointers and use the
 * devices. An argument gives the number of programs for each CPU. */
#include "emu/tests/check.h"

#include <string.h>

enum { PROGRAMS = 300, BURSTS = 60, CODE_CELLS = 192, STEPPED = 0, FAST = 1 };

typedef struct {
    const char *name;
    /* Bytes that operands favour: addresses of devices, pointers, the select register and the code itself. */
    uint8_t favourites[24];
    uint8_t opcodes[12];
    emu_stack_t hardware, software;
} recipe_t;

#define M6801_RECIPE                                                                                         \
    .favourites = {0x00, 0x00, 0x00, 0x7F, 0x7F, 0x7F, 0x80, 0x80, 0x01, 0x02, 0x40, 0x40,                   \
                   0x41, 0x08, 0x09, 0x0B, 0x0C, 0x11, 0x12, 0x13, 0xFF, 0xFE, 0xC0, 0x1E},                  \
    .opcodes = {0xB7, 0xFD, 0xCE, 0xDE, 0xDF, 0x09, 0x0E, 0x97, 0x7A, 0x26, 0xA6, 0xEE},                     \
    .hardware = {.space = EMU_DATA, .points_at_free = true, .start = 0x100, .cells = 0x120},                 \
    .software = {.pointer = EMU_POINTER_MEMORY,                                                              \
                 .pointer_space = EMU_DATA,                                                                  \
                 .pointer_address = 0x40,                                                                    \
                 .pointer_cells = 2,                                                                         \
                 .pointer_big_endian = true,                                                                 \
                 .space = EMU_DATA,                                                                          \
                 .start = 0x2000,                                                                            \
                 .cells = 0x1000}

static const recipe_t recipes[EMU_CPU_COUNT] = {
    [EMU_6800] = {"6800", M6801_RECIPE},
    [EMU_6801] = {"6801", M6801_RECIPE},
    [EMU_8051] = {"8051",
                  .favourites = {0x00, 0x01, 0x7F, 0x80, 0x81, 0x82, 0x83, 0xB1, 0xB1, 0xD0, 0xE0, 0xA8,
                                 0xAF, 0xB8, 0x88, 0x89, 0x8A, 0x8C, 0x8D, 0x98, 0x99, 0xC8, 0x08, 0xFF},
                  .opcodes = {0x75, 0xF5, 0x05, 0x15, 0xD2, 0xE5, 0x85, 0x08, 0x18, 0xDA, 0x32, 0x93},
                  .hardware = {.space = EMU_INTERNAL, .grows_up = true, .start = 0x21, .cells = 0xDF},
                  .software = {.pointer = EMU_POINTER_MEMORY,
                               .pointer_space = EMU_INTERNAL,
                               .pointer_cells = 1,
                               .space = EMU_DATA,
                               .grows_up = true,
                               .start = 0xFF00,
                               .cells = 0x100}},
    [EMU_ADSP21XX] = {"adsp21xx", .favourites = {0x00, 0x0F, 0x1E, 0x3F, 0x01, 0xFF},
                      .opcodes = {0x34, 0x14, 0x18, 0x1C, 0x0A, 0x3C, 0x58, 0x78, 0x0D, 0x09, 0x22, 0x1A},
                      .hardware = {.grows_up = true},
                      .software = {.pointer = EMU_POINTER_REGISTER,
                                   .space = EMU_DATA,
                                   .points_at_free = true,
                                   .start = 0x2000,
                                   .cells = 0x1000}},
};

typedef struct {
    uint64_t random;
    emu_machine_t machine;
    const recipe_t *recipe;
    uint16_t code_start; /* the code straddles the start of the window */
    int stack_count;
    emu_t *emu[2];
    uint64_t history[2]; /* a hash of the events and the output */
    uint64_t instructions;
} trial_t;

#define FOR_BOTH(trial, emu)                                                                                 \
    for (emu_t **each = (trial)->emu, *emu; each < (trial)->emu + 2 && (emu = *each); each++)

static uint32_t below(trial_t *trial, uint32_t limit)
{
    trial->random = trial->random * 6364136223846793005U + 1442695040888963407U;
    return (trial->random >> 33) % limit;
}

static void mix(uint64_t *hash, uint64_t value)
{
    *hash = (*hash ^ value) * 0x100000001B3U + (*hash >> 40);
}

static void hash_event(void *hash, emu_t *emu, emu_event_t event, emu_address_t from)
{
    mix(hash, (uint64_t)event << 56 | (uint64_t)from << 24 | emu_pc(emu));
    mix(hash, emu_totals(emu).cycles);
}

static void hash_output(void *hash, uint8_t byte)
{
    mix(hash, byte);
}

static void hash_count(void *hash, emu_address_t address, uint64_t count, uint64_t cycles)
{
    mix(hash, count << 32 | address);
    mix(hash, cycles);
}

static void add_cycles(void *sum, emu_address_t address, uint64_t count, uint64_t cycles)
{
    (void)address, (void)count;
    *(uint64_t *)sum += cycles;
}

static uint32_t random_byte(trial_t *trial)
{
    return below(trial, 3) ? trial->recipe->favourites[below(trial, 24)] : below(trial, 256);
}

/* A legal instruction that does not jump out of the code. */
static unsigned random_instruction(trial_t *trial, uint16_t address, uint32_t *cells)
{
    for (;;) {
        cells[0] = below(trial, 3) ? below(trial, 256) : trial->recipe->opcodes[below(trial, 12)];
        cells[1] = random_byte(trial);
        cells[2] = random_byte(trial);
        if (trial->machine.cpu == EMU_ADSP21XX)
            cells[0] = cells[0] << 16 | cells[1] << 8 | cells[2];
        emu_instruction_t instruction = emu_disassemble(trial->machine.cpu, address, cells);
        bool strays = instruction.has_target
                          ? (uint16_t)(instruction.target - trial->code_start) >= CODE_CELLS
                          : instruction.flow != EMU_FLOW_NEXT && below(trial, 4);
        if (instruction.flow != EMU_FLOW_ILLEGAL && !strays)
            return instruction.cells;
    }
}

static void load_code(trial_t *trial, emu_address_t start, unsigned count)
{
    uint32_t cells[EMU_MAX_INSTRUCTION_CELLS];
    for (emu_address_t address = start, size; address < start + count; address += size) {
        size = random_instruction(trial, address, cells);
        FOR_BOTH (trial, emu)
            emu_load(emu, EMU_CODE, address, cells, size);
    }
}

static void choose_machine(trial_t *trial, emu_cpu_t cpu)
{
    trial->machine = emu_default_machine(cpu);
    trial->machine.devices = below(trial, 2);
    trial->machine.has_console = below(trial, 2);
    trial->machine.console_address = 0x0102;
    trial->machine.internal_bytes = below(trial, 4) ? 256 : 128;
    trial->machine.wait_states = below(trial, 3);
    trial->code_start = trial->machine.window_start - CODE_CELLS / 2;
    FOR_BOTH (trial, emu)
        if (!emu_recycle(emu, &trial->machine))
            abort();

    for (uint32_t bank = 0; bank < 3; bank++)
        load_code(trial, bank << 16 | trial->code_start, CODE_CELLS);
    load_code(trial, 0, 0x30);
    FOR_BOTH (trial, emu) {
        load_hex(emu, EMU_CODE, 0xFFF0, "7F B0 7F B8 7F C0 7F C8 7F D0 7F D8 7F E0 7F E8");
        emu_set_input(emu, (const uint8_t *)"typed", 5);
        emu_set_output(emu, hash_output, &trial->history[each - trial->emu]);
    }
}

static void set_if_present(trial_t *trial, const char *name, uint32_t value)
{
    int index = emu_register_index(trial->machine.cpu, name);
    if (index >= 0)
        FOR_BOTH (trial, emu)
            emu_set(emu, index, value);
}

static void watch(trial_t *trial, emu_stack_t stack)
{
    stack.cells *= below(trial, 2);
    stack.room_cells = below(trial, 2) ? 0x1000 : 40;
    stack.pointer_register = emu_register_index(trial->machine.cpu, "I7");
    if (trial->machine.cpu == EMU_8051 && stack.pointer_cells && below(trial, 2))
        stack.pointer_cells = 2;
    FOR_BOTH (trial, emu)
        emu_watch_stack(emu, &stack);
    trial->stack_count++;
}

static void choose_measurement(trial_t *trial)
{
    bool denies = below(trial, 4) == 0, observes = below(trial, 2), everywhere = below(trial, 8) == 0;
    emu_address_t landmark = trial->code_start + below(trial, CODE_CELLS);
    emu_address_t breakpoint = trial->code_start + below(trial, CODE_CELLS);
    FOR_BOTH (trial, emu) {
        if (denies)
            emu_deny_all(emu);
        for (emu_space_t space = 0; space < EMU_SPACE_COUNT; space++)
            emu_allow(emu, space, 0, 0x80, EMU_READ | EMU_WRITE | EMU_EXECUTE);
        emu_allow(emu, EMU_CODE, trial->code_start, CODE_CELLS, EMU_READ | EMU_WRITE | EMU_EXECUTE);
        if (observes)
            emu_observe(emu, hash_event, &trial->history[each - trial->emu]);
        emu_interrupt_everywhere(emu, everywhere);
        emu_set_landmark(emu, landmark);
        emu_set_breakpoint(emu, breakpoint, true);
        load_hex(emu, EMU_DATA, 0x40, "2F 01");
    }
    set_if_present(trial, "SP", 0x220);
    set_if_present(trial, "I7", 0x2FFF);
    trial->stack_count = 0;
    if (below(trial, 3))
        watch(trial, trial->recipe->hardware);
    if (below(trial, 3))
        watch(trial, trial->recipe->software);
}

static emu_stop_t run_stepwise(emu_t *emu, uint64_t budget)
{
    uint64_t end = emu_totals(emu).cycles + budget;
    emu_stop_t stop;
    do
        stop = emu_run(emu, 1);
    while (stop.reason == EMU_STOP_BUDGET && emu_totals(emu).cycles < end);
    return stop;
}

static uint64_t hash_stacks(const trial_t *trial, const emu_t *emu)
{
    uint64_t hash = 0;
    for (int stack = 0; stack < trial->stack_count; stack++) {
        mix(&hash, (uint64_t)emu_stack_mark(emu, stack) << 32 | emu_stack_mark_pc(emu, stack));
        mix(&hash, (uint64_t)emu_stack_extreme(emu, stack) << 32 | (uint32_t)emu_stack_depth(emu, stack));
    }
    return hash;
}

/* What differs, or NULL. */
static const char *compare(trial_t *trial)
{
    emu_t *stepped = trial->emu[STEPPED], *fast = trial->emu[FAST];
    for (int index = 0; index < emu_register_count(trial->machine.cpu); index++)
        if (emu_get(stepped, index) != emu_get(fast, index))
            return emu_register_name(trial->machine.cpu, index);
    emu_totals_t totals[] = {emu_totals(stepped), emu_totals(fast)};
    if (memcmp(&totals[STEPPED], &totals[FAST], sizeof totals[0]) != 0)
        return "totals";
    if (hash_stacks(trial, stepped) != hash_stacks(trial, fast))
        return "stacks";
    return trial->history[STEPPED] != trial->history[FAST] ? "events or output" : NULL;
}

static const char *compare_at_end(trial_t *trial)
{
    emu_space_t space;
    emu_address_t address;
    if (emu_find_difference(trial->emu[STEPPED], trial->emu[FAST], &space, &address))
        return "memory";
    uint64_t counts[2] = {0}, cycles = 0;
    FOR_BOTH (trial, emu)
        emu_visit_counts(emu, hash_count, &counts[each - trial->emu]);
    emu_visit_counts(trial->emu[FAST], add_cycles, &cycles);
    trial->instructions += emu_totals(trial->emu[FAST]).instructions;
    if (cycles != emu_totals(trial->emu[FAST]).cycles)
        return "sum of the counts";
    return counts[STEPPED] != counts[FAST] ? "counts" : NULL;
}

static const char *run_burst(trial_t *trial)
{
    emu_address_t start = below(trial, 3) << 16 | (trial->code_start + below(trial, CODE_CELLS));
    bool interrupts = below(trial, 8) == 0,
         lost = (uint16_t)(emu_pc(trial->emu[FAST]) - trial->code_start) > CODE_CELLS;
    bool jumps = lost || below(trial, 2);
    FOR_BOTH (trial, emu) {
        if (jumps)
            emu_jump(emu, start);
        if (interrupts)
            emu_request_interrupt(emu);
    }
    if (below(trial, 4) == 0)
        set_if_present(trial, "X", trial->code_start + below(trial, CODE_CELLS));

    uint64_t budget = 1 + below(trial, 400);
    emu_stop_t stepped = run_stepwise(trial->emu[STEPPED], budget), fast = emu_run(trial->emu[FAST], budget);
    if (stepped.reason != fast.reason || stepped.pc != fast.pc || stepped.address != fast.address)
        return "stop";
    return compare(trial);
}

static const char *run_program(trial_t *trial, emu_cpu_t cpu)
{
    trial->history[STEPPED] = trial->history[FAST] = 0;
    choose_machine(trial, cpu);
    choose_measurement(trial);
    const char *difference = NULL;
    for (int burst = 0; burst < BURSTS && !difference; burst++)
        difference = run_burst(trial);
    return difference ? difference : compare_at_end(trial);
}

int main(int argc, char **argv)
{
    unsigned long programs = argc > 1 ? strtoul(argv[1], NULL, 10) : PROGRAMS;
    for (emu_cpu_t cpu = 0; cpu < EMU_CPU_COUNT; cpu++) {
        emu_machine_t machine = emu_default_machine(cpu);
        trial_t trial = {.recipe = &recipes[cpu], .emu = {new_emulator(machine), new_emulator(machine)}};
        unsigned failures = 0;
        for (unsigned long seed = 0; seed < programs; seed++) {
            trial.random = seed;
            const char *difference = run_program(&trial, cpu);
            if (difference && failures++ < 10)
                printf("# %s, seed %lu: %s\n", trial.recipe->name, seed, difference);
        }
        bool passed = failures == 0 && trial.instructions > 100 * programs;
        printf("%s - %s: stepping and full speed agree over %" PRIu64 " instructions\n",
               passed ? "ok" : "not ok", trial.recipe->name, trial.instructions);
        FOR_BOTH (&trial, emu)
            emu_free(emu);
    }
    return 0;
}

/* Runs seeded random ADSP-21xx programs at full speed and one instruction at a time on the general path, and
 * compares all state. The programs loop, call, switch overlays, take interrupts and rewrite themselves. */
#include "emu/adsp21xx/instruction.h"
#include "emu/engine/engine.h"

#include <stdio.h>
#include <stdlib.h>

enum { PROGRAMS = 600, WORDS = 64, BUDGET_CYCLES = 4000, STACK_START = 0x2800, STACK_CELLS = 0x800 };

static uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % limit;
}

static uint32_t random_word(uint64_t *seed, uint32_t address, bool is_2181)
{
    uint32_t ahead = address + 1 + random_below(seed, 6), any = random_below(seed, 1 << 24);
    uint32_t anywhere = random_below(seed, 2) * 0x2000 + random_below(seed, WORDS);
    uint32_t condition = random_below(seed, 2) ? ADSP_ALWAYS : any & 15;
    switch (random_below(seed, 32)) {
    case 0: return 0x180000 | anywhere << 4 | condition;              /* JUMP */
    case 1: return 0x1C0000 | ahead << 4 | condition;                 /* CALL */
    case 2: return 0x0A0000 | condition;                              /* RTS */
    case 3: return 0x14000E | ahead << 4;                             /* DO */
    case 4: return 0x3C0015 + (any & 0x30);                           /* CNTR = */
    case 5: return is_2181 ? 0x34000E | any % 3 << 4 | (any & 1) : 0; /* an overlay */
    case 6: return 0x040000 | (any & 0x1F);                           /* pops */
    case 7: return 0x14000E | (address + 1) << 4;                     /* a loop of one instruction */
    case 8:
    case 9: return 0xE90000 | (any & 0xFF);              /* a filter's tap */
    case 10: return 0x0A0000 | (any & 0x10) | condition; /* RTS or RTI */
    case 11: return 0x140000 | ahead << 4 | (any & 15);  /* DO on a flag */
    case 12: return 0x700080 | (any & 0x0F);             /* SI = DM(I, M) */
    case 13: return 0x0D0808;                            /* I4 = SI */
    case 14: return 0x0B0000 | (any & 0x10) | condition; /* JUMP or CALL (I4) */
    default: break;
    }
    static const uint32_t formats[][2] = {{0, 0xFFFFFF},       {0, 0x3FFFFF},    {0x0D0000, 0xFFF},
                                          {0x200000, 0x7FF0F}, {0x090000, 0x1F}, {0x0C0000, 0xFFFC}};
    for (adsp_instruction_t instruction;;) {
        const uint32_t *format = formats[random_below(seed, sizeof formats / sizeof *formats)];
        uint32_t word = format[0] | (random_below(seed, 1 << 24) & format[1]);
        if (adsp_decode(word, &instruction) && adsp_flow(&instruction) == EMU_FLOW_NEXT &&
            (is_2181 || !adsp_needs_218x(&instruction)))
            return word;
    }
}

static void prepare(emu_t *emu, uint64_t seed, bool stepwise)
{
    emu_machine_t machine = emu_default_machine(EMU_ADSP21XX);
    machine.adsp_part = random_below(&seed, 4) ? EMU_ADSP_2181 : EMU_ADSP_2101;
    machine.wait_states = random_below(&seed, 3);
    emu_recycle(emu, &machine);
    static const emu_address_t pieces[] = {0, 0x2000, 0x12000, 0x22000};
    for (int piece = 0; piece < (machine.adsp_part == EMU_ADSP_2181 ? 4 : 2); piece++) {
        for (emu_address_t cell = pieces[piece]; cell < pieces[piece] + WORDS + 8; cell++) {
            bool inside = cell < pieces[piece] + WORDS;
            emu_poke(emu, EMU_CODE, cell,
                     inside ? random_word(&seed, cell & 0xFFFF, machine.adsp_part == EMU_ADSP_2181)
                            : 0x18000F);
            if (stepwise) /* an instruction with a breakpoint is always stepped */
                emu_set_breakpoint(emu, cell, true);
        }
    }
    for (int index = 0; index < emu_register_count(EMU_ADSP21XX); index++)
        emu_set(emu, index,
                random_below(&seed, 2) ? random_below(&seed, 0x10000)
                                       : random_below(&seed, 2) * random_below(&seed, WORDS));
    for (emu_address_t cell = 0; cell < WORDS; cell++)
        emu_poke(emu, EMU_DATA, cell, random_below(&seed, WORDS));
    emu_jump(emu, 0);
    emu_interrupt_everywhere(emu, random_below(&seed, 8) == 0);
    for (emu_address_t timer = 0x3FFB; timer <= 0x3FFD; timer++)
        emu_poke(emu, EMU_DATA, timer, random_below(&seed, 12));
    int pointer = emu_register_index(EMU_ADSP21XX, "I7");
    emu_set(emu, pointer, STACK_START + STACK_CELLS - 1);
    emu_watch_stack(emu, &(emu_stack_t){.pointer = EMU_POINTER_HARDWARE, .grows_up = true, .room_cells = 16});
    emu_watch_stack(emu, &(emu_stack_t){.pointer = EMU_POINTER_REGISTER,
                                        .pointer_register = pointer,
                                        .space = EMU_DATA,
                                        .points_at_free = true,
                                        .start = STACK_START,
                                        .cells = random_below(&seed, 2) * STACK_CELLS,
                                        .room_cells = STACK_CELLS});
}

static void mix(uint64_t *digest, uint64_t value)
{
    *digest = (*digest ^ value) * 0x100000001B3U;
}

static void mix_count(void *digest, emu_address_t address, uint64_t count, uint64_t cycles)
{
    mix(digest, address);
    mix(digest, count);
    mix(digest, cycles);
}

/* A fault that completes its instruction is noted, and the run goes on. */
static uint64_t run(emu_t *emu, bool stepwise)
{
    uint64_t digest = 0;
    for (uint64_t now = 0; now < BUDGET_CYCLES; now = emu_totals(emu).cycles) {
        emu_stop_t stop = emu_run(emu, stepwise ? 1 : BUDGET_CYCLES - now);
        if (stop.reason != EMU_STOP_BUDGET && stop.reason != EMU_STOP_BREAKPOINT)
            mix_count(&digest, stop.pc, stop.reason, emu_totals(emu).cycles);
        if (stop.reason == EMU_STOP_HALT || stop.reason == EMU_STOP_ILLEGAL_OPCODE)
            break;
    }
    for (int index = 0; index < emu_register_count(EMU_ADSP21XX); index++)
        mix(&digest, emu_get(emu, index));
    for (int stack = 0; stack < 2; stack++)
        mix_count(&digest, emu_stack_mark_pc(emu, stack), emu_stack_mark(emu, stack),
                  emu_stack_extreme(emu, stack));
    emu_totals_t totals = emu_totals(emu);
    mix_count(&digest, totals.interrupts, totals.instructions, totals.cycles);
    mix_count(&digest, 0, totals.calls, totals.bank_switches);
    emu_visit_counts(emu, mix_count, &digest);
    return digest;
}

static void add_cycles(void *sum, emu_address_t address, uint64_t count, uint64_t cycles)
{
    (void)address;
    (void)count;
    *(uint64_t *)sum += cycles;
}

int main(int argc, char **argv)
{
    int programs = argc > 1 ? (int)strtol(argv[1], NULL, 10) : PROGRAMS;
    emu_machine_t machine = emu_default_machine(EMU_ADSP21XX);
    emu_t *fast = emu_new(&machine), *slow = emu_new(&machine);
    uint64_t instructions = 0;
    int differing = 0;
    for (int seed = 1; seed <= programs; seed++) {
        emu_space_t space;
        emu_address_t address;
        uint64_t counted_cycles = 0;
        prepare(fast, seed, false);
        prepare(slow, seed, true);
        bool same = run(fast, false) == run(slow, true) && !emu_find_difference(fast, slow, &space, &address);
        emu_visit_counts(fast, add_cycles, &counted_cycles);
        if (!same || counted_cycles != emu_totals(fast).cycles) {
            printf("# seed %d differs\n", seed);
            differing++;
        }
        instructions += emu_totals(fast).instructions;
    }
    bool long_enough = instructions > (uint64_t)programs * BUDGET_CYCLES / 4;
    printf("%sok - both paths agree on %d programs\n", differing ? "not " : "", programs);
    printf("%sok - the programs run long enough to tell\n", long_enough ? "" : "not ");
    emu_free(fast);
    emu_free(slow);
    return differing || !long_enough;
}

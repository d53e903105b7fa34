/* The ADSP-21xx core's state, and what its files share.
 *
 * translate.c turns instructions into blocks of ops, which execute.c runs for as long as nothing unusual
 * happens. An instruction that needs more, such as a device, a new stack mark or an interrupt, is left
 * untouched for step.c, which can run any. Both take their arithmetic from units.h, and their stacks and
 * buses from here. */
#pragma once

#include "emu/adsp21xx/units.h"
#include "emu/blocks/blocks.h"

enum {
    ADSP_MEMORY_CELLS = 0x4000,
    ADSP_PAGE_CELLS = 0x2000, /* an overlay is the upper half of PM, or the lower half of DM */
    ADSP_OVERLAYS = 3,
    ADSP_PC_STACK_ENTRIES = 16,
    ADSP_LOOP_STACK_ENTRIES = 4,
    ADSP_COUNT_STACK_ENTRIES = 4,
    ADSP_MAX_STATUS_ENTRIES = 12,
    ADSP_MAX_INTERRUPTS = 10,
    ADSP_ALL_MODES = 0x7F,
    ADSP_KNOWN_WORD_BITS = 11,
};

/* The memory-mapped registers that are modelled. */
enum {
    ADSP_DM_SPORT0_AUTOBUFFER = 0x3FF3,
    ADSP_DM_TSCALE = 0x3FFB,
    ADSP_DM_TCOUNT = 0x3FFC,
    ADSP_DM_TPERIOD = 0x3FFD,
    ADSP_DM_WAITS = 0x3FFE,
    ADSP_DM_SYSTEM = 0x3FFF,
};

/* The overflow bits of SSTAT. Each stack's empty bit is the one below. */
enum {
    ADSP_PC_OVERFLOW = 0x02,
    ADSP_COUNT_OVERFLOW = 0x08,
    ADSP_STATUS_OVERFLOW = 0x20,
    ADSP_LOOP_OVERFLOW = 0x80
};

/* In `reg`, ADSP_ZERO and ADSP_CONSTANT stay zero. The latches carry values between the ops of one
 * instruction. */
enum { ADSP_LATCH_X = ADSP_NONE + 1, ADSP_LATCH_Y, ADSP_REG_SLOTS };

/* The kinds of DO that have named an address as their last. */
enum { ADSP_ENDS_ON_COUNT = 1, ADSP_ENDS_ON_FLAG = 2 };

typedef struct {
    uint32_t word;
    bool valid;
    adsp_instruction_t instruction;
} adsp_known_word_t;

/* Values from `low` to `low + span` need no attention. */
typedef struct {
    uint32_t low, span;
} adsp_range_t;

/* By index register. From `low` to `high`, it neither goes round a circular buffer nor makes a stack's mark.
 */
typedef struct {
    uint32_t low[ADSP_I7 + 1], high[ADSP_I7 + 1];
    uint32_t wrap_length[ADSP_I7 + 1]; /* if that is a circular buffer, and else 0 */
    uint32_t
        step_mask[ADSP_I7 + 1]; /* 14 bits, but 16 for a buffer, which must see any step that leaves it */
} adsp_limits_t;

typedef struct {
    uint16_t end;
    adsp_condition_t repeats_while;
} adsp_loop_t;

typedef struct {
    uint16_t astat, mstat, imask;
    int interrupt_level;
} adsp_status_t;

typedef struct {
    uint16_t pending;                         /* as the bits of IMASK */
    uint64_t ready_time[ADSP_MAX_INTERRUPTS]; /* when each pending request may be served */
    uint64_t quiet_until;
    uint64_t horizon;     /* nothing can be served before this */
    bool boundary_served; /* by emu_interrupt_everywhere, and the main line has not moved since */
    bool enabled;
    int level;
} adsp_interrupts_t;

typedef struct {
    union {
        emu_t emu;
        blocks_t blocks;
    };

    adsp_value_t reg[ADSP_REG_SLOTS]; /* with the register set that is in use */
    adsp_value_t other_set[ADSP_REGISTER_COUNT];
    adsp_flags_t flags;
    bool counter_valid, idle, biased_rounding;
    bool flag_in, flags_out[4];

    /* Entry 0 of the loop stack matches no address, and entries proper start at 1. */
    uint32_t pc_depth, loop_depth, count_depth, status_depth;
    adsp_value_t pc_stack[ADSP_PC_STACK_ENTRIES], count_stack[ADSP_COUNT_STACK_ENTRIES];
    adsp_loop_t loop_stack[1 + ADSP_LOOP_STACK_ENTRIES];
    adsp_status_t status_stack[ADSP_MAX_STATUS_ENTRIES];
    uint8_t overflows;
    bool loop_flag_held; /* before the loop's last instruction */
    bool loop_is_ending; /* the interpreter has run that instruction, and left the rest to adsp_step */

    adsp_interrupts_t interrupts;
    uint64_t timer_time;    /* up to which the timer has run */
    uint32_t timer_elapsed; /* cycles towards its next step */

    /* Derived from the above, for the interpreter. */
    adsp_limits_t limits;
    adsp_range_t pc_range;
    uint32_t data_on_chip_start, program_on_chip_end;
    uint8_t program_waits, data_waits[ADSP_MEMORY_CELLS >> 10], io_waits[4];
    bool expects_interrupt;
    uint8_t loop_ends[ADSP_MEMORY_CELLS];

    adsp_known_word_t
        known_words[1 << ADSP_KNOWN_WORD_BITS]; /* by a hash, and kept from program to program */
    _Alignas(blocks_block_t) uint8_t arena[BLOCKS_ARENA_BYTES];
} adsp_t;

static inline bool adsp_is_218x(const adsp_t *cpu)
{
    return cpu->emu.machine.adsp_part == EMU_ADSP_2181;
}

static inline emu_address_t adsp_locate_code(const adsp_t *cpu, uint32_t address)
{
    return emu_locate(&cpu->emu.memory[EMU_CODE], cpu->emu.bank, address);
}

EMU_INLINE bool adsp_in_range(adsp_range_t range, uint32_t value)
{
    return value - range.low <= range.span;
}

EMU_INLINE bool adsp_within_limits(const adsp_limits_t *limits, size_t index, uint32_t value)
{
    return !EMU_UNLIKELY(value < limits->low[index]) && !EMU_UNLIKELY(value > limits->high[index]);
}

/* Moves a copy of an index register on. False if it needs more attention. */
EMU_INLINE bool adsp_step_straight(const adsp_limits_t *limits, size_t index, adsp_value_t step,
                                   uint32_t *moved)
{
    *moved = (*moved + step) & limits->step_mask[index];
    return adsp_within_limits(limits, index, *moved);
}

/* The same, but it may go round its buffer. */
EMU_INLINE bool adsp_step_round(const adsp_limits_t *limits, size_t index, adsp_value_t step, uint32_t *moved)
{
    if (!EMU_UNLIKELY(!adsp_step_straight(limits, index, step, moved)))
        return true;
    bool below = (int16_t)(*moved - limits->low[index]) < 0;
    *moved = (uint16_t)(below ? *moved + limits->wrap_length[index] : *moved - limits->wrap_length[index]);
    return adsp_within_limits(limits, index, *moved);
}

/* One instruction's use of the external bus. Each access there after the first takes another cycle. */
typedef struct {
    unsigned stall_cycles;
    bool busy;
} adsp_bus_t;

EMU_INLINE adsp_bus_t adsp_bus_after_fetch(const adsp_t *cpu, uint16_t pc)
{
    return (adsp_bus_t){.busy = pc >= cpu->program_on_chip_end};
}

static inline unsigned adsp_fetch_cycles(const adsp_t *cpu, uint16_t pc)
{
    return 1 + (adsp_bus_after_fetch(cpu, pc).busy ? cpu->program_waits : 0);
}

/* Finds an access's cell, and adds what it costs to the bus. */
EMU_INLINE emu_address_t adsp_reach(const adsp_t *cpu, adsp_bus_t *bus, emu_space_t space, uint16_t address)
{
    bool on_chip = space == EMU_DATA ? address >= cpu->data_on_chip_start
                                     : space == EMU_CODE && address < cpu->program_on_chip_end;
    if (on_chip)
        return address;
    unsigned waits = space == EMU_DATA   ? cpu->data_waits[address >> 10]
                     : space == EMU_CODE ? cpu->program_waits
                                         : cpu->io_waits[address >> 9];
    bus->stall_cycles += waits + bus->busy;
    bus->busy = true;
    return emu_locate(&cpu->emu.memory[space], space == EMU_CODE ? cpu->emu.bank : cpu->reg[ADSP_DMOVLAY],
                      address);
}

/* PX has the low byte of a word of PM. */
EMU_INLINE uint16_t adsp_split_word(adsp_value_t *reg, uint32_t word)
{
    reg[ADSP_PX] = word & 0xFF;
    return word >> 8;
}

EMU_INLINE uint32_t adsp_join_word(const adsp_value_t *reg, uint16_t value)
{
    return (uint32_t)value << 8 | reg[ADSP_PX];
}

EMU_INLINE void adsp_map_overlay(adsp_t *cpu)
{
    cpu->reg[ADSP_PMOVLAY] = cpu->emu.bank;
    if (adsp_is_218x(cpu))
        cpu->program_on_chip_end = cpu->emu.bank ? ADSP_PAGE_CELLS : ADSP_MEMORY_CELLS;
}

EMU_INLINE void adsp_pop_counter(adsp_t *cpu)
{
    cpu->counter_valid = cpu->count_depth > 0;
    if (cpu->counter_valid)
        cpu->reg[ADSP_CNTR] = cpu->count_stack[--cpu->count_depth];
}

/* A load of CNTR; false if the count that it should have pushed is lost. */
EMU_INLINE bool adsp_load_counter(adsp_t *cpu, uint16_t value)
{
    bool fits = !cpu->counter_valid || cpu->count_depth < ADSP_COUNT_STACK_ENTRIES;
    if (cpu->counter_valid && fits)
        cpu->count_stack[cpu->count_depth++] = cpu->reg[ADSP_CNTR];
    cpu->reg[ADSP_CNTR] = value & ADSP_ADDRESS_MASK;
    cpu->counter_valid = true;
    return fits;
}

/* The test of a loop or a jump, where NOT CE also counts. */
EMU_INLINE bool adsp_test_and_count(adsp_t *cpu, adsp_condition_t condition, adsp_flags_t flags)
{
    if (condition != ADSP_IF_NOT_CE)
        return adsp_holds(condition, cpu->reg, flags);
    if (cpu->reg[ADSP_CNTR] == 1) {
        adsp_pop_counter(cpu);
        return false;
    }
    cpu->reg[ADSP_CNTR] = (cpu->reg[ADSP_CNTR] - 1) & ADSP_ADDRESS_MASK;
    return true;
}

EMU_INLINE bool adsp_loop_repeats(adsp_t *cpu)
{
    bool counts = cpu->loop_stack[cpu->loop_depth].repeats_while == ADSP_IF_NOT_CE;
    return counts ? adsp_test_and_count(cpu, ADSP_IF_NOT_CE, (adsp_flags_t){0}) : cpu->loop_flag_held;
}

/* translate.c */
const adsp_instruction_t *adsp_instruction_at(adsp_t *cpu, uint16_t pc); /* NULL if the part has none such */
void adsp_note_loop(adsp_t *cpu, const adsp_instruction_t *loop);
blocks_translation_t adsp_translate(blocks_t *blocks, uint16_t *pc);

/* execute.c */
blocks_result_t adsp_execute(blocks_t *blocks, blocks_op_t *op, int64_t fuel);

/* step.c */
void adsp_step(blocks_t *blocks);
uint16_t adsp_modes_after(const adsp_instruction_t *instruction, uint16_t mstat); /* ENA and DIS */

/* registers.c. Stops and stack marks are put down to previous_pc, which is the instruction in progress. */
uint16_t adsp_read_register(adsp_t *cpu, adsp_register_t from);
void adsp_write_register(adsp_t *cpu, adsp_register_t to, uint16_t value, emu_move_t move);
uint16_t adsp_inspect_register(const adsp_t *cpu, adsp_register_t from);
void adsp_set_modes(adsp_t *cpu, uint16_t mstat);
void adsp_update_ranges(adsp_t *cpu);
void adsp_overflow(adsp_t *cpu, unsigned sstat_bit);
void adsp_push_pc(adsp_t *cpu, uint16_t address);
uint16_t adsp_pop_pc(adsp_t *cpu);
void adsp_push_status(adsp_t *cpu);
void adsp_pop_status(adsp_t *cpu);

/* bus.c. An access adds its wait states to the instruction in progress. */
uint32_t adsp_read(adsp_t *cpu, adsp_bus_t *bus, emu_space_t space, uint16_t address);
void adsp_write(adsp_t *cpu, adsp_bus_t *bus, emu_space_t space, uint16_t address, uint32_t value);
void adsp_reset_bus(adsp_t *cpu);
void adsp_map_data(adsp_t *cpu);
void adsp_apply_control_registers(adsp_t *cpu);

/* interrupts.c */
void adsp_run_timer(adsp_t *cpu);
void adsp_write_ifc(adsp_t *cpu, uint16_t value);
bool adsp_interrupt(blocks_t *blocks);
uint64_t adsp_horizon(blocks_t *blocks);

/* core.c. Whether an index of emu_get means this register. */
bool adsp_names_register(int index, adsp_register_t reg);

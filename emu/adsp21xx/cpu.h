/* The ADSP-21xx core's state, and what its files share.
 *
 * Each word of code that runs is decoded once into an op. fast.c runs ops for as long as nothing unusual
 * happens; an op that needs more, such as a device, a new stack mark or a change of mode, is left untouched
 * for execute.c, which can run any instruction. Both take their arithmetic from units.h and their stacks from
 * here. run.c passes between them, and sees to interrupts and breakpoints. */
#pragma once

#include "emu/adsp21xx/units.h"
#include "emu/engine/engine.h"

enum {
    ADSP_MEMORY_CELLS = 0x4000,
    ADSP_PAGE_CELLS = 0x2000, /* an overlay is the upper half of PM, or the lower half of DM */
    ADSP_OVERLAYS = 3,
    ADSP_OP_COUNT = (1 + ADSP_OVERLAYS) * ADSP_PAGE_CELLS,
    ADSP_PC_STACK_ENTRIES = 16,
    ADSP_LOOP_STACK_ENTRIES = 4,
    ADSP_COUNT_STACK_ENTRIES = 4,
    ADSP_MAX_STATUS_ENTRIES = 12,
    ADSP_MAX_INTERRUPTS = 10,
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

/* In `reg`, ADSP_ZERO and ADSP_CONSTANT stay zero. The latches keep a computation's operands while the
 * transfer beside it runs. */
enum { ADSP_LATCH_X = ADSP_NONE + 1, ADSP_LATCH_Y, ADSP_REG_SLOTS };

/* The fast path's handlers. Those that end in _THEN go on to the op's `then`. */
/* clang-format off */
#define ADSP_PLAIN_HANDLERS(HANDLER) \
    HANDLER(SLOW) HANDLER(FETCH_WAIT) HANDLER(LOOP_END) HANDLER(SUM_OF_PRODUCTS) HANDLER(DO) HANDLER(NOP) \
    HANDLER(MOVE) HANDLER(MOVE_NARROW) HANDLER(MOVE_THEN) HANDLER(SET_COUNTER) HANDLER(SET_OVERLAY) \
    HANDLER(SET_LENGTH) HANDLER(SET_STATUS) HANDLER(SET_MODES) HANDLER(POP_PC) HANDLER(POP_PC_TO_INDEX) HANDLER(PUSH_PC) \
    HANDLER(READ_DIRECT) HANDLER(READ_DIRECT_TO_INDEX) HANDLER(WRITE_DIRECT) HANDLER(WRITE_PM_THEN) \
    HANDLER(JUMP) HANDLER(JUMP_INDIRECT) HANDLER(JUMP_NOT_CE) HANDLER(SPIN) HANDLER(CALL) HANDLER(RETURN) \
    HANDLER(DIVS) HANDLER(DIVQ) HANDLER(SATURATE)
/* clang-format on */

#define ADSP_HANDLER_ENUMERATOR(name) ADSP_RUN_##name,
typedef enum __attribute__((packed)) {
    ADSP_PLAIN_HANDLERS(ADSP_HANDLER_ENUMERATOR)
    /* To these add the index register's number, the condition or the function. */
    ADSP_RUN_SET_INDEX,
    ADSP_RUN_MODIFY = ADSP_RUN_SET_INDEX + 8,
    ADSP_RUN_READ = ADSP_RUN_MODIFY + 8,
    ADSP_RUN_WRITE = ADSP_RUN_READ + 8,
    ADSP_RUN_READ_THEN = ADSP_RUN_WRITE + 8,
    ADSP_RUN_WRITE_THEN = ADSP_RUN_READ_THEN + 8,
    ADSP_RUN_READ_PM = ADSP_RUN_WRITE_THEN + 8, /* these two count from I4 */
    ADSP_RUN_READ_PM_THEN = ADSP_RUN_READ_PM + 4,
    ADSP_RUN_READ_BOTH_THEN = ADSP_RUN_READ_PM_THEN + 4, /* and 4 for each PM index after I4 */
    ADSP_RUN_IF_THEN = ADSP_RUN_READ_BOTH_THEN + 16,
    ADSP_RUN_JUMP_IF = ADSP_RUN_IF_THEN + 16,
    ADSP_RUN_COMPUTE = ADSP_RUN_JUMP_IF + 16,
    ADSP_HANDLER_COUNT = ADSP_RUN_COMPUTE + ADSP_FUNCTION_COUNT
} adsp_handler_t;

typedef struct {
    /* Only changes of course are counted. An op has run as often as the one before it, less that one's
     * departures, plus its own arrivals; all modulo 2^64. */
    uint64_t arrivals, departures;
    uint64_t stall_cycles;

    adsp_handler_t entry; /* a wait for the fetch or a loop's test, or else the same as `body` */
    adsp_handler_t body, then;
    adsp_register_t x, y;     /* the operands, or their latches */
    adsp_register_t to, from; /* the value moved is reg[from] + immediate, and one of them is zero */
    adsp_register_t modifier; /* of the first transfer, or of MODIFY */
    bool narrow;              /* `to` needs adsp_store */
    uint8_t overlay : 2;
    bool decoded : 1, listed : 1, ends_loop : 1, off_chip : 1;
    uint16_t immediate, address;
    adsp_instruction_t instruction;
} adsp_op_t;

/* Values from `low` to `low + span` need no attention. */
typedef struct {
    uint32_t low, span;
} adsp_range_t;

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
    bool boundary_served; /* by emu_interrupt_everywhere, and the main line has not moved since */
    bool enabled;
    int level;
} adsp_interrupts_t;

typedef struct {
    emu_t emu;

    adsp_value_t reg[ADSP_REG_SLOTS]; /* with the register set that is in use */
    uint16_t other_set[ADSP_REGISTER_COUNT];
    adsp_flags_t flags;
    uint16_t pc;
    emu_address_t previous_pc;
    bool counter_valid, idle, biased_rounding;
    bool flag_in, flags_out[4];

    /* Entry 0 of the loop stack matches no address, and entries proper start at 1. */
    uint32_t pc_depth, loop_depth, count_depth, status_depth;
    uint16_t pc_stack[ADSP_PC_STACK_ENTRIES], count_stack[ADSP_COUNT_STACK_ENTRIES];
    adsp_loop_t loop_stack[1 + ADSP_LOOP_STACK_ENTRIES];
    adsp_status_t status_stack[ADSP_MAX_STATUS_ENTRIES];
    uint8_t overflows;

    adsp_interrupts_t interrupts;
    uint64_t timer_time;    /* up to which the timer has run */
    uint32_t timer_elapsed; /* cycles towards its next step */

    /* Derived from the above, for the fast path. */
    adsp_range_t ranges[ADSP_I7 + 1]; /* of each index register: no wrapping and no new stack mark */
    adsp_range_t pc_range;
    uint32_t data_on_chip_start, program_on_chip_end;
    uint8_t program_waits, data_waits[ADSP_MEMORY_CELLS >> 10], io_waits[4];
    adsp_op_t *pages[2]; /* the ops of each half of PM, as it is mapped */
    bool expects_interrupt;
    uint64_t fast_stall_cycles;
    adsp_op_t *last_branch, *last_target; /* to tell which op led to where the fast path ended */

    uint8_t loop_ends[ADSP_MEMORY_CELLS / 8]; /* a bit for each address that a decoded DO names */
    uint32_t listed_count;
    /* These two are kept clean by adsp_forget_code. */
    uint16_t listed[ADSP_OP_COUNT];
    adsp_op_t ops[ADSP_OP_COUNT];
} adsp_t;

static inline bool adsp_is_218x(const adsp_t *cpu)
{
    return cpu->emu.machine.adsp_part == EMU_ADSP_2181;
}

static inline emu_address_t adsp_locate_code(const adsp_t *cpu, uint32_t address)
{
    return emu_locate(&cpu->emu.memory[EMU_CODE], cpu->emu.bank, address);
}

static inline emu_address_t adsp_op_address(const adsp_op_t *op)
{
    return (emu_address_t)op->overlay << 16 | op->address;
}

ADSP_INLINE adsp_op_t *adsp_op_at(const adsp_t *cpu, uint32_t address)
{
    return cpu->pages[address / ADSP_PAGE_CELLS] + address % ADSP_PAGE_CELLS;
}

ADSP_INLINE bool adsp_in_range(adsp_range_t range, uint32_t value)
{
    return value - range.low <= range.span;
}

/* What a DM access off chip adds. There is one external bus, so it queues behind a fetch from off chip. */
ADSP_INLINE unsigned adsp_data_stall(const adsp_t *cpu, const adsp_op_t *op, uint32_t address)
{
    return cpu->data_waits[address >> 10] + op->off_chip;
}

ADSP_INLINE void adsp_map_overlay(adsp_t *cpu)
{
    cpu->reg[ADSP_PMOVLAY] = cpu->emu.bank;
    cpu->pages[1] = cpu->ops + (1 + cpu->emu.bank) * ADSP_PAGE_CELLS;
    if (adsp_is_218x(cpu))
        cpu->program_on_chip_end = cpu->emu.bank ? ADSP_PAGE_CELLS : ADSP_MEMORY_CELLS;
}

/* The immediate of ENA and DIS has the modes to clear above the modes to set. */
ADSP_INLINE uint16_t adsp_modes_after(const adsp_t *cpu, const adsp_op_t *op)
{
    return (cpu->reg[ADSP_MSTAT] & ~(op->immediate >> 8)) | (op->immediate & 0xFF);
}

ADSP_INLINE void adsp_pop_counter(adsp_t *cpu)
{
    cpu->counter_valid = cpu->count_depth > 0;
    if (cpu->counter_valid)
        cpu->reg[ADSP_CNTR] = cpu->count_stack[--cpu->count_depth];
}

/* A load of CNTR; false if the count that it should have pushed is lost. */
ADSP_INLINE bool adsp_load_counter(adsp_t *cpu, uint16_t value)
{
    bool fits = !cpu->counter_valid || cpu->count_depth < ADSP_COUNT_STACK_ENTRIES;
    if (cpu->counter_valid && fits)
        cpu->count_stack[cpu->count_depth++] = cpu->reg[ADSP_CNTR];
    cpu->reg[ADSP_CNTR] = value & ADSP_ADDRESS_MASK;
    cpu->counter_valid = true;
    return fits;
}

/* The test of a loop or a jump, where NOT CE also counts. */
ADSP_INLINE bool adsp_test_and_count(adsp_t *cpu, adsp_condition_t condition, adsp_flags_t flags)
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

/* ops.c. Decodes the op at the PC; false if the run has stopped. */
bool adsp_prepare(adsp_t *cpu, adsp_op_t *op);
void adsp_forget_op(adsp_op_t *op);
void adsp_settle_counts(emu_t *emu);
void adsp_forget_code(emu_t *emu);

/* fast.c. Runs from the PC until the budget is spent or it comes to an op that is slow. If it has begun an
 * op that it cannot finish, it returns that op, with the PC at what follows it. */
adsp_op_t *adsp_run_fast(adsp_t *cpu, int64_t budget_cycles);

/* execute.c. adsp_finish is for an op that the fast path has begun. */
void adsp_execute(adsp_t *cpu, adsp_op_t *op);
void adsp_finish(adsp_t *cpu, adsp_op_t *op);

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

/* bus.c. An access adds its wait states to the totals and to the op. */
typedef struct {
    adsp_op_t *op;
    bool busy; /* the instruction has already used the external bus */
} adsp_bus_t;

void adsp_stall(adsp_t *cpu, adsp_op_t *op, uint64_t cycles);
uint32_t adsp_read(adsp_t *cpu, adsp_bus_t *bus, emu_space_t space, uint16_t address);
void adsp_write(adsp_t *cpu, adsp_bus_t *bus, emu_space_t space, uint16_t address, uint32_t value);
void adsp_reset_bus(adsp_t *cpu);
void adsp_map_data(adsp_t *cpu);
void adsp_apply_control_registers(adsp_t *cpu);

/* interrupts.c */
void adsp_run_timer(adsp_t *cpu);
void adsp_write_ifc(adsp_t *cpu, uint16_t value);
/* Enters a handler and returns true; or else brings the deadline forward to when that may change. */
bool adsp_serve_interrupts(adsp_t *cpu, uint64_t *deadline);

/* core.c. Whether an index of emu_get means this register. */
bool adsp_names_register(int index, adsp_register_t reg);

/* run.c */
void adsp_run(emu_t *emu, uint64_t end);

/* What the cores share behind emu.h: memory and its traps, stack watches, counts, breakpoints and events.
 * A core's own struct begins with an emu_t, and an emu_core_t describes it. */
#pragma once

#include "emu/emu.h"

#define EMU_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define EMU_NEVER UINT64_MAX /* as a time */

/* Inlined even into the huge interpreters; but unoptimised, all those copies would take minutes to compile.
 */
#ifdef __OPTIMIZE__
#define EMU_INLINE static inline __attribute__((always_inline))
#else
#define EMU_INLINE static inline
#endif

static inline uint64_t emu_earlier(uint64_t first, uint64_t second)
{
    return first < second ? first : second;
}

/* Each cell has a byte of traps. A fast path tests that byte, and leaves a trapped access to a slow one. */
enum {
    EMU_TRAP_NO_READ = EMU_READ,
    EMU_TRAP_NO_WRITE = EMU_WRITE,
    EMU_TRAP_NO_EXECUTE = EMU_EXECUTE,
    EMU_TRAP_UNREACHED = 8,  /* part of a stack, beyond its mark */
    EMU_TRAP_DEVICE = 16,    /* not plain memory; the core knows what it is */
    EMU_TRAP_WATCHED = 32,   /* holds a stack's pointer, or selects the bank */
    EMU_TRAP_DECODED = 64,   /* holds code that the core has decoded */
    EMU_TRAP_VOLATILE = 128, /* is written unchecked, so code here must be decoded each time */

    EMU_TRAPS_READ = EMU_TRAP_NO_READ | EMU_TRAP_UNREACHED | EMU_TRAP_DEVICE,
    EMU_TRAPS_WRITE =
        EMU_TRAP_NO_WRITE | EMU_TRAP_UNREACHED | EMU_TRAP_DEVICE | EMU_TRAP_WATCHED | EMU_TRAP_DECODED,
};

/* One space. Cells and traps are indexed by emu_address_t. The spaces lie end to end in one allocation. */
typedef struct {
    union {
        uint8_t *bytes;
        uint32_t *words; /* if the core has wide cells */
    };
    uint8_t *traps;
    uint32_t cells;
    uint32_t banks, window_start, window_cells; /* 1, 0 and 0 without banks */
} emu_memory_t;

/* How far a two-byte pointer that is stored a byte at a time has got. */
typedef enum { EMU_UPDATE_DONE, EMU_UPDATE_LOW_STORED, EMU_UPDATE_HIGH_STORED } emu_update_t;

/* The latest stores to a pointer in memory. Times are counts of instructions. */
typedef struct {
    uint32_t settled, before_low, before_high;
    uint64_t low_time, high_time;
    emu_address_t low_pc, high_pc;
    bool low_stepped, high_stepped; /* by an increment or a decrement */
    emu_update_t update;
} emu_stores_t;

/* Those of interrupted code, set aside while the handler runs. */
enum { EMU_NESTED_HANDLERS = 4 };
typedef struct {
    emu_stores_t stores;
    uint32_t value;
    uint64_t time;
} emu_paused_t;

typedef struct {
    /* A pointer with ((value - low) & mask) <= span tells nothing new, and need not be reported. */
    uint32_t low, span, mask;
    emu_stack_t stack;
    uint32_t origin, former_origin;
    uint32_t reach, retreat; /* how far the pointer has gone from the origin, and behind it */
    int32_t alarm;
    uint32_t mark, extreme;
    emu_address_t mark_pc;
    uint32_t room_asked, longest_advance;
    bool unset;    /* the program has yet to load the pointer */
    bool borrowed; /* the pointer is serving another stack */

    uint32_t value; /* of a pointer in memory */
    emu_stores_t stores;
    emu_paused_t paused[EMU_NESTED_HANDLERS];
} emu_watch_t;

typedef struct {
    const char *name;
    int bits;
} emu_register_t;

typedef struct {
    size_t size;          /* of the core's struct */
    size_t scratch_bytes; /* at its end, which are never cleared */
    uint32_t space_cells[EMU_SPACE_COUNT];
    bool wide_cells;
    bool one_memory; /* EMU_DATA is EMU_CODE */
    uint32_t pointer_mask;
    const emu_register_t *registers;
    int register_count;
    emu_machine_t default_machine;

    /* Optional. Changes the banks and windows in emu->memory before it is allocated. Those of the code
     * space have been set from the machine. */
    void (*shape_memory)(emu_t *emu);
    /* Makes the core's own state as new, and sets the traps of its devices; the console's are set. Memory
     * is zero. So is the state of a new emulator, but not that of a recycled one. A reset follows. */
    void (*power_on)(emu_t *emu);
    void (*release)(emu_t *emu); /* optional: frees what the core allocated */
    void (*reset)(emu_t *emu);
    void (*poked)(emu_t *emu, emu_space_t space, emu_address_t address); /* optional; not for emu_load */
    void (*ranges_changed)(emu_t *emu);  /* optional: the observer has changed a watch's known range */
    void (*grant_registers)(emu_t *emu); /* optional: gives back what emu_deny_all must leave usable */

    uint32_t (*get)(const emu_t *emu, int index);
    void (*set)(emu_t *emu, int index, uint32_t value);
    emu_address_t (*pc)(const emu_t *emu);
    void (*jump)(emu_t *emu, emu_address_t address);
    uint32_t (*hardware_pointer)(const emu_t *emu); /* SP, or the entries on the PC stack */
    int (*interrupt_level)(const emu_t *emu);

    /* Runs until emu->totals.cycles >= end or emu->stopped, keeping the totals current for observers. A
     * breakpoint that is reached as the budget ends is reported. */
    void (*run)(emu_t *emu, uint64_t end);
    /* Hands the counts that it has gathered to emu_add_count. */
    void (*settle_counts)(emu_t *emu);
    /* Settles the counts, and drops what was decoded along with its EMU_TRAP_DECODED. Called whenever code,
     * rights, watches, breakpoints or the observer change, so it must be cheap when there is nothing to do.
     */
    void (*forget_code)(emu_t *emu);
    emu_instruction_t (*disassemble)(emu_cpu_t cpu, uint16_t address, const uint32_t *cells);
} emu_core_t;

extern const emu_core_t m6801_core, mcs51_core, adsp21xx_core;

enum { EMU_FLAG_BREAKPOINT = 1, EMU_FLAG_LANDMARK = 2 };

/* What is kept for each address of code, in pages that are made when first needed. */
enum { EMU_PAGE_CELLS = 256 };
typedef struct {
    uint64_t count, cycles;
} emu_count_t;

typedef struct emu_page {
    uint8_t flags[EMU_PAGE_CELLS];
    emu_count_t counts[EMU_PAGE_CELLS];
    struct emu_page *next_spare;
} emu_page_t;

/* What outlives emu_recycle. */
typedef struct {
    uint8_t *memory;
    size_t memory_bytes;
    emu_page_t **pages, *spare_pages;
    size_t page_capacity;
} emu_storage_t;

struct emu {
    const emu_core_t *core;
    emu_machine_t machine;
    emu_memory_t memory[EMU_SPACE_COUNT];
    emu_storage_t storage;

    emu_totals_t totals;  /* since power-on, so the cycles are also the devices' clock */
    emu_totals_t cleared; /* what they were at emu_clear_counts */
    bool stopped;
    emu_stop_t stop;

    uint32_t bank; /* of code */
    uint32_t bank_before_write;
    uint64_t bank_write_time;
    uint8_t bank_of_select[256];

    emu_watch_t watches[EMU_MAX_STACKS];
    int watch_count;
    emu_watch_t *hardware_watch; /* or NULL */
    unsigned handler_depth;
    int open_updates; /* pointers whose update may be half done */

    emu_observer_t *observer;
    void *observer_context;
    bool observes_flow;
    bool interrupt_requested, nmi_requested; /* the core clears them */
    bool interrupt_everywhere;

    const uint8_t *input;
    size_t input_left;
    void (*output)(void *context, uint8_t byte);
    void *output_context;
};

/* emu.c. A stop ends the run; the first one stands. */
void emu_stop(emu_t *emu, emu_stop_reason_t reason, emu_address_t pc);
void emu_stop_access(emu_t *emu, emu_stop_reason_t reason, emu_address_t pc, emu_space_t space,
                     emu_address_t address);
void emu_stop_stack(emu_t *emu, emu_stop_reason_t reason, emu_address_t pc, int stack);

/* console.c */
uint8_t emu_take_input(emu_t *emu); /* 0 if there is none */
void emu_put_output(emu_t *emu, uint8_t byte);
bool emu_is_console(const emu_t *emu, uint32_t address); /* in EMU_DATA */
uint8_t emu_read_console(emu_t *emu, uint32_t address);
void emu_write_console(emu_t *emu, uint32_t address, uint8_t value);

static inline void emu_notify(emu_t *emu, emu_event_t event, emu_address_t from)
{
    if (emu->observer)
        emu->observer(emu->observer_context, emu, event, from);
}

/* memory.c */
bool emu_prepare_memory(emu_t *emu);
/* Drops the bank of an address outside the window. False if there is no such cell. */
bool emu_normalise(const emu_memory_t *memory, emu_address_t *address);
void emu_change_traps(emu_t *emu, emu_space_t space, emu_address_t address, size_t count, uint8_t clear,
                      uint8_t set);
void emu_trap_in_every_bank(emu_t *emu, emu_space_t space, uint16_t address, uint8_t traps);
/* The slow path of an EMU_READ or EMU_WRITE by the instruction at pc: extends a stack's mark or applies
 * the rights. False if the run has stopped. Devices, watched cells and decoded code are left to the core. */
bool emu_guard(emu_t *emu, emu_space_t space, emu_address_t address, unsigned access, emu_address_t pc);

/* The same for a read, a write or both, and quick if the cell is not guarded. */
static inline bool emu_admit(emu_t *emu, emu_space_t space, emu_address_t address, unsigned access,
                             emu_address_t pc)
{
    if (!(emu->memory[space].traps[address] & (access | EMU_TRAP_UNREACHED)))
        return true;
    return (!(access & EMU_READ) || emu_guard(emu, space, address, EMU_READ, pc)) &&
           (!(access & EMU_WRITE) || emu_guard(emu, space, address, EMU_WRITE, pc));
}

static inline bool emu_in_window(const emu_memory_t *memory, uint32_t cpu_address)
{
    return cpu_address - memory->window_start < memory->window_cells;
}

/* The cell that the CPU finds at an address while a bank is selected. */
static inline emu_address_t emu_locate(const emu_memory_t *memory, uint32_t bank, uint32_t cpu_address)
{
    return emu_in_window(memory, cpu_address) ? bank << 16 | cpu_address : cpu_address;
}

/* A write to the select register by the instruction with this number, counting from 1. */
static inline void emu_select_bank(emu_t *emu, uint8_t select, uint64_t instruction)
{
    if (instruction == emu->bank_write_time + 1)
        emu->totals.bank_switches -= emu->bank != emu->bank_before_write;
    else
        emu->bank_before_write = emu->bank;
    emu->bank = emu->bank_of_select[select];
    emu->bank_write_time = instruction;
    emu->totals.bank_switches += emu->bank != emu->bank_before_write;
}

/* A debugger's change of bank, which is not counted. */
static inline void emu_force_bank(emu_t *emu, uint32_t bank)
{
    emu->bank = emu->bank_before_write = bank;
}

/* counts.c. A correction may be negative, modulo 2^64. */
void emu_add_count(emu_t *emu, emu_address_t address, uint64_t count, uint64_t cycles);
bool emu_prepare_pages(emu_t *emu);
void emu_retire_pages(emu_t *emu);
void emu_free_pages(emu_t *emu);

static inline unsigned emu_flags_at(const emu_t *emu, emu_address_t address)
{
    const emu_page_t *page = emu->storage.pages[address / EMU_PAGE_CELLS];
    return page ? page->flags[address % EMU_PAGE_CELLS] : 0;
}

/* stack.c. These may stop the run or tell the observer, so the core's state must be in its struct. */
typedef enum {
    EMU_MOVE_STEP,     /* a push, a pull, an increment */
    EMU_MOVE_LOAD,     /* from a register or memory */
    EMU_MOVE_CONSTANT, /* from the instruction */
} emu_move_t;

void emu_pointer_moved(emu_t *emu, emu_watch_t *watch, uint32_t from, uint32_t to, emu_move_t move,
                       emu_address_t pc);
uint32_t emu_pointer_value(const emu_t *emu, const emu_watch_t *watch);
/* Whether a trapped access belongs to a stack, which it then extends or overflows. */
bool emu_stack_claims(emu_t *emu, emu_space_t space, emu_address_t address, emu_address_t pc);

static inline bool emu_pointer_is_known(const emu_watch_t *watch, uint32_t value)
{
    return ((value - watch->low) & watch->mask) <= watch->span;
}

/* update.c. After a store to cells of which one is EMU_TRAP_WATCHED, with the instruction in the totals. */
void emu_cells_stored(emu_t *emu, emu_space_t space, uint32_t address, unsigned count, emu_move_t move,
                      emu_address_t pc);
unsigned emu_pointer_cells_among(const emu_t *emu, const emu_watch_t *watch, emu_space_t space,
                                 uint32_t address, unsigned count);
/* While there are open updates, after each instruction. A call, return or stop ends them all. */
void emu_close_updates(emu_t *emu, bool all);
/* As an interrupt's handler begins, and after it has returned. */
void emu_pause_updates(emu_t *emu);
void emu_resume_updates(emu_t *emu);

/* Longer moves may be a byte wrapping round, or half of an update, and always get a closer look. */
enum { EMU_SHORT_MOVE = 64 };
/* A byte that seems to move this far has stepped over the edge of its page. */
enum { EMU_WRAP_CELLS = 240 };

static inline bool emu_move_is_routine(const emu_watch_t *watch, uint32_t from, uint32_t to)
{
    uint32_t old_offset = (from - watch->low) & watch->mask, new_offset = (to - watch->low) & watch->mask;
    return new_offset <= watch->span && new_offset - old_offset + EMU_SHORT_MOVE <= 2 * EMU_SHORT_MOVE;
}

/* Notes a routine store to one byte of a two-byte pointer. */
static inline void emu_note_low_store(emu_watch_t *watch, uint32_t value, uint64_t instruction)
{
    watch->stores.before_low = watch->value;
    watch->value = value;
    watch->stores.low_time = instruction;
}

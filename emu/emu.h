/* Cycle-exact 6800, 6801, 8052 and ADSP-21xx cores behind one interface.
 *
 * Make an emulator for a machine, load memory, reset it and run. A run always counts every instruction,
 * follows the watched stacks and applies the access rights; it returns why it stopped. The library uses
 * libc alone, has no globals and prints nothing, so any number of emulators can share a process. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct emu emu_t;

typedef enum { EMU_6800, EMU_6801, EMU_8051, EMU_ADSP21XX, EMU_CPU_COUNT } emu_cpu_t;

/* A cell is a byte, except on the ADSP, where it is a word of 24 (code) or 16 bits. */
typedef enum {
    EMU_CODE,     /* 8051 C, ADSP P. On the 6800 and 6801 it is M, the same memory as EMU_DATA. */
    EMU_DATA,     /* 8051 X, ADSP D */
    EMU_INTERNAL, /* 8051 I */
    EMU_IO,       /* 8051 special function registers (S), ADSP I */
    EMU_SPACE_COUNT
} emu_space_t;

/* bank << 16 | what the CPU sees. The bank is the value of the select bits, and is 0 outside the window;
 * a program without banks finds bank 0 in the window. */
typedef uint32_t emu_address_t;

typedef enum { EMU_ADSP_2181, EMU_ADSP_2101, EMU_ADSP_2105, EMU_ADSP_2115 } emu_adsp_part_t;

typedef struct {
    emu_cpu_t cpu;
    emu_adsp_part_t adsp_part;
    unsigned wait_states;    /* of the ADSP's off-chip memory after reset */
    unsigned internal_bytes; /* the 8051's internal RAM: 128 or 256 */

    /* The select register is a write-only latch on the 6801, an SFR on the 8051 and PMOVLAY on the ADSP.
     * A mask of 0 means no banks. */
    uint16_t bank_register;
    uint8_t bank_mask;
    uint32_t window_start, window_cells;

    bool devices;     /* the on-chip timers and serial port; without them their addresses are plain memory */
    bool has_console; /* a data cell, then a status cell (bit 0: ready to send, bit 1: input waiting) */
    uint16_t console_address;
} emu_machine_t;

/* The usual part, with three banks where the CPU has any. */
emu_machine_t emu_default_machine(emu_cpu_t cpu);

/* NULL if memory runs out. */
emu_t *emu_new(const emu_machine_t *machine);
void emu_free(emu_t *emu);
/* Makes it as new, for another machine with the same CPU, in a few microseconds. False if memory runs out,
 * and then it can only be freed. */
bool emu_recycle(emu_t *emu, const emu_machine_t *machine);
/* The CPU's reset. Memory is kept. */
void emu_reset(emu_t *emu);

/* Memory as a debugger sees it: no rights, devices or cycles. */
uint32_t emu_space_cells(emu_cpu_t cpu, emu_space_t space); /* 0 if the CPU lacks the space */
uint32_t emu_peek(const emu_t *emu, emu_space_t space, emu_address_t address);
void emu_poke(emu_t *emu, emu_space_t space, emu_address_t address, uint32_t value);
void emu_load(emu_t *emu, emu_space_t space, emu_address_t address, const uint32_t *cells, size_t count);
/* Finds the first cell that differs between two emulators of one machine. */
bool emu_find_difference(const emu_t *a, const emu_t *b, emu_space_t *space, emu_address_t *address);

/* Registers, by the names in the manuals. A name that the CPU lacks has the index -1. */
int emu_register_count(emu_cpu_t cpu);
const char *emu_register_name(emu_cpu_t cpu, int index);
int emu_register_bits(emu_cpu_t cpu, int index);
int emu_register_index(emu_cpu_t cpu, const char *name);
uint32_t emu_get(const emu_t *emu, int index);
void emu_set(emu_t *emu, int index, uint32_t value);
emu_address_t emu_pc(const emu_t *emu);
unsigned emu_bank(const emu_t *emu);              /* the one in the window */
void emu_jump(emu_t *emu, emu_address_t address); /* selects the bank too, inside the window */

/* Access rights. A new emulator allows everything, except writes to the 8051's code. */
enum { EMU_READ = 1, EMU_WRITE = 2, EMU_EXECUTE = 4 };
void emu_deny_all(emu_t *emu); /* but registers, devices and the bank register */
/* Adds rights; it takes none away. */
void emu_allow(emu_t *emu, emu_space_t space, emu_address_t address, size_t count, unsigned rights);

/* A stack to follow. Its mark is the farthest that its pointer, or an access near its pointer, has gone
 * from where the pointer stood when the watch began. */
typedef enum {
    EMU_POINTER_HARDWARE, /* SP, or the ADSP's PC stack, whose cells are entries */
    EMU_POINTER_REGISTER, /* an ADSP index register; the 8051's R0 and R1 are memory */
    EMU_POINTER_MEMORY,   /* sampled when an update is complete, in whichever order its bytes are stored */
} emu_pointer_t;

typedef struct {
    emu_pointer_t pointer;
    int pointer_register;
    emu_space_t pointer_space;
    uint16_t pointer_address;
    uint8_t pointer_cells; /* 1 or 2; a one-byte pointer stays in the page that holds the stack */
    bool pointer_big_endian;

    emu_space_t space;
    bool grows_up;
    bool points_at_free; /* and not at the last cell pushed */
    /* The stack's own memory, which the watch makes accessible. With no cells its place is unknown, as in
     * someone else's image: only the pointer is followed, and loading it outright starts the stack afresh. */
    uint32_t start, cells;
    uint32_t room_cells; /* a mark beyond this is an overflow */
    /* The caller sees to it that no large frame takes a one-byte pointer round its page, so a long move is
     * believed unless it looks like a few cells the other way. */
    bool frames_are_checked;
} emu_stack_t;

enum { EMU_MAX_STACKS = 4 };
int emu_watch_stack(emu_t *emu, const emu_stack_t *stack); /* its index */
uint32_t emu_stack_mark(const emu_t *emu, int stack);
int32_t emu_stack_depth(const emu_t *emu, int stack);
uint32_t emu_stack_extreme(const emu_t *emu, int stack); /* the farthest value of the pointer */
uint32_t emu_stack_room(const emu_t *emu, int stack);    /* 0 if nothing limits it */
/* When a stack goes past its alarm, the alarm moves to the new depth and the observer is told. */
void emu_set_stack_alarm(emu_t *emu, int stack, int32_t depth);
int32_t emu_stack_alarm(const emu_t *emu, int stack);
emu_address_t emu_stack_mark_pc(const emu_t *emu, int stack); /* the instruction that set the mark */

typedef enum {
    EMU_STOP_BUDGET,     /* the cycles asked for have elapsed; the last instruction is completed */
    EMU_STOP_BREAKPOINT, /* before the instruction there; a run that starts on one passes it */
    EMU_STOP_HALT,       /* a jump to itself or a wait that no interrupt can end */
    EMU_STOP_ILLEGAL_OPCODE,
    EMU_STOP_EXECUTE_DENIED,
    EMU_STOP_READ_DENIED,
    EMU_STOP_WRITE_DENIED,
    EMU_STOP_STACK_OVERFLOW,
    EMU_STOP_STACK_UNDERFLOW,
} emu_stop_reason_t;

typedef struct {
    emu_stop_reason_t reason;
    emu_address_t pc;      /* of the instruction at fault; for a denied fetch, the one that led there */
    emu_space_t space;     /* of a denied access */
    emu_address_t address; /* likewise */
    int stack;             /* that overflowed or underflowed; -1 for an unwatched hardware stack */
} emu_stop_t;

void emu_set_breakpoint(emu_t *emu, emu_address_t address, bool set);
/* With a budget of 1 this is a single step. */
emu_stop_t emu_run(emu_t *emu, uint64_t budget_cycles);

typedef struct {
    uint64_t cycles, instructions;
    uint64_t bank_switches; /* changes of bank; writes by consecutive instructions are one change */
    uint64_t calls;         /* call instructions taken */
    uint64_t interrupts;
} emu_totals_t;

emu_totals_t emu_totals(const emu_t *emu);
uint64_t emu_cycles(const emu_t *emu); /* the same figure, for an observer in a hurry */
/* Calls back once for each address at which an instruction has run, in rising order. The cycles sum to the
 * total: interrupt entry is charged to the handler's first instruction. */
typedef void emu_count_visitor_t(void *context, emu_address_t address, uint64_t count, uint64_t cycles);
void emu_visit_counts(emu_t *emu, emu_count_visitor_t *visit, void *context);
void emu_clear_counts(emu_t *emu); /* and the totals */

/* Following the flow of control, for profiles. The observer is called with the PC at the destination, and
 * may ask for the totals, the stacks, registers and memory. A new mark may be told before the instruction
 * that makes it has run. */
typedef enum {
    EMU_EVENT_CALL,
    EMU_EVENT_RETURN,
    EMU_EVENT_COMPUTED_JUMP,
    EMU_EVENT_INTERRUPT,
    EMU_EVENT_INTERRUPT_RETURN,
    EMU_EVENT_LANDMARK,         /* the PC came to an address given to emu_set_landmark */
    EMU_EVENT_NEW_MARK,         /* a stack went deeper than before */
    EMU_EVENT_DEEPER,           /* or than its alarm */
    EMU_EVENT_BEFORE_INTERRUPT, /* nothing has been stacked for it yet */
} emu_event_t;

typedef void emu_observer_t(void *context, emu_t *emu, emu_event_t event, emu_address_t from);
void emu_observe(emu_t *emu, emu_observer_t *observer, void *context);
/* The same, but the run is as fast as without, and calls, returns and jumps may go untold. */
void emu_observe_stacks(emu_t *emu, emu_observer_t *observer, void *context);
void emu_set_landmark(emu_t *emu, emu_address_t address);

/* The external interrupt: IRQ, INT0 or IRQ2. A request stays pending until it is taken. */
void emu_request_interrupt(emu_t *emu);
/* An edge on the 6800's or 6801's NMI pin, taken as the next run begins. The other CPUs ignore it. */
void emu_request_nmi(emu_t *emu);
/* While on, the external interrupt is taken once at every unmasked instruction boundary outside its handler.
 */
void emu_interrupt_everywhere(emu_t *emu, bool on);
/* 0 in the main line; in a handler, 1 + its priority level. */
int emu_interrupt_level(const emu_t *emu);

/* What is typed at the serial port or the console (not copied), and where its output goes. */
void emu_set_input(emu_t *emu, const uint8_t *bytes, size_t count);
void emu_set_output(emu_t *emu, void (*write)(void *context, uint8_t byte), void *context);

/* One instruction, decoded from up to EMU_MAX_INSTRUCTION_CELLS cells. The text assembles back to them. */
enum { EMU_MAX_INSTRUCTION_CELLS = 3 };
typedef enum {
    EMU_FLOW_NEXT,
    EMU_FLOW_JUMP,
    EMU_FLOW_BRANCH, /* conditional */
    EMU_FLOW_CALL,
    EMU_FLOW_RETURN,
    EMU_FLOW_ILLEGAL,
} emu_flow_t;

typedef struct {
    unsigned cells, cycles; /* without wait states */
    emu_flow_t flow;
    bool has_target; /* false for a computed jump or call */
    uint16_t target;
    char text[96];
} emu_instruction_t;

emu_instruction_t emu_disassemble(emu_cpu_t cpu, uint16_t address, const uint32_t *cells);

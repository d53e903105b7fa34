/* Instruction records: the one form that compiled code, strategy macros and assembly text all take on
 * their way to the linker. A unit holds a program's sections and symbols. */
#pragma once

#include "bench/base/arena.h"
#include "bench/base/cause.h"
#include "bench/base/failure.h"
#include "bench/target/target.h"

typedef struct asm_unit asm_unit_t;
typedef struct asm_section asm_section_t;
typedef struct asm_symbol asm_symbol_t;
typedef struct asm_record asm_record_t;
typedef struct asm_expression asm_expression_t;

typedef enum { ASM_WHOLE, ASM_LOW, ASM_HIGH, ASM_BANK } asm_part_t;

/* part(symbol + addend), or the addend alone. A symbol's whole value is the address that the CPU sees.
 * Anything less simple is an expression, and then the other fields are zero. */
typedef struct {
    asm_symbol_t *symbol;
    const asm_expression_t *expression;
    int32_t addend;
    asm_part_t part;
} asm_value_t;

typedef enum {
    ASM_INSTRUCTION,
    ASM_LABEL, /* operands[0].symbol */
    ASM_DATA,  /* operands[0] in `count` cells, in the order that big_endian gives */
    ASM_CELLS, /* `count` cells of constants */
    ASM_SPACE, /* `count` cells reserved */
    ASM_ALIGN, /* pads until address % operands[0] == operands[1]; with NOPs where code runs into it */
} asm_record_kind_t;

struct asm_record {
    /* The linker walks these again and again, so they share a cache line. */
    asm_record_t *previous, *next;
    asm_record_kind_t kind;
    /* Set by the linker. A relaxed branch may have become two instructions. */
    emu_address_t address;
    uint32_t size_cells;

    /* The opcode byte, or the ADSP's word with its address or data field zero. */
    uint32_t opcode;
    asm_value_t operands[2]; /* those that are encoded, in the order in which they are written */
    uint32_t count;
    const uint32_t *cells;
    bool big_endian;

    bool relaxes;     /* the linker picks the shortest form that reaches: branches, direct addresses, ACALL */
    bool pinned;      /* the optimiser leaves it alone: a volatile access, or one that interrupts rely on */
    bool counts_call; /* each time that it runs is one of the program's calls */
    cause_t cause;
    place_t place;             /* in the workload, where there is one */
    const char *note;          /* for listings, such as "swap 2->3" */
    const place_t *written_at; /* the line of assembly that made it, if any */
};

typedef enum {
    ASM_SECTION_CODE,
    ASM_SECTION_CONST,
    ASM_SECTION_DATA,     /* RAM, filled by the start-up code from a copy in ROM */
    ASM_SECTION_ZERO,     /* RAM, cleared by the start-up code */
    ASM_SECTION_NEAR,     /* the direct page or internal RAM, not initialised */
    ASM_SECTION_ABSOLUTE, /* at `origin` in `space` */
} asm_section_kind_t;

/* One function, routine or variable. It is linked only if something that is linked refers to it. */
struct asm_section {
    const char *name;
    asm_section_kind_t kind;
    unsigned bank; /* from 1; 0 is the common area */
    emu_space_t space;
    uint32_t origin;
    uint32_t align_cells;
    bool root;    /* linked regardless */
    bool startup; /* left out of the sizes */
    bool routine; /* a strategy's or the run-time's, not the workload's */
    asm_record_t *first, *last;
    asm_symbol_t *falls_into; /* its end runs on into this routine */

    /* Set by the linker. */
    bool linked;
    emu_address_t address;
    uint32_t size_cells;
    uint32_t padding_cells;     /* before it, for its alignment */
    uint32_t overwriting_cells; /* that replace an earlier section's data, and so take no more room */

    /* The assembler's own. */
    bool as_written;                /* a whole file's */
    asm_section_t *before, *after;  /* the neighbours that it must be placed between */
    bool used;                      /* see asm_is_used() */
    const asm_record_t *last_seen;  /* by asm_is_used() */
    const asm_section_t *walked_by; /* the last routine whose writes took in this one's */
    uint64_t writes;
    bool writes_known;
};

struct asm_symbol {
    const char *name;       /* NULL for a compiler's label */
    asm_section_t *section; /* of a label */
    asm_record_t *label;
    bool equated;
    asm_value_t value;     /* if equated */
    place_t place;         /* of its definition, or else its first use */
    uint32_t length_cells; /* of an ADSP buffer, for %name */

    /* The assembler's own. */
    const char *spelling;            /* of a local label */
    bool variable;                   /* `.set` may change it */
    const struct asm_tokens *tokens; /* what it stands for, if that is no value but a register or text */
    bool borrowed;                   /* its meaning is another symbol's, or the CPU's */
    emu_space_t equated_space;       /* as in NAME DATA 30H */
    bool is_parameter;               /* given with --param */
    bool used, linked;
    size_t libraries_searched;
};

/* New records go at the end of `section` and take `cause`, `place` and `note` from here. */
struct asm_unit {
    arena_t *arena;
    const target_t *target;
    emu_machine_t machine;
    VECTOR(asm_section_t *) sections;
    asm_section_t *section;
    cause_t cause;
    place_t place;
    const char *note;
    bool next_counts_call; /* moves to the next instruction */
    bool pinned;
    const place_t *written_at;

    VECTOR(asm_symbol_t *) symbols; /* those with names, in the order of first use */
    GHashTable *symbol_table;
    bool whole_file; /* a user's program: addresses are counted as it is read */
    bool sizes_only; /* its code is laid out even if there is no room for it, and no image is made */
    struct asm_reading *reading;
};

asm_unit_t *asm_unit_new(arena_t *arena, const target_t *target, const emu_machine_t *machine);

/* The symbol of that name, made on first use. */
asm_symbol_t *asm_symbol(asm_unit_t *unit, const char *name);
/* NULL if nothing has mentioned it. */
asm_symbol_t *asm_find_symbol(const asm_unit_t *unit, const char *name);
asm_symbol_t *asm_new_label(asm_unit_t *unit);
void asm_equate(asm_unit_t *unit, asm_symbol_t *symbol, asm_value_t value);

/* Starts a section and makes it the current one. */
asm_section_t *asm_open_section(asm_unit_t *unit, const char *name, asm_section_kind_t kind, unsigned bank);

asm_record_t *asm_add(asm_unit_t *unit, asm_record_kind_t kind);
asm_record_t *asm_instruction(asm_unit_t *unit, uint32_t opcode, asm_value_t first, asm_value_t second);
void asm_label(asm_unit_t *unit, asm_symbol_t *symbol);
void asm_data(asm_unit_t *unit, asm_value_t value, unsigned cells); /* in the target's order */
void asm_space(asm_unit_t *unit, uint32_t cells);
void asm_remove(asm_section_t *section, asm_record_t *record);
/* After `anchor`, or first if that is NULL. */
void asm_insert_after(asm_section_t *section, asm_record_t *anchor, asm_record_t *record);

static inline asm_value_t asm_number(int32_t number)
{
    return (asm_value_t){.addend = number};
}

static inline bool asm_is_defined(const asm_symbol_t *symbol)
{
    return symbol->label || symbol->equated || symbol->tokens;
}

/* For messages. */
const char *asm_symbol_name(const asm_symbol_t *symbol);

static inline bool asm_is_number(asm_value_t value)
{
    return !value.symbol && !value.expression && value.part == ASM_WHOLE;
}

static inline asm_value_t asm_address(asm_symbol_t *symbol, int32_t addend)
{
    return (asm_value_t){.symbol = symbol, .addend = addend};
}

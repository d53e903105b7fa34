#include "bench/codegen/startup.h"

static void equate(asm_unit_t *unit, const char *name, unsigned value)
{
    asm_equate(unit, asm_symbol(unit, name), asm_number((int32_t)value));
}

static void open_section(asm_unit_t *unit, const char *name, asm_section_kind_t kind)
{
    asm_section_t *section = asm_open_section(unit, name, kind, 0);
    section->root = section->startup = section->routine = true;
    startup_label(unit, name);
}

void startup_begin(asm_unit_t *unit, const strategy_t *runtime, unsigned bank_count)
{
    asm_use_library(unit, runtime->library);
    equate(unit, "BANKS", bank_count);
    equate(unit, "BANK_MASK", unit->machine.bank_mask);
    equate(unit, "BANK_REGISTER", unit->machine.bank_register);

    unit->place = NOWHERE;
    unit->cause = CAUSE_BODY;
    open_section(unit, "__reset", ASM_SECTION_CODE);
    asm_expand(unit, strategy_macro(runtime, "reset"), NULL, 0);
}

void startup_init(asm_unit_t *unit, const strategy_t *strategy)
{
    const asm_macro_t *init = asm_library_macro(strategy->library, "init");
    if (init)
        asm_expand(unit, init, NULL, 0);
}

void startup_label(asm_unit_t *unit, const char *name)
{
    asm_label(unit, asm_symbol(unit, name));
}

void startup_end(asm_unit_t *unit, const strategy_t *runtime)
{
    startup_label(unit, "__halt");
    asm_expand(unit, strategy_macro(runtime, "halt"), NULL, 0);
    open_section(unit, "__result", ASM_SECTION_ZERO);
    asm_space(unit, 2 / unit->target->data_cell_bytes);
}

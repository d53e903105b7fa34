/* Global variables and their initial values. */
#include "bench/codegen/symbols.h"

static void store_constant(const target_t *target, uint32_t *cells, ir_operand_t constant)
{
    unsigned count = constant.bytes / target->data_cell_bytes, bits = 8 * target->data_cell_bytes;
    for (unsigned index = 0; index < count; index++)
        cells[target->big_endian ? count - 1 - index : index] =
            constant.value >> index * bits & ((1U << bits) - 1);
}

static void emit_cells(asm_unit_t *unit, const uint32_t *cells, uint32_t start, uint32_t end)
{
    if (start == end)
        return;
    asm_record_t *record = asm_add(unit, ASM_CELLS);
    record->cells = cells + start;
    record->count = end - start;
}

/* Runs of constants become one record each; only addresses are left to the linker. */
static void emit_initials(codegen_t *gen, const ir_global_t *global)
{
    uint32_t *cells = ARENA_ARRAY(gen->arena, uint32_t, global->cells), emitted = 0;
    unsigned address_cells = 2 / gen->target->data_cell_bytes;
    VECTOR_EACH (initial, global->initials) {
        ir_operand_t value = initial->value;
        if (value.kind == IR_CONSTANT) {
            store_constant(gen->target, cells + initial->offset, value);
            continue;
        }
        /* An address in a wider integer has its zeros at the high end. */
        uint32_t offset = initial->offset;
        if (gen->target->big_endian)
            offset += value.bytes / gen->target->data_cell_bytes - address_cells;
        emit_cells(gen->unit, cells, emitted, offset);
        asm_data(gen->unit, codegen_address(gen, value), address_cells);
        emitted = offset + address_cells;
        if (value.bytes > 2 && gen->target->separate_code && value.kind == IR_GLOBAL)
            cells[emitted] =
                gen->plan->ir->globals.items[value.index].is_const ? IR_TAG_CODE : IR_TAG_EXTERNAL;
    }
    emit_cells(gen->unit, cells, emitted, global->cells);
}

static asm_section_kind_t section_kind(const ir_global_t *global)
{
    if (global->is_const)
        return ASM_SECTION_CONST;
    VECTOR_EACH (initial, global->initials)
        if (initial->value.kind != IR_CONSTANT || initial->value.value != 0)
            return ASM_SECTION_DATA;
    return ASM_SECTION_ZERO;
}

void codegen_globals(codegen_t *gen)
{
    const ir_program_t *ir = gen->plan->ir;
    VECTOR_EACH (global, ir->globals) {
        if (global->cells > UINT16_MAX)
            fail_nofit("%s has %" G_GUINT64_FORMAT " bytes, more than the %s can address", global->name,
                       (guint64)global->cells * gen->target->data_cell_bytes, gen->target->name);
        asm_section_kind_t kind = section_kind(global);
        gen->unit->place = global->place;
        asm_open_section(gen->unit, global->name, kind, 0);
        asm_label(gen->unit, gen->symbols->globals[global - ir->globals.items]);
        if (kind == ASM_SECTION_ZERO)
            asm_space(gen->unit, global->cells);
        else
            emit_initials(gen, global);
    }
}

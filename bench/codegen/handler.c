#include "bench/codegen/handler.h"

void handler_enable(asm_unit_t *unit, const handler_t *handler)
{
    if (handler->kind == HANDLER_NONE)
        return;
    asm_use_library(unit, handler->part->library);
    asm_expand(unit, strategy_macro(handler->part, "irq_enable"), NULL, 0);
}

static void expand_optional(asm_unit_t *unit, const strategy_t *strategy, const char *name)
{
    const asm_macro_t *macro = asm_library_macro(strategy->library, name);
    if (macro)
        asm_expand(unit, macro, NULL, 0);
}

void handler_open(asm_unit_t *unit, const handler_t *handler, strategy_list_t strategies)
{
    unit->place = NOWHERE;
    unit->note = NULL;
    unit->cause = CAUSE_FRAME;
    asm_section_t *section = asm_open_section(unit, "the interrupt handler", ASM_SECTION_CODE, 0);
    section->root = section->startup = section->routine = true;
    asm_expand(unit, strategy_macro(handler->part, "irq_vector"), NULL, 0);
    asm_label(unit, asm_symbol(unit, "__handler"));
    VECTOR_EACH (strategy, strategies)
        expand_optional(unit, *strategy, "irq_save");
}

void handler_clobber(asm_unit_t *unit, const handler_t *handler, register_set_t registers)
{
    const asm_isa_t *isa = unit->target->isa;
    asm_expand(unit, strategy_macro(handler->part, "irq_clobber_scratch"), NULL, 0);
    for (unsigned index = 0; index < isa->register_count; index++) {
        asm_binding_t name = {"name", .text = isa->registers[index].name};
        if (registers >> index & 1)
            asm_expand(unit, strategy_macro(handler->part, "irq_clobber"), &name, 1);
    }
}

void handler_close(asm_unit_t *unit, const handler_t *handler, strategy_list_t strategies)
{
    for (size_t index = strategies.count; index-- > 0;)
        expand_optional(unit, strategies.items[index], "irq_restore");
    asm_expand(unit, strategy_macro(handler->part, "irq_return"), NULL, 0);
}

static ir_operand_t word(ir_operand_kind_t kind, uint32_t index, uint32_t value)
{
    return (ir_operand_t){kind, 2, index, value};
}

/* A function with one local in memory, so that it has a frame under every strategy. */
static ir_function_t *add_function(arena_t *arena, ir_program_t *program, const char *name, unsigned bank)
{
    ir_function_t *function = VECTOR_ADD(arena, program->functions);
    function->name = name;
    function->pinned_bank = (int)bank;
    *VECTOR_ADD(arena, function->objects) = (ir_object_t){"local", 2 / program->target->data_cell_bytes};
    return function;
}

static void add_store(arena_t *arena, ir_function_t *function, ir_operand_t value)
{
    *VECTOR_ADD(arena, function->code) = (ir_instruction_t){
        .op = IR_STORE, .a = word(IR_OBJECT, 0, 0), .b = value, .space = IR_SPACE_FRAME, .is_volatile = true};
}

const ir_program_t *handler_add_functions(arena_t *arena, const ir_program_t *program,
                                          const handler_t *handler, unsigned bank_count,
                                          const ir_function_t **entry)
{
    ir_program_t *copy = arena_copy(arena, program, sizeof *program);
    uint32_t first = (uint32_t)program->functions.count, count = handler->argument_count;
    copy->functions.capacity = first + 2;
    copy->functions.items = ARENA_ARRAY(arena, ir_function_t, copy->functions.capacity);
    memcpy(copy->functions.items, program->functions.items, first * sizeof(ir_function_t));
    ir_function_t *near = add_function(arena, copy, "the handler's work", 0);
    ir_function_t *far = add_function(arena, copy, "the handler's far call", bank_count);

    for (uint32_t index = 0; index < count; index++) {
        *VECTOR_ADD(arena, far->signature.parameter_bytes) = 2;
        VECTOR_ADD(arena, far->variables)->bytes = 2;
    }
    add_store(arena, far, count ? word(IR_VARIABLE, count - 1, 0) : word(IR_CONSTANT, 0, 0xA55A));
    VECTOR_ADD(arena, far->code)->op = IR_RETURN;

    add_store(arena, near, word(IR_CONSTANT, 0, 0xC33C));
    for (uint32_t position = count; position-- > 0;)
        *VECTOR_ADD(arena, near->code) = (ir_instruction_t){
            .op = IR_ARGUMENT, .a = word(IR_CONSTANT, 0, 0x5AA5 + 0x1111 * position), .position = position};
    *VECTOR_ADD(arena, near->code) =
        (ir_instruction_t){.op = IR_CALL, .a = word(IR_FUNCTION, first + 1, 0), .signature = &far->signature};
    VECTOR_ADD(arena, near->code)->op = IR_RETURN;
    *entry = near;
    return copy;
}

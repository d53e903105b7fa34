/* Works outward from main, improving each function before it looks at what that one still refers to. */
#include "bench/ir/optimize.h"

#include "bench/ir/pass.h"

/* Each table holds 0 until its entry is reached, and in the end the entry's new index plus one. */
typedef struct {
    arena_t *arena;
    ir_program_t *program;
    uint32_t *functions, *globals;
    VECTOR(ir_operand_t) pending;
} reach_t;

static uint32_t *entry_of(const reach_t *reach, ir_operand_t operand)
{
    if (operand.kind == IR_FUNCTION)
        return &reach->functions[operand.index];
    return operand.kind == IR_GLOBAL ? &reach->globals[operand.index] : NULL;
}

static void note_use(reach_t *reach, ir_operand_t operand, bool is_callee)
{
    uint32_t *entry = entry_of(reach, operand);
    if (operand.kind == IR_FUNCTION && !is_callee)
        reach->program->functions.items[operand.index].address_taken = true;
    if (entry && !*entry) {
        *entry = 1;
        *VECTOR_ADD(reach->arena, reach->pending) = operand;
    }
}

static void visit(reach_t *reach, arena_t *scratch, ir_operand_t operand)
{
    if (operand.kind == IR_GLOBAL) {
        VECTOR_EACH (initial, reach->program->globals.items[operand.index].initials)
            note_use(reach, initial->value, false);
        return;
    }
    ir_function_t *function = &reach->program->functions.items[operand.index];
    if (function->code.count)
        ir_improve(&(pass_t){
            .arena = reach->arena, .scratch = scratch, .program = reach->program, .function = function});
    VECTOR_EACH (instruction, function->code)
        IR_EACH_READ (read, instruction)
            note_use(reach, *read, instruction->op == IR_CALL);
}

static void renumber(const reach_t *reach, ir_operand_t *operand)
{
    const uint32_t *entry = entry_of(reach, *operand);
    if (entry)
        operand->index = *entry - 1;
}

static void drop_unreached(const reach_t *reach)
{
    ir_program_t *program = reach->program;
    uint32_t kept = 0;
    for (size_t index = 0; index < program->functions.count; index++) {
        if (reach->functions[index]) {
            program->functions.items[kept] = program->functions.items[index];
            reach->functions[index] = ++kept;
        }
    }
    program->functions.count = kept;
    kept = 0;
    for (size_t index = 0; index < program->globals.count; index++) {
        if (reach->globals[index]) {
            program->globals.items[kept] = program->globals.items[index];
            reach->globals[index] = ++kept;
        }
    }
    program->globals.count = kept;

    program->main_index = reach->functions[program->main_index] - 1;
    VECTOR_EACH (global, program->globals)
        VECTOR_EACH (initial, global->initials)
            renumber(reach, &initial->value);
    VECTOR_EACH (function, program->functions)
        VECTOR_EACH (instruction, function->code)
            IR_EACH_READ (read, instruction)
                renumber(reach, read);
}

void ir_optimize(arena_t *arena, ir_program_t *program)
{
    reach_t reach = {.arena = arena,
                     .program = program,
                     .functions = ARENA_ARRAY(arena, uint32_t, program->functions.count),
                     .globals = ARENA_ARRAY(arena, uint32_t, program->globals.count)};
    arena_t *scratch = arena_own(arena, arena_new(), (GDestroyNotify)arena_free);
    note_use(&reach, (ir_operand_t){.kind = IR_FUNCTION, .index = program->main_index}, true);
    while (reach.pending.count)
        visit(&reach, scratch, reach.pending.items[--reach.pending.count]);
    drop_unreached(&reach);
}

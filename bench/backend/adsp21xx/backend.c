/* The back end for the ADSP-21xx: its stages, and the choice of code for each IR instruction. */
#include "bench/asm/adsp21xx/pack.h"
#include "bench/backend/adsp21xx/function.h"

static const register_info_t *registers(unsigned *count)
{
    *count = adsp21xx_isa.register_count;
    return adsp21xx_isa.registers;
}

static void jump_through_table(function_t *function, const ir_instruction_t *instruction)
{
    asm_unit_t *unit = function->unit;
    asm_symbol_t *table = asm_new_label(unit);
    adsp21xx_move(function, word_in(ADSP_M4), adsp21xx_value(function, instruction->a).words[0]);
    adsp_emit_with(unit, adsp_move(adsp_reg(ADSP_I6), ADSP_VALUE), asm_address(table, 0));
    adsp_emit(unit, adsp_modify(ADSP_I6, ADSP_M4));
    unit->pinned = true;
    adsp_emit(unit, adsp_through(ADSP_DO_JUMP, ADSP_I6));
    for (uint32_t entry = 0; entry < instruction->table_count; entry++) {
        adsp21xx_note(function, unit->section->last, (transfer_note_t){.in_table = true});
        if (entry == 0)
            asm_label(unit, table);
        adsp21xx_jump(function, ADSP_ALWAYS, function->gen->labels[instruction->table[entry]]);
    }
    unit->pinned = false;
}

static void select_plain(function_t *function, const ir_instruction_t *instruction)
{
    asm_symbol_t **labels = function->gen->labels;
    switch (instruction->op) {
    case IR_MOVE:
    case IR_TAG:
    case IR_TRUNCATE:
        adsp21xx_move_value(function, adsp21xx_value(function, instruction->result),
                            adsp21xx_value(function, instruction->a));
        break;
    case IR_EXTEND: adsp21xx_extend(function, instruction); break;
    case IR_ADD:
    case IR_SUBTRACT:
        if (!adsp21xx_add_to_pointer(function, instruction))
            adsp21xx_arithmetic(function, instruction);
        break;
    case IR_NEGATE:
    case IR_NOT:
    case IR_AND:
    case IR_OR:
    case IR_XOR: adsp21xx_arithmetic(function, instruction); break;
    case IR_MULTIPLY: adsp21xx_multiply(function, instruction); break;
    case IR_DIVIDE:
    case IR_REMAINDER: adsp21xx_divide(function, instruction); break;
    case IR_SHIFT_LEFT:
    case IR_SHIFT_RIGHT: adsp21xx_shift(function, instruction); break;
    case IR_LOAD:
    case IR_STORE: adsp21xx_access(function, instruction); break;
    case IR_LABEL: asm_label(function->unit, labels[instruction->label]); break;
    case IR_JUMP: adsp21xx_jump(function, ADSP_ALWAYS, labels[instruction->label]); break;
    case IR_BRANCH: adsp21xx_branch(function, instruction); break;
    case IR_JUMP_TABLE: jump_through_table(function, instruction); break;
    case IR_ARGUMENT: adsp21xx_argument(function, instruction); break;
    case IR_CALL: adsp21xx_call(function, instruction); break;
    case IR_RETURN: adsp21xx_return(function, instruction); break;
    }
}

static void select_instruction(function_t *function, const ir_instruction_t *instruction)
{
    switch (function->roles[function->index]) {
    case ROLE_PLAIN: select_plain(function, instruction); break;
    case ROLE_FOLDED: break;
    case ROLE_ACCUMULATES: adsp21xx_accumulate(function, instruction); break;
    case ROLE_SETS_COUNTER:
        adsp_emit_with(function->unit, adsp_move(adsp_reg(ADSP_CNTR), ADSP_VALUE),
                       asm_number((int32_t)instruction->a.value));
        break;
    case ROLE_COUNTS:
        adsp21xx_jump(function, ADSP_IF_NOT_CE, function->gen->labels[instruction->label]);
        break;
    }
    bool moves_base =
        instruction->result.kind == IR_VARIABLE && instruction->result.index == function->cursor.variable;
    if (moves_base || instruction->op == IR_LABEL || instruction->op == IR_CALL)
        function->cursor.access = NULL;
}

static bool only_fetches_argument(const function_t *function, const ir_instruction_t *instruction)
{
    return instruction->op == IR_LOAD && instruction[1].op == IR_ARGUMENT &&
           ir_same(instruction[1].a, instruction->result) &&
           function->request.liveness.instructions[function->index + 1].a_dies;
}

static void generate_function(codegen_t *gen)
{
    static const int32_t steps[ASM_STEP_REGISTERS] = {0, 1, -1};
    adsp21xx_check_strategies(gen);
    const plan_function_t *planned = gen->function;
    plan_function_t *tamed = arena_copy(gen->arena, planned, sizeof *planned);
    tamed->ir = adsp21xx_tame_addresses(gen);
    gen->function = tamed;

    function_t function = {
        .gen = gen,
        .arena = gen->arena,
        .unit = gen->unit,
        .ir = tamed->ir,
        .request = homes_request(gen),
        .frame = asm_new_label(gen->unit),
    };
    adsp21xx_find_roles(&function);
    adsp21xx_allocate(&function);
    adsp21xx_enter(&function);
    for (; function.index < function.ir->code.count; function.index++) {
        const ir_instruction_t *instruction = &function.ir->code.items[function.index];
        gen->unit->place = instruction->place;
        gen->unit->cause = only_fetches_argument(&function, instruction) ? CAUSE_ARGS : CAUSE_BODY;
        select_instruction(&function, instruction);
    }
    adsp21xx_optimise(&function);
    if (adsp21xx_address_slots(&function))
        adsp21xx_optimise(&function);
    adsp_pack_with(gen->unit->section, NULL, steps, SET_OF(M0) | SET_OF(M1) | SET_OF(M2));
    gen->function = planned;
}

const backend_t adsp21xx_backend = {.registers = registers, .function = generate_function};

/* What the 8051's compiled code needs of a strategy's declarations, beyond what the planner checks. */
#include "bench/backend/mcs51/function.h"

enum { PAGE_BYTES = 256 };

static void check_set_aside(const codegen_t *gen, const strategy_t *strategy, const char *key,
                            register_set_t all)
{
    if (all & ~VARIABLE_REGISTERS)
        codegen_refuse_registers(gen, strategy, key,
                                 convention_registers(gen->arena, strategy, key) & ~VARIABLE_REGISTERS,
                                 "compiled code can spare only R1-R7");
}

static void check_groups(const codegen_t *gen, const char *key, register_groups_t groups)
{
    VECTOR_EACH (group, groups) {
        codegen_refuse_registers(gen, gen->convention->strategy, key,
                                 group->set & ~(VARIABLE_REGISTERS | WORKING_REGISTERS),
                                 "only R0-R7, A, B, DPL and DPH can hold a value");
    }
}

static void check_stack(const program_stack_t *stack)
{
    const emu_stack_t *watch = &stack->watch;
    if (watch->space != EMU_DATA && (watch->space != EMU_INTERNAL || watch->pointer_cells > 1))
        fail_at(stack->place, "stack %s: frames need space=X, or space=I with width=1", stack->name);
    if (watch->space == EMU_DATA && watch->pointer_cells == 1 && stack->align_cells != PAGE_BYTES)
        fail_at(stack->place,
                "stack %s: a one-byte pointer reaches one page of external RAM, so it needs align=%d",
                stack->name, PAGE_BYTES);
}

void mcs51_check_strategies(const codegen_t *gen)
{
    const convention_t *convention = gen->convention;
    const strategy_t *frame = convention->strategy;
    if (convention->result_on_stack)
        fail_at(strategy_property(frame, "result")->place, "result: on the 8051 results travel in registers");
    check_groups(gen, "argument-registers", convention->argument_groups);
    check_groups(gen, "result-registers", convention->result_groups);
    check_set_aside(gen, frame, "preserved", convention->preserved);
    check_set_aside(gen, frame, "reserved", gen->plan->reserved);
    check_set_aside(gen, gen->plan->banking.strategy, "reserved", gen->plan->reserved);
    if (!convention->is_static && convention->stack != 0)
        check_stack(&gen->plan->stacks.items[convention->stack]);
}

/* What the ADSP's compiled code needs of a strategy's declarations, beyond what the planner checks. */
#include "bench/backend/adsp21xx/function.h"

/* No instruction of the compiler's needs these in particular. */
#define SET_SPARE (SET_POINTERS | SET_OF(MX0) | SET_OF(MX1) | ~SET_WORKING)

static void check_groups(const codegen_t *gen, const char *key, register_groups_t groups)
{
    VECTOR_EACH (group, groups)
        codegen_refuse_registers(gen, gen->convention->strategy, key,
                                 group->set & ~(SET_WORDS & ~SET_OF(AY0)),
                                 "only the 16-bit data registers other than AY0 can hold a value");
}

static void check_reserved(const codegen_t *gen, const strategy_t *strategy)
{
    if (gen->plan->reserved & ~SET_SPARE)
        codegen_refuse_registers(gen, strategy, "reserved",
                                 convention_registers(gen->arena, strategy, "reserved") & ~SET_SPARE,
                                 "compiled code can spare only MX0, MX1, I1-I3, I5, I7 and M6");
}

static void check_stack_pointer(const codegen_t *gen, const program_stack_t *stack)
{
    register_set_t taken = (SET_POINTERS | SET_OF(I0) | SET_OF(I4) | SET_OF(I6)) & ~gen->plan->reserved;
    for (; stack->watch.pointer == EMU_POINTER_REGISTER && taken; taken &= taken - 1) {
        const char *name = convention_register_name(gen->target, taken);
        if (emu_register_index(gen->target->cpu, name) == (int)stack->watch.pointer_register)
            fail_at(stack->place,
                    "stack %s: compiled code uses %s; take I5 or I7, or one of I1-I3 that `reserved:` names",
                    stack->name, name);
    }
}

void adsp21xx_check_strategies(const codegen_t *gen)
{
    const convention_t *convention = gen->convention;
    const strategy_t *frame = convention->strategy;
    if (convention->result_on_stack)
        fail_at(strategy_property(frame, "result")->place, "result: on the ADSP results travel in registers");
    check_groups(gen, "argument-registers", convention->argument_groups);
    check_groups(gen, "result-registers", convention->result_groups);
    register_set_t may_preserve = convention->is_static ? 0 : (SET_WORDS & ~SET_SCRATCH) | SET_POINTERS;
    codegen_refuse_registers(
        gen, frame, "preserved", convention->preserved & SET_WORKING & ~may_preserve,
        "a frame on a stack can save I1-I3 and the 16-bit data registers other than AR and AY0");
    check_reserved(gen, frame);
    check_reserved(gen, gen->plan->banking.strategy);

    VECTOR_EACH (each, gen->plan->stacks)
        check_stack_pointer(gen, each);
    const program_stack_t *stack = &gen->plan->stacks.items[convention->stack];
    if (!convention->is_static && stack->watch.grows_up)
        fail_at(stack->place, "stack %s: the ADSP's compiler needs a stack that grows down", stack->name);
}

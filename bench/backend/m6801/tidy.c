/* The 6801's rules for the shared optimiser. Macros load X with a stack or frame pointer without knowing what
 * went before, so this follows which pointers X equals, and removes the loads that change nothing. */
#include "bench/backend/m6801/stages.h"
#include "bench/codegen/peephole.h"

/* In a label's scratch: what X equals on all the jumps seen so far, and how many those are. */
enum { MIRROR, ARRIVALS };

/* Each is a symbol's address, STACK_POINTER or 0; the newest comes first. */
typedef struct {
    uint64_t items[2];
} mirrors_t;

static const uint64_t STACK_POINTER = 1;

static bool mirrors(const mirrors_t *x, uint64_t pointer)
{
    return pointer && (x->items[0] == pointer || x->items[1] == pointer);
}

static void forget(mirrors_t *x, uint64_t pointer)
{
    if (x->items[0] == pointer)
        *x = (mirrors_t){{x->items[1]}};
    if (x->items[1] == pointer)
        x->items[1] = 0;
}

/* The program's own variables are left out, since a store through a pointer may change them. */
static bool is_strategy_pointer(const plan_t *plan, const asm_record_t *record)
{
    const char *name = record->operands[0].symbol->name;
    if (record->cause == CAUSE_FRAME || record->cause == CAUSE_LOCALS)
        return true;
    VECTOR_EACH (stack, plan->stacks)
        if (record->cause == CAUSE_ARGS && name && g_strcmp0(stack->pointer_symbol, name) == 0)
            return record->operands[0].symbol->section == NULL ||
                   record->operands[0].symbol->section->routine;
    return false;
}

/* The pointer that the instruction makes equal to X, or 0. */
static uint64_t pointer_moved(const plan_t *plan, const asm_record_t *record)
{
    m6801_mnemonic_t mnemonic = m6801_mnemonic_of(record);
    if (mnemonic == M6801_TSX || mnemonic == M6801_TXS)
        return STACK_POINTER;
    if (mnemonic != M6801_LDX && mnemonic != M6801_STX)
        return 0;
    m6801_operand_t operand = m6801_operand_of(record);
    bool is_plain = operand.mode == M6801_EXTENDED && operand.value.symbol && !operand.value.addend;
    return is_plain && is_strategy_pointer(plan, record) ? (uintptr_t)operand.value.symbol : 0;
}

static void follow_instruction(peephole_t *peephole, peephole_step_t *step, const plan_t *plan, mirrors_t *x)
{
    uint64_t pointer = pointer_moved(plan, step->record);
    if (mirrors(x, pointer) && peephole_may_change(step) &&
        !(step->effects.writes & step->live_after & M6801_NZV) && peephole_remove(peephole, step))
        return;
    if (step->effects.writes & M6801_X || step->effects.flow == EMU_FLOW_CALL)
        *x = (mirrors_t){0};
    if (step->effects.writes & M6801_SP)
        forget(x, STACK_POINTER);
    if (step->effects.writes_memory)
        forget(x, (uintptr_t)step->record->operands[0].symbol);
    if (pointer)
        *x = (mirrors_t){{pointer, x->items[0]}};
}

static void arrive(peephole_step_t *label, const mirrors_t *x)
{
    if (label->scratch[ARRIVALS]++ == 0)
        label->scratch[MIRROR] = x->items[0];
    else if (!mirrors(x, label->scratch[MIRROR]))
        label->scratch[MIRROR] = 0;
}

static void remove_needless_loads(peephole_t *peephole, peephole_step_t *first, void *context)
{
    mirrors_t x = {0};
    bool fallen_into = true;
    for (peephole_step_t *step = first; step; step = step->next) {
        if (step->record->kind == ASM_LABEL) {
            bool all_seen = !step->is_entry && step->scratch[ARRIVALS] == step->jumps;
            if (fallen_into)
                arrive(step, &x);
            x = (mirrors_t){{all_seen ? step->scratch[MIRROR] : 0}};
        } else if (step->record->kind == ASM_INSTRUCTION) {
            follow_instruction(peephole, step, ((const codegen_t *)context)->plan, &x);
            if (step->target)
                arrive(step->target, &x);
        }
        fallen_into = step->effects.flow != EMU_FLOW_JUMP && step->effects.flow != EMU_FLOW_RETURN;
    }
}

static bool invert(asm_record_t *branch)
{
    m6801_rewrite(branch, m6801_opposite(m6801_mnemonic_of(branch)), m6801_operand_of(branch));
    return true;
}

void m6801_tidy(codegen_t *gen)
{
    peephole_rules_t rules = {
        .always_live = M6801_SP | M6801_I,
        .live_at_exit = M6801_D | M6801_X,
        .read_by_calls = M6801_D | M6801_X | M6801_C,
        .invert = invert,
        .improve = remove_needless_loads,
        .context = gen,
    };
    peephole_optimise(gen->unit, gen->unit->section, &rules);
}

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

static bool same_place(const asm_record_t *one, const asm_record_t *other)
{
    m6801_operand_t first = m6801_operand_of(one), second = m6801_operand_of(other);
    return first.mode == second.mode && first.value.symbol == second.value.symbol &&
           !first.value.expression && !second.value.expression && first.value.addend == second.value.addend;
}

/* A copy between two variables that were given one slot leaves a store of what has just been loaded from
 * there, perhaps with the other accumulator's half of the copy in between. */
static bool stores_what_it_loaded(const peephole_step_t *store)
{
    register_set_t stored = store->effects.reads & M6801_D;
    if (!peephole_may_change(store) || !m6801_is_store(m6801_mnemonic_of(store->record)) || !stored ||
        store->live_after & M6801_NZV)
        return false;
    const peephole_step_t *load = store->previous;
    if (peephole_may_change(load) && m6801_is_load(m6801_mnemonic_of(load->record)) &&
        (load->effects.writes & ~M6801_CC) == (M6801_D & ~stored))
        load = load->previous;
    return peephole_may_change(load) && m6801_is_load(m6801_mnemonic_of(load->record)) &&
           (load->effects.writes & ~M6801_CC) == stored && same_place(load->record, store->record);
}

static void arrive(peephole_step_t *label, const mirrors_t *x)
{
    if (label->scratch[ARRIVALS]++ == 0)
        label->scratch[MIRROR] = x->items[0];
    else if (!mirrors(x, label->scratch[MIRROR]))
        label->scratch[MIRROR] = 0;
}

static void remove_needless_moves(peephole_t *peephole, peephole_step_t *first, void *context)
{
    mirrors_t x = {0};
    bool fallen_into = true;
    for (peephole_step_t *step = first; step; step = step->next) {
        if (step->record->kind == ASM_LABEL) {
            bool all_seen = !step->is_entry && step->scratch[ARRIVALS] == step->jumps;
            if (fallen_into)
                arrive(step, &x);
            x = (mirrors_t){{all_seen ? step->scratch[MIRROR] : 0}};
        } else if (stores_what_it_loaded(step)) {
            peephole_remove(peephole, step);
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
        .improve = remove_needless_moves,
        .context = gen,
    };
    peephole_optimise(gen->unit, gen->unit->section, &rules);
}

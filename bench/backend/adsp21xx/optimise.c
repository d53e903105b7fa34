/* The ADSP's rules for the shared optimiser of records, beside the tracking of values in track.c. */
#include "bench/backend/adsp21xx/function.h"

/* How many instructions back the source of a move is looked for. */
enum { REACH = 6 };

static void refine(void *context, const asm_record_t *record, asm_effects_t *effects)
{
    const function_t *function = context;
    if (adsp21xx_in_frame(function, record->operands[0]))
        effects->writes |= SET_OF(I4) | SET_OF(M4);
    if (!record->count) {
        effects->reads |= effects->flow == EMU_FLOW_CALL ? SET_WORKING : 0;
        return;
    }
    const transfer_note_t *note = &function->notes.items[record->count - 1];
    effects->reads |= note->reads;
    effects->writes |= note->writes;
    effects->flow = note->in_table ? EMU_FLOW_BRANCH : effects->flow;
}

static bool invert(asm_record_t *branch)
{
    adsp_instruction_t instruction;
    return adsp_instruction_of(branch, &instruction) && instruction.condition < ADSP_IF_NOT_CE &&
           adsp_rewrite(branch, adsp_if((adsp_condition_t)(instruction.condition ^ 1), instruction));
}

static bool only_loads(const peephole_step_t *step, adsp_instruction_t *instruction)
{
    return peephole_may_change(step) && adsp_instruction_of(step->record, instruction) &&
           instruction->operation == ADSP_DO_DATA && instruction->compute.function == ADSP_NO_FUNCTION &&
           instruction->transfers[0].to.kind == ADSP_IN_REGISTER &&
           instruction->transfers[1].to.kind == ADSP_NO_PLACE;
}

/* Makes the load go to another register, if the chip can. */
static bool redirect(const function_t *function, peephole_step_t *step, adsp_register_t to)
{
    adsp_instruction_t load;
    asm_value_t *operand = &step->record->operands[0];
    if (!only_loads(step, &load))
        return false;
    adsp_place_kind_t kind = load.transfers[0].from.kind;
    bool narrows = !adsp_is_data_register(to);
    if (narrows && (operand->expression || (kind == ADSP_DM_DIRECT && adsp21xx_in_frame(function, *operand))))
        return false;
    load.transfers[0].to.reg = to;
    if (!adsp_rewrite(step->record, load))
        return false;
    if (narrows && kind == ADSP_IMMEDIATE && asm_is_number(*operand))
        operand->addend = fourteen_bits(operand->addend);
    return true;
}

/* A load into a register that is only copied from goes straight to the copy. */
static void shorten_copy(const function_t *function, peephole_t *peephole, peephole_step_t *step)
{
    adsp_instruction_t copy;
    if (step->effects.reads & (step->live_after | ~SET_WORDS) || !only_loads(step, &copy) ||
        copy.transfers[0].from.kind != ADSP_IN_REGISTER || step->record->counts_call ||
        step->effects.writes & ~SET_WORKING)
        return;
    register_set_t source = step->effects.reads, target = step->effects.writes;
    peephole_step_t *earlier = step->previous;
    for (int back = 0; back < REACH && earlier; back++, earlier = earlier->previous) {
        const asm_effects_t *effects = &earlier->effects;
        if (earlier->record->kind != ASM_INSTRUCTION || effects->flow != EMU_FLOW_NEXT)
            return;
        if (effects->writes & source) {
            if (effects->writes & target || !redirect(function, earlier, copy.transfers[0].to.reg))
                return;
            if (earlier->record->cause == CAUSE_BODY)
                earlier->record->cause = step->record->cause;
            peephole_changed(peephole, earlier);
            for (; earlier != step; earlier = earlier->next)
                earlier->live_after |= target;
            peephole_remove(peephole, step);
            return;
        }
        if (effects->reads & source || (effects->reads | effects->writes) & target)
            return;
    }
}

/* A branch over one computation becomes that computation's condition. */
static void make_conditional(peephole_t *peephole, peephole_step_t *branch)
{
    peephole_step_t *skipped = branch->next;
    adsp_instruction_t jump, computation;
    if (!branch->target || !peephole_may_change(branch) || !peephole_may_change(skipped) ||
        skipped->next != branch->target || branch->record->count)
        return;
    adsp_instruction_of(branch->record, &jump);
    if (jump.condition < ADSP_IF_NOT_CE && adsp_instruction_of(skipped->record, &computation) &&
        computation.compute.function != ADSP_NO_FUNCTION && computation.operation == ADSP_DO_DATA &&
        computation.condition == ADSP_ALWAYS &&
        adsp_rewrite(skipped->record, adsp_if((adsp_condition_t)(jump.condition ^ 1), computation))) {
        peephole_changed(peephole, skipped);
        peephole_remove(peephole, branch);
    }
}

/* Labels that nothing refers to have no step, and would only stand in the way of the later stages. */
static void drop_unused_labels(asm_section_t *section, const peephole_step_t *step)
{
    while (step->next && step->record->next != step->next->record)
        asm_remove(section, step->record->next);
}

static void improve(peephole_t *peephole, peephole_step_t *first, void *context)
{
    function_t *function = context;
    for (peephole_step_t *step = first; step; step = step->next) {
        drop_unused_labels(function->unit->section, step);
        if (step->effects.flow == EMU_FLOW_BRANCH)
            make_conditional(peephole, step);
        else if (step->effects.reads)
            shorten_copy(function, peephole, step);
    }
    for (peephole_step_t *step = first; step; step = step->next)
        step = adsp21xx_join_steps(peephole, step);
    adsp21xx_track_values(function, peephole, first);
}

void adsp21xx_optimise(function_t *function)
{
    peephole_rules_t rules = {
        .always_live = ~SET_WORKING | function->gen->plan->reserved,
        .refine = refine,
        .invert = invert,
        .improve = improve,
        .context = function,
    };
    peephole_optimise(function->unit, function->unit->section, &rules);
}

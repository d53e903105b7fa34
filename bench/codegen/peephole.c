/* The section's records are mirrored in a list of steps, and three passes repeat until none changes anything:
 * one over the jumps, one that finds liveness and drops dead instructions, and the CPU's own. */
#include "bench/codegen/peephole.h"

enum { MAX_ROUNDS = 12, MAX_HOPS = 8 };

struct peephole {
    asm_unit_t *unit;
    asm_section_t *section;
    const peephole_rules_t *rules;
    GHashTable *labels; /* from symbol to step */
    peephole_step_t *first, *last;
    bool changed;
};

static bool is_label(const peephole_step_t *step)
{
    return step && step->record->kind == ASM_LABEL;
}

bool peephole_may_change(const peephole_step_t *step)
{
    return step && step->record->kind == ASM_INSTRUCTION && !step->record->pinned;
}

static void unlink_step(peephole_t *peephole, const peephole_step_t *step)
{
    *(step->previous ? &step->previous->next : &peephole->first) = step->next;
    *(step->next ? &step->next->previous : &peephole->last) = step->previous;
}

static void aim(peephole_step_t *step, peephole_step_t *label)
{
    if (step->target)
        step->target->jumps--;
    step->target = label;
    if (label)
        label->jumps++;
}

static peephole_step_t *label_in(const peephole_t *peephole, const asm_value_t *value)
{
    bool is_here = value && value->symbol && value->symbol->section == peephole->section;
    return is_here ? g_hash_table_lookup(peephole->labels, value->symbol) : NULL;
}

static void read_effects(const peephole_t *peephole, peephole_step_t *step)
{
    step->effects = peephole->unit->target->isa->effects(step->record);
    if (peephole->rules->refine)
        peephole->rules->refine(peephole->rules->context, step->record, &step->effects);
    bool jumps = step->effects.flow == EMU_FLOW_JUMP || step->effects.flow == EMU_FLOW_BRANCH;
    aim(step, jumps ? label_in(peephole, step->effects.target) : NULL);
}

void peephole_changed(peephole_t *peephole, peephole_step_t *step)
{
    read_effects(peephole, step);
    peephole->changed = true;
}

static void discard(peephole_t *peephole, peephole_step_t *step)
{
    aim(step, NULL);
    unlink_step(peephole, step);
    asm_remove(peephole->section, step->record);
    peephole->changed = true;
}

bool peephole_remove(peephole_t *peephole, peephole_step_t *step)
{
    if (step->record->counts_call) {
        asm_record_t *heir = step->next ? step->next->record : NULL;
        if (!heir || heir->kind != ASM_INSTRUCTION || heir->counts_call ||
            step->effects.flow != EMU_FLOW_NEXT)
            return false;
        heir->counts_call = true;
    }
    discard(peephole, step);
    return true;
}

static void list_steps(peephole_t *peephole)
{
    for (asm_record_t *record = peephole->section->first; record; record = record->next) {
        peephole_step_t *step = ARENA_NEW(peephole->unit->arena, peephole_step_t);
        step->record = record;
        step->previous = peephole->last;
        *(peephole->last ? &peephole->last->next : &peephole->first) = step;
        peephole->last = step;
        if (record->kind == ASM_LABEL) {
            step->is_entry = record->pinned || record->operands[0].symbol->name;
            g_hash_table_insert(peephole->labels, record->operands[0].symbol, step);
        }
    }
}

/* Finds what refers to each label. False if a jump counts its way from a label, as `*+4` does, for then no
 * instruction may change its size. */
static bool connect_steps(peephole_t *peephole)
{
    bool has_expression = false;
    for (peephole_step_t *step = peephole->first; step; step = step->next) {
        if (is_label(step))
            continue;
        if (step->record->kind == ASM_INSTRUCTION)
            read_effects(peephole, step);
        const asm_value_t *target = step->effects.target;
        if (target && (target->expression || (target->addend && label_in(peephole, target))))
            return false;
        for (const asm_value_t *value = step->record->operands; value < step->record->operands + 2; value++) {
            peephole_step_t *label = label_in(peephole, value);
            if (label && label != step->target)
                label->is_entry = true;
            has_expression |= value->expression != NULL;
        }
    }
    for (peephole_step_t *step = peephole->first; step && has_expression; step = step->next)
        step->is_entry = is_label(step);
    return true;
}

static peephole_step_t *past_labels(peephole_step_t *step)
{
    while (is_label(step))
        step = step->next;
    return step;
}

static bool falls_to(const peephole_step_t *step, const peephole_step_t *label)
{
    for (step = step->next; is_label(step); step = step->next)
        if (step == label)
            return true;
    return false;
}

/* It is there only to go to a label of the section. */
static bool only_jumps(const peephole_step_t *step)
{
    return peephole_may_change(step) && step->target && !step->record->counts_call &&
           !step->effects.writes_memory && !step->effects.writes;
}

static bool is_plain_jump(const peephole_step_t *step)
{
    return only_jumps(step) && step->effects.flow == EMU_FLOW_JUMP;
}

static void retarget(peephole_t *peephole, peephole_step_t *step, const peephole_step_t *label)
{
    step->record->operands[step->effects.target - step->record->operands] = label->record->operands[0];
    peephole_changed(peephole, step);
}

static void skip_jumps_at_target(peephole_t *peephole, peephole_step_t *step)
{
    peephole_step_t *label = step->target;
    for (int hops = 0; is_plain_jump(past_labels(label)); hops++) {
        if (hops == MAX_HOPS)
            return;
        label = past_labels(label)->target;
    }
    if (label != step->target)
        retarget(peephole, step, label);
}

static void copy_return_at_target(peephole_t *peephole, peephole_step_t *jump)
{
    const peephole_step_t *end = past_labels(jump->target);
    if (!peephole_may_change(end) || end->effects.flow != EMU_FLOW_RETURN || end->record->counts_call)
        return;
    asm_record_t copy = *end->record;
    copy.previous = jump->record->previous;
    copy.next = jump->record->next;
    copy.place = jump->record->place;
    *jump->record = copy;
    peephole_changed(peephole, jump);
}

static void merge_branch_over_jump(peephole_t *peephole, peephole_step_t *branch)
{
    peephole_step_t *jump = branch->next;
    if (!is_plain_jump(jump) || !falls_to(jump, branch->target) || !peephole->rules->invert ||
        !peephole->rules->invert(branch->record))
        return;
    read_effects(peephole, branch);
    retarget(peephole, branch, jump->target);
    discard(peephole, jump);
}

static void improve_jump(peephole_t *peephole, peephole_step_t *step)
{
    if (only_jumps(step) && falls_to(step, step->target)) {
        discard(peephole, step);
        return;
    }
    if (step->record->relaxes)
        skip_jumps_at_target(peephole, step);
    if (is_plain_jump(step))
        copy_return_at_target(peephole, step);
    else if (step->effects.flow == EMU_FLOW_BRANCH && step->record->relaxes)
        merge_branch_over_jump(peephole, step);
}

static void improve_flow(peephole_t *peephole)
{
    bool reached = true;
    for (peephole_step_t *step = peephole->first; step; step = step->next) {
        step->scratch[0] = step->scratch[1] = 0;
        if (is_label(step) && !step->jumps && !step->is_entry) {
            unlink_step(peephole, step);
        } else if (!reached && peephole_may_change(step)) {
            discard(peephole, step);
        } else {
            if (peephole_may_change(step) && step->target)
                improve_jump(peephole, step);
            bool remains = (step->previous ? step->previous->next : peephole->first) == step;
            reached =
                !remains || (step->effects.flow != EMU_FLOW_JUMP && step->effects.flow != EMU_FLOW_RETURN);
        }
    }
}

static register_set_t live_after(const peephole_t *peephole, const peephole_step_t *step,
                                 register_set_t below)
{
    register_set_t away = step->target ? step->target->live_after : peephole->rules->live_at_exit;
    switch (step->effects.flow) {
    case EMU_FLOW_JUMP:
    case EMU_FLOW_RETURN: return away;
    case EMU_FLOW_BRANCH: return away | below;
    default: return below;
    }
}

static bool is_dead(const peephole_step_t *step)
{
    return peephole_may_change(step) && step->effects.flow == EMU_FLOW_NEXT && step->effects.writes &&
           !(step->effects.writes & step->live_after) && !step->effects.writes_memory;
}

/* One backward pass. Says whether more became live at a label that something jumps to. */
static bool spread_liveness(peephole_t *peephole, bool remove_dead)
{
    const peephole_rules_t *rules = peephole->rules;
    register_set_t live = rules->live_at_exit;
    bool grew = false;
    for (peephole_step_t *step = peephole->last; step; step = step->previous) {
        live = live_after(peephole, step, live) | rules->always_live;
        grew |= step->jumps && live & ~step->live_after;
        step->live_after = live;
        if (remove_dead && is_dead(step) && peephole_remove(peephole, step))
            continue;
        live = (live & ~step->effects.writes) | step->effects.reads;
        if (step->effects.flow == EMU_FLOW_CALL)
            live |= rules->read_by_calls;
    }
    return grew;
}

static void remove_dead_instructions(peephole_t *peephole)
{
    for (peephole_step_t *step = peephole->first; step; step = step->next)
        step->live_after = 0;
    while (spread_liveness(peephole, false))
        continue;
    spread_liveness(peephole, true);
}

void peephole_optimise(asm_unit_t *unit, asm_section_t *section, const peephole_rules_t *rules)
{
    g_autoptr(GHashTable) labels = g_hash_table_new(NULL, NULL);
    peephole_t peephole = {.unit = unit, .section = section, .rules = rules, .labels = labels};
    list_steps(&peephole);
    peephole.changed = connect_steps(&peephole);
    for (int round = 0; peephole.changed && round < MAX_ROUNDS; round++) {
        peephole.changed = false;
        improve_flow(&peephole);
        remove_dead_instructions(&peephole);
        if (rules->improve)
            rules->improve(&peephole, peephole.first, rules->context);
    }
}

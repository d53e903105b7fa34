/* Turns the accesses to a frame on a stack into accesses through I4. The strategy's `load_base` points I4 at
 * the first slot of a stretch of straight code, and each access then steps it on to the next: for nothing by
 * M5 or M7 if the slots are neighbours, and otherwise by M4. */
#include "bench/backend/adsp21xx/function.h"

#define SET_SLOT_ADDRESS (SET_OF(I4) | SET_OF(M4))

static bool uses_frame(const function_t *function, const asm_record_t *record)
{
    return record->kind == ASM_INSTRUCTION && adsp21xx_in_frame(function, record->operands[0]);
}

/* The next use of the frame that I4 is sure to reach as this record leaves it, or NULL. Past a branch, only a
 * neighbour is worth preparing for. */
static const asm_record_t *next_use(const function_t *function, const asm_record_t *record)
{
    bool branched = false;
    for (const asm_record_t *next = record->next; next && next->kind == ASM_INSTRUCTION; next = next->next) {
        if (uses_frame(function, next))
            return branched && abs(next->operands[0].addend - record->operands[0].addend) != 1 ? NULL : next;
        asm_effects_t effects = adsp21xx_isa.effects(next);
        if (effects.writes & SET_OF(I4) || (effects.flow != EMU_FLOW_NEXT && effects.flow != EMU_FLOW_BRANCH))
            return NULL;
        branched |= effects.flow == EMU_FLOW_BRANCH;
    }
    return NULL;
}

static void load_base(function_t *function, const asm_record_t *record)
{
    codegen_t *gen = function->gen;
    const strategy_t *frame = gen->convention->strategy;
    int32_t moved =
        codegen_locals_offset(gen, (uint32_t)record->operands[1].addend) - codegen_locals_offset(gen, 0);
    register_set_t written =
        codegen_macro(gen, frame, "load_base", CAUSE_LOCALS,
                      BINDINGS({"offset", .value = asm_number(record->operands[0].addend + moved)}));
    codegen_check_clobbers(gen, frame, "load_base", written & ~gen->convention->restored,
                           SET_WORKING & ~SET_SLOT_ADDRESS, "one of the compiler's values");
}

static adsp_register_t modifier_for(function_t *function, int32_t step)
{
    if (abs(step) == 1)
        return step > 0 ? ADSP_M5 : ADSP_M7;
    adsp21xx_move(function, word_in(ADSP_M4), word_number(step));
    return ADSP_M4;
}

/* Says whether I4 is left ready for the next use. */
static bool address_slot(function_t *function, asm_record_t *record)
{
    const asm_record_t *next = next_use(function, record);
    int32_t step = next ? next->operands[0].addend - record->operands[0].addend : 1;
    adsp_instruction_t instruction;
    adsp_instruction_of(record, &instruction);
    adsp_transfer_t *transfer = instruction.transfers;
    bool takes_address = transfer->from.kind == ADSP_IMMEDIATE;
    if (takes_address) {
        transfer->from = adsp_reg(ADSP_I4);
        record->cause = record->cause == CAUSE_BODY ? CAUSE_LOCALS : record->cause;
    } else {
        *(transfer->to.kind == ADSP_DM_DIRECT ? &transfer->to : &transfer->from) =
            adsp_dm(ADSP_I4, modifier_for(function, step));
    }
    bool exists = adsp_rewrite(record, instruction);
    g_assert(exists);
    record->operands[0] = record->operands[1] = asm_number(0);
    return next && (!takes_address || step == 0);
}

bool adsp21xx_address_slots(function_t *function)
{
    asm_section_t *section = function->unit->section;
    asm_record_t *record = section->first;
    bool any = false, ready = false;
    section->first = section->last = NULL;
    function->unit->cause = CAUSE_LOCALS;
    for (asm_record_t *next; record; record = next) {
        next = record->next;
        if (uses_frame(function, record)) {
            function->unit->place = record->place;
            if (!ready)
                load_base(function, record);
            ready = address_slot(function, record);
            any = true;
        }
        asm_insert_after(section, section->last, record);
    }
    return any;
}

/* Packs straight ADSP-21xx code into fewer instructions. A MODIFY is added to the step of the access before
 * it, and a computation and a transfer that do not depend on each other become one multifunction instruction.
 * Work only ever moves to an earlier instruction, and never past a label or a change of course. */
#include "bench/asm/adsp21xx/pack.h"

/* How many instructions back a partner is looked for. */
enum { REACH = 8 };

typedef struct {
    asm_section_t *section;
    const asm_record_t *fence; /* it and what comes before it stay as they are; NULL at the section's start */
    const int32_t *steps;
    register_set_t constants; /* the modify registers that do hold those steps */
} packer_t;

static bool is_plain(const asm_record_t *record, adsp_instruction_t *instruction)
{
    return adsp_instruction_of(record, instruction) && !record->pinned &&
           (instruction->operation == ADSP_DO_DATA || instruction->operation == ADSP_DO_MODIFY);
}

static unsigned modifier_number(adsp_place_t pointer)
{
    return (unsigned)(pointer.modifier - ADSP_M0) % ASM_STEP_REGISTERS;
}

/* Makes the earlier instruction take the MODIFY's step as well as its own. */
static bool add_step(const packer_t *packer, asm_record_t *earlier, adsp_instruction_t instruction,
                     adsp_place_t added)
{
    adsp_place_t *pointer = adsp_pointer_of(&instruction);
    if (!pointer || pointer->reg != added.reg ||
        (ADSP_BIT(pointer->modifier) | ADSP_BIT(added.modifier)) & ~packer->constants)
        return false;
    int32_t sum = packer->steps[modifier_number(*pointer)] + packer->steps[modifier_number(added)];
    if (sum == 0 && instruction.operation == ADSP_DO_MODIFY && !earlier->counts_call) {
        asm_remove(packer->section, earlier);
        return true;
    }
    for (unsigned number = 0; number < ASM_STEP_REGISTERS; number++) {
        adsp_register_t modifier = (adsp_register_t)(added.modifier - modifier_number(added) + number);
        if (packer->constants & ADSP_BIT(modifier) && packer->steps[number] == sum) {
            pointer->modifier = modifier;
            return adsp_rewrite(earlier, instruction);
        }
    }
    return false;
}

static bool only_computes(const adsp_instruction_t *instruction)
{
    return instruction->compute.function != ADSP_NO_FUNCTION &&
           instruction->transfers[0].to.kind == ADSP_NO_PLACE && instruction->condition == ADSP_ALWAYS;
}

static bool only_transfers(const adsp_instruction_t *instruction)
{
    return instruction->compute.function == ADSP_NO_FUNCTION &&
           instruction->transfers[0].to.kind != ADSP_NO_PLACE;
}

/* The joined instruction has the cause of its computation: the transfer comes free. */
static bool join(asm_record_t *earlier, adsp_instruction_t first, const asm_record_t *later,
                 adsp_instruction_t second)
{
    bool later_computes = only_computes(&second);
    adsp_instruction_t joined = later_computes ? first : second, computing = later_computes ? second : first;
    if (!only_transfers(&joined) || !only_computes(&computing))
        return false;
    /* Emulators disagree on which value a move from SR beside a shift takes. */
    adsp_register_t moved = joined.transfers[0].from.reg;
    if (adsp_unit(computing.compute.function) == ADSP_SHIFTER &&
        (moved == ADSP_SR0 || moved == ADSP_SR1 || moved == ADSP_SE))
        return false;
    joined.compute = computing.compute;
    if (!adsp_rewrite(earlier, joined))
        return false;
    if (later_computes) {
        earlier->cause = later->cause;
        earlier->note = later->note;
        earlier->place = later->place;
    }
    return true;
}

/* Whether an earlier instruction has taken over the record's work. */
static bool hand_back(const packer_t *packer, const asm_record_t *record)
{
    adsp_instruction_t instruction, before;
    if (!is_plain(record, &instruction) || record->counts_call)
        return false;
    asm_effects_t own = adsp21xx_isa.effects(record);
    asm_record_t *earlier = record->previous;
    for (int back = 0; back < REACH && earlier != packer->fence && is_plain(earlier, &before); back++) {
        asm_effects_t other = adsp21xx_isa.effects(earlier);
        bool follows = other.writes & (own.reads | own.writes);
        if (instruction.operation == ADSP_DO_MODIFY ? add_step(packer, earlier, before, instruction.pointer)
                                                    : !follows && join(earlier, before, record, instruction))
            return true;
        bool both_access =
            (own.reads_memory || own.writes_memory) && (other.reads_memory || other.writes_memory);
        if (follows || other.reads & own.writes || both_access)
            return false;
        earlier = earlier->previous;
    }
    return false;
}

void adsp_pack_with(asm_section_t *section, const asm_record_t *after, const int32_t *steps,
                    register_set_t constants)
{
    packer_t packer = {section, after, steps, constants};
    const asm_symbol_t *loop_end = NULL;
    for (asm_record_t *record = after ? after->next : section->first, *next; record; record = next) {
        next = record->next;
        adsp_instruction_t instruction;
        /* Nothing may be drawn into the last instruction of a DO loop, so loops are left as written. */
        if (loop_end) {
            packer.fence = record;
            bool is_last = record->kind == ASM_INSTRUCTION && record->previous == loop_end->label;
            loop_end = is_last ? NULL : loop_end;
        } else if (adsp_instruction_of(record, &instruction) && instruction.operation == ADSP_DO_LOOP) {
            loop_end = record->operands[0].symbol;
        } else if (hand_back(&packer, record)) {
            asm_remove(section, record);
        }
    }
}

void adsp_pack(asm_section_t *section, const asm_record_t *after, const int32_t *steps)
{
    adsp_pack_with(section, after, steps, ~(register_set_t)0);
}

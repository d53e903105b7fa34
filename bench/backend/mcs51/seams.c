/* Removes what is needless only where one macro's code meets the next one's, as in native Forth: a pop that
 * steps the stack pointer up before a push steps it down, or a result that is stored from A and at once
 * loaded again. */
#include "bench/backend/mcs51/function.h"

static mcs51_instruction_t decode(const peephole_step_t *step)
{
    return peephole_may_change(step) && !step->record->counts_call
               ? mcs51_instruction_of(step->record)
               : (mcs51_instruction_t){.mnemonic = MCS51_ILLEGAL};
}

static bool is_same_register(mcs51_arg_t one, mcs51_arg_t other)
{
    return one.kind == MCS51_RN && other.kind == MCS51_RN && one.number == other.number;
}

static bool undoes_step(const mcs51_instruction_t *first, const mcs51_instruction_t *second)
{
    bool are_opposite = (first->mnemonic == MCS51_INC && second->mnemonic == MCS51_DEC) ||
                        (first->mnemonic == MCS51_DEC && second->mnemonic == MCS51_INC);
    return are_opposite && is_same_register(first->args[0], second->args[0]);
}

static bool loads_a(const mcs51_instruction_t *instruction)
{
    return instruction->mnemonic == MCS51_MOV && instruction->args[0].kind == MCS51_ACC;
}

static bool reloads_a(const mcs51_instruction_t *first, const mcs51_instruction_t *second)
{
    return first->mnemonic == MCS51_MOV && first->args[1].kind == MCS51_ACC && loads_a(second) &&
           is_same_register(first->args[0], second->args[1]);
}

static bool loads_zero(const mcs51_instruction_t *instruction)
{
    mcs51_arg_t source = instruction->args[1];
    return loads_a(instruction) && source.kind == MCS51_IMMEDIATE && asm_is_number(source.value) &&
           source.value.addend == 0;
}

void mcs51_join_seams(peephole_t *peephole, peephole_step_t *first, void *context)
{
    (void)context;
    for (peephole_step_t *step = first; step; step = step->next) {
        mcs51_instruction_t before = decode(step->previous), instruction = decode(step);
        if (undoes_step(&before, &instruction)) {
            peephole_remove(peephole, step->previous);
            peephole_remove(peephole, step);
        } else if (reloads_a(&before, &instruction)) {
            peephole_remove(peephole, step);
        } else if (loads_zero(&instruction)) {
            mcs51_rewrite(step->record, &(mcs51_instruction_t){MCS51_CLR, {MCS51_ARG(ACC)}});
            peephole_changed(peephole, step);
        }
    }
}

/* The heart of a filter is a loop of one instruction that adds a product and reads both of the next factors.
 * This runs its passes with the registers in locals, but never the last, and none that meets a trap. */
#include "emu/adsp21xx/ops.h"

static bool is_counted_loop_of_one(const adsp_t *cpu, uint16_t address)
{
    const adsp_loop_t *loop = &cpu->loop_stack[cpu->loop_depth];
    return loop->end == address && loop->repeats_while == ADSP_IF_NOT_CE && cpu->pc_depth &&
           cpu->pc_stack[cpu->pc_depth - 1] == address && cpu->reg[ADSP_CNTR] > 1;
}

uint32_t adsp_sum_products(adsp_t *cpu, const blocks_op_t *op, uint32_t most_passes)
{
    if (!is_counted_loop_of_one(cpu, op->pc))
        return 0;
    const blocks_op_t *reads = op + 1;
    const emu_memory_t *data = &cpu->emu.memory[EMU_DATA], *code = &cpu->emu.memory[EMU_CODE];
    adsp_value_t *reg = cpu->reg;
    adsp_value_t *x = &reg[reads->slots[SLOT_TO]], *y = &reg[reads->slots[SLOT_FROM]];
    adsp_register_t sample_index = reads->slots[SLOT_INDEX], tap_index = reads->first;
    adsp_value_t sample_step = reg[reads->slots[SLOT_MODIFIER]], tap_step = reg[reads->second];
    uint32_t sample_at = reg[sample_index], tap_at = reg[tap_index];
    uint32_t sample = *x, tap = adsp_join_word(reg, *y);
    uint32_t passes = 0, limit = emu_earlier(most_passes, reg[ADSP_CNTR] - 1);
    uint64_t sum = adsp_accumulator(reg);

    for (; passes < limit; passes++) {
        uint32_t next_sample_at = sample_at, next_tap_at = tap_at;
        if (EMU_UNLIKELY(sample_at < cpu->data_on_chip_start || tap_at >= cpu->program_on_chip_end ||
                         (data->traps[sample_at] | code->traps[tap_at]) & EMU_TRAPS_READ ||
                         !adsp_step_round(&cpu->limits, sample_index, sample_step, &next_sample_at) ||
                         !adsp_step_round(&cpu->limits, tap_index, tap_step, &next_tap_at)))
            break;
        sum += adsp_product(ADSP_ADD_PRODUCT, reg, sample, tap >> 8);
        sample = data->words[sample_at];
        tap = code->words[tap_at];
        sample_at = next_sample_at;
        tap_at = next_tap_at;
    }
    if (passes == 0)
        return 0;

    adsp_deliver_sum(reg, ADSP_MR0, sum);
    *x = sample;
    *y = adsp_split_word(reg, tap);
    reg[sample_index] = sample_at;
    reg[tap_index] = tap_at;
    reg[ADSP_CNTR] -= passes;
    emu_add_count(&cpu->emu, blocks_address(op), passes, passes);
    return passes;
}

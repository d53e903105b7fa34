/* The heart of a filter is a loop of one instruction that adds a product and reads both of the next factors.
 * This runs its passes with the registers in locals, but never the last, and none that meets a trap. */
#include "emu/adsp21xx/ops.h"

/* An index register, as an offset into the values that it may take. */
typedef struct {
    const uint32_t *words;
    const uint8_t *traps;
    uint32_t offset, step, span;
    uint32_t wrap; /* is added when a step leaves them */
} cursor_t;

static bool is_counted_loop_of_one(const adsp_t *cpu, uint16_t address)
{
    const adsp_loop_t *loop = &cpu->loop_stack[cpu->loop_depth];
    return loop->end == address && loop->repeats_while == ADSP_IF_NOT_CE && cpu->pc_depth &&
           cpu->pc_stack[cpu->pc_depth - 1] == address && cpu->reg[ADSP_CNTR] > 1;
}

EMU_INLINE bool open_cursor(const adsp_t *cpu, emu_space_t space, size_t index, size_t modifier,
                            cursor_t *cursor)
{
    uint32_t low = cpu->limits.low[index], high = cpu->limits.high[index],
             wrap = cpu->limits.wrap_length[index];
    uint32_t start = space == EMU_DATA ? cpu->data_on_chip_start : 0;
    uint32_t end = space == EMU_DATA ? ADSP_MEMORY_CELLS : cpu->program_on_chip_end;
    if (low < start || high >= end) { /* it keeps to the chip, and so does not go round */
        low = low > start ? low : start;
        high = high < end ? high : end - 1;
        wrap = 0;
    }
    if (cpu->reg[index] < low || cpu->reg[index] > high)
        return false;
    int16_t step = (int16_t)cpu->reg[modifier];
    *cursor = (cursor_t){.words = cpu->emu.memory[space].words + low,
                         .traps = cpu->emu.memory[space].traps + low,
                         .offset = cpu->reg[index] - low,
                         .step = step,
                         .span = high - low,
                         .wrap = step < 0 ? wrap : -wrap};
    return true;
}

EMU_INLINE bool find_next(const cursor_t *cursor, uint32_t *next)
{
    *next = cursor->offset + cursor->step;
    if (EMU_UNLIKELY(*next > cursor->span))
        return (*next += cursor->wrap) <= cursor->span;
    return true;
}

uint32_t adsp_sum_products(adsp_t *cpu, const blocks_op_t *op, uint32_t most_passes)
{
    const blocks_op_t *reads = op + 1;
    size_t sample_index = reads->slots[SLOT_INDEX], tap_index = reads->first;
    cursor_t samples, taps;
    if (!is_counted_loop_of_one(cpu, op->pc) ||
        !open_cursor(cpu, EMU_DATA, sample_index, reads->slots[SLOT_MODIFIER], &samples) ||
        !open_cursor(cpu, EMU_CODE, tap_index, reads->second, &taps))
        return 0;

    adsp_value_t *reg = cpu->reg, *x = &reg[reads->slots[SLOT_TO]], *y = &reg[reads->slots[SLOT_FROM]];
    uint32_t sample = *x, tap = adsp_join_word(reg, *y);
    uint32_t limit = emu_earlier(most_passes, reg[ADSP_CNTR] - 1), left = limit;
    uint64_t sum = 0;
    for (uint32_t next_sample, next_tap; left > 0; left--) {
        if (EMU_UNLIKELY((samples.traps[samples.offset] | taps.traps[taps.offset]) & EMU_TRAPS_READ) ||
            !find_next(&samples, &next_sample) || !find_next(&taps, &next_tap))
            break;
        sum += adsp_whole_product(ADSP_ADD_PRODUCT, sample, tap >> 8);
        sample = samples.words[samples.offset];
        tap = taps.words[taps.offset];
        samples.offset = next_sample;
        taps.offset = next_tap;
    }
    uint32_t passes = limit - left;
    if (passes == 0)
        return 0;

    adsp_deliver_sum(reg, ADSP_MR0, adsp_accumulator(reg) + adsp_align_product(reg, sum));
    *x = sample;
    *y = adsp_split_word(reg, tap);
    reg[sample_index] = samples.words + samples.offset - cpu->emu.memory[EMU_DATA].words;
    reg[tap_index] = taps.words + taps.offset - cpu->emu.memory[EMU_CODE].words;
    reg[ADSP_CNTR] -= passes;
    emu_add_count(&cpu->emu, blocks_address(op), passes, passes);
    return passes;
}

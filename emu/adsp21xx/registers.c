/* The ADSP-21xx's registers as moves see them, with their side effects, and the hardware stacks behind them.
 */
#include "emu/adsp21xx/cpu.h"

static const adsp_range_t empty_range = {2 * ADSP_MEMORY_CELLS, 0};

static emu_watch_t *watch_on(adsp_t *cpu, adsp_register_t index)
{
    for (emu_watch_t *watch = cpu->emu.watches; watch < cpu->emu.watches + cpu->emu.watch_count; watch++)
        if (watch->stack.pointer == EMU_POINTER_REGISTER &&
            adsp_names_register(watch->stack.pointer_register, index))
            return watch;
    return NULL;
}

/* The values up to `highest` that tell the watch nothing new, and lie in one piece with `value`. */
static adsp_range_t known_range(const emu_watch_t *watch, uint32_t value, uint32_t highest)
{
    if (!emu_pointer_is_known(watch, value))
        return empty_range;
    uint32_t below = (value - watch->low) & watch->mask, above = watch->span - below;
    below = below < value ? below : value;
    above = above < highest - value ? above : highest - value;
    return (adsp_range_t){value - below, below + above};
}

static void update_range(adsp_t *cpu, adsp_register_t index)
{
    const emu_watch_t *watch = watch_on(cpu, index);
    uint32_t length = cpu->reg[index + ADSP_INDEX_TO_LENGTH];
    bool reversed = index < ADSP_I4 && cpu->reg[ADSP_MSTAT] & ADSP_BIT_REV;
    adsp_range_t range = {0, ADSP_ADDRESS_MASK};
    if (reversed || (watch && length))
        range = empty_range;
    else if (watch)
        range = known_range(watch, cpu->reg[index], ADSP_ADDRESS_MASK);
    else if (length)
        range = (adsp_range_t){adsp_buffer_base(cpu->reg[index], length), length - 1};
    cpu->limits.low[index] = range.low;
    cpu->limits.high[index] = range.low + range.span;
    cpu->limits.wrap_length[index] = reversed || watch ? 0 : length;
    cpu->limits.step_mask[index] = length ? UINT16_MAX : ADSP_ADDRESS_MASK;
}

static void update_pc_range(adsp_t *cpu)
{
    const emu_watch_t *watch = cpu->emu.hardware_watch;
    cpu->pc_range = watch ? known_range(watch, cpu->pc_depth, ADSP_PC_STACK_ENTRIES)
                          : (adsp_range_t){0, ADSP_PC_STACK_ENTRIES};
}

void adsp_update_ranges(adsp_t *cpu)
{
    for (int number = 0; number < 4; number++) {
        update_range(cpu, ADSP_I0 + number);
        update_range(cpu, ADSP_I4 + number);
    }
    update_pc_range(cpu);
}

static int pc_stack_index(const adsp_t *cpu)
{
    return cpu->emu.hardware_watch ? (int)(cpu->emu.hardware_watch - cpu->emu.watches) : -1;
}

/* The chip only sets a bit and carries on. So does the core, unless the PC stack is being watched. */
void adsp_overflow(adsp_t *cpu, unsigned sstat_bit)
{
    cpu->overflows |= sstat_bit;
    if (cpu->emu.hardware_watch)
        emu_stop_stack(&cpu->emu, EMU_STOP_STACK_OVERFLOW, cpu->blocks.previous_pc,
                       sstat_bit == ADSP_PC_OVERFLOW ? pc_stack_index(cpu) : -1);
}

static void set_pc_depth(adsp_t *cpu, uint32_t depth)
{
    uint32_t before = cpu->pc_depth;
    cpu->pc_depth = depth;
    if (cpu->emu.hardware_watch && !adsp_in_range(cpu->pc_range, depth)) {
        emu_pointer_moved(&cpu->emu, cpu->emu.hardware_watch, before, depth, EMU_MOVE_STEP,
                          cpu->blocks.previous_pc);
        update_pc_range(cpu);
    }
}

void adsp_push_pc(adsp_t *cpu, uint16_t address)
{
    if (cpu->pc_depth == ADSP_PC_STACK_ENTRIES) {
        adsp_overflow(cpu, ADSP_PC_OVERFLOW);
        return;
    }
    cpu->pc_stack[cpu->pc_depth] = address & ADSP_ADDRESS_MASK;
    set_pc_depth(cpu, cpu->pc_depth + 1);
}

uint16_t adsp_pop_pc(adsp_t *cpu)
{
    if (cpu->pc_depth == 0) {
        emu_stop_stack(&cpu->emu, EMU_STOP_STACK_UNDERFLOW, cpu->blocks.previous_pc, pc_stack_index(cpu));
        return cpu->blocks.pc;
    }
    set_pc_depth(cpu, cpu->pc_depth - 1);
    return cpu->pc_stack[cpu->pc_depth];
}

void adsp_push_status(adsp_t *cpu)
{
    if (cpu->status_depth == (adsp_is_218x(cpu) ? ADSP_MAX_STATUS_ENTRIES : 7)) {
        adsp_overflow(cpu, ADSP_STATUS_OVERFLOW);
        return;
    }
    cpu->status_stack[cpu->status_depth++] =
        (adsp_status_t){adsp_pack_status(cpu->reg, cpu->flags), cpu->reg[ADSP_MSTAT], cpu->reg[ADSP_IMASK],
                        cpu->interrupts.level};
}

void adsp_pop_status(adsp_t *cpu)
{
    const adsp_status_t *status = &cpu->status_stack[--cpu->status_depth];
    cpu->flags = adsp_unpack_status(cpu->reg, status->astat);
    adsp_set_modes(cpu, status->mstat);
    cpu->reg[ADSP_IMASK] = status->imask;
    cpu->interrupts.level = status->interrupt_level;
}

static void exchange(adsp_t *cpu, adsp_register_t reg)
{
    adsp_value_t visible = cpu->reg[reg];
    cpu->reg[reg] = cpu->other_set[reg];
    cpu->other_set[reg] = visible;
}

/* The registers that are ADSP_BANKED. */
static void exchange_sets(adsp_t *cpu)
{
    for (int reg = ADSP_AX0; reg <= ADSP_SR1; reg++)
        exchange(cpu, reg);
    exchange(cpu, ADSP_AF);
    exchange(cpu, ADSP_MF);
    exchange(cpu, ADSP_SB);
}

void adsp_set_modes(adsp_t *cpu, uint16_t mstat)
{
    uint16_t changed = mstat ^ cpu->reg[ADSP_MSTAT];
    if (changed & ADSP_TIMER)
        adsp_run_timer(cpu);
    cpu->reg[ADSP_MSTAT] = mstat;
    if (changed & ADSP_SEC_REG)
        exchange_sets(cpu);
    if (changed & ADSP_BIT_REV)
        adsp_update_ranges(cpu);
}

uint16_t adsp_inspect_register(const adsp_t *cpu, adsp_register_t from)
{
    if (from == ADSP_ASTAT)
        return adsp_pack_status(cpu->reg, cpu->flags);
    if (from == ADSP_SSTAT)
        return cpu->overflows | !cpu->pc_depth | !cpu->count_depth << 2 | !cpu->status_depth << 4 |
               !cpu->loop_depth << 6;
    return cpu->reg[from];
}

uint16_t adsp_read_register(adsp_t *cpu, adsp_register_t from)
{
    return from == ADSP_TOPPCSTACK ? adsp_pop_pc(cpu) : adsp_inspect_register(cpu, from);
}

static void write_index(adsp_t *cpu, adsp_register_t index, uint16_t value, emu_move_t move)
{
    uint16_t before = cpu->reg[index];
    emu_watch_t *watch = watch_on(cpu, index);
    cpu->reg[index] = value;
    if (watch && !emu_pointer_is_known(watch, value))
        emu_pointer_moved(&cpu->emu, watch, before, value, move, cpu->blocks.previous_pc);
    update_range(cpu, index);
}

static void write_overlay(adsp_t *cpu, adsp_register_t to, uint16_t value)
{
    emu_t *emu = &cpu->emu;
    if (value >= ADSP_OVERLAYS && to == ADSP_PMOVLAY) {
        emu_stop_access(emu, EMU_STOP_EXECUTE_DENIED, cpu->blocks.previous_pc, EMU_CODE,
                        value << 16 | ADSP_PAGE_CELLS);
    } else if (value >= ADSP_OVERLAYS) {
        emu_stop_access(emu, EMU_STOP_READ_DENIED, cpu->blocks.previous_pc, EMU_DATA, value << 16);
    } else if (to == ADSP_PMOVLAY) {
        emu_select_bank(emu, value, emu->totals.instructions);
        adsp_map_overlay(cpu);
    } else {
        cpu->reg[ADSP_DMOVLAY] = value;
        adsp_map_data(cpu);
    }
}

void adsp_write_register(adsp_t *cpu, adsp_register_t to, uint16_t value, emu_move_t move)
{
    value = adsp_fit(to, value);
    switch (to) {
    case ADSP_ASTAT: cpu->flags = adsp_unpack_status(cpu->reg, value); break;
    case ADSP_MSTAT: adsp_set_modes(cpu, value); break;
    case ADSP_IFC: adsp_write_ifc(cpu, value); break;
    case ADSP_TOPPCSTACK: adsp_push_pc(cpu, value); break;
    case ADSP_PMOVLAY:
    case ADSP_DMOVLAY: write_overlay(cpu, to, value); break;
    case ADSP_IMASK:
        cpu->reg[ADSP_IMASK] = adsp_is_218x(cpu) ? value : value & 0x3F;
        if (adsp_is_218x(cpu)) /* nothing is served for a cycle: User's Manual, 3-16 */
            cpu->interrupts.quiet_until = cpu->emu.totals.cycles + 1;
        break;
    case ADSP_CNTR:
        if (!adsp_load_counter(cpu, value))
            adsp_overflow(cpu, ADSP_COUNT_OVERFLOW);
        break;
    case ADSP_OWRCNTR:
        cpu->reg[ADSP_CNTR] = value;
        cpu->counter_valid = true;
        break;
    default:
        if (adsp_is_index(to))
            write_index(cpu, to, value, move);
        else
            adsp_store(cpu->reg, to, value);
        if (adsp_is_length(to))
            update_range(cpu, to - ADSP_INDEX_TO_LENGTH);
    }
}

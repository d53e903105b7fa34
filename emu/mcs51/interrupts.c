/* The 8052's interrupt controller. A flag raised in one cycle is polled in the next, and a poll counts only
 * in an instruction's last cycle. Entry is a call of two cycles. */
#include "emu/mcs51/mcs51.h"

enum { ENTRY_CYCLES = 2, ENABLE_ALL = 0x80, LOW_LEVEL = 1, HIGH_LEVEL = 2, IDLE = 0x01, POWER_DOWN = 0x02 };

static unsigned requests(const mcs51_t *cpu)
{
    const emu_t *emu = &cpu->blocks.emu;
    return (emu->interrupt_requested ? MCS51_INT0 : 0) |
           (emu->machine.devices ? mcs51_device_requests(cpu) : 0);
}

static unsigned everywhere_request(const mcs51_t *cpu)
{
    return cpu->blocks.emu.interrupt_everywhere && !cpu->in_service ? MCS51_INT0 : 0;
}

/* The sources that could interrupt now. */
static unsigned unmasked(const mcs51_t *cpu)
{
    unsigned enabled = cpu->sfr[MCS51_SFR_IE];
    if (!(enabled & ENABLE_ALL) || cpu->in_service & HIGH_LEVEL)
        return 0;
    return enabled & MCS51_ALL_SOURCES & (cpu->in_service ? cpu->sfr[MCS51_SFR_IP] : 0xFF);
}

void mcs51_poll(mcs51_t *cpu, unsigned cycles)
{
    uint64_t end = cpu->blocks.emu.totals.cycles + cycles;
    mcs51_advance_devices(cpu, end - 1);
    cpu->polled = requests(cpu);
    mcs51_advance_devices(cpu, end);
}

bool mcs51_end_handler(mcs51_t *cpu)
{
    bool was_in_service = cpu->in_service;
    cpu->in_service = cpu->in_service & HIGH_LEVEL ? cpu->in_service & LOW_LEVEL : 0;
    cpu->blocks.holdoff = cpu->blocks.emu.totals.instructions;
    return was_in_service;
}

bool mcs51_is_interruptible(mcs51_t *cpu)
{
    return requests(cpu) & unmasked(cpu) || mcs51_next_flag_time(cpu, unmasked(cpu)) != EMU_NEVER;
}

static void enter_handler(mcs51_t *cpu, unsigned sources)
{
    emu_t *emu = &cpu->blocks.emu;
    unsigned high = sources & cpu->sfr[MCS51_SFR_IP], number = __builtin_ctz(high ? high : sources);
    emu_notify(emu, EMU_EVENT_BEFORE_INTERRUPT, cpu->blocks.previous_pc);
    if (!mcs51_push_pc(cpu))
        return;
    cpu->in_service |= high ? HIGH_LEVEL : LOW_LEVEL;
    if (1U << number == MCS51_INT0)
        emu->interrupt_requested = false;
    if (emu->machine.devices) {
        mcs51_acknowledge(cpu, 1U << number);
        cpu->sfr[MCS51_SFR_PCON] &= ~IDLE;
    }
    mcs51_poll(cpu, ENTRY_CYCLES);
    blocks_enter_handler(&cpu->blocks, 8 * number + 3, ENTRY_CYCLES);
}

static void sleep_until_polled(mcs51_t *cpu)
{
    blocks_t *blocks = &cpu->blocks;
    if (cpu->sfr[MCS51_SFR_PCON] & POWER_DOWN || !mcs51_is_interruptible(cpu)) {
        emu_stop(&blocks->emu, EMU_STOP_HALT, blocks->previous_pc);
        return;
    }
    uint64_t now = blocks->emu.totals.cycles;
    uint64_t flag_time = requests(cpu) & unmasked(cpu) ? now : mcs51_next_flag_time(cpu, unmasked(cpu));
    uint64_t until = emu_earlier(flag_time + 1, blocks->end);
    mcs51_poll(cpu, until - now);
    blocks_wait(blocks, until);
}

bool mcs51_interrupt(blocks_t *blocks)
{
    mcs51_t *cpu = (mcs51_t *)blocks;
    unsigned sources = (cpu->polled | everywhere_request(cpu)) & unmasked(cpu);
    cpu->polled = 0;
    if (sources && blocks->holdoff != blocks->emu.totals.instructions) {
        enter_handler(cpu, sources);
        return true;
    }
    if (blocks->emu.machine.devices && cpu->sfr[MCS51_SFR_PCON] & (IDLE | POWER_DOWN)) {
        sleep_until_polled(cpu);
        return true;
    }
    return false;
}

/* Blocks read flags straight from the SFRs, so they must stop short of the cycle that raises any. */
uint64_t mcs51_horizon(blocks_t *blocks)
{
    mcs51_t *cpu = (mcs51_t *)blocks;
    mcs51_advance_devices(cpu, blocks->emu.totals.cycles);
    unsigned wanted = requests(cpu) | everywhere_request(cpu);
    blocks->interrupt_wanted = wanted;
    return wanted & unmasked(cpu) ? 0 : mcs51_next_flag_time(cpu, MCS51_ALL_SOURCES) - 1;
}

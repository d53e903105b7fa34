/* The ADSP-21xx's outer loop. Each turn enters an interrupt handler, waits in IDLE, runs one slow
 * instruction, or lets the fast path run up to the next moment at which an interrupt could be due. */
#include "emu/adsp21xx/cpu.h"

static void wait_in_idle(adsp_t *cpu, uint64_t deadline)
{
    emu_t *emu = &cpu->emu;
    if (!cpu->expects_interrupt) {
        emu_stop(emu, EMU_STOP_HALT, cpu->previous_pc);
        return;
    }
    emu_add_count(emu, cpu->previous_pc, 0, deadline - emu->totals.cycles);
    emu->totals.cycles = deadline;
}

/* False if nothing could run. */
static bool run_instructions(adsp_t *cpu, uint64_t deadline)
{
    adsp_op_t *op = adsp_op_at(cpu, cpu->pc);
    if (!op->decoded && !adsp_prepare(cpu, op))
        return false;
    if (cpu->interrupts.level == 0)
        cpu->interrupts.boundary_served = false;
    if (op->entry == ADSP_RUN_SLOW) {
        adsp_execute(cpu, op);
        return true;
    }
    uint64_t budget = deadline - cpu->emu.totals.cycles;
    adsp_op_t *unfinished = adsp_run_fast(cpu, budget < INT32_MAX ? (int64_t)budget : INT32_MAX);
    if (unfinished)
        adsp_finish(cpu, unfinished);
    return true;
}

static void arrive(adsp_t *cpu)
{
    emu_t *emu = &cpu->emu;
    emu_address_t pc = adsp_locate_code(cpu, cpu->pc);
    unsigned flags = emu->stopped || cpu->idle ? 0 : emu_flags_at(emu, pc);
    if (flags & EMU_FLAG_LANDMARK)
        emu_notify(emu, EMU_EVENT_LANDMARK, cpu->previous_pc);
    if (flags & EMU_FLAG_BREAKPOINT)
        emu_stop(emu, EMU_STOP_BREAKPOINT, pc);
}

void adsp_run(emu_t *emu, uint64_t end)
{
    adsp_t *cpu = (adsp_t *)emu;
    adsp_update_ranges(cpu);
    while (emu->totals.cycles < end && !emu->stopped) {
        uint64_t deadline = end;
        if (adsp_serve_interrupts(cpu, &deadline))
            arrive(cpu);
        else if (cpu->idle)
            wait_in_idle(cpu, deadline);
        else if (run_instructions(cpu, deadline))
            arrive(cpu);
    }
    adsp_run_timer(cpu);
}

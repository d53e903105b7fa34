/* The ADSP-21xx's interrupt controller and timer. A source is known by its bit in IMASK, and a higher bit has
 * the higher priority. */
#include "emu/adsp21xx/cpu.h"

enum {
    SOURCE_TIMER = 0,
    SOURCE_IRQ0 = 1,
    SOURCE_IRQ1 = 2,
    ICNTL_NESTING = 0x10,
    SYNCHRONISING_CYCLES = 2, /* that run on before the entry cycle: User's Manual, 3-18 */
};

static int irq2_source(const adsp_t *cpu)
{
    return adsp_is_218x(cpu) ? 9 : 5;
}

static void request(adsp_t *cpu, int source, uint64_t ready_time)
{
    if (!(cpu->interrupts.pending >> source & 1))
        cpu->interrupts.ready_time[source] = ready_time;
    cpu->interrupts.pending |= 1U << source;
}

/* IFC has a clear bit for each source that has a latch, and above those as many force bits. */
void adsp_write_ifc(adsp_t *cpu, uint16_t value)
{
    int latches = adsp_is_218x(cpu) ? 8 : 6;
    adsp_run_timer(cpu); /* so that a request that it has made by now can be cleared */
    for (int bit = 0; bit < latches; bit++) {
        bool is_irq2 = bit == latches - 1;
        int source = is_irq2 ? irq2_source(cpu) : bit;
        int pin = is_irq2 ? 2 : source == SOURCE_IRQ1 ? 1 : source == SOURCE_IRQ0 ? 0 : -1;
        bool absent = cpu->emu.machine.adsp_part == EMU_ADSP_2105 && pin < 0 && source != SOURCE_TIMER;
        if (value >> bit & 1)
            cpu->interrupts.pending &= ~(1U << source);
        if (value >> (latches + bit) & 1 && !absent && (pin < 0 || cpu->reg[ADSP_ICNTL] >> pin & 1))
            request(cpu, source, cpu->emu.totals.cycles + 1);
    }
}

static bool timer_is_running(const adsp_t *cpu)
{
    return cpu->reg[ADSP_MSTAT] & ADSP_TIMER && cpu->emu.machine.devices;
}

static uint64_t timer_step_cycles(const adsp_t *cpu)
{
    return (cpu->emu.memory[EMU_DATA].words[ADSP_DM_TSCALE] & 0xFF) + 1;
}

/* The time of the step that finds TCOUNT at zero, interrupts and reloads. */
static uint64_t timer_expiry(const adsp_t *cpu)
{
    uint64_t step = timer_step_cycles(cpu), count = cpu->emu.memory[EMU_DATA].words[ADSP_DM_TCOUNT];
    return cpu->timer_time + (count + 1) * step - cpu->timer_elapsed % step;
}

static uint64_t timer_latency(const adsp_t *cpu)
{
    return adsp_is_218x(cpu) ? SYNCHRONISING_CYCLES : 0;
}

/* Brings the timer up to date. It is not run cycle by cycle, but whenever something could see it. */
void adsp_run_timer(adsp_t *cpu)
{
    uint64_t now = cpu->emu.totals.cycles;
    if (timer_is_running(cpu)) {
        uint32_t *data = cpu->emu.memory[EMU_DATA].words;
        uint64_t step = timer_step_cycles(cpu), expiry = timer_expiry(cpu);
        if (expiry <= now) {
            uint64_t period = (data[ADSP_DM_TPERIOD] + 1) * step;
            request(cpu, SOURCE_TIMER, expiry + timer_latency(cpu));
            expiry += ((now - expiry) / period + 1) * period;
        }
        data[ADSP_DM_TCOUNT] = (expiry - now - 1) / step;
        cpu->timer_elapsed = step - 1 - (expiry - now - 1) % step;
    }
    cpu->timer_time = now;
}

static void enter_handler(adsp_t *cpu, int source)
{
    emu_t *emu = &cpu->emu;
    uint16_t resumption = cpu->blocks.pc;
    bool nests = cpu->reg[ADSP_ICNTL] & ICNTL_NESTING;
    emu_notify(emu, EMU_EVENT_BEFORE_INTERRUPT, cpu->blocks.previous_pc);
    cpu->blocks.previous_pc = adsp_locate_code(cpu, resumption);
    cpu->blocks.pc = 4 * (1 + irq2_source(cpu) - source);
    if (cpu->idle)
        cpu->blocks.passing = BLOCKS_NO_ADDRESS;
    cpu->idle = false;
    emu->totals.cycles++;
    emu->totals.interrupts++;
    emu_add_count(emu, cpu->blocks.pc, 0, 1);
    adsp_push_status(cpu);
    cpu->interrupts.pending &= ~(1U << source);
    cpu->interrupts.level = nests ? 1 + source : 1;
    cpu->reg[ADSP_IMASK] &= nests ? ~1U << source : 0;
    adsp_push_pc(cpu, resumption);
    emu_notify(emu, EMU_EVENT_INTERRUPT, cpu->blocks.previous_pc);
}

/* emu_interrupt_everywhere: IRQ2 is taken, and then one instruction of the main line runs. */
static bool interrupt_boundary(adsp_t *cpu)
{
    adsp_interrupts_t *interrupts = &cpu->interrupts;
    uint64_t now = cpu->emu.totals.cycles;
    if ((!interrupts->boundary_served || cpu->idle) && now >= interrupts->quiet_until) {
        interrupts->boundary_served = true;
        enter_handler(cpu, irq2_source(cpu));
        return true;
    }
    interrupts->horizon = cpu->idle ? now + 1 : now;
    return false;
}

/* Enters a handler and returns true, or else finds the horizon. */
static bool serve(adsp_t *cpu)
{
    emu_t *emu = &cpu->emu;
    adsp_interrupts_t *interrupts = &cpu->interrupts;
    uint64_t now = emu->totals.cycles, next = EMU_NEVER;
    if (emu->interrupt_requested)
        request(cpu, irq2_source(cpu), now + SYNCHRONISING_CYCLES);
    emu->interrupt_requested = false;

    unsigned unmasked = interrupts->enabled ? cpu->reg[ADSP_IMASK] : 0;
    if (unmasked >> SOURCE_TIMER & 1 && timer_is_running(cpu)) {
        if (timer_expiry(cpu) <= now)
            adsp_run_timer(cpu);
        next = timer_expiry(cpu) + timer_latency(cpu);
    }
    for (unsigned waiting = unmasked & interrupts->pending; waiting;) {
        int source = 31 - __builtin_clz(waiting);
        uint64_t ready = interrupts->ready_time[source];
        ready = ready > interrupts->quiet_until ? ready : interrupts->quiet_until;
        if (ready <= now) {
            enter_handler(cpu, source);
            return true;
        }
        next = emu_earlier(next, ready);
        waiting &= ~(1U << source);
    }
    cpu->expects_interrupt = next != EMU_NEVER;
    interrupts->horizon = next;
    return emu->interrupt_everywhere && unmasked >> irq2_source(cpu) && !interrupts->level &&
           interrupt_boundary(cpu);
}

bool adsp_interrupt(blocks_t *blocks)
{
    adsp_t *cpu = (adsp_t *)blocks;
    if (serve(cpu))
        return true;
    if (cpu->idle && cpu->expects_interrupt)
        blocks_wait(blocks, emu_earlier(cpu->interrupts.horizon, blocks->end));
    else if (cpu->idle)
        emu_stop(&cpu->emu, EMU_STOP_HALT, blocks->previous_pc);
    else if (cpu->interrupts.level == 0)
        cpu->interrupts.boundary_served = false;
    return cpu->idle;
}

uint64_t adsp_horizon(blocks_t *blocks)
{
    return ((const adsp_t *)blocks)->interrupts.horizon;
}

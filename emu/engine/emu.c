/* An emulator's life, and the parts of emu.h that pass straight to its core. */
#include "emu/engine/engine.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const emu_core_t *const cores[EMU_CPU_COUNT] = {
    [EMU_6800] = &m6801_core,
    [EMU_6801] = &m6801_core,
    [EMU_8051] = &mcs51_core,
    [EMU_ADSP21XX] = &adsp21xx_core,
};

emu_machine_t emu_default_machine(emu_cpu_t cpu)
{
    emu_machine_t machine = cores[cpu]->default_machine;
    machine.cpu = cpu;
    if (cpu == EMU_6800)
        machine.bank_mask = 0;
    return machine;
}

static bool power_on(emu_t *emu, const emu_machine_t *machine)
{
    *emu = (emu_t){.core = emu->core, .machine = *machine, .storage = emu->storage};
    if (!emu_prepare_memory(emu) || !emu_prepare_pages(emu))
        return false;
    emu->core->power_on(emu);
    emu_reset(emu);
    return true;
}

emu_t *emu_new(const emu_machine_t *machine)
{
    const emu_core_t *core = cores[machine->cpu];
    emu_t *emu = malloc(core->size);
    if (!emu)
        return NULL;
    memset(emu, 0, core->size - core->scratch_bytes);
    emu->core = core;
    if (power_on(emu, machine))
        return emu;
    emu_free(emu);
    return NULL;
}

bool emu_recycle(emu_t *emu, const emu_machine_t *machine)
{
    emu->core->forget_code(emu);
    emu_retire_pages(emu);
    return power_on(emu, machine);
}

void emu_free(emu_t *emu)
{
    if (!emu)
        return;
    if (emu->core->release)
        emu->core->release(emu);
    emu_free_pages(emu);
    free(emu->storage.memory);
    free(emu);
}

void emu_reset(emu_t *emu)
{
    emu->interrupt_requested = emu->nmi_requested = false;
    emu_force_bank(emu, 0);
    emu->core->reset(emu);
}

uint32_t emu_space_cells(emu_cpu_t cpu, emu_space_t space)
{
    const emu_core_t *core = cores[cpu];
    return core->space_cells[core->one_memory && space == EMU_DATA ? EMU_CODE : space];
}

int emu_register_count(emu_cpu_t cpu)
{
    return cores[cpu]->register_count;
}

const char *emu_register_name(emu_cpu_t cpu, int index)
{
    return cores[cpu]->registers[index].name;
}

int emu_register_bits(emu_cpu_t cpu, int index)
{
    return cores[cpu]->registers[index].bits;
}

int emu_register_index(emu_cpu_t cpu, const char *name)
{
    for (int index = 0; index < emu_register_count(cpu); index++)
        if (strcasecmp(name, emu_register_name(cpu, index)) == 0)
            return index;
    return -1;
}

uint32_t emu_get(const emu_t *emu, int index)
{
    return emu->core->get(emu, index);
}

void emu_set(emu_t *emu, int index, uint32_t value)
{
    emu->core->set(emu, index, value);
}

emu_address_t emu_pc(const emu_t *emu)
{
    return emu->core->pc(emu);
}

unsigned emu_bank(const emu_t *emu)
{
    return emu->bank;
}

void emu_jump(emu_t *emu, emu_address_t address)
{
    emu->core->jump(emu, address);
}

emu_stop_t emu_run(emu_t *emu, uint64_t budget_cycles)
{
    uint64_t now = emu->totals.cycles;
    emu->stopped = false;
    emu->core->run(emu, budget_cycles < EMU_NEVER - now ? now + budget_cycles : EMU_NEVER);
    if (!emu->stopped)
        return (emu_stop_t){.reason = EMU_STOP_BUDGET, .pc = emu_pc(emu)};

    /* A pointer's last update may turn out to be an overflow, which outranks a normal stop. */
    emu->stopped = emu->stop.reason != EMU_STOP_BREAKPOINT && emu->stop.reason != EMU_STOP_HALT;
    emu_close_updates(emu, true);
    return emu->stop;
}

static void stop(emu_t *emu, emu_stop_t why)
{
    if (!emu->stopped)
        emu->stop = why;
    emu->stopped = true;
}

void emu_stop(emu_t *emu, emu_stop_reason_t reason, emu_address_t pc)
{
    stop(emu, (emu_stop_t){.reason = reason, .pc = pc});
}

void emu_stop_access(emu_t *emu, emu_stop_reason_t reason, emu_address_t pc, emu_space_t space,
                     emu_address_t address)
{
    stop(emu, (emu_stop_t){.reason = reason, .pc = pc, .space = space, .address = address});
}

void emu_stop_stack(emu_t *emu, emu_stop_reason_t reason, emu_address_t pc, int stack)
{
    stop(emu, (emu_stop_t){.reason = reason, .pc = pc, .stack = stack});
}

void emu_observe(emu_t *emu, emu_observer_t *observer, void *context)
{
    emu->core->forget_code(emu);
    emu->observer = observer;
    emu->observer_context = context;
    emu->observes_flow = observer != NULL;
}

void emu_observe_stacks(emu_t *emu, emu_observer_t *observer, void *context)
{
    emu_observe(emu, observer, context);
    emu->observes_flow = false;
}

void emu_request_interrupt(emu_t *emu)
{
    emu->interrupt_requested = true;
}

void emu_request_nmi(emu_t *emu)
{
    emu->nmi_requested = true;
}

void emu_interrupt_everywhere(emu_t *emu, bool on)
{
    emu->interrupt_everywhere = on;
}

int emu_interrupt_level(const emu_t *emu)
{
    return emu->core->interrupt_level(emu);
}

emu_instruction_t emu_disassemble(emu_cpu_t cpu, uint16_t address, const uint32_t *cells)
{
    return cores[cpu]->disassemble(cpu, address, cells);
}

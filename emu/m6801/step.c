/* One 6801 instruction with every check, and the interrupts. The interpreter knows only flat memory, so what
 * an instruction reads from a bank or a device is put in its way beforehand, and what it writes is collected
 * after. */
#include "emu/m6801/m6801.h"

enum { STATE_BYTES = 7, ENTRY_CYCLES = 12, WAKE_CYCLES = 4 };

/* The bytes that an instruction reads or writes: its operand, or the top of the stack. */
typedef struct {
    uint16_t address;
    unsigned count, access;
    emu_move_t move;
    emu_address_t pc;
    uint64_t end_time; /* of the instruction */
} transfer_t;

static bool admit(m6801_t *cpu, const transfer_t *transfer)
{
    for (unsigned i = 0; i < transfer->count; i++) {
        emu_address_t cell = blocks_locate(&cpu->blocks, transfer->address + i);
        if (!emu_admit(&cpu->blocks.emu, EMU_DATA, cell, transfer->access, transfer->pc))
            return false;
    }
    return true;
}

/* The bytes are on the bus in the instruction's last cycles. */
static uint64_t bus_time(const transfer_t *transfer, unsigned index)
{
    return transfer->end_time - transfer->count + index;
}

static void load(m6801_t *cpu, const transfer_t *transfer, uint8_t *bytes)
{
    emu_t *emu = &cpu->blocks.emu;
    for (unsigned i = 0; i < transfer->count; i++) {
        uint16_t address = transfer->address + i;
        emu_address_t cell = blocks_locate(&cpu->blocks, address);
        bool special = emu->memory[EMU_DATA].traps[cell] & EMU_TRAP_DEVICE;
        if (special && emu_is_console(emu, address))
            bytes[i] = emu_read_console(emu, address);
        else if (special && m6801_is_device(emu, address))
            bytes[i] = m6801_read_device(cpu, address, bus_time(transfer, i));
        else
            bytes[i] = emu->memory[EMU_DATA].bytes[cell];
    }
}

static void store(m6801_t *cpu, const transfer_t *transfer, const uint8_t *bytes)
{
    emu_t *emu = &cpu->blocks.emu;
    emu_memory_t *memory = &emu->memory[EMU_DATA];
    unsigned traps = 0;
    for (unsigned i = 0; i < transfer->count; i++) {
        uint16_t address = transfer->address + i;
        emu_address_t cell = blocks_locate(&cpu->blocks, address);
        if (!(memory->traps[cell] & EMU_TRAPS_WRITE)) {
            memory->bytes[cell] = bytes[i];
            continue;
        }
        traps |= memory->traps[cell];
        if (memory->traps[cell] & EMU_TRAP_DECODED)
            blocks_code_written(&cpu->blocks, cell);

        if (emu_is_console(emu, address))
            emu_write_console(emu, address, bytes[i]);
        else if (m6801_is_device(emu, address))
            m6801_write_device(cpu, address, bytes[i], bus_time(transfer, i));
        else
            memory->bytes[cell] = bytes[i];
        if (m6801_is_latch(emu, address))
            emu_select_bank(emu, bytes[i], emu->totals.instructions);
    }
    if (traps & EMU_TRAP_WATCHED)
        emu_cells_stored(emu, EMU_DATA, transfer->address, transfer->count, transfer->move, transfer->pc);
}

/* The pointer is reported first, so that running off a stack is called that, and not a denied access. */
static bool admit_stack(m6801_t *cpu, transfer_t *transfer)
{
    bool pushes = transfer->access == EMU_WRITE;
    uint16_t sp = pushes ? cpu->sp - transfer->count : cpu->sp + transfer->count;
    transfer->address = (pushes ? sp : cpu->sp) + 1;
    return blocks_report_sp(&cpu->blocks, cpu->sp, sp, EMU_MOVE_STEP, transfer->pc) && admit(cpu, transfer);
}

static unsigned stack_bytes(m6801_mnemonic_t mnemonic)
{
    switch (mnemonic) {
    case M6801_PSHA:
    case M6801_PSHB:
    case M6801_PULA:
    case M6801_PULB: return 1;
    case M6801_RTI:
    case M6801_SWI:
    case M6801_WAI: return STATE_BYTES;
    default: return 2;
    }
}

static bool admit_instruction(m6801_t *cpu, const m6801_opcode_t *opcode, const blocks_op_t *op,
                              transfer_t *transfer)
{
    *transfer = (transfer_t){.access = m6801_access(opcode, M6801_STACK),
                             .move = m6801_move_kind(opcode),
                             .pc = blocks_address(op),
                             .end_time = cpu->blocks.emu.totals.cycles + op->cycles};
    if (transfer->access) {
        transfer->count = stack_bytes(opcode->mnemonic);
        return admit_stack(cpu, transfer);
    }
    transfer->access = m6801_access(opcode, M6801_MEMORY);
    transfer->count = transfer->access ? m6801_operand_bytes(opcode->mnemonic) : 0;
    transfer->address = op->first + (opcode->mode == M6801_INDEXED ? cpu->x : 0);
    return admit(cpu, transfer);
}

static void swap_bytes(uint8_t *first, uint8_t *second, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        uint8_t byte = first[i];
        first[i] = second[i];
        second[i] = byte;
    }
}

static void execute(m6801_t *cpu, const m6801_opcode_t *opcode, const transfer_t *transfer)
{
    uint8_t bytes[2] = {0}, *flat = cpu->blocks.emu.memory[EMU_DATA].bytes + transfer->address;
    uint16_t sp = cpu->sp;
    if (transfer->access & EMU_READ)
        load(cpu, transfer, bytes);
    swap_bytes(bytes, flat, transfer->count);
    blocks_execute_one(&cpu->blocks, opcode->bytes);
    swap_bytes(bytes, flat, transfer->count);
    if (transfer->access & EMU_WRITE)
        store(cpu, transfer, bytes);

    if (opcode->writes & M6801_SP && !m6801_access(opcode, M6801_STACK)) {
        emu_move_t load_kind = opcode->mode == M6801_IMMEDIATE16 ? EMU_MOVE_CONSTANT : EMU_MOVE_LOAD;
        blocks_report_sp(&cpu->blocks, sp, cpu->sp, opcode->reads & M6801_SP ? EMU_MOVE_STEP : load_kind,
                         transfer->pc);
    }
}

static void push_state(m6801_t *cpu, const transfer_t *transfer)
{
    uint16_t pc = cpu->blocks.pc;
    uint8_t bytes[STATE_BYTES] = {
        m6801_pack_flags(cpu->flags), cpu->b, cpu->a, cpu->x >> 8, cpu->x, pc >> 8, pc};
    cpu->sp -= STATE_BYTES;
    store(cpu, transfer, bytes);
}

uint16_t m6801_vector(const m6801_t *cpu, uint16_t vector)
{
    return blocks_fetch(&cpu->blocks, vector) << 8 | blocks_fetch(&cpu->blocks, vector + 1);
}

static void return_from_interrupt(m6801_t *cpu, blocks_op_t *op, const transfer_t *transfer)
{
    uint8_t bytes[STATE_BYTES] = {0};
    load(cpu, transfer, bytes);
    cpu->flags = m6801_unpack_flags(bytes[0]);
    cpu->b = bytes[1];
    cpu->a = bytes[2];
    cpu->x = bytes[3] << 8 | bytes[4];
    cpu->blocks.pc = bytes[5] << 8 | bytes[6];
    cpu->sp += STATE_BYTES;
    if (cpu->nesting & 1) {
        op->event = EMU_EVENT_INTERRUPT_RETURN;
        cpu->blocks.served = cpu->blocks.emu.totals.instructions;
    }
    cpu->nesting >>= 1;
}

static void software_interrupt(m6801_t *cpu)
{
    cpu->flags.masked = true;
    cpu->nesting <<= 1;
    cpu->blocks.pc = m6801_vector(cpu, M6801_VECTOR_SWI);
    cpu->blocks.emu.totals.calls++;
}

static uint16_t requested_vector(m6801_t *cpu)
{
    return cpu->blocks.emu.interrupt_requested ? M6801_VECTOR_IRQ : m6801_device_request(cpu);
}

static bool is_interruptible(m6801_t *cpu)
{
    return !cpu->flags.masked && (requested_vector(cpu) || m6801_next_request_time(cpu) != EMU_NEVER);
}

void m6801_step(blocks_t *blocks)
{
    m6801_t *cpu = (m6801_t *)blocks;
    const m6801_opcode_t *opcode = &m6801_opcodes[blocks_fetch(blocks, blocks->pc)];
    blocks_op_t *op = blocks->stepped;
    m6801_decode(blocks, blocks->pc, op);
    transfer_t transfer;
    if (!blocks_is_executable(blocks, op, opcode->bytes) || !admit_instruction(cpu, opcode, op, &transfer))
        return;

    blocks_count_one(blocks, op);
    if (opcode->mnemonic == M6801_RTI) {
        return_from_interrupt(cpu, op, &transfer);
    } else if (opcode->mnemonic == M6801_SWI || opcode->mnemonic == M6801_WAI) {
        blocks->pc++;
        push_state(cpu, &transfer);
        cpu->waiting = opcode->mnemonic == M6801_WAI;
        if (!cpu->waiting)
            software_interrupt(cpu);
    } else {
        execute(cpu, opcode, &transfer);
    }
    blocks_announce(blocks, op);
    if (blocks->pc == op->pc && op->target == op->pc && opcode->flow != EMU_FLOW_CALL)
        blocks_idle(blocks, op, is_interruptible(cpu));
}

static bool interrupts_everywhere(const m6801_t *cpu)
{
    return cpu->blocks.emu.interrupt_everywhere && cpu->nesting == 0;
}

static void wait_for_request(m6801_t *cpu)
{
    if (is_interruptible(cpu))
        blocks_wait(&cpu->blocks, emu_earlier(m6801_next_request_time(cpu), cpu->blocks.end));
    else
        emu_stop(&cpu->blocks.emu, EMU_STOP_HALT, cpu->blocks.previous_pc);
}

static void enter_handler(m6801_t *cpu, uint16_t vector)
{
    emu_notify(&cpu->blocks.emu, EMU_EVENT_BEFORE_INTERRUPT, cpu->blocks.previous_pc);
    if (!cpu->waiting) {
        transfer_t transfer = {.count = STATE_BYTES,
                               .access = EMU_WRITE,
                               .move = EMU_MOVE_LOAD,
                               .pc = blocks_pc(&cpu->blocks.emu),
                               .end_time = cpu->blocks.emu.totals.cycles + ENTRY_CYCLES};
        if (!admit_stack(cpu, &transfer))
            return;
        push_state(cpu, &transfer);
    }
    unsigned cycles = cpu->waiting ? WAKE_CYCLES : ENTRY_CYCLES;
    if (vector == M6801_VECTOR_NMI)
        cpu->blocks.emu.nmi_requested = false;
    else
        cpu->blocks.emu.interrupt_requested = false;
    cpu->waiting = false;
    cpu->flags.masked = true;
    cpu->nesting = cpu->nesting << 1 | 1;
    blocks_enter_handler(&cpu->blocks, m6801_vector(cpu, vector), cycles);
}

bool m6801_interrupt(blocks_t *blocks)
{
    m6801_t *cpu = (m6801_t *)blocks;
    uint64_t boundary = blocks->emu.totals.instructions;
    if (blocks->emu.nmi_requested) {
        enter_handler(cpu, M6801_VECTOR_NMI);
        return true;
    }
    if (!cpu->flags.masked && blocks->holdoff != boundary) {
        bool everywhere = interrupts_everywhere(cpu) && blocks->served != boundary;
        uint16_t vector = everywhere ? M6801_VECTOR_IRQ : requested_vector(cpu);
        if (vector) {
            enter_handler(cpu, vector);
            return true;
        }
    }
    if (cpu->waiting)
        wait_for_request(cpu);
    return cpu->waiting;
}

uint64_t m6801_horizon(blocks_t *blocks)
{
    m6801_t *cpu = (m6801_t *)blocks;
    blocks->interrupt_wanted = interrupts_everywhere(cpu) || requested_vector(cpu);
    if (blocks->interrupt_wanted)
        return cpu->flags.masked ? EMU_NEVER : 0;
    return m6801_next_request_time(cpu);
}

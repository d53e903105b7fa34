/* The 8051's rules for the optimiser of records. The generator takes values through spare registers freely,
 * and counts on these rules to remove the copies that turn out to be needless. */
#include "bench/backend/mcs51/function.h"
#include "bench/codegen/peephole.h"

enum { WINDOW = 12, NO_REGISTER = -1 };

typedef struct {
    register_set_t reads, writes;
} call_effects_t;

typedef struct {
    function_t *function;
    peephole_t *peephole;
} improver_t;

void mcs51_note_call(function_t *function, asm_record_t *last, register_set_t reads, register_set_t writes)
{
    call_effects_t *effects =
        arena_copy(function->gen->arena, &(call_effects_t){reads, writes}, sizeof *effects);
    for (asm_record_t *record = last->next; record; record = record->next)
        if (record->kind == ASM_INSTRUCTION && mcs51_opcodes[record->opcode].flow != EMU_FLOW_NEXT)
            g_hash_table_insert(function->call_effects, record, effects);
}

static int scratch_named(const emitter_t *out, const asm_symbol_t *symbol)
{
    for (int number = FIRST_SCRATCH; symbol && symbol->name && number < REGISTER_LIMIT; number++)
        if (out->scratch_symbols[number - FIRST_SCRATCH] == symbol)
            return number;
    return NO_REGISTER;
}

static int register_named(const emitter_t *out, mcs51_arg_t arg)
{
    if (arg.kind == MCS51_RN)
        return (int)arg.number;
    if (arg.kind != MCS51_DIRECT)
        return arg.kind == MCS51_ACC ? ACC : NO_REGISTER;
    if (!asm_is_number(arg.value))
        return scratch_named(out, arg.value.symbol);
    switch (arg.value.addend) {
    case R0 ... R7: return arg.value.addend;
    case MCS51_SFR_ACC: return ACC;
    case MCS51_SFR_B: return B;
    case MCS51_SFR_DPL: return DPL;
    case MCS51_SFR_DPH: return DPH;
    default: return NO_REGISTER;
    }
}

/* Makes registers of the scratch cells, and adds what calls do. */
static void refine(void *context, const asm_record_t *record, asm_effects_t *effects)
{
    function_t *function = ((improver_t *)context)->function;
    const call_effects_t *call =
        effects->flow == EMU_FLOW_NEXT ? NULL : g_hash_table_lookup(function->call_effects, record);
    if (call) {
        effects->reads |= call->reads;
        effects->writes |= effects->flow == EMU_FLOW_CALL ? call->writes : 0;
    }
    if (!record->operands[0].symbol && !record->operands[1].symbol)
        return;
    mcs51_instruction_t instruction = mcs51_instruction_of(record);
    for (int index = 0; index < 2; index++) {
        int number = register_named(&function->out, instruction.args[index]);
        unsigned use = mcs51_opcodes[record->opcode].uses[index];
        if (number >= FIRST_SCRATCH && use & EMU_READ)
            effects->reads |= REGISTER_BIT(number);
        if (number >= FIRST_SCRATCH && use & EMU_WRITE) {
            effects->writes |= REGISTER_BIT(number);
            effects->writes_memory = false;
        }
    }
}

static bool invert(asm_record_t *branch)
{
    mcs51_instruction_t instruction = mcs51_instruction_of(branch);
    instruction.mnemonic = mcs51_opposite(instruction.mnemonic);
    return instruction.mnemonic != MCS51_ILLEGAL && mcs51_rewrite(branch, &instruction);
}

/* Registers get their shortest names back, as rewriting only goes the other way. */
static mcs51_instruction_t decode(const improver_t *improver, const peephole_step_t *step)
{
    if (!step || !peephole_may_change(step))
        return (mcs51_instruction_t){.mnemonic = MCS51_ILLEGAL};
    mcs51_instruction_t instruction = mcs51_instruction_of(step->record);
    for (mcs51_arg_t *arg = instruction.args; arg < instruction.args + 2; arg++) {
        int number = register_named(&improver->function->out, *arg);
        if (number >= R0 && number <= ACC)
            *arg = mcs51_register_arg(&improver->function->out, (unsigned)number);
    }
    return instruction;
}

static int register_at(const improver_t *improver, const mcs51_instruction_t *instruction, int position)
{
    return register_named(&improver->function->out, instruction->args[position]);
}

/* Puts one instruction in the place of `kept` and removes `dropped`, if it exists and is no worse than both.
 */
static bool merge(improver_t *improver, peephole_step_t *kept, peephole_step_t *dropped,
                  const mcs51_instruction_t *instruction)
{
    asm_record_t trial = *kept->record;
    bool moves_a_to_itself = instruction->mnemonic == MCS51_MOV && instruction->args[0].kind == MCS51_ACC &&
                             instruction->args[1].kind == MCS51_ACC;
    if (moves_a_to_itself || !mcs51_rewrite(&trial, instruction))
        return false;
    const mcs51_opcode_t *row = &mcs51_opcodes[trial.opcode];
    if (row->cycles > kept->effects.cycles + dropped->effects.cycles ||
        row->bytes > kept->effects.cells + dropped->effects.cells ||
        !peephole_remove(improver->peephole, dropped))
        return false;
    mcs51_rewrite(kept->record, instruction);
    peephole_changed(improver->peephole, kept);
    return true;
}

/* What lies between the instruction that last wrote a register and one that reads it. */
typedef struct {
    peephole_step_t *writer;
    register_set_t reads, writes;
    bool writes_memory;
} span_t;

static span_t find_writer(peephole_step_t *reader, int number)
{
    span_t span = {0};
    peephole_step_t *step = reader->previous;
    for (int count = 0; count < WINDOW && step; count++, step = step->previous) {
        if (step->record->kind != ASM_INSTRUCTION || step->effects.flow != EMU_FLOW_NEXT)
            break;
        if (step->effects.writes & REGISTER_BIT(number)) {
            span.writer = step;
            break;
        }
        if (step->effects.reads & REGISTER_BIT(number))
            break;
        span.reads |= step->effects.reads;
        span.writes |= step->effects.writes;
        span.writes_memory |= step->effects.writes_memory;
    }
    return span;
}

static void keep_alive(peephole_step_t *from, const peephole_step_t *to, register_set_t registers)
{
    for (; from != to; from = from->next)
        from->live_after |= registers;
}

/* `mov x,source` ... `op y,x`, where x is not needed again, becomes `op y,source` or an early `mov y,source`.
 */
static bool bypass_register(improver_t *improver, peephole_step_t *step, mcs51_instruction_t reader)
{
    int position = reader.mnemonic == MCS51_PUSH ? 0 : 1;
    int middle = register_at(improver, &reader, position),
        last = position ? register_at(improver, &reader, 0) : NO_REGISTER;
    if (middle == NO_REGISTER || middle == last || step->live_after & REGISTER_BIT(middle) ||
        mcs51_opcodes[step->record->opcode].uses[position] != EMU_READ)
        return false;
    span_t span = find_writer(step, middle);
    mcs51_instruction_t writer = decode(improver, span.writer);
    if (writer.mnemonic != MCS51_MOV || register_at(improver, &writer, 0) != middle ||
        (reader.args[0].kind == MCS51_AT_RI && (int)reader.args[0].number == middle))
        return false;

    int source = register_at(improver, &writer, 1);
    register_set_t needed = span.writer->effects.reads;
    bool source_lasts =
        !(span.writes & needed) && (source != NO_REGISTER || !span.writes_memory) && !(needed & MCS51_SP);
    peephole_step_t *after_writer = span.writer->next;
    if (source_lasts && reader.mnemonic == MCS51_MOV && source == last && source != NO_REGISTER) {
        keep_alive(after_writer, step, needed);
        return peephole_remove(improver->peephole, step) && peephole_remove(improver->peephole, span.writer);
    }
    mcs51_instruction_t merged = reader;
    merged.args[position] = writer.args[1];
    if (source_lasts && merge(improver, step, span.writer, &merged)) {
        keep_alive(after_writer, step, needed);
        return true;
    }
    if (reader.mnemonic != MCS51_MOV || last == NO_REGISTER ||
        (span.reads | span.writes) & REGISTER_BIT(last) || source == last)
        return false;
    keep_alive(span.writer, step, REGISTER_BIT(last));
    return merge(improver, span.writer, step, &merged);
}

/* Two immediates that are the halves of one word. */
static bool join_halves(asm_value_t low, asm_value_t high, asm_value_t *word)
{
    *word =
        asm_is_number(low) ? asm_number(high.addend << 8 | low.addend) : asm_address(low.symbol, low.addend);
    if (asm_is_number(low))
        return asm_is_number(high);
    return low.symbol && low.symbol == high.symbol && low.addend == high.addend && low.part == ASM_LOW &&
           high.part == ASM_HIGH;
}

static bool load_dptr_at_once(improver_t *improver, peephole_step_t *step, const mcs51_instruction_t *high)
{
    if (high->mnemonic != MCS51_MOV || register_at(improver, high, 0) != DPH ||
        high->args[1].kind != MCS51_IMMEDIATE)
        return false;
    mcs51_instruction_t low = decode(improver, step->previous);
    asm_value_t word;
    return low.mnemonic == MCS51_MOV && register_at(improver, &low, 0) == DPL &&
           low.args[1].kind == MCS51_IMMEDIATE &&
           join_halves(low.args[1].value, high->args[1].value, &word) &&
           merge(improver, step, step->previous,
                 &(mcs51_instruction_t){MCS51_MOV, {MCS51_ARG(DPTR_PAIR), mcs51_immediate(word)}});
}

static bool is_immediate(mcs51_arg_t arg, int32_t *number)
{
    *number = arg.value.addend;
    return arg.kind == MCS51_IMMEDIATE && asm_is_number(arg.value);
}

static bool test_one_bit(improver_t *improver, peephole_step_t *step, const mcs51_instruction_t *branch)
{
    if ((branch->mnemonic != MCS51_JZ && branch->mnemonic != MCS51_JNZ) || step->live_after & MCS51_A)
        return false;
    mcs51_instruction_t mask = decode(improver, step->previous);
    int32_t bits;
    if (mask.mnemonic != MCS51_ANL || mask.args[0].kind != MCS51_ACC || !is_immediate(mask.args[1], &bits) ||
        __builtin_popcount((unsigned)bits) != 1)
        return false;
    mcs51_instruction_t test = {
        branch->mnemonic == MCS51_JZ ? MCS51_JNB : MCS51_JB,
        {mcs51_bit(MCS51_SFR_ACC + (unsigned)__builtin_ctz((unsigned)bits)), branch->args[0]}};
    return merge(improver, step, step->previous, &test);
}

static bool count_down(improver_t *improver, peephole_step_t *step, const mcs51_instruction_t *branch)
{
    int32_t limit;
    if (branch->mnemonic != MCS51_CJNE || branch->args[0].kind != MCS51_RN ||
        !is_immediate(branch->args[1], &limit) || limit != 0 || step->live_after & MCS51_C)
        return false;
    mcs51_instruction_t decrement = decode(improver, step->previous);
    return decrement.mnemonic == MCS51_DEC &&
           register_at(improver, &decrement, 0) == register_at(improver, branch, 0) &&
           merge(improver, step, step->previous,
                 &(mcs51_instruction_t){MCS51_DJNZ, {branch->args[0], branch->args[2]}});
}

static void improve(peephole_t *peephole, peephole_step_t *first, void *context)
{
    improver_t *improver = context;
    improver->peephole = peephole;
    for (peephole_step_t *step = first; step; step = step->next) {
        mcs51_instruction_t instruction = decode(improver, step);
        if (instruction.mnemonic != MCS51_ILLEGAL)
            (void)(load_dptr_at_once(improver, step, &instruction) ||
                   test_one_bit(improver, step, &instruction) || count_down(improver, step, &instruction) ||
                   bypass_register(improver, step, instruction));
    }
}

void mcs51_improve(function_t *function)
{
    codegen_t *gen = function->gen;
    peephole_rules_t rules = {
        .always_live = MCS51_SP | gen->plan->reserved,
        .live_at_exit = gen->function->interface.result.set | gen->convention->preserved,
        .refine = refine,
        .invert = invert,
        .improve = improve,
        .context = &(improver_t){.function = function},
    };
    peephole_optimise(gen->unit, gen->unit->section, &rules);
}

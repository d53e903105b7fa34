/* Liveness over the ops, for registers, flags, pseudo-registers and variables, and the changes that need only
 * that: dead ops go, and the rest take their shortest form. */
#include "bench/backend/m6801/stages.h"

typedef struct {
    function_t *function;
    contents_t *at_labels;
    uint32_t *reads; /* by variable */
    bool changed;
} pruner_t;

static bool meet(contents_t one, contents_t other)
{
    return one.registers & other.registers || one.variables & other.variables;
}

/* It writes memory that something may read. */
static bool store_matters(const pruner_t *pruner, const op_t *op, contents_t live)
{
    if (!op->writes_memory)
        return false;
    if (op->operand.area == AREA_VARIABLE && !op->writes.variables)
        return pruner->reads[op->operand.index] > 0;
    if (op->operand.area != AREA_VARIABLE && op->operand.area != AREA_PSEUDO)
        return true;
    live.registers &= ~(uint64_t)M6801_CC;
    return meet(op->writes, live);
}

static bool is_dead(const pruner_t *pruner, const op_t *op, contents_t live)
{
    bool only_computes = op->kind == OP_INSTRUCTION || op->kind == OP_BASE || op->kind == OP_ADDRESS;
    return only_computes && !op->jumps && !op->operand.is_volatile && !meet(op->writes, live) &&
           !store_matters(pruner, op, live);
}

static void rewrite(pruner_t *pruner, op_t *op, m6801_mnemonic_t mnemonic, operand_t operand)
{
    m6801_set_instruction(pruner->function, op, mnemonic, operand);
    pruner->changed = true;
}

/* A store that is kept for its flags becomes a test, and a load or test of D may need only half of it.
 */
static void weaken(pruner_t *pruner, op_t *op, contents_t live)
{
    if (op->kind != OP_INSTRUCTION || op->operand.is_volatile)
        return;
    uint64_t used = live.registers & (M6801_D | M6801_NZV);
    if (m6801_is_store(op->mnemonic) && !store_matters(pruner, op, live) && !(live.registers & M6801_C)) {
        op->cause = CAUSE_BODY;
        if (op->mnemonic == M6801_STAA || op->mnemonic == M6801_STAB)
            rewrite(pruner, op, op->mnemonic == M6801_STAA ? M6801_TSTA : M6801_TSTB, NO_OPERAND);
        else
            rewrite(pruner, op, op->mnemonic == M6801_STD ? M6801_SUBD : M6801_CPX, immediate(0));
    } else if (op->mnemonic == M6801_SUBD && is_the_number(op->operand, 0) && !(live.registers & M6801_Z)) {
        rewrite(pruner, op, M6801_TSTA, NO_OPERAND);
    } else if (op->mnemonic == M6801_LDD && used == M6801_B) {
        rewrite(pruner, op, M6801_LDAB, m6801_byte_of(op->operand, 0));
    } else if (op->mnemonic == M6801_LDD && !(used & (M6801_B | M6801_Z))) {
        rewrite(pruner, op, M6801_LDAA, m6801_byte_of(op->operand, 1));
    }
}

/* One backward pass. Says whether more became live at a label. */
static bool spread(pruner_t *pruner, bool remove)
{
    contents_t live = {0};
    bool grew = false;
    for (size_t index = pruner->function->ops.count; index-- > 0;) {
        op_t *op = &pruner->function->ops.items[index];
        if (op->kind == OP_DELETED)
            continue;
        if (op->stops)
            live = (contents_t){0};
        if (op->jumps || op->kind == OP_LABEL) {
            contents_t *at_label = &pruner->at_labels[op->operand.index];
            live = (contents_t){live.registers | at_label->registers, live.variables | at_label->variables};
            if (op->kind == OP_LABEL) {
                grew |= live.registers != at_label->registers || live.variables != at_label->variables;
                *at_label = live;
            }
        }
        op->live_after = live.registers;
        if (is_dead(pruner, op, live)) {
            op->kind = remove ? OP_DELETED : op->kind;
            pruner->changed |= remove;
            continue;
        }
        if (remove)
            weaken(pruner, op, live);
        live.registers = (live.registers & ~op->writes.registers) | op->reads.registers;
        live.variables = (live.variables & ~op->writes.variables) | op->reads.variables;
    }
    return grew;
}

bool m6801_prune(function_t *function)
{
    pruner_t pruner = {
        .function = function,
        .at_labels = ARENA_ARRAY(function->arena, contents_t, function->label_count),
        .reads = ARENA_ARRAY(function->arena, uint32_t, function->ir->variables.count),
    };
    size_t count = 0;
    VECTOR_EACH (op, function->ops) {
        if (op->kind == OP_DELETED)
            continue;
        if (op->reads_memory && op->operand.area == AREA_VARIABLE)
            pruner.reads[op->operand.index]++;
        function->ops.items[count++] = *op;
    }
    function->ops.count = count;
    while (spread(&pruner, false))
        continue;
    spread(&pruner, true);
    return pruner.changed;
}

static m6801_mnemonic_t memory_form(m6801_mnemonic_t mnemonic)
{
    static const m6801_mnemonic_t forms[M6801_MNEMONIC_COUNT] = {
        [M6801_INCB] = M6801_INC, [M6801_DECB] = M6801_DEC, [M6801_ASLB] = M6801_ASL,
        [M6801_ASRB] = M6801_ASR, [M6801_LSRB] = M6801_LSR, [M6801_COMB] = M6801_COM,
        [M6801_NEGB] = M6801_NEG};
    return forms[mnemonic];
}

/* A byte that is loaded, changed and stored can be changed where it is. */
static void change_in_memory(const function_t *function, op_t *load, op_t *change, op_t *store)
{
    if (!is_instruction(load, M6801_LDAB) || change->kind != OP_INSTRUCTION ||
        !memory_form(change->mnemonic) || !same_operand(load->operand, store->operand) ||
        store->live_after & (M6801_B | M6801_V))
        return;
    m6801_set_instruction(function, store, memory_form(change->mnemonic), store->operand);
    load->kind = change->kind = OP_DELETED;
}

/* CLR has no direct form, and it reads before it writes. */
static void clear_in_memory(const function_t *function, op_t *clear, op_t *store)
{
    bool is_direct =
        store->operand.area == AREA_PSEUDO || (!function->stacked && !is_exposed(store->operand));
    if (!is_instruction(clear, M6801_CLRB) || store->live_after & M6801_B || is_direct ||
        store->operand.is_volatile)
        return;
    m6801_set_instruction(function, store, M6801_CLR, store->operand);
    clear->kind = OP_DELETED;
}

void m6801_shorten(function_t *function)
{
    op_t none = {0}, *last = &none, *before = &none;
    VECTOR_EACH (op, function->ops) {
        if (op->kind == OP_DELETED)
            continue;
        bool loads_byte = is_instruction(op, M6801_LDAA) || is_instruction(op, M6801_LDAB);
        if (loads_byte && is_the_number(op->operand, 0) && !(op->live_after & M6801_C)) {
            m6801_set_instruction(function, op, op->mnemonic == M6801_LDAA ? M6801_CLRA : M6801_CLRB,
                                  NO_OPERAND);
        } else if (is_instruction(op, M6801_STAB)) {
            clear_in_memory(function, last, op);
            change_in_memory(function, before, last, op);
        }
        before = last;
        last = op;
    }
}

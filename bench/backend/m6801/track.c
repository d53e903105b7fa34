/* Follows what A, B and the halves of X are known to equal: constants, and bytes of memory that they were
 * loaded from or stored to. Knowledge crosses a label if it holds on every way there. */
#include "bench/backend/m6801/stages.h"

enum { IN_B, IN_A, IN_X_LOW, IN_X_HIGH, TRACKED_BYTES, FACTS_PER_BYTE = 3 };

typedef struct {
    bool reached;
    operand_t facts[TRACKED_BYTES][FACTS_PER_BYTE]; /* the newest first */
} knowledge_t;

typedef struct {
    function_t *function;
    knowledge_t now, *at_labels;
    uint64_t tested; /* the register that N and Z describe, if any */
    bool rewrites, changed, weakened;
} tracker_t;

/* The register that a load, store or test names. */
typedef struct {
    uint64_t set;
    unsigned low, bytes;
} subject_t;

static subject_t subject_of(const op_t *op)
{
    switch (op->mnemonic) {
    case M6801_LDAA:
    case M6801_STAA:
    case M6801_TSTA: return (subject_t){M6801_A, IN_A, 1};
    case M6801_LDAB:
    case M6801_STAB:
    case M6801_TSTB: return (subject_t){M6801_B, IN_B, 1};
    case M6801_LDX:
    case M6801_STX:
    case M6801_CPX: return (subject_t){M6801_X, IN_X_LOW, 2};
    default: return (subject_t){M6801_D, IN_B, 2};
    }
}

static bool is_trackable(operand_t operand)
{
    return !operand.is_volatile && !is_anonymous(operand);
}

static operand_t byte_named(const op_t *op, subject_t subject, unsigned byte)
{
    return subject.bytes == 2 ? m6801_byte_of(op->operand, byte) : op->operand;
}

static bool knows(const knowledge_t *knowledge, unsigned holder, operand_t fact)
{
    for (unsigned index = 0; index < FACTS_PER_BYTE; index++)
        if (same_operand(knowledge->facts[holder][index], fact))
            return true;
    return false;
}

static void learn(knowledge_t *knowledge, unsigned holder, operand_t fact)
{
    operand_t *facts = knowledge->facts[holder];
    /* The oldest gives way, unless it is a constant: a run of stores tends to want that again. */
    size_t kept = FACTS_PER_BYTE - 1 - facts[FACTS_PER_BYTE - 1].immediate;
    memmove(facts + 1, facts, sizeof *facts * kept);
    facts[0] = fact;
}

static void forget_registers(knowledge_t *knowledge, uint64_t registers)
{
    static const uint64_t owners[TRACKED_BYTES] = {M6801_B, M6801_A, M6801_X, M6801_X};
    for (unsigned holder = 0; holder < TRACKED_BYTES; holder++)
        if (registers & owners[holder])
            memset(knowledge->facts[holder], 0, sizeof knowledge->facts[holder]);
}

static void forget_memory(knowledge_t *knowledge, operand_t written)
{
    written.is_volatile = false;
    bool anywhere = is_anonymous(written);
    for (unsigned holder = 0; holder < TRACKED_BYTES; holder++)
        for (operand_t *fact = knowledge->facts[holder]; fact < knowledge->facts[holder] + FACTS_PER_BYTE;
             fact++)
            if (same_operand(*fact, written) || (anywhere && is_exposed(*fact)))
                *fact = NO_OPERAND;
}

/* Keeps at the label only what also holds now. */
static void arrive(tracker_t *tracker, knowledge_t *label)
{
    if (!tracker->now.reached)
        return;
    if (!label->reached) {
        *label = tracker->now;
        tracker->weakened = true;
        return;
    }
    for (unsigned holder = 0; holder < TRACKED_BYTES; holder++) {
        for (operand_t *fact = label->facts[holder]; fact < label->facts[holder] + FACTS_PER_BYTE; fact++) {
            if (fact->area != AREA_NONE && !knows(&tracker->now, holder, *fact)) {
                *fact = NO_OPERAND;
                tracker->weakened = true;
            }
        }
    }
}

/* The op's bytes that its register already equals, as bits. */
static unsigned bytes_in_place(const tracker_t *tracker, const op_t *op, subject_t subject)
{
    unsigned set = 0;
    for (unsigned byte = 0; byte < subject.bytes && is_trackable(op->operand); byte++)
        set |= (unsigned)knows(&tracker->now, subject.low + byte, byte_named(op, subject, byte)) << byte;
    return set;
}

static bool flags_are_needless(const tracker_t *tracker, const op_t *op, subject_t subject)
{
    uint64_t needed = op->live_after & op->writes.registers & M6801_NZVC;
    if (tracker->tested == subject.set)
        needed &= ~(uint64_t)(M6801_N | M6801_Z);
    else if (tracker->tested == M6801_D && subject.set == M6801_A)
        needed &= ~(uint64_t)M6801_N;
    return !needed;
}

static void drop(tracker_t *tracker, op_t *op)
{
    if (tracker->rewrites) {
        op->kind = OP_DELETED;
        tracker->changed = true;
    }
}

/* The new form must leave the registers as the old one would. */
static void replace(tracker_t *tracker, op_t *op, m6801_mnemonic_t mnemonic, operand_t operand)
{
    if (tracker->rewrites) {
        m6801_set_instruction(tracker->function, op, mnemonic, operand);
        tracker->changed = true;
    }
}

static void cheapen_load(tracker_t *tracker, op_t *op, subject_t subject, unsigned in_place)
{
    if (subject.bytes == 1 && is_trackable(op->operand) && !is_the_number(op->operand, 0) &&
        knows(&tracker->now, subject.low == IN_A ? IN_B : IN_A, op->operand)) {
        replace(tracker, op, subject.low == IN_A ? M6801_TBA : M6801_TAB, NO_OPERAND);
    } else if (subject.set == M6801_D && (in_place == 1 || in_place == 2) && !(op->live_after & M6801_NZV)) {
        replace(tracker, op, in_place == 1 ? M6801_LDAA : M6801_LDAB,
                m6801_byte_of(op->operand, in_place == 1));
        tracker->tested = 0;
    }
}

static void follow_transfer(tracker_t *tracker, op_t *op)
{
    subject_t subject = subject_of(op);
    unsigned in_place = bytes_in_place(tracker, op, subject);
    if (in_place == all_bytes(subject.bytes) && flags_are_needless(tracker, op, subject)) {
        drop(tracker, op);
        return;
    }
    op_t original = *op;
    tracker->tested = subject.set;
    if (op->writes_memory) {
        for (unsigned byte = 0; byte < subject.bytes; byte++)
            forget_memory(&tracker->now, byte_named(op, subject, byte));
    } else {
        cheapen_load(tracker, op, subject, in_place);
        forget_registers(&tracker->now, subject.set);
    }
    if (needs_base(tracker->function, original.operand) && !original.operand.immediate)
        forget_registers(&tracker->now, M6801_X);
    for (unsigned byte = 0; byte < subject.bytes && is_trackable(original.operand); byte++)
        learn(&tracker->now, subject.low + byte, byte_named(&original, subject, byte));
}

static bool is_test(const op_t *op)
{
    return op->mnemonic == M6801_TSTA || op->mnemonic == M6801_TSTB ||
           ((op->mnemonic == M6801_SUBD || op->mnemonic == M6801_CPX) && is_the_number(op->operand, 0));
}

static void follow_test(tracker_t *tracker, op_t *op)
{
    subject_t subject = subject_of(op);
    if (flags_are_needless(tracker, op, subject))
        drop(tracker, op);
    else
        tracker->tested = subject.set;
}

static void follow_other(tracker_t *tracker, const op_t *op)
{
    uint64_t written = op->writes.registers & (M6801_D | M6801_X);
    unsigned from = op->mnemonic == M6801_TAB ? IN_A : IN_B;
    forget_registers(&tracker->now, written | (needs_base(tracker->function, op->operand) ? M6801_X : 0));
    if (op->mnemonic == M6801_TAB || op->mnemonic == M6801_TBA)
        memcpy(tracker->now.facts[!from], tracker->now.facts[from], sizeof tracker->now.facts[from]);
    if (op->writes_memory)
        forget_memory(&tracker->now, op->operand);
    bool sets_n_and_z = (op->writes.registers & (M6801_N | M6801_Z)) == (M6801_N | M6801_Z);
    if (!op->jumps)
        tracker->tested = sets_n_and_z ? written : 0;
}

static void follow(tracker_t *tracker, op_t *op)
{
    if (op->kind == OP_LABEL) {
        arrive(tracker, &tracker->at_labels[op->operand.index]);
        tracker->now = tracker->at_labels[op->operand.index];
        tracker->tested = 0;
    } else if (op->kind != OP_INSTRUCTION) {
        forget_registers(&tracker->now, op->writes.registers | M6801_X);
        tracker->tested = 0;
    } else if (m6801_is_load(op->mnemonic) || m6801_is_store(op->mnemonic)) {
        follow_transfer(tracker, op);
    } else if (is_test(op)) {
        follow_test(tracker, op);
    } else {
        follow_other(tracker, op);
    }
    if (op->jumps)
        arrive(tracker, &tracker->at_labels[op->operand.index]);
    if (op->stops)
        tracker->now = (knowledge_t){0};
}

static void follow_all(tracker_t *tracker)
{
    tracker->now = (knowledge_t){.reached = true};
    tracker->tested = 0;
    tracker->weakened = false;
    VECTOR_EACH (op, tracker->function->ops)
        if (op->kind != OP_DELETED)
            follow(tracker, op);
}

bool m6801_track(function_t *function)
{
    tracker_t tracker = {
        .function = function,
        .at_labels = ARENA_ARRAY(function->arena, knowledge_t, function->label_count),
    };
    do
        follow_all(&tracker);
    while (tracker.weakened);
    tracker.rewrites = true;
    follow_all(&tracker);
    return tracker.changed;
}

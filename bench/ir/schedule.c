/* Orders each block as accumulator machines like it. A value that is written once and read once is computed
 * just before it is read, the harder operand first, and so each argument just before it is passed. */
#include "bench/ir/pass.h"

enum { DEEPEST_TREE = 64 };

typedef struct {
    uint32_t root;        /* the position at which its tree is emitted */
    uint32_t children[2]; /* the positions, plus one, of what computes a and b */
    unsigned depth, difficulty;
} tree_t;

typedef struct {
    pass_t *pass;
    const ir_instruction_t *code;
    const usage_t *usage;
    tree_t *trees;         /* by position */
    uint32_t *next_writes; /* by variable; 0 for none */
    uint32_t next_barrier, next_store;
} scheduler_t;

static bool can_wait_until(const scheduler_t *scheduler, const ir_instruction_t *instruction, uint32_t root)
{
    if (root > scheduler->next_barrier ||
        (instruction->op == IR_LOAD && instruction->space != IR_SPACE_CONST && root > scheduler->next_store))
        return false;
    IR_EACH_READ (read, instruction)
        if (read->kind == IR_VARIABLE && scheduler->next_writes[read->index] &&
            scheduler->next_writes[read->index] < root)
            return false;
    return true;
}

static void attach_to_reader(scheduler_t *scheduler, uint32_t position)
{
    const ir_instruction_t *instruction = &scheduler->code[position];
    scheduler->trees[position].root = position;
    if (!ir_is_pure(instruction))
        return;
    const usage_t *usage = &scheduler->usage[instruction->result.index];
    tree_t *reader = &scheduler->trees[usage->read_at];
    if (usage->writes != 1 || usage->reads != 1 || usage->read_at <= position ||
        reader->depth == DEEPEST_TREE || !can_wait_until(scheduler, instruction, reader->root))
        return;
    reader->children[ir_same(scheduler->code[usage->read_at].b, instruction->result)] = position + 1;
    scheduler->trees[position].root = reader->root;
    scheduler->trees[position].depth = reader->depth + 1;
}

static void find_trees(scheduler_t *scheduler)
{
    for (uint32_t position = (uint32_t)scheduler->pass->function->code.count; position-- > 0;) {
        const ir_instruction_t *instruction = &scheduler->code[position];
        attach_to_reader(scheduler, position);
        if (instruction->result.kind)
            scheduler->next_writes[instruction->result.index] = position;
        if (instruction->op == IR_STORE)
            scheduler->next_store = position;
        if (instruction->op == IR_LABEL || instruction->op == IR_CALL || pass_ends_block(instruction))
            scheduler->next_barrier = position;
    }
}

static unsigned difficulty_of(const scheduler_t *scheduler, uint32_t child)
{
    return child ? scheduler->trees[child - 1].difficulty : 0;
}

/* The value that has just been computed is best as a, unless a is being changed in place. */
static void prefer_fresh_operand(const pass_t *pass, ir_instruction_t *instruction)
{
    if (pass->output.count && instruction->b.kind == IR_VARIABLE &&
        !ir_same(instruction->result, instruction->a) && pass_is_temporary(pass, instruction->b) &&
        ir_same(pass->output.items[pass->output.count - 1].result, instruction->b))
        ir_exchange_operands(instruction);
}

static void emit_tree(const scheduler_t *scheduler, uint32_t position)
{
    const uint32_t *children = scheduler->trees[position].children;
    int first = difficulty_of(scheduler, children[1]) >= difficulty_of(scheduler, children[0]);
    if (children[first])
        emit_tree(scheduler, children[first] - 1);
    if (children[!first])
        emit_tree(scheduler, children[!first] - 1);
    ir_instruction_t instruction = scheduler->code[position];
    prefer_fresh_operand(scheduler->pass, &instruction);
    pass_emit(scheduler->pass, &instruction);
}

void pass_schedule(pass_t *pass)
{
    const ir_function_t *function = pass->function;
    scheduler_t scheduler = {pass,
                             function->code.items,
                             pass_usage(pass),
                             SCRATCH_ARRAY(pass, tree_t, function->code.count),
                             SCRATCH_ARRAY(pass, uint32_t, function->variables.count),
                             NO_POSITION,
                             NO_POSITION};
    find_trees(&scheduler);
    for (uint32_t position = 0; position < function->code.count; position++) {
        const ir_instruction_t *instruction = &function->code.items[position];
        tree_t *tree = &scheduler.trees[position];
        unsigned a = difficulty_of(&scheduler, tree->children[0]),
                 b = difficulty_of(&scheduler, tree->children[1]);
        /* Resizing and plain loads cost next to nothing, so they come last, and a back end can fold them. */
        bool is_work = instruction->op >= IR_NEGATE &&
                       (instruction->op != IR_LOAD || instruction->a.kind == IR_VARIABLE);
        tree->difficulty = 1 + a + b + (is_work ? 4 : 0);
        if (tree->root == position)
            emit_tree(&scheduler, position);
    }
    pass_commit(pass);
}

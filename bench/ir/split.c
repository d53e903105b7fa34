/* Gives each separate life of a variable a variable of its own, so that a counter which serves two loops,
 * say, is narrowed and allocated in each by itself. A life is a set of writes and the reads that they reach.
 */
#include "bench/ir/pass.h"

typedef VECTOR(uint32_t) number_list_t;

/* The marks say which variable, counting from 1, the rest is about. */
typedef struct {
    number_list_t predecessors;
    uint32_t entry_mark, exit_mark;
    uint32_t last_write;
} block_t;

/* The sets' members are the positions of writes, followed by the entries of the blocks. */
typedef struct {
    pass_t *pass;
    ir_instruction_t *code;
    uint32_t code_count;
    block_t *blocks; /* the first is empty, and stands for the function's entry */
    uint32_t *block_at, *parents, *write_counts, *new_variables;
    uint32_t *read_lives; /* by position */
    number_list_t pending;
} splitter_t;

static uint32_t life_of(const splitter_t *splitter, uint32_t member)
{
    while (splitter->parents[member] != member)
        member = splitter->parents[member] = splitter->parents[splitter->parents[member]];
    return member;
}

static void begin_life(const splitter_t *splitter, uint32_t member, uint32_t writes)
{
    splitter->parents[member] = member;
    splitter->write_counts[member] = writes;
    splitter->new_variables[member] = NO_POSITION;
}

static void join(const splitter_t *splitter, uint32_t first, uint32_t second)
{
    first = life_of(splitter, first);
    second = life_of(splitter, second);
    if (first != second)
        splitter->write_counts[second] += splitter->write_counts[first];
    splitter->parents[first] = second;
}

static uint32_t find_blocks(splitter_t *splitter)
{
    pass_t *pass = splitter->pass;
    const ir_instruction_t *code = splitter->code;
    uint32_t block = 0;
    for (uint32_t position = 0; position < splitter->code_count; position++) {
        block += position == 0 || code[position].op == IR_LABEL || pass_ends_block(&code[position - 1]);
        splitter->block_at[position] = block;
    }
    const label_use_t *labels = pass_labels(pass);
    block_t *blocks = splitter->blocks = SCRATCH_ARRAY(pass, block_t, block + 1);
    *VECTOR_ADD(pass->scratch, blocks[1].predecessors) = 0;
    for (uint32_t position = 0; position < splitter->code_count; position++) {
        uint32_t here = splitter->block_at[position];
        if (ir_falls_through(&code[position]) && splitter->block_at[position + 1] != here)
            *VECTOR_ADD(pass->scratch, blocks[here + 1].predecessors) = here;
        for (uint32_t index = 0; index < ir_target_count(&code[position]); index++)
            *VECTOR_ADD(
                pass->scratch,
                blocks[splitter->block_at[labels[ir_target(&code[position], index)].position]].predecessors) =
                here;
    }
    return block + 1;
}

static uint32_t life_at_entry(splitter_t *splitter, uint32_t block, uint32_t mark)
{
    if (splitter->blocks[block].entry_mark != mark) {
        splitter->blocks[block].entry_mark = mark;
        begin_life(splitter, splitter->code_count + block, 0);
        *VECTOR_ADD(splitter->pass->scratch, splitter->pending) = block;
    }
    return splitter->code_count + block;
}

/* The life at the end of the block, or of as much of it as has been seen. */
static uint32_t life_at_exit(splitter_t *splitter, uint32_t block, uint32_t mark)
{
    return splitter->blocks[block].exit_mark == mark ? splitter->blocks[block].last_write
                                                     : life_at_entry(splitter, block, mark);
}

static void find_lives(splitter_t *splitter, ir_operand_t variable, const number_list_t *mentions)
{
    uint32_t mark = variable.index + 1;
    life_at_entry(splitter, 0, mark);
    VECTOR_EACH (position, *mentions) {
        const ir_instruction_t *instruction = &splitter->code[*position];
        uint32_t block = splitter->block_at[*position];
        if (ir_same(instruction->a, variable) || ir_same(instruction->b, variable))
            splitter->read_lives[*position] = life_at_exit(splitter, block, mark);
        if (ir_same(instruction->result, variable)) {
            begin_life(splitter, *position, 1);
            splitter->blocks[block].exit_mark = mark;
            splitter->blocks[block].last_write = *position;
        }
    }
    while (splitter->pending.count) {
        uint32_t block = splitter->pending.items[--splitter->pending.count];
        VECTOR_EACH (predecessor, splitter->blocks[block].predecessors)
            join(splitter, life_at_exit(splitter, *predecessor, mark), splitter->code_count + block);
    }
    /* A parameter that is changed in place and then goes round a loop had better stay where it is. */
    VECTOR_EACH (position, *mentions) {
        const ir_instruction_t *instruction = &splitter->code[*position];
        if (pass_is_parameter(splitter->pass, variable.index) && ir_same(instruction->result, variable) &&
            ir_same(instruction->a, variable) && splitter->write_counts[life_of(splitter, *position)] > 1)
            join(splitter, *position, splitter->read_lives[*position]);
    }
}

static void rename_operand(const splitter_t *splitter, ir_operand_t *operand, uint32_t member)
{
    ir_function_t *function = splitter->pass->function;
    uint32_t *variable = &splitter->new_variables[life_of(splitter, member)];
    if (*variable == NO_POSITION)
        *variable = ir_add_variable(splitter->pass->arena, function,
                                    function->variables.items[operand->index].name, operand->bytes)
                        .index;
    operand->index = *variable;
}

static void split_variable(splitter_t *splitter, ir_operand_t variable, const number_list_t *mentions)
{
    find_lives(splitter, variable, mentions);
    splitter->new_variables[life_of(splitter, splitter->code_count)] = variable.index;
    VECTOR_EACH (position, *mentions) {
        ir_instruction_t *instruction = &splitter->code[*position];
        IR_EACH_READ (read, instruction)
            if (ir_same(*read, variable))
                rename_operand(splitter, read, splitter->read_lives[*position]);
        if (ir_same(instruction->result, variable))
            rename_operand(splitter, &instruction->result, *position);
    }
}

void pass_split(pass_t *pass)
{
    uint32_t count = (uint32_t)pass->function->code.count;
    splitter_t splitter = {.pass = pass,
                           .code = pass->function->code.items,
                           .code_count = count,
                           .block_at = SCRATCH_ARRAY(pass, uint32_t, count),
                           .read_lives = SCRATCH_ARRAY(pass, uint32_t, count)};
    uint32_t members = count + find_blocks(&splitter);
    splitter.parents = SCRATCH_ARRAY(pass, uint32_t, members);
    splitter.write_counts = SCRATCH_ARRAY(pass, uint32_t, members);
    splitter.new_variables = SCRATCH_ARRAY(pass, uint32_t, members);

    size_t variable_count = pass->function->variables.count;
    const usage_t *usage = pass_usage(pass);
    number_list_t *mentions = SCRATCH_ARRAY(pass, number_list_t, variable_count);
    for (uint32_t position = 0; position < count; position++) {
        const ir_instruction_t *instruction = &splitter.code[position];
        const ir_operand_t operands[] = {instruction->result, instruction->a, instruction->b};
        for (const ir_operand_t *operand = operands; operand < operands + G_N_ELEMENTS(operands); operand++) {
            if (operand->kind != IR_VARIABLE || usage[operand->index].writes < 2)
                continue;
            number_list_t *list = &mentions[operand->index];
            if (!list->count || list->items[list->count - 1] != position)
                *VECTOR_ADD(pass->scratch, *list) = position;
        }
    }
    for (size_t variable = 0; variable < variable_count; variable++)
        if (mentions[variable].count)
            split_variable(&splitter, ir_variable(pass->function, variable), &mentions[variable]);
}

/* Liveness by the usual backward flow of bit sets over basic blocks. Most variables are temporaries that
 * never leave their block, so only the others get a bit. One last backward walk turns the sets into ranges.
 */
#include "bench/codegen/liveness.h"

enum { WORD_BITS = 64, DEEPEST_WEIGHED_LOOP = 6, WEIGHT_BITS_PER_LOOP = 3 };

typedef struct {
    uint32_t first, last; /* instructions */
    uint64_t *live_in, *live_out, *written;
} block_t;

typedef struct {
    arena_t *arena;
    const ir_function_t *function;
    liveness_t result;
    VECTOR(block_t) blocks;
    uint32_t *label_blocks;
    uint32_t *read_until;         /* by instruction: the point up to which it needs its operands */
    VECTOR(uint32_t) bit_holders; /* the variables that cross blocks */
    uint32_t *bits;               /* the way back, by variable */
    size_t words;
} analysis_t;

static bool ends_block(ir_op_t op)
{
    return op == IR_JUMP || op == IR_BRANCH || op == IR_JUMP_TABLE || op == IR_RETURN;
}

static void find_blocks(analysis_t *analysis)
{
    const ir_instruction_t *code = analysis->function->code.items;
    block_t *block = NULL;
    for (uint32_t index = 0; index < analysis->function->code.count; index++) {
        if (!block || code[index].op == IR_LABEL || ends_block(code[index - 1].op)) {
            block = VECTOR_ADD(analysis->arena, analysis->blocks);
            block->first = index;
        }
        block->last = index;
        if (code[index].op == IR_LABEL)
            analysis->label_blocks[code[index].label] = analysis->blocks.count - 1;
    }
}

static void find_reading_points(analysis_t *analysis, const plan_t *plan)
{
    const plan_argument_t *arguments = NULL;
    size_t call = 0;
    for (size_t index = analysis->function->code.count; index-- > 0;) {
        const ir_instruction_t *instruction = &analysis->function->code.items[index];
        if (instruction->op == IR_CALL && plan) {
            arguments = plan_call_interface(analysis->arena, plan, instruction).arguments;
            call = index;
        }
        bool waits =
            instruction->op == IR_ARGUMENT && arguments && arguments[instruction->position].registers.count;
        analysis->read_until[index] = liveness_read_point(waits ? call : index);
    }
}

static live_variable_t *weigh(analysis_t *analysis, const ir_instruction_t *instruction, ir_operand_t operand)
{
    live_variable_t *variable = &analysis->result.variables[operand.index];
    variable->weight += 1ULL << (WEIGHT_BITS_PER_LOOP * MIN(instruction->loop_depth, DEEPEST_WEIGHED_LOOP));
    return variable;
}

/* Counts reads and writes, and gives a bit to each variable that some block reads before writing it. */
static void count_accesses(analysis_t *analysis)
{
    const block_t **writers =
        ARENA_ARRAY(analysis->arena, const block_t *, analysis->function->variables.count);
    VECTOR_EACH (block, analysis->blocks) {
        for (uint32_t index = block->first; index <= block->last; index++) {
            const ir_instruction_t *instruction = &analysis->function->code.items[index];
            const ir_operand_t operands[] = {instruction->a, instruction->b};
            for (const ir_operand_t *operand = operands; operand < operands + 2; operand++) {
                if (operand->kind != IR_VARIABLE)
                    continue;
                live_variable_t *variable = weigh(analysis, instruction, *operand);
                variable->reads++;
                if (writers[operand->index] != block && !variable->crosses_blocks) {
                    variable->crosses_blocks = true;
                    analysis->bits[operand->index] = analysis->bit_holders.count;
                    *VECTOR_ADD(analysis->arena, analysis->bit_holders) = operand->index;
                }
            }
            if (instruction->result.kind == IR_VARIABLE) {
                weigh(analysis, instruction, instruction->result)->writes++;
                writers[instruction->result.index] = block;
            }
        }
    }
    analysis->words = (analysis->bit_holders.count + WORD_BITS - 1) / WORD_BITS;
}

static void put_bit(const analysis_t *analysis, uint64_t *set, ir_operand_t operand, bool value)
{
    if (operand.kind != IR_VARIABLE || !analysis->result.variables[operand.index].crosses_blocks)
        return;
    uint32_t bit = analysis->bits[operand.index];
    uint64_t mask = 1ULL << bit % WORD_BITS;
    set[bit / WORD_BITS] = value ? set[bit / WORD_BITS] | mask : set[bit / WORD_BITS] & ~mask;
}

static void summarise(const analysis_t *analysis, block_t *block)
{
    block->live_in = ARENA_ARRAY(analysis->arena, uint64_t, 3 * analysis->words);
    block->live_out = block->live_in + analysis->words;
    block->written = block->live_out + analysis->words;
    for (uint32_t index = block->last + 1; index-- > block->first;) {
        const ir_instruction_t *instruction = &analysis->function->code.items[index];
        put_bit(analysis, block->written, instruction->result, true);
        put_bit(analysis, block->live_in, instruction->result, false);
        put_bit(analysis, block->live_in, instruction->a, true);
        put_bit(analysis, block->live_in, instruction->b, true);
    }
}

/* Says whether the block gained anything from its successor. */
static bool inherit(const analysis_t *analysis, block_t *block, const block_t *successor)
{
    uint64_t gained = 0;
    for (size_t word = 0; word < analysis->words; word++) {
        gained |= successor->live_in[word] & ~block->live_out[word];
        block->live_out[word] |= successor->live_in[word];
        block->live_in[word] |= block->live_out[word] & ~block->written[word];
    }
    return gained != 0;
}

static bool inherit_from_successors(const analysis_t *analysis, block_t *block)
{
    const ir_instruction_t *last = &analysis->function->code.items[block->last];
    const block_t *blocks = analysis->blocks.items;
    bool gained = false;
    if (last->op == IR_JUMP || last->op == IR_BRANCH)
        gained |= inherit(analysis, block, &blocks[analysis->label_blocks[last->label]]);
    for (uint32_t entry = 0; last->op == IR_JUMP_TABLE && entry < last->table_count; entry++)
        gained |= inherit(analysis, block, &blocks[analysis->label_blocks[last->table[entry]]]);
    if ((last->op == IR_BRANCH || !ends_block(last->op)) && block + 1 < blocks + analysis->blocks.count)
        gained |= inherit(analysis, block, block + 1);
    return gained;
}

static void solve(analysis_t *analysis)
{
    VECTOR_EACH (block, analysis->blocks)
        summarise(analysis, block);
    for (bool gained = true; gained;) {
        gained = false;
        for (size_t index = analysis->blocks.count; index-- > 0;)
            gained |= inherit_from_successors(analysis, &analysis->blocks.items[index]);
    }
}

/* While ranges are being found, the earliest is the last in its list. */
static live_range_t *earliest_range(const live_variable_t *variable)
{
    return variable->ranges.count ? &variable->ranges.items[variable->ranges.count - 1] : NULL;
}

static void add_range(analysis_t *analysis, uint32_t index, uint32_t first, uint32_t last)
{
    live_variable_t *variable = &analysis->result.variables[index];
    live_range_t *range = earliest_range(variable);
    if (range && range->first <= last + 1)
        *range = (live_range_t){first, MAX(last, range->last)};
    else
        *VECTOR_ADD(analysis->arena, variable->ranges) = (live_range_t){first, last};
}

static bool is_read_later(const analysis_t *analysis, ir_operand_t operand, uint32_t point)
{
    const live_range_t *range = earliest_range(&analysis->result.variables[operand.index]);
    return range && range->first <= point;
}

static void trace_instruction(analysis_t *analysis, uint32_t index, uint32_t block_start)
{
    const ir_instruction_t *instruction = &analysis->function->code.items[index];
    live_instruction_t *ends = &analysis->result.instructions[index];
    uint32_t read = liveness_read_point(index), write = liveness_write_point(index);
    if (instruction->result.kind == IR_VARIABLE) {
        ends->result_unused = !is_read_later(analysis, instruction->result, write);
        if (ends->result_unused)
            add_range(analysis, instruction->result.index, write, write);
        earliest_range(&analysis->result.variables[instruction->result.index])->first = write;
    }
    bool reads_a = instruction->a.kind == IR_VARIABLE, reads_b = instruction->b.kind == IR_VARIABLE;
    bool last_need = analysis->read_until[index] == read;
    ends->a_dies = reads_a && last_need && !is_read_later(analysis, instruction->a, read);
    ends->b_dies = reads_b && last_need && !is_read_later(analysis, instruction->b, read);
    if (reads_a)
        add_range(analysis, instruction->a.index, block_start, analysis->read_until[index]);
    if (reads_b)
        add_range(analysis, instruction->b.index, block_start, analysis->read_until[index]);
}

static void trace_block(analysis_t *analysis, const block_t *block)
{
    uint32_t start = liveness_read_point(block->first);
    for (size_t word = 0; word < analysis->words; word++)
        for (uint64_t bits = block->live_out[word]; bits; bits &= bits - 1)
            add_range(analysis, analysis->bit_holders.items[word * WORD_BITS + __builtin_ctzll(bits)], start,
                      liveness_write_point(block->last));
    for (uint32_t index = block->last + 1; index-- > block->first;)
        trace_instruction(analysis, index, start);
}

static void reverse_ranges(live_variable_t *variable)
{
    live_range_t *ranges = variable->ranges.items;
    for (size_t low = 0, high = variable->ranges.count; low + 1 < high; low++, high--) {
        live_range_t moved = ranges[low];
        ranges[low] = ranges[high - 1];
        ranges[high - 1] = moved;
    }
}

liveness_t liveness_analyse(arena_t *arena, const plan_t *plan, const ir_function_t *function)
{
    analysis_t analysis = {
        .arena = arena,
        .function = function,
        .result.variables = ARENA_ARRAY(arena, live_variable_t, function->variables.count),
        .result.instructions = ARENA_ARRAY(arena, live_instruction_t, function->code.count),
        .label_blocks = ARENA_ARRAY(arena, uint32_t, function->label_count),
        .read_until = ARENA_ARRAY(arena, uint32_t, function->code.count),
        .bits = ARENA_ARRAY(arena, uint32_t, function->variables.count),
    };
    find_blocks(&analysis);
    find_reading_points(&analysis, plan);
    count_accesses(&analysis);
    solve(&analysis);
    for (size_t index = analysis.blocks.count; index-- > 0;)
        trace_block(&analysis, &analysis.blocks.items[index]);
    for (size_t index = 0; index < function->variables.count; index++)
        reverse_ranges(&analysis.result.variables[index]);
    return analysis.result;
}

bool liveness_at(const live_variable_t *variable, uint32_t point)
{
    size_t low = 0, high = variable->ranges.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (variable->ranges.items[middle].last < point)
            low = middle + 1;
        else
            high = middle;
    }
    return low < variable->ranges.count && variable->ranges.items[low].first <= point;
}

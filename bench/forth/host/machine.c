/* The host's inner interpreter, and the primitives that move cells and pass control. Calls have frames of
 * their own, so the return stack holds only what the program puts there. */
#include "bench/base/limits.h"
#include "bench/forth/host/host.h"

static void push(forth_host_t *host, host_stack_t *stack, forth_cell_t cell)
{
    if (stack->depth == HOST_STACK_CELLS)
        host_fail(host, "the %s stack grows past %d cells while loading", stack->name, HOST_STACK_CELLS);
    stack->cells[stack->depth++] = cell;
}

static forth_cell_t *peek(forth_host_t *host, host_stack_t *stack, size_t below_top)
{
    if (below_top >= stack->depth)
        host_fail(host, "the %s stack underflows while loading", stack->name);
    return &stack->cells[stack->depth - 1 - below_top];
}

static forth_cell_t pop(forth_host_t *host, host_stack_t *stack)
{
    forth_cell_t cell = *peek(host, stack, 0);
    stack->depth--;
    return cell;
}

void host_push(forth_host_t *host, forth_cell_t cell)
{
    push(host, &host->data, cell);
}

forth_cell_t host_pop(forth_host_t *host)
{
    return pop(host, &host->data);
}

void host_push_flag(forth_host_t *host, bool flag)
{
    host_push(host, forth_number(-flag));
}

void host_spend(forth_host_t *host, size_t steps)
{
    if (steps > LIMIT_FORTH_STEPS - host->steps)
        host_fail(host, "loading takes more than the limit of %d steps", LIMIT_FORTH_STEPS);
    host->steps += (uint32_t)steps;
}

/* Runs a word that is written in C, or enters one that is not. */
static void start(forth_host_t *host, forth_word_t *word)
{
    host_spend(host, 1);
    word->used = true;
    if (word->compute) {
        forth_cell_t right = host_pop(host);
        host_push(host, word->compute(host_pop(host), right));
    } else if (word->run) {
        word->run(host);
    } else {
        if (host->frames.count == HOST_STACK_CELLS)
            host_fail(host, "calls nest more than %d deep while loading", HOST_STACK_CELLS);
        VECTOR_ADD(host->arena, host->frames)->word = word;
    }
}

static host_frame_t *current_frame(forth_host_t *host)
{
    return &host->frames.items[host->frames.count - 1];
}

void host_execute(forth_host_t *host, forth_word_t *word)
{
    size_t outer_frames = host->frames.count;
    start(host, word);
    while (host->frames.count > outer_frames) {
        host_frame_t *frame = current_frame(host);
        if (frame->next >= frame->word->ops.count)
            host_fail(host, "%s runs before its definition is complete", frame->word->name);
        host->op = &frame->word->ops.items[frame->next++];
        start(host, host->op->word);
    }
}

static void literal(forth_host_t *host)
{
    host_push(host, host->op->value);
}

static void branch(forth_host_t *host)
{
    current_frame(host)->next = host->op->target;
}

static void zero_branch(forth_host_t *host)
{
    if (forth_unsigned(host_pop(host)) == 0)
        branch(host);
}

static void leave_word(forth_host_t *host)
{
    host->frames.count--;
}

static void execute(forth_host_t *host)
{
    forth_word_t *word = host_pop_word(host);
    while (word->role == ROLE_EXECUTE)
        word = host_pop_word(host);
    if (word->flags & WORD_IN_PLACE)
        host_fail(host, "%s works only inside a definition, and cannot be executed", word->name);
    start(host, word);
}

static void start_loop(forth_host_t *host)
{
    forth_cell_t index = host_pop(host);
    push(host, &host->returns, host_pop(host));
    push(host, &host->returns, index);
}

static void unloop(forth_host_t *host)
{
    pop(host, &host->returns);
    pop(host, &host->returns);
}

/* The index less the limit. A loop ends when this passes between -1 and 0. */
static uint16_t loop_counter(forth_host_t *host)
{
    return forth_unsigned(*peek(host, &host->returns, 0)) - forth_unsigned(*peek(host, &host->returns, 1));
}

static void start_loop_unless_empty(forth_host_t *host)
{
    start_loop(host);
    if (loop_counter(host) == 0) {
        unloop(host);
        branch(host);
    }
}

static void step_loop(forth_host_t *host, forth_cell_t step)
{
    int32_t counter = loop_counter(host) + forth_signed(step);
    if (counter < 0 || counter > UINT16_MAX) {
        unloop(host);
        return;
    }
    forth_cell_t *index = peek(host, &host->returns, 0);
    *index = host_add(*index, step);
    branch(host);
}

static void loop(forth_host_t *host)
{
    step_loop(host, forth_number(1));
}

static void plus_loop(forth_host_t *host)
{
    step_loop(host, host_pop(host));
}

static void to_return(forth_host_t *host)
{
    push(host, &host->returns, host_pop(host));
}

static void from_return(forth_host_t *host)
{
    host_push(host, pop(host, &host->returns));
}

static void copy_return(forth_host_t *host)
{
    host_push(host, *peek(host, &host->returns, 0));
}

static void outer_index(forth_host_t *host)
{
    host_push(host, *peek(host, &host->returns, 2));
}

static void duplicate(forth_host_t *host)
{
    host_push(host, *peek(host, &host->data, 0));
}

static void over(forth_host_t *host)
{
    host_push(host, *peek(host, &host->data, 1));
}

static void drop(forth_host_t *host)
{
    host_pop(host);
}

static void bring_to_top(forth_host_t *host, size_t below_top)
{
    forth_cell_t *place = peek(host, &host->data, below_top);
    forth_cell_t cell = *place;
    memmove(place, place + 1, below_top * sizeof *place);
    place[below_top] = cell;
}

static void swap(forth_host_t *host)
{
    bring_to_top(host, 1);
}

static void rotate(forth_host_t *host)
{
    bring_to_top(host, 2);
}

static void depth(forth_host_t *host)
{
    host_push(host, forth_number((int32_t)host->data.depth));
}

static void fetch(forth_host_t *host)
{
    host_push(host, host_fetch(host, host_pop(host)));
}

static void store(forth_host_t *host)
{
    forth_cell_t address = host_pop(host);
    host_store(host, address, host_pop(host));
}

static void fetch_character(forth_host_t *host)
{
    host_push(host, host_fetch_unit(host, host_pop(host)));
}

static void store_character(forth_host_t *host)
{
    forth_cell_t address = host_pop(host);
    host_store_unit(host, address, host_pop(host));
}

static void abort_loading(forth_host_t *host)
{
    host_fail(host, "the program aborts while loading");
}

enum { CONTROL = WORD_PRIMITIVE | WORD_IN_PLACE | WORD_COMPILE_ONLY, LAID_DOWN = CONTROL | WORD_INTERNAL };

const host_word_t host_machine_words[] = {
    {"lit", literal, LAID_DOWN, .role = ROLE_LITERAL},
    {"branch", branch, LAID_DOWN, .role = ROLE_JUMP},
    {"?branch", zero_branch, LAID_DOWN, .role = ROLE_BRANCH},
    {"exit", leave_word, CONTROL, .role = ROLE_EXIT},
    {"execute", execute, WORD_PRIMITIVE, .role = ROLE_EXECUTE},
    {"(do)", start_loop, .flags = LAID_DOWN},
    {"(?do)", start_loop_unless_empty, LAID_DOWN, .role = ROLE_BRANCH},
    {"(loop)", loop, LAID_DOWN, .role = ROLE_BRANCH},
    {"(+loop)", plus_loop, LAID_DOWN, .role = ROLE_BRANCH},
    {"unloop", unloop, .flags = CONTROL},
    {"i", copy_return, .flags = CONTROL},
    {"j", outer_index, .flags = CONTROL},
    {">r", to_return, .flags = WORD_PRIMITIVE | WORD_IN_PLACE},
    {"r>", from_return, .flags = WORD_PRIMITIVE | WORD_IN_PLACE},
    {"r@", copy_return, .flags = WORD_PRIMITIVE | WORD_IN_PLACE},
    {"dup", duplicate, .flags = WORD_PRIMITIVE},
    {"over", over, .flags = WORD_PRIMITIVE},
    {"drop", drop, .flags = WORD_PRIMITIVE},
    {"swap", swap, .flags = WORD_PRIMITIVE},
    {"rot", rotate, .flags = WORD_PRIMITIVE},
    {"depth", depth, .flags = WORD_PRIMITIVE},
    {"@", fetch, .flags = WORD_PRIMITIVE},
    {"!", store, .flags = WORD_PRIMITIVE},
    {"c@", fetch_character, .flags = WORD_PRIMITIVE},
    {"c!", store_character, .flags = WORD_PRIMITIVE},
    {"abort", .run = abort_loading},
    {0},
};

#include "bench/profile/calls.h"

enum {
    MAX_FRAMES = 1 << 17, /* more than any stack has room for, so these calls will never return */
    MAX_CHAIN_LENGTH = 200,
    MAX_CHAINS = 100000,
    CALLEES_SEARCHED = 8,  /* in their list, before the hash table is quicker */
    MEASURED_CALLS = 1000, /* after these, a function's frame is measured only where it calls */
};

static size_t index_of(const calls_t *calls, const profile_function_t *function)
{
    return (size_t)(function - calls->profile->functions.items);
}

static profile_edge_t *find_edge(calls_t *calls, profile_function_t *caller, profile_function_t *callee,
                                 emu_address_t site)
{
    int64_t key =
        (int64_t)(index_of(calls, caller) * calls->profile->functions.count + index_of(calls, callee));
    profile_edge_t *edge = g_hash_table_lookup(calls->edges, &key);
    if (!edge) {
        edge = *VECTOR_ADD(calls->arena, calls->profile->edges) = ARENA_NEW(calls->arena, profile_edge_t);
        *edge = (profile_edge_t){caller, callee, .site = site};
        g_hash_table_insert(calls->edges, arena_copy(calls->arena, &key, sizeof key), edge);
    }
    return edge;
}

static guint hash_chain(const void *key)
{
    const profile_chain_t *chain = key;
    return g_direct_hash(chain->caller) * 31 + g_direct_hash(chain->function);
}

static gboolean chains_equal(const void *first, const void *second)
{
    const profile_chain_t *a = first, *b = second;
    return a->caller == b->caller && a->function == b->function;
}

/* Beyond the limits a chain loses links, so that memory stays bounded and no cycles are lost. */
static profile_chain_t *find_chain(calls_t *calls, profile_chain_t *caller, profile_function_t *function)
{
    if (caller->length >= MAX_CHAIN_LENGTH)
        caller = caller->caller;
    profile_chain_t *chain = caller->first_callee;
    for (int tried = 0; chain && tried < CALLEES_SEARCHED; chain = chain->next, tried++)
        if (chain->function == function)
            return chain;
    bool is_outermost = caller == &calls->outermost;
    profile_chain_t key = {.function = function, .caller = is_outermost ? NULL : caller};
    if ((chain = g_hash_table_lookup(calls->chains, &key)))
        return chain;
    if (calls->profile->chains.count >= MAX_CHAINS && !is_outermost)
        return find_chain(calls, &calls->outermost, function);
    chain = ARENA_NEW(calls->arena, profile_chain_t);
    *chain =
        (profile_chain_t){function, key.caller, .next = caller->first_callee, .length = caller->length + 1};
    g_hash_table_add(calls->chains, chain);
    return *VECTOR_ADD(calls->arena, calls->profile->chains) = caller->first_callee = chain;
}

static void watch_frame(calls_t *calls)
{
    const frame_t *top = calls->top;
    bool measures = top->function->calls <= MEASURED_CALLS;
    if (!measures && !calls->measuring_frame)
        return;
    depth_t interest = calls->frame_sizes[index_of(calls, top->function)];
    for (int stack = 0; stack < EMU_MAX_STACKS; stack++)
        interest.cells[stack] += top->call.base.cells[stack];
    depths_take_interest(calls->profile->depths, measures ? &interest : NULL);
    calls->measuring_frame = measures;
}

void calls_note_depth(calls_t *calls, int stack, int32_t depth)
{
    int32_t *size = &calls->frame_sizes[index_of(calls, calls->top->function)].cells[stack];
    *size = MAX(*size, depth - calls->top->call.base.cells[stack]);
}

static frame_t *push(calls_t *calls, profile_function_t *function, profile_chain_t *chain)
{
    frames_t *frames = &calls->frames;
    if (frames->count == frames->capacity)
        frames->items =
            arena_grow(calls->arena, frames->items, frames->count, &frames->capacity, sizeof(frame_t));
    uint32_t index = (uint32_t)frames->count++, *top_frame = &calls->top_frames[index_of(calls, function)];
    frame_t *frame = calls->top = &frames->items[index];
    frame->function = function;
    frame->chain = chain;
    frame->edge = NULL;
    frame->moved = false;
    frame->serial = ++calls->serial;
    frame->entry_clock = calls->clock;
    frame->called = frame->context = index;
    frame->same_function = *top_frame;
    *top_frame = index + 1;
    return frame;
}

static void pop(calls_t *calls)
{
    const frame_t *frame = &calls->frames.items[--calls->frames.count];
    calls->top_frames[index_of(calls, frame->function)] = frame->same_function;
    if (frame->same_function <= frame->context) {
        frame->function->inclusive_cycles += calls->clock - frame->entry_clock;
        if (frame->edge)
            frame->edge->inclusive_cycles += calls->clock - frame->entry_clock;
    }
    if (frame->entered_by == ENTERED_BY_INTERRUPT)
        calls->clock = frame->entry_clock;
}

FLATTENED profile_edge_t *calls_close(calls_t *calls, uint32_t frame)
{
    while (calls->frames.count > frame)
        pop(calls);
    calls->top = &calls->frames.items[frame - 1];
    watch_frame(calls);
    return calls->frames.items[frame].edge;
}

static void count_edge(calls_t *calls, frame_t *frame, profile_function_t *caller, emu_address_t site)
{
    profile_chain_t *chain = frame->chain;
    if (!chain->edge || chain->edge->caller != caller)
        chain->edge = find_edge(calls, caller, frame->function, site);
    frame->edge = chain->edge;
    frame->edge->calls++;
}

/* A function that was jumped to is calling from an empty stack: the program has started afresh. */
static bool has_restarted(const calls_t *calls, const call_t *call)
{
    const program_t *program = calls->profile->program;
    return calls->top->entered_by == ENTERED_BY_JUMP && call->base.cells[0] <= 0 && !program->compiled &&
           program->target->hardware_stack_in_memory;
}

/* Looks at the caller's own return address. */
static void prepare_to_call(calls_t *calls, const call_t *call)
{
    const call_t *own = &calls->top->call;
    for (int stack = 0; stack < calls->profile->depths->stack_count; stack++)
        calls_note_depth(calls, stack, call->base.cells[stack]);
    bool is_gone = own->stack != NO_STACK && call->base.cells[own->stack] < own->live_depth;
    if (calls->frames.count >= MAX_FRAMES || (is_gone && has_restarted(calls, call))) {
        profile_function_t *caller = calls->top->function;
        calls_close(calls, 1);
        calls_jump(calls, caller, call->site);
    } else {
        calls->frames.items[calls->top->called].moved = is_gone;
    }
}

FLATTENED void calls_enter(calls_t *calls, profile_function_t *function, const call_t *call,
                           entered_by_t entered_by)
{
    bool interrupts = entered_by == ENTERED_BY_INTERRUPT;
    if (entered_by != ENTERED_BY_JUMP)
        prepare_to_call(calls, call);
    frame_t *frame = push(calls, function,
                          find_chain(calls, interrupts ? &calls->outermost : calls->top->chain, function));
    const frame_t *below = frame - 1;
    frame->call = *call;
    frame->entered_by = entered_by;
    frame->handlers = below->handlers + interrupts;
    function->calls++;
    if (!interrupts) {
        frame->context = below->context;
        function->recursed |= frame->same_function > frame->context;
        count_edge(calls, frame, below->function, call->site);
    }
    if (entered_by == ENTERED_BY_JUMP)
        frame->called = below->called;
    if (function->calls <= MEASURED_CALLS)
        for (int stack = 0; stack < calls->profile->depths->stack_count; stack++)
            calls_note_depth(calls, stack, emu_stack_depth(calls->emu, stack));
    watch_frame(calls);
}

static void open_outermost(calls_t *calls, profile_function_t *function)
{
    frame_t *frame = push(calls, function, find_chain(calls, &calls->outermost, function));
    frame->call = (call_t){.return_address = RUN_NO_ADDRESS, .stack = NO_STACK};
    frame->entered_by = ENTERED_BY_CALL;
    frame->handlers = 0;
    watch_frame(calls);
}

void calls_jump(calls_t *calls, profile_function_t *function, emu_address_t site)
{
    profile_function_t *from = calls->top->function;
    uint32_t open = calls->top_frames[index_of(calls, function)];
    bool starts_again = open == 1 && !calls->top->context && !calls->profile->program->compiled;
    if (calls->frames.count == 1 && function != from) {
        /* With nowhere to return to, a function is done when it jumps, as start-up code is. */
        pop(calls);
        function->calls++;
        open_outermost(calls, function);
    } else if (open <= calls->top->called && !starts_again) {
        call_t call = calls->top->call;
        call.site = site;
        calls_enter(calls, function, &call, ENTERED_BY_JUMP);
    } else if (function != from) {
        /* Functions that jump round in a ring do not pile up, nor does a program that starts again. */
        find_edge(calls, from, function, site)->calls++;
        function->calls++;
        calls_close(calls, open);
    }
}

bool calls_is_live(const calls_t *calls, const frame_t *frame)
{
    return frame->call.stack != NO_STACK &&
           emu_stack_depth(calls->emu, frame->call.stack) >= frame->call.live_depth;
}

uint32_t calls_find_return(const calls_t *calls, emu_address_t address, const profile_function_t *function,
                           unsigned evidence)
{
    const frame_t *frames = calls->frames.items;
    uint32_t index = calls->top->called;
    if (index && evidence & RETURN_IF_EXPECTED && frames[index].call.return_address == address)
        return index;
    for (; index && !calls_is_live(calls, &frames[index]); index = frames[index - 1].called) {
        bool in_caller = evidence & RETURN_IF_IN_CALLER && frames[index - 1].function == function;
        if (frames[index].call.return_address != address && !in_caller)
            continue;
        /* A long jump may also leave outer calls of the same function. */
        for (uint32_t outer = frames[index - 1].called;
             outer && !frames[outer].moved && !calls_is_live(calls, &frames[outer]);
             outer = frames[outer - 1].called)
            index = outer;
        return index;
    }
    return 0;
}

/* Only the frames that have changed since the last peak are copied. */
void calls_note_peak(calls_t *calls, int stack)
{
    frames_t *peak = &calls->peak_frames[stack];
    peak->count = MIN(peak->count, calls->frames.count);
    while (peak->count && peak->items[peak->count - 1].serial != calls->frames.items[peak->count - 1].serial)
        peak->count--;
    for (size_t index = peak->count; index < calls->frames.count; index++)
        *VECTOR_ADD(calls->arena, *peak) = calls->frames.items[index];
}

void calls_begin(calls_t *calls, arena_t *arena, emu_t *emu, profile_t *profile, profile_function_t *first)
{
    *calls = (calls_t){
        .arena = arena,
        .emu = emu,
        .profile = profile,
        .top_frames = ARENA_ARRAY(arena, uint32_t, profile->functions.count),
        .frame_sizes = ARENA_ARRAY(arena, depth_t, profile->functions.count),
        .edges = arena_table(arena, g_int64_hash, g_int64_equal),
        .chains = arena_table(arena, hash_chain, chains_equal),
    };
    open_outermost(calls, first);
}

/* Each frame has what lies between its base and the next one's. */
static void share_peak(calls_t *calls, int stack)
{
    const frames_t *frames = &calls->peak_frames[stack];
    profile_peak_t *peak = &calls->profile->peaks[stack];
    uint32_t cell_bytes = calls->profile->program->target->data_cell_bytes;
    int32_t top = (int32_t)emu_stack_mark(calls->emu, stack);
    peak->bytes = (uint32_t)top * cell_bytes;
    VECTOR_EACH (frame, *frames)
        *VECTOR_ADD(calls->arena, peak->shares) =
            (profile_share_t){frame->function, .is_handler = frame->entered_by == ENTERED_BY_INTERRUPT};
    for (size_t index = frames->count; index-- > 0;) {
        int32_t base = CLAMP(frames->items[index].call.base.cells[stack], 0, top);
        peak->shares.items[index].bytes = (uint32_t)(top - base) * cell_bytes;
        top = base;
    }
}

void calls_end(calls_t *calls)
{
    const program_t *program = calls->profile->program;
    while (calls->frames.count)
        pop(calls);
    for (int stack = 0; stack < (int)program->stacks.count; stack++) {
        share_peak(calls, stack);
        /* A Forth word's operands are no frame. */
        if (program->stacks.items[stack].holds_answer)
            continue;
        VECTOR_EACH (function, calls->profile->functions)
            function->frame_bytes += (uint32_t)calls->frame_sizes[index_of(calls, function)].cells[stack] *
                                     program->target->data_cell_bytes;
    }
}

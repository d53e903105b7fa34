#include "bench/profile/tracker.h"

#include "bench/foreign/foreign.h"
#include "bench/measure/locate.h"
#include "bench/profile/calls.h"
#include "bench/profile/thread.h"

enum { RELAY_MAX_CYCLES = 100, STUB_MAX_CELLS = 12 };

/* What an interrupt must put back. */
typedef struct {
    spot_t spot;
    bool is_calling; /* a call has gone to shared code, and has yet to reach a function */
    call_t call;
    uint64_t outward_bank_cycles; /* of that call */
    profile_edge_t *returning;    /* the edge that has the bank cycles of the way back */
    bool has_returned;
} position_t;

struct tracker {
    const atlas_t *atlas;
    emu_t *emu;
    profile_t *profile;
    findings_t *findings;
    calls_t calls;
    position_t at;
    VECTOR(position_t) interrupted;
    GHashTable *handlers; /* where each starts, by where it is entered */
    uint64_t cycles;      /* at the last event */
    unsigned bank;        /* likewise */
    uint32_t marks[EMU_MAX_STACKS];
    unsigned fresh_peaks; /* a bit for each stack whose mark was set on the way into a function */

    thread_t *thread;
    thread_site_t *site;
    uint32_t dispatched; /* the function that the site led to */
    uint64_t dispatch_cycles;
};

static profile_function_t *function_at(const tracker_t *tracker, spot_t spot)
{
    return &tracker->profile->functions.items[spot.function];
}

/* A function's own instructions are charged by cause afterwards, from their counts. */
static void charge(tracker_t *tracker, uint64_t now)
{
    uint64_t cycles = now - tracker->cycles;
    frame_t *top = tracker->calls.top;
    position_t *at = &tracker->at;
    tracker->cycles = now;
    tracker->calls.clock += cycles;
    top->chain->self_cycles += cycles;
    if (at->spot.flags & SPOT_SHARED)
        top->function->cause_cycles[at->spot.cause] += cycles;
    if (!(at->spot.flags & SPOT_BANK))
        return;
    if (at->is_calling || (at->spot.flags & SPOT_IN_CALL && !at->has_returned)) {
        at->outward_bank_cycles += cycles;
        return;
    }
    profile_edge_t *edge =
        at->spot.flags & SPOT_IN_CALL ? at->returning : tracker->calls.frames.items[top->called].edge;
    if (edge)
        edge->bank_cycles += cycles;
}

static void begin_call(tracker_t *tracker, emu_address_t site, emu_address_t return_address, int32_t pushed)
{
    call_t *call = &tracker->at.call;
    for (int stack = 0; stack < tracker->profile->depths->stack_count; stack++)
        call->base.cells[stack] = emu_stack_depth(tracker->emu, stack);
    call->site = site;
    call->return_address = return_address;
    call->stack = 0;
    call->live_depth = call->base.cells[0];
    call->base.cells[0] -= pushed;
    tracker->at.is_calling = true;
}

static void keep_fresh_peaks(tracker_t *tracker)
{
    for (int stack = 0; tracker->fresh_peaks >> stack; stack++)
        if (tracker->fresh_peaks >> stack & 1)
            calls_note_peak(&tracker->calls, stack);
    tracker->fresh_peaks = 0;
}

static void complete_call(tracker_t *tracker, profile_function_t *function)
{
    position_t *at = &tracker->at;
    calls_enter(&tracker->calls, function, &at->call, ENTERED_BY_CALL);
    profile_edge_t *edge = tracker->calls.top->edge;
    edge->bank_cycles += at->outward_bank_cycles;
    edge->far_calls += at->outward_bank_cycles || (function->bank && function->bank != edge->caller->bank);
    at->outward_bank_cycles = 0;
    at->is_calling = at->has_returned = false;
    keep_fresh_peaks(tracker);
}

/* Control has come to the function, and not by a call. */
static void come_back(tracker_t *tracker, emu_address_t from, emu_address_t to, profile_function_t *function,
                      unsigned evidence)
{
    calls_t *calls = &tracker->calls;
    uint32_t frame = calls_find_return(calls, to, function, evidence);
    tracker->at.has_returned = frame != 0;
    if (frame)
        tracker->at.returning = calls_close(calls, frame);
    if (calls->top->function != function)
        calls_jump(calls, function, from);
    tracker->at.is_calling = false;
    tracker->fresh_peaks = 0;
}

/* Threaded code */

/* The return address is on the stack that the call made deeper. */
static void find_return_stack(tracker_t *tracker)
{
    call_t *call = &tracker->at.call;
    const program_stacks_t *stacks = &tracker->profile->program->stacks;
    call->stack = NO_STACK;
    for (int stack = 0; stack < (int)stacks->count && call->stack == NO_STACK; stack++) {
        call->live_depth = emu_stack_depth(tracker->emu, stack);
        if (!stacks->items[stack].holds_answer && call->live_depth > call->base.cells[stack])
            call->stack = stack;
    }
}

static void move_to_site(tracker_t *tracker, thread_site_t *site)
{
    const frame_t *top = tracker->calls.top;
    if (tracker->at.is_calling) {
        find_return_stack(tracker);
        complete_call(tracker, site->function);
    } else if (site->function != top->function || site->address == top->call.return_address) {
        come_back(tracker, tracker->site ? tracker->site->address : 0, site->address, site->function,
                  RETURN_IF_IN_CALLER);
    }
    if (tracker->site)
        tracker->site->count.cycles += tracker->cycles - tracker->dispatch_cycles;
    site->count.count++;
    tracker->site = site;
    tracker->dispatch_cycles = tracker->cycles;
}

/* One entry may lead to several such spots, as when `execute` runs a word. */
static void dispatch(tracker_t *tracker, spot_t spot, emu_address_t to)
{
    thread_site_t *site = thread_site(tracker->thread, spot.flags & SPOT_NESTS);
    bool again = spot.function == tracker->dispatched && tracker->cycles != tracker->dispatch_cycles;
    if (site && (site != tracker->site || again)) {
        move_to_site(tracker, site);
        tracker->dispatched = spot.function;
    }
    if (spot.flags & SPOT_NESTS && !tracker->at.is_calling)
        begin_call(tracker, site ? site->address : to, site ? site->next_address : RUN_NO_ADDRESS, 0);
}

/* Someone else's program */

/* Common code that changes the bank and at once goes on to a computed address is a trampoline, unless it is
 * a subroutine that returns. */
static void look_for_relay(tracker_t *tracker, emu_event_t event, emu_address_t from, emu_address_t to)
{
    const calls_t *calls = &tracker->calls;
    const frame_t *top = calls->top;
    findings_t *findings = tracker->findings;
    if (event == EMU_EVENT_LANDMARK || tracker->at.spot.flags & SPOT_SHARED || top->function->bank ||
        !top->called || calls->clock - top->entry_clock > RELAY_MAX_CYCLES ||
        top->entered_by == ENTERED_BY_INTERRUPT ||
        findings_have(findings->relays, top->function->part->address))
        return;
    if (event == EMU_EVENT_CALL && !(atlas_spot(tracker->atlas, to).flags & SPOT_SHARED) &&
        locate_disassemble(tracker->emu, tracker->profile->program->target->cpu, from).has_target)
        return;
    bool returns =
        event != EMU_EVENT_CALL && !calls_is_live(calls, top) &&
        function_at(tracker, atlas_spot(tracker->atlas, to)) == calls->frames.items[top->called - 1].function;
    if (!returns || top->entered_by == ENTERED_BY_JUMP)
        findings_add(findings, findings->relays, top->function->part->address);
}

/* Stubs are known by the relay that they lead to. */
static void look_for_stub(tracker_t *tracker, profile_function_t *callee)
{
    const frame_t *top = tracker->calls.top;
    const program_part_t *part = top->function->part;
    uint32_t offset = tracker->at.call.site - part->address;
    bool passes_on = !tracker->at.is_calling || offset == 0 || offset >= part->cells;
    if (tracker->at.spot.flags & SPOT_BANK && callee->bank && passes_on && top->called &&
        !top->function->bank && part->cells <= STUB_MAX_CELLS)
        findings_add(tracker->findings, tracker->findings->relays, part->address);
}

static void note_start(tracker_t *tracker, spot_t spot, emu_address_t address)
{
    if (tracker->findings && !(spot.flags & SPOT_START) &&
        spot.function != tracker->atlas->elsewhere.function)
        findings_add(tracker->findings, tracker->findings->starts, address);
}

/* Machine code */

/* Whether a computed jump to what is not known to be a function is a call of one. */
static bool goes_to_new_function(const tracker_t *tracker, emu_event_t event,
                                 const profile_function_t *function)
{
    const frame_t *top = tracker->calls.top;
    return tracker->findings && event != EMU_EVENT_LANDMARK && function != top->function &&
           (tracker->at.is_calling || (top->called && calls_is_live(&tracker->calls, top)));
}

static void arrive_in_function(tracker_t *tracker, emu_event_t event, emu_address_t from, emu_address_t to,
                               spot_t spot)
{
    position_t *at = &tracker->at;
    profile_function_t *function = function_at(tracker, spot);
    bool is_start = spot.flags & SPOT_START, from_shared = at->spot.flags & SPOT_SHARED;
    bool stays = !from_shared && function == tracker->calls.top->function;
    if (stays && event != EMU_EVENT_CALL &&
        (event == EMU_EVENT_LANDMARK ||
         (event == EMU_EVENT_COMPUTED_JUMP && atlas_spot(tracker->atlas, from).flags & SPOT_STAYS)))
        return;
    if (tracker->findings && is_start)
        look_for_stub(tracker, function);

    if (event == EMU_EVENT_CALL || (at->is_calling && is_start && to != at->call.return_address)) {
        note_start(tracker, spot, to);
        complete_call(tracker, function);
    } else if (at->is_calling && to == at->call.return_address) {
        at->is_calling = false;
        tracker->fresh_peaks = 0;
    } else {
        if (!is_start && goes_to_new_function(tracker, event, function))
            note_start(tracker, spot, to);
        bool may_restart =
            event == EMU_EVENT_LANDMARK && !tracker->profile->program->compiled && !from_shared;
        come_back(tracker, from, to, function,
                  (event == EMU_EVENT_RETURN ? RETURN_IF_EXPECTED : 0) |
                      (!is_start || may_restart ? RETURN_IF_IN_CALLER : 0));
    }
}

static void arrive(tracker_t *tracker, emu_event_t event, emu_address_t from, emu_address_t to)
{
    spot_t spot = atlas_spot(tracker->atlas, to);
    if (tracker->thread) {
        if (spot.flags & SPOT_DISPATCH)
            dispatch(tracker, spot, to);
    } else {
        if (event == EMU_EVENT_CALL && !tracker->at.is_calling)
            begin_call(tracker, from, from + atlas_spot(tracker->atlas, from).cells,
                       (int32_t)tracker->profile->program->target->return_cells);
        if (!(spot.flags & SPOT_SHARED))
            arrive_in_function(tracker, event, from, to, spot);
        if ((spot.flags & (SPOT_IN_CALL | SPOT_OPENS_CALL | SPOT_SHARED)) != SPOT_IN_CALL)
            tracker->at.has_returned = false;
    }
    tracker->at.spot = spot;
}

/* Interrupts */

static spot_t find_handler(tracker_t *tracker, emu_address_t entry)
{
    void *known;
    if (g_hash_table_lookup_extended(tracker->handlers, GUINT_TO_POINTER(entry), NULL, &known))
        return atlas_spot(tracker->atlas, GPOINTER_TO_UINT(known));
    emu_address_t start = foreign_handler_start(tracker->profile->program, entry);
    g_hash_table_insert(tracker->handlers, GUINT_TO_POINTER(entry), GUINT_TO_POINTER(start));
    note_start(tracker, atlas_spot(tracker->atlas, start), start);
    if (start != entry && tracker->findings)
        findings_add(tracker->findings, tracker->findings->vectors, entry);
    return atlas_spot(tracker->atlas, start);
}

static void enter_handler(tracker_t *tracker, emu_address_t from, emu_address_t to)
{
    spot_t spot = atlas_spot(tracker->atlas, to), handler = find_handler(tracker, to);
    position_t interrupted = tracker->at;
    const depths_t *depths = tracker->profile->depths;
    begin_call(tracker, from, from, depths->entry_cells);
    calls_enter(&tracker->calls, function_at(tracker, handler), &tracker->at.call, ENTERED_BY_INTERRUPT);
    /* Handlers that left without a return are forgotten here. */
    tracker->interrupted.count = tracker->calls.top->handlers - 1;
    *VECTOR_ADD(tracker->atlas->arena, tracker->interrupted) = interrupted;
    tracker->at = (position_t){.spot = spot};
    keep_fresh_peaks(tracker);
}

static void leave_handler(tracker_t *tracker, emu_address_t from, emu_address_t to)
{
    calls_t *calls = &tracker->calls;
    uint32_t handler = calls->top->context;
    /* An 8051 handler may call an RETI, to let other interrupts in. */
    if (!handler || (calls->top->called != handler && calls->top->call.return_address == to)) {
        arrive(tracker, EMU_EVENT_RETURN, from, to);
        return;
    }
    calls_close(calls, handler);
    tracker->at = tracker->interrupted.items[calls->top->handlers];
    arrive(tracker, EMU_EVENT_LANDMARK, from, to);
}

/* Stacks */

static void note_marks(tracker_t *tracker, emu_address_t from)
{
    bool on_way_in = tracker->at.is_calling || tracker->profile->depths->entering ||
                     (!tracker->thread && atlas_spot(tracker->atlas, from).flags & SPOT_CALLS);
    for (int stack = 0; stack < tracker->profile->depths->stack_count; stack++) {
        if (emu_stack_mark(tracker->emu, stack) == tracker->marks[stack])
            continue;
        tracker->marks[stack] = emu_stack_mark(tracker->emu, stack);
        tracker->fresh_peaks |= (unsigned)on_way_in << stack;
        calls_note_peak(&tracker->calls, stack);
    }
}

/* What a call or an interrupt pushes is part of the next function's frame. */
static void note_deeper(tracker_t *tracker, emu_address_t from)
{
    const depths_t *depths = tracker->profile->depths;
    spot_t spot = atlas_spot(tracker->atlas, from);
    if (depths->entering || spot.flags & (SPOT_CALLS | SPOT_BANK) ||
        (tracker->at.is_calling && spot.cause != CAUSE_FRAME))
        return;
    for (int stack = 0; stack < depths->stack_count; stack++)
        if (emu_stack_alarm(tracker->emu, stack) > depths->alarm.cells[stack])
            calls_note_depth(&tracker->calls, stack, emu_stack_alarm(tracker->emu, stack));
}

static void observe_stacks(tracker_t *tracker, emu_event_t event, emu_address_t from)
{
    if (event == EMU_EVENT_NEW_MARK) {
        note_marks(tracker, from);
        return;
    }
    note_deeper(tracker, from);
    depths_observe(tracker->profile->depths, tracker->emu, event, from);
}

static void observe_interrupt(tracker_t *tracker, emu_event_t event, emu_address_t from)
{
    emu_address_t to = emu_pc(tracker->emu);
    depths_observe(tracker->profile->depths, tracker->emu, event, from);
    /* The cycles of the entry are the handler's. */
    if (event == EMU_EVENT_INTERRUPT) {
        enter_handler(tracker, from, to);
        return;
    }
    charge(tracker, emu_cycles(tracker->emu));
    if (event == EMU_EVENT_BEFORE_INTERRUPT)
        arrive(tracker, EMU_EVENT_LANDMARK, from, to);
    else
        leave_handler(tracker, from, to);
}

FLATTENED static void observe(void *context, emu_t *emu, emu_event_t event, emu_address_t from)
{
    tracker_t *tracker = context;
    if (event == EMU_EVENT_NEW_MARK || event == EMU_EVENT_DEEPER) {
        observe_stacks(tracker, event, from);
        return;
    }
    if (event == EMU_EVENT_BEFORE_INTERRUPT || event == EMU_EVENT_INTERRUPT ||
        event == EMU_EVENT_INTERRUPT_RETURN) {
        observe_interrupt(tracker, event, from);
        return;
    }
    emu_address_t to = emu_pc(emu);
    charge(tracker, emu_cycles(emu));
    if (tracker->findings && emu_bank(emu) != tracker->bank) {
        tracker->bank = emu_bank(emu);
        look_for_relay(tracker, event, from, to);
    }
    arrive(tracker, event, from, to);
}

tracker_t *tracker_start(const atlas_t *atlas, findings_t *findings)
{
    tracker_t *tracker = ARENA_NEW(atlas->arena, tracker_t);
    const forth_code_t *forth = atlas->profile->program->forth;
    *tracker = (tracker_t){atlas, atlas->emu, atlas->profile, findings,
                           .at.spot = atlas_spot(atlas, emu_pc(atlas->emu))};
    tracker->bank = emu_bank(atlas->emu);
    tracker->handlers = arena_table(atlas->arena, NULL, NULL);
    if (forth && forth->interpreted)
        tracker->thread = thread_new(atlas, forth);
    calls_begin(&tracker->calls, atlas->arena, atlas->emu, atlas->profile,
                function_at(tracker, tracker->at.spot));
    emu_observe(atlas->emu, observe, tracker);
    return tracker;
}

void tracker_stop(tracker_t *tracker)
{
    emu_observe(tracker->emu, NULL, NULL);
    charge(tracker, emu_cycles(tracker->emu));
    if (tracker->site)
        tracker->site->count.cycles += tracker->cycles - tracker->dispatch_cycles;
    calls_end(&tracker->calls);
}

/* The calls that are open, and the figures that come of opening and closing them. A call is over when its
 * return address has left the stack and control is back in its caller. Either alone would mislead: a function
 * may keep its return address elsewhere, and a return instruction may be a jump. */
#pragma once

#include "bench/profile/profile.h"

/* For what runs at every call and return. */
#define FLATTENED __attribute__((flatten))

enum { NO_STACK = -1 };

/* What is known of a call before it reaches a function. */
typedef struct {
    emu_address_t site, return_address;
    depth_t base;       /* before the return address was pushed */
    int stack;          /* that holds the return address */
    int32_t live_depth; /* of that stack, with the return address on it */
} call_t;

typedef enum { ENTERED_BY_CALL, ENTERED_BY_JUMP, ENTERED_BY_INTERRUPT } entered_by_t;

typedef struct {
    call_t call; /* a function that is jumped to has that of the one before */
    profile_function_t *function;
    profile_chain_t *chain;
    profile_edge_t *edge;
    entered_by_t entered_by;
    bool moved; /* it has called on with its return address off the stack */
    uint64_t serial, entry_clock;
    uint32_t called;        /* the frame that the call went to, before any jumps */
    uint32_t context;       /* the first frame of the main line or of this handler */
    uint32_t handlers;      /* that are open, up to this frame */
    uint32_t same_function; /* 1 + the frame below with this function, or 0 */
} frame_t;

typedef VECTOR(frame_t) frames_t;

typedef struct {
    arena_t *arena;
    emu_t *emu;
    profile_t *profile;
    frames_t frames;
    frame_t *top;
    uint64_t clock; /* cycles, but a handler's are taken off again when it ends */
    uint64_t serial;
    uint32_t *top_frames; /* by function: 1 + its innermost frame, or 0 */
    depth_t *frame_sizes; /* by function */
    bool measuring_frame;
    profile_chain_t outermost;
    GHashTable *edges;
    GHashTable *chains; /* a set, by caller and function */
    frames_t peak_frames[EMU_MAX_STACKS];
} calls_t;

void calls_begin(calls_t *calls, arena_t *arena, emu_t *emu, profile_t *profile, profile_function_t *first);
/* Closes what is open, and fills in the frames' sizes and the peaks. */
void calls_end(calls_t *calls);

void calls_enter(calls_t *calls, profile_function_t *function, const call_t *call, entered_by_t entered_by);
/* Control has come to the function by a jump, which may end others that were jumped to. */
void calls_jump(calls_t *calls, profile_function_t *function, emu_address_t site);
/* Closes that frame and those above it, and gives its edge. */
profile_edge_t *calls_close(calls_t *calls, uint32_t frame);

/* What may show that an arrival is a return. */
enum {
    RETURN_IF_EXPECTED = 1, /* it is at the return address, whatever the stack says */
    RETURN_IF_IN_CALLER = 2,
};
/* The frame that an arrival at this address, in this function, closes; 0 if it closes none. */
uint32_t calls_find_return(const calls_t *calls, emu_address_t address, const profile_function_t *function,
                           unsigned evidence);
bool calls_is_live(const calls_t *calls, const frame_t *frame);

/* The innermost function has taken a stack to this depth. */
void calls_note_depth(calls_t *calls, int stack, int32_t depth);
/* Keeps the open calls as those at the stack's peak. */
void calls_note_peak(calls_t *calls, int stack);

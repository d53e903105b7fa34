/* Why an instruction is there. Every instruction has one cause, so the causes sum to a run's cycles. */
#pragma once

typedef enum {
    CAUSE_BODY,
    CAUSE_CALL,     /* call and return */
    CAUSE_ARGS,     /* passing and removing arguments */
    CAUSE_FRAME,    /* entry, exit and registers saved around calls */
    CAUSE_LOCALS,   /* forming a slot's address; the access itself is body */
    CAUSE_BANK,     /* what a far call costs beyond the call and the return */
    CAUSE_DISPATCH, /* a Forth's inner interpreter */
    CAUSE_SPILL,    /* temporaries and cache transitions */
    CAUSE_COUNT
} cause_t;

extern const char *const cause_names[CAUSE_COUNT];

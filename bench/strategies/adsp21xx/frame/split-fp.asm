summary: a data stack with frames linked through M6; calls plus an interrupt must stay within the PC stack's 16 entries
source: Aerospace Software, "Procedures and the ADSP 21XX": MAC_VAR_ENTER and MAC_VAR_EXIT
include: parts/linked.inc
option: cleanup caller callee
cleanup: $cleanup
bias: -1
---
{ The first local is at M6, and the caller's M6 is below the last. A function with nothing on the stack needs no frame. }
        .macro enter locals, args
        .if locals + args
        ay0 = m6;
        m6 = i7;
        allocate locals;
        dm(i7, m7) = ay0;
        .endif
        .endm

        .macro leave locals, args, drop
        .if locals + args
        modify(i7, m5);
        ay0 = dm(i7, m7);
        i7 = m6;
        m6 = ay0;
        .cause args
        advance i7, drop;
        .endif
        .endm

summary: the target in I6 and its overlay in M4, one shared routine each way, the old overlay stacked
source: SDCC's stock trampoline
include: parts/overlay.inc
---
{ The trampoline jumps to the function and the function jumps back, so a far call holds one entry of the PC stack. }
        .macro call_far target, to
        reach_trampoline counted_call, target, to;
        .endm

        .macro relay target, to
        reach_trampoline plain_jump, target, to;
        .endm

        .macro reach_trampoline go, target, to
        i6 = target;
        m4 = to;
        go trampoline;
        .endm

        .routine trampoline, bank
        hold pmovlay;
        pmovlay = m4;
        jump (i6);
        .endroutine

        .macro return_far
        jump trampoline_back;
        .endm

        .routine trampoline_back, bank
        take_back pmovlay;
        .cause call
        rts;
        .endroutine

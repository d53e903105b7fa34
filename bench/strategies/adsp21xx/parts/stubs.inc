; Stubs that call the function in I6 and get control back from its plain RTS. That takes a second entry of the PC
; stack, so in a `deep` call (of a recursive function, or by an interrupt handler) the stub moves its own return
; address to RAM. With `spill=always` every stub does.
include: parts/overlay.inc
option: spill deep always
within-bank: near
---
{ The overlay that common code is called from is not known. Its -1 cannot be part of a name. }
        .equ UNKNOWN, 9

        .macro reach_stub go, from, to, deep
        .if spill == "always"
        reach_numbered go, from < 0 ? UNKNOWN : from, to, 1;
        .else
        reach_numbered go, from < 0 ? UNKNOWN : from, to, deep;
        .endif
        .endm

        .macro reach_numbered go, from, to, deep
        .routine stub_##from##_##to##_##deep, bank
        .if deep
        hold toppcstack;
        .endif
        .if from == UNKNOWN
        hold pmovlay;
        .endif
        pmovlay = to;
        call (i6);
        .if from == UNKNOWN && deep
        modify(i3, m1);
        ay0 = dm(i3, m1);
        pmovlay = ay0;
        ay0 = dm(i3, m0);
        i6 = ay0;
        .elif from == UNKNOWN
        take_back pmovlay;
        .else
        pmovlay = from;
        .if deep
        take_back i6;
        .endif
        .endif
        .if deep
        jump (i6);
        .else
        rts;
        .endif
        .endroutine
        go stub_##from##_##to##_##deep;
        .endm

        .macro relay target, to, deep
        i6 = target;
        reach_stub plain_jump, -1, to, deep;
        .endm

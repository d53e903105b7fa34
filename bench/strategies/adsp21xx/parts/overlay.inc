; What the overlay strategies share. The way back from a far call is kept on a stack of its own, so it never lies
; above stacked arguments, and static frames can have it too. PMOVLAY is written only by code in the common area.
include: parts/near.inc
stack banks: pointer=i3 points=free
reserved: i3
registers: ay0 i6 m4
---
        .macro init
        i3 = banks_end - 1;
        pmovlay = 0;
        .endm

{ In the middle of a pop I3 points at a live word, so a handler steps over it. The run-time puts I3 back. }
        .macro irq_save
        modify(i3, m2);
        .endm

        .macro hold register
        ay0 = register;
        dm(i3, m2) = ay0;
        .endm

        .macro take_back register
        modify(i3, m1);
        ay0 = dm(i3, m0);
        register = ay0;
        .endm

{ The one call instruction that a near call would have too. }
        .macro counted_call routine
        .cause call
        call routine;
        .endm

        .macro plain_jump routine
        jump routine;
        .endm

summary: NOPs after each call free the low bits of its return address to hold the way back
source: Maarten Brock, in the thread of SDCC patch 47; packed=yes puts a target's bank in its aligned address
include: parts/marked-return.inc
option: packed no yes
sweep: packed=yes
align[packed=yes]: banks
---
        .macro call_far target, to
        .if packed == "yes"
        mov     dptr,#target + to
        .else
        mov     dptr,#target
        mov     a,#to
        .endif
        counted_call __far_call
        .cause  bank
        .rept BANK_MASK
        nop
        .endr
        .endm

        .macro mark_address
        xrl     a,@r0
        anl     a,#BANK_MASK
        xrl     a,@r0
        mov     @r0,a
        .endm

; With its low bits all set, the address is on one of the NOPs or just past them.
        .macro unmark_address
        mov     a,@r0
        orl     a,#BANK_MASK
        mov     @r0,a
        .endm

        .routine __far_call, bank
        .if packed == "yes"
        mov     a,dpl
        anl     dpl,#low(~BANK_MASK)
        .endif
        switch_and_enter
        .endroutine

summary: calls are aligned, and the low bits of the return address hold the way back
source: Maarten Brock, in the thread of SDCC patch 47
include: parts/marked-return.inc
---
; NOPs before the call make the low bits of its return address zero.
        .macro call_far target, to
        mov     dptr,#target
        mov     a,#to
        .align  BANK_MASK + 1, -3 & BANK_MASK
        .cause  call
        lcall   __far_call
        .endm

        .macro mark_address
        orl     a,@r0
        mov     @r0,a
        .endm

        .macro unmark_address
        xrl     a,@r0
        mov     @r0,a
        .endm

        .routine __far_call, bank
        switch_and_enter
        .endroutine

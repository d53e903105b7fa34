summary: target and bank in registers, one shared routine, and the old bank on the stack
source: SDCC's __banked functions; address=r0 leaves A and DPTR alone, as SDCC must
include: parts/stacked-bank.inc
option: address dptr r0
registers: a dpl dph
registers[address=r0]: r0 r1 r2
---
        .macro load_target target, to
        .if address == "dptr"
        mov     dptr,#target
        mov     a,#to
        .else
        mov     r0,#low(target)
        mov     r1,#high(target)
        mov     r2,#to
        .endif
        .endm

        .macro call_far target, to
        load_target target, to
        counted_call __far_call
        .endm

        .macro relay target, to
        load_target target, to
        jmp     __far_call
        .endm

        .routine __far_call, bank
        push    BANK_REGISTER
        .if address == "dptr"
        select_bank a
        jump_to_dptr
        .else
        push    ar0
        push    ar1
        xch     a,r2
        select_bank a
        mov     a,r2
        ret
        .endif
        .endroutine

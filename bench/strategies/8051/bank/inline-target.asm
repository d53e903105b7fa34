summary: each function has a relay that calls one dispatcher, with the target after that call as data
source: IAR's banked code model and its ?BDISPATCH
include: parts/stacked-bank.inc
registers: a dpl dph r0
---
        .macro call_far entry
        counted_call entry
        .endm

        .macro entry_stub target, to
        call    __dispatch
        .byte   to, low(target), high(target)
        .endm

        .macro relay target, to
        entry_stub target, to
        .endm

        .routine __dispatch, bank
        pop     dph
        pop     dpl
        push    BANK_REGISTER
        clr     a
        movc    a,@a+dptr
        select_bank a
        mov     a,#1
        movc    a,@a+dptr
        mov     r0,a
        mov     a,#2
        movc    a,@a+dptr
        mov     dph,a
        mov     dpl,r0
        jump_to_dptr
        .endroutine

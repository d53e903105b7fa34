; Far calls from code that does not know which bank is selected, to functions that end in a plain RET.
; The address of a routine that selects the present bank again is pushed above the return address.
include: parts/near.inc
registers: a dpl dph
return-registers:
holds: hardware=2
within-bank: near
---
; One entry of eight bytes for each select value.
        .routine __ways_back, bank
        .rept BANKS + 1, number
        select_bank #number
        ret
        .if number < BANKS
        nop
        .endif
        .endr
        .endroutine

; Enters the function at DPTR in that bank.
        .rept 16, number
        .routine __visit_##number, bank
        mov     a,BANK_REGISTER
        anl     a,#BANK_MASK
        swap    a
        rr      a
        add     a,#low(__ways_back)
        push    acc
        clr     a
        addc    a,#high(__ways_back)
        push    acc
        select_bank #number
        jump_to_dptr
        .endroutine
        .endr

        .macro relay target, to
        mov     dptr,#target
        jmp     __visit_##to
        .endm

; The bank latch. It cannot be read, so RAM has a copy, which is always written first, and only by code in the
; common area. A handler that comes between the two stores returns with the latch already where it was going.
cpu: 6801
include: parts/near.inc
registers: x
restores: a b
---
        .variable bank_copy, 1, near

; Selects the bank whose number is in that accumulator, `a` or `b`.
        .macro select_bank accumulator
        sta##accumulator bank_copy
        sta##accumulator BANK_REGISTER
        .endm

        .macro init
        ldaa    #1
        select_bank a
        .endm

; The one call instruction that a near call would have too.
        .macro counted_call routine
        .cause  call
        jsr     routine
        .endm

; Selects the bank whose number is on the stack, and keeps the result.
        .macro pull_bank
        stab    kept
        pulb
        select_bank b
        ldab    kept
        .endm

; Stacks the present bank's number and selects that in B. Any arguments in D wait in `kept`.
        .macro exchange_banks keep
        ldaa    bank_copy
        psha
        select_bank b
        take_back keep
        .endm

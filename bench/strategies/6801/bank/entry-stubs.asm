summary: an entry in the common area for each function that other banks call
source: Keil's BL51 code banking
include: parts/latch.inc
holds: hardware=3
within-bank: near
---
        .macro call_far entry
        counted_call entry
        .endm

        .macro entry_stub target, to, regargs
        ldx     #target
        switch_to to, regargs > 0
        .endm

        .macro relay target, to, regargs
        entry_stub target, to, regargs
        .endm

; A routine for each bank, and another if A may hold part of an argument.
        .macro switch_to to, keeps_a
        .routine switch_##to##_##keeps_a, bank
        .if keeps_a
        staa    kept
        .endif
        ldaa    bank_copy
        psha
        ldaa    #to
        select_bank a
        .if keeps_a
        ldaa    kept
        .endif
        jsr     0,x
        pull_bank
        rts
        .endroutine
        bra     switch_##to##_##keeps_a
        .endm

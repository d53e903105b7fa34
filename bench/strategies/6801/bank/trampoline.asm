summary: the target in X and its bank in B, one shared routine, the old bank on the stack
source: SDCC's stock trampoline
include: parts/latch.inc
holds: hardware=3
---
        .macro call_far target, to, regargs
        reach_trampoline counted_call, target, to, regargs ? 2 : 0
        .endm

        .macro relay target, to, regargs
        reach_trampoline bra, target, to, regargs ? 2 : 0
        .endm

; There is a second routine for calls that have an argument in D.
        .macro reach_trampoline go, target, to, keep
        .routine trampoline_##keep, bank
        exchange_banks keep
        jsr     0,x
        pull_bank
        rts
        .endroutine
        set_aside keep
        ldx     #target
        ldab    #to
        go      trampoline_##keep
        .endm

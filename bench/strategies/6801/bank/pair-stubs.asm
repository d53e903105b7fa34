summary: a stub for each pair of banks; calls within a bank are direct, and returns are plain
source: Frieder Ferlemann, "bankswitching revisited", SDCC patch 47
include: parts/latch.inc
option: common restore direct
sweep: common=direct
holds: hardware=2
within-bank: near
---
; A stub works in B. If that may hold an argument, the caller sets it aside and the stub takes it back.
        .macro call_far target, from, to, regargs
        set_aside regargs > 0
        ldx     #target
        reach_stub counted_call, from, to, regargs > 0
        .endm

        .macro relay target, to, regargs
        set_aside regargs > 0
        ldx     #target
        reach_stub bra, -1, to, regargs > 0
        .endm

; Both banks are known, so the return address is all that need be stacked. Common code has no bank of its own,
; so it looks up which stub to take.
        .macro reach_stub go, from, to, keep
        .if from < 0
        .routine visit_##to##_##keep, bank
        ldab    bank_copy
        .rept BANKS - 1, earlier
        decb
        reach_stub beq, earlier + 1, to, keep
        .endr
        reach_stub bra, BANKS, to, keep
        .endroutine
        go      visit_##to##_##keep
        .else
        .routine stub_##from##_##to##_##keep, bank
        ldab    #to
        select_bank b
        take_back keep
        jsr     0,x
        pshb
        ldab    #from
        select_bank b
        pulb
        rts
        .endroutine
        go      stub_##from##_##to##_##keep
        .endif
        .endm

; With no banked function waiting, the bank may stay as the callee leaves it.
        .if common == "direct"
        .macro call_from_common target, to, regargs
        set_aside regargs > 0
        ldab    #to
        select_bank b
        take_back regargs > 0
        counted_call target
        .endm
        .endif

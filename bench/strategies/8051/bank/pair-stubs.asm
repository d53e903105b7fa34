summary: a stub for each pair of banks; calls within a bank are direct, and returns are plain
source: Frieder Ferlemann, "bankswitching revisited", SDCC patch 47
include: parts/way-back.inc
option: common restore direct
sweep: common=direct
---
; Common code has no bank of its own, so it looks up the way back.
        .macro call_far target, from, to
        mov     dptr,#target
        .if from < 0
        counted_call __visit_##to
        .else
        counted_call __stub_##from##_##to
        .endif
        .endm

; Both banks are known, so one XRL switches either way, and the call pushes the way back.
        .rept 16, from
        .rept 16, to
        .routine __stub_##from##_##to, bank
        xrl     BANK_REGISTER,#from ^ to
        call    enter
        xrl     BANK_REGISTER,#from ^ to
        ret
enter:  jump_to_dptr
        .endroutine
        .endr
        .endr

        .if common == "direct"
        .macro call_from_common target, to
        call    __select_##to
        counted_call target
        .endm

        .rept 16, number
        .routine __select_##number, bank
        select_bank #number
        ret
        .endroutine
        .endr
        .endif

summary: the target and its bank follow the call as data
source: IAR's banked calls
include: parts/latch.inc
holds: hardware=3
---
        .macro call_far target, to, regargs
        call_with_data regargs ? 2 : 0
        .cause  bank
        fdb     target
        fcb     to
        .endm

; The return address stays pointing at the data, and the jump back steps over it.
        .macro call_with_data keep
        .routine call_inline_##keep, bank
        set_aside keep
        tsx
        ldx     0,x
        ldab    2,x
        ldx     0,x
        exchange_banks keep
        jsr     0,x
        pull_bank
        pulx
        jmp     3,x
        .endroutine
        counted_call call_inline_##keep
        .endm

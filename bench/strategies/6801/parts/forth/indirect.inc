; Indirect threading: an entry is the address of a code field, which holds the address of the code.
include: interpreter.inc
threading: addresses
---
entry_bytes = 2

        .macro run_entry
        ldx     0,x
        stx     <w
        ldx     0,x
        jmp     0,x
        .endm

        .macro code_enter
        fdb     * + 2
        .endm

        .macro colon_enter
        fdb     nest
        .endm

        .routine nest, call
        .count_call
        save_ip
        ldx     <w
        jmp     interpret_after_x
        .endroutine

        .macro execute_go
        ldx     <w
        ldx     0,x
        jmp     0,x
        .endm

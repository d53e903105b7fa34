; What direct and token threading share: an execution token is the address of code, and X holds it on entry.
include: interpreter.inc
include: split-stacks.inc
---
        .macro colon_enter
        jmp     nest
        .endm

        .routine nest, call
        .count_call
        stx     <w
        save_ip
        ldx     <w
        repeated inx, 3 - entry_bytes
        jmp     interpret_after_x
        .endroutine

        .macro execute_go
        ldx     <w
        jmp     0,x
        .endm

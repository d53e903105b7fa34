; What subroutine threading and native code share: a definition is machine code, and is called.
include: primitives.inc
include: split-stacks.inc
---
        .macro init_interpreter
        .endm

        .macro compile word
        bsr     word
        .endm

        .macro get_literal value
        get_d   value, "number"
        .endm

        .macro go_to target
        bra     target
        .endm

        .macro go_if yes, no, target
        yes     target
        .endm

        .macro exit_go
        rts
        .endm

        .macro execute_go
        ldx     <w
        jsr     0,x
        .endm

        .macro irq_save
        save_if_used w
        .endm

        .macro irq_restore
        restore_if_used w
        .endm

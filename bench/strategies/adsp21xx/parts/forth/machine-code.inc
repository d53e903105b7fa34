; What subroutine threading and native code share: a definition is machine code, and is called. The PC stack has
; 16 entries. Ten are for definitions, and the rest for a primitive, its DO loop, an interrupt and its handler.
; A definition that is `deep` moves its return address to the return stack in RAM.
include: primitives.inc
hardware-calls: 10
---
        .macro compile word
        call word;
        .endm

        .macro colon_enter deep
        .if deep
        si = toppcstack;
        push_address si;
        .endif
        .endm

        .macro exit_go deep
        .if deep
        pop_address i4;
        jump (i4);
        .else
        rts;
        .endif
        .endm

        .macro get_literal n, value
        n = value;
        .endm

        .macro go_to target
        jump target;
        .endm

        .macro go_if condition, holds, target
        jump_if condition, holds, target;
        .endm

        .macro skip_target
        .endm

        .macro execute token
        i4 = token;
        .endm

        .macro execute_go
        call (i4);
        .endm

        .macro irq_save
        save_pointers;
        .endm

        .macro irq_restore
        restore_pointers;
        .endm

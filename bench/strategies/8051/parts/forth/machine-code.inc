; What subroutine threading and native code share: a definition is machine code, and is called.
include: primitives.inc
include: split-stacks.inc
---
        .macro init_interpreter
        .endm

        .macro compile word
        call    word
        .endm

        .macro get_literal n, value
        cell_literal n, value
        .endm

        .macro branch_go target
        jmp     target
        .endm

        .macro go_if test, target
        test    target
        .endm

        .macro go_unless_equal byte, target
        cjne    a,byte,target
        .endm

        .macro exit_go
        ret
        .endm

        .macro execute token
        load_dptr token, "register"
        .endm

        .macro execute_go
        call    run_token
        .endm

        .routine run_token, call
        clr     a
        jmp     @a+dptr
        .endroutine

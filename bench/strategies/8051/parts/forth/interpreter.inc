; What indirect, direct and token threading share. Threads are in code space, which only MOVC reads. The model
; supplies `dispatch`, `skip_operand` and the routine `take_branch`.
; With `next=inline`, each primitive ends in its own copy of the inner interpreter.
include: primitives.inc
option: next shared inline
---
        .macro code_leave operand
        .if operand == "target"
        skip_operand
        .endif
        continue
        .endm

        .macro continue
        .if next == "inline"
        dispatch
        .else
        jmp     interpret
        .endif
        .endm

        .macro compile word
        .word   word
        .endm

        .macro compile_operand value
        .word   value
        .endm

        .macro init_interpreter
        .endm

; A cell of a thread has its high byte first.
        .macro read_code half
        .if half == "high"
        clr     a
        .else
        mov     a,#1
        .endif
        movc    a,@a+dptr
        .endm

; Follows the address at DPTR.
        .macro follow_dptr
        read_code low
        mov     r0,a
        read_code high
        mov     dph,a
        mov     dpl,r0
        .endm

; RET is the only computed jump that leaves DPTR alone.
        .macro push_code_address
        read_code low
        push    acc
        read_code high
        push    acc
        .endm

        .macro go_if test, target
        test    take_branch
        .endm

        .macro go_unless_equal byte, target
        cjne    a,byte,take_branch
        .endm

        .macro branch_go target
        jmp     take_branch
        .endm

; What indirect, direct and token threading share. `ip` points at the entry that is being run, and moves on
; before the next is read. The model supplies `entry_bytes` and `run_entry`, which goes to the word at 0,X.
; With `next=inline`, each primitive ends in its own copy of the inner interpreter.
include: primitives.inc
option: next shared inline
thread-pointer: ip
---
        .variable ip, 2, near

        .macro dispatch
        ldx     <ip
        repeated inx, entry_bytes
        stx     <ip
        run_entry
        .endm

        .routine interpret, dispatch
        ldx     <ip
interpret_after_x:
        repeated inx, entry_bytes
interpret_at_x:
        stx     <ip
        run_entry
        .endroutine

; The shared copy is placed after @, which is used most.
        .macro code_leave name, operand
        .if operand != "none"
        ldx     <ip
        inx
        inx
        jmp     interpret_after_x
        .elif next == "inline"
        dispatch
        .elif name == "fetch"
        .falls_into interpret
        .else
        jmp     interpret
        .endif
        .endm

        .macro compile word
        fdb     word
        .endm

        .macro compile_operand value
        fdb     value
        .endm

        .macro init_interpreter
        .endm

        .macro start_thread thread
        ldx     #thread
        jmp     interpret_at_x
        .endm

        .macro get_literal
        ldx     <ip
        get_d   entry_bytes, "indexed"
        .endm

        .macro go_to target
        ldx     <ip
        ldx     entry_bytes,x
        jmp     interpret_at_x
        .endm

        .macro go_if yes, no, target
        no      stay
        go_to   target
stay:
        .endm

        .macro save_ip
        push_direct ip, cache != 0
        .endm

        .macro exit_go
        pop_x
        jmp     interpret_after_x
        .endm

        .macro save_interpreter
        save_if_used w
        save_if_used ip
        .endm

        .macro restore_interpreter
        restore_if_used ip
        restore_if_used w
        .endm

        .macro irq_save
        save_interpreter
        .endm

        .macro irq_restore
        restore_interpreter
        .endm

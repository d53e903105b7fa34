; What indirect, direct and token threading share. Threads are in data memory, where an entry takes 16 bits, and
; I5 points at the next one. The model supplies `run_entry`, which goes to the word whose entry is in SI.
; With `next=shared`, primitives jump to one copy of the inner interpreter.
include: primitives.inc
option: next inline shared
threads: data
thread-pointer: i5
---
        .macro run_next
        .cause dispatch
        si = dm(i5, m5);
        run_entry;
        .endm

        .if next == "shared"
        .macro dispatch
        run_next;
        .endm
        .endif

        .routine interpret, dispatch
        run_next;
        .endroutine

        .macro code_leave
        .cause dispatch
        .if next == "inline"
        run_next;
        .else
        jump interpret;
        .endif
        .endm

        .macro compile_operand value
        .word value
        .endm

        .macro start_thread thread
        i5 = thread;
        run_next;
        .endm

        .macro get_literal n
        n = dm(i5, m5);
        .endm

        .macro go_to target
        si = dm(i5, m5);
        i5 = si;
        code_leave;
        .endm

        .macro go_if condition, holds, target
        si = dm(i5, m5);
        jump_if condition, holds, take_branch;
        .endm

        .routine take_branch, body
        i5 = si;
        code_leave;
        .endroutine

        .macro skip_target
        modify(i5, m5);
        .endm

        .macro exit_go
        pop_address i5;
        code_leave;
        .endm

        .macro irq_save
        save_pointers;
        save_index i5;
        save_index i6;
        .endm

        .macro irq_restore
        pop_address i6;
        pop_address i5;
        restore_pointers;
        .endm

cpu: 6801 6800
summary: token threading: an entry in a thread is one byte, which indexes a table of addresses
include: parts/forth/direct.inc
threading: tokens
tokens: 128
sweep: cache=1
sweep: cache=multi
---
; The table fills one page, so a token is the low byte of its entry's address.
entry_bytes = 1

        .variable table_entry, 2, near

        .macro init_interpreter
        ldx     #token_table
        stx     <table_entry
        .endm

        .macro token_table_start
        .align  256
token_table::
        .endm

        .macro token_entry word
        fdb     word
        .endm

        .macro compile word, token, escaped
        fcb     2 * token
        .if escaped
        fdb     word
        .endif
        .endm

        .macro run_entry
        .if cache != 0
        stab    <kept
        .endif
        ldab    0,x
        stab    <table_entry + 1
        .if cache != 0
        ldab    <kept
        .endif
        ldx     <table_entry
        ldx     0,x
        jmp     0,x
        .endm

        .routine token_escape, dispatch
        ldx     <ip
        inx
        inx
        stx     <ip
        dex
        ldx     0,x
        jmp     0,x
        .endroutine

        .macro irq_save
        save_interpreter
        save_if_used table_entry
        .endm

        .macro irq_restore
        restore_if_used table_entry
        restore_interpreter
        .endm

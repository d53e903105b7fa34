cpu: 8051
summary: token threading: an entry in a thread is one byte, which selects a jump in a table
include: parts/forth/direct.inc
threading: tokens
tokens: 83
sweep: cache=1
sweep: cache=multi
---
; The table follows the vectors, and a token is the low byte of its jump's address. The first page has room for
; 83 long jumps, though the linker makes most of them short.
        .variable token_page, 1, near

        .macro init_interpreter
        mov     token_page,#high(token_0)
        .endm

        .macro token_table_start
        .set    tokens_made, 0
        .endm

        .macro token_entry word
        numbered_jump tokens_made + 0, word
        .set    tokens_made, tokens_made + 1
        .endm

        .macro numbered_jump number, word
token_##number::
        jmp     word
        .endm

; If the table leaves its page, a token does not fit its byte, and the linker says so.
        .macro compile word, token, escaped
        .byte   token_##token - (token_0 & 0xFF00)
        .if escaped
        .word   word
        .endif
        .endm

        .macro dispatch
        next_thread_byte
        push    acc
        push    token_page
        ret
        .endm

        .routine token_escape, dispatch
        run_address
        .endroutine

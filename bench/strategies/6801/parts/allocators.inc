; Rees's ways to allocate and clear locals on the parameter stack, with the faults in his listings mended. Each
; takes a count of words, leaves the new pointer in X and zero in D.
;
; As he timed them, `loop` and `chain` clear the words before they move the pointer. An interrupt in between can
; spoil the zeros, but nothing that a C program may read.
---
; A call for each word.
        .macro allocate_by_calls words
        ldd     #0
        .rept words
        jsr     push_d
        .endr
        .endm

        .routine push_d, frame
        push_in_line 2
        rts
        .endroutine

; One routine, with the count in the direct page. Each call stays close to the pointer, where the stack is watched.
        .macro allocate_by_loop words
        .rept (words + 63) / 64, turn
        ldab    #turn ? 64 : (words - 1) % 64 + 1
        stab    work
        jsr     push_zero_words
        .endr
        .endm

        .routine push_zero_words, frame
        ldd     #0
        ldx     psp
next:   dex
        dex
        std     0,x
        dec     work
        bne     next
        stx     psp
        rts
        .endroutine

; An unrolled chain for up to four words, entered part of the way down for fewer.
        .macro allocate_by_chain words
        .rept words / 4
        jsr     chain_4
        .endr
        .if words % 4
        call_chain words % 4
        .endif
        .endm

        .macro call_chain words
        jsr     chain_##words
        .endm

        .routine chain_4, frame
        ldd     #0
        ldx     psp
        .rept 4, done
skip_##done:
        dex
        dex
        std     0,x
        .endr
        stx     psp
        rts
        .endroutine

        .macro chain_entry words, skipped
        .routine chain_##words, frame
        ldd     #0
        ldx     psp
        bra     skip_##skipped
        .endroutine
        .endm

        chain_entry 3, 1
        chain_entry 2, 2
        chain_entry 1, 3

; A routine for each size, which moves the pointer by one addition.
        .macro allocate_by_add words
        .routine add_words_##words, frame
        allocate_cleared 2 * words
        rts
        .endroutine
        jsr     add_words_##words
        .endm

; An odd byte is left over for a last step in line.
        .macro allocate_by_routine count
        .if count > 1
        allocate_by_##alloc count / 2
        .endif
        .if count % 2
        allocate_cleared 1
        .endif
        .endm

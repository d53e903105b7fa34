kind: runtime
cpu: 6801 6800
summary: start-up code, pseudo-registers and arithmetic, the same under every strategy
include: parts/words.inc
include: parts/multiply.inc
include: parts/divide.inc
include: parts/shift.inc
---
; Only the words that a program uses are linked.
        .variable upper, 2, near        ; with D, a long
        .variable right, 2, near        ; with X, a routine's second long
        .variable work, 2, near         ; these four are for routines and macros
        .variable kept, 2, near
        .variable spare, 2, near
        .variable extra, 2, near
        .rept 8, number
        .variable r##number, 2, near    ; arguments and variables
        .endr
        .rept 16, number
        .variable t##number, 2, near    ; the temporaries of one statement
        .endr

; Nothing can interrupt yet, so S serves as a second pointer for copying the initial values.
        .macro reset
        .vector $FFFE
        fdb     __reset
        .endvector
        lds     #__data_load - 1
        ldx     #__data_start
        bra     copied
copy:   pula
        staa    0,x
        inx
copied: cpx     #__data_start + __data_cells
        bne     copy

        ldx     #__zero_start
        bra     zeroed
zero:   clr     0,x
        inx
zeroed: cpx     #__zero_start + __zero_cells
        bne     zero
        lds     #hardware_end - 1
        .endm

        .macro store_result
        store_d __result
        .endm

        .macro halt
here:   bra     here
        .endm

; X += the word after the call. It keeps A, B and the flags, for a slot that no index offset reaches.
        .routine add_to_x, locals
        stx     work
        psha
        tpa
        psha
        tsx
        ldx     2,x
        ldaa    work + 1
        adda    1,x
        staa    work + 1
        ldaa    work
        adca    0,x
        staa    work
        tsx
        ldaa    3,x
        adda    #2
        staa    3,x
        bcc     passed
        inc     2,x
passed: ldx     work
        pula
        tap
        pula
        rts
        .endroutine

        .macro save_if_used cell
        .if used(cell)
        push_word cell
        .endif
        .endm

        .macro restore_if_used cell
        .if used(cell)
        pull_word cell
        .endif
        .endm

        .macro restore_numbered letter, number
        restore_if_used letter##number
        .endm

; The CPU stacks its own registers.
        .macro irq_save
        save_if_used upper
        save_if_used right
        save_if_used work
        save_if_used kept
        save_if_used spare
        save_if_used extra
        .rept 8, number
        save_if_used r##number
        .endr
        .rept 16, number
        save_if_used t##number
        .endr
        .endm

        .macro irq_restore
        .rept 16, number
        restore_numbered t, 15 - number
        .endr
        .rept 8, number
        restore_numbered r, 7 - number
        .endr
        restore_if_used extra
        restore_if_used spare
        restore_if_used kept
        restore_if_used work
        restore_if_used right
        restore_if_used upper
        .endm

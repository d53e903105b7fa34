; Where cells are kept on the 6800 and 6801. D, or A and B, is the only real register that is free to hold one:
; X does the dispatch and addresses the stacks. The others are words in the direct page.
include: ../forth/common.inc
registers: d t0 t1 t2 t3
accumulator: d
state 1: d
state 2: t0 d
states[cache=multi]: 0 1 2
states[cache=multi,cpu=6800]: 0 1

operand direct: t0 t1 t2 t3
operand any: direct stack literal
---
; None of the cell_ and stack_ macros changes the carry, which takes a test past them to its branch.

; One instruction on a byte of a cell (0 is the high one), or on all of it, wherever the cell is.
        .macro on_byte instruction, byte, cell, where
        .if where == "stack"
        instruction 2 * cell + byte,x
        .elif where == "indexed"
        instruction cell + byte,x
        .elif where == "number" || where == "address"
        instruction #byte ? low(cell) : high(cell)
        .elif where == "memory"
        instruction cell + byte
        .else
        instruction <cell + byte
        .endif
        .endm

        .macro on_word instruction, cell, where
        .if where == "number" || where == "address"
        instruction #cell
        .else
        on_byte instruction, 0, cell, where
        .endif
        .endm

; On D: one instruction on the 6801, and on the 6800 one for each half.
        .macro on_d whole, first, second, cell, where
        .if cpu == 6801
        on_word whole, cell, where
        .else
        on_byte first, 1, cell, where
        on_byte second, 0, cell, where
        .endif
        .endm

        .macro get_d cell, where="direct"
        on_d    ldd, ldab, ldaa, cell, where
        .endm

        .macro put_d cell, where="direct"
        on_d    std, stab, staa, cell, where
        .endm

        .macro add_to_d cell, where="direct"
        on_d    addd, addb, adca, cell, where
        .endm

        .macro take_from_d cell, where="direct"
        on_d    subd, subb, sbca, cell, where
        .endm

        .macro get_x cell, where
        .if where == "d"
        put_d   work
        ldx     <work
        .else
        on_word ldx, cell, where
        .endif
        .endm

        .macro to_register to, cell, where
        .if to == "d"
        get_d   cell, where
        .else
        get_x   cell, where
        stx     <to
        .endif
        .endm

        .macro cell_move to, from
        .if from == "d"
        put_d   to
        .else
        to_register to, from, "direct"
        .endif
        .endm

        .macro cell_literal to, value
        to_register to, value, "number"
        .endm

        .macro cell_load to, offset
        to_register to, offset, "stack"
        .endm

; A cell comes from the direct page only when D is in use.
        .macro cell_store offset, from
        .if from == "d"
        put_d   offset, "stack"
        .else
        psha
        ldaa    <from
        staa    2 * offset,x
        ldaa    <from + 1
        staa    2 * offset + 1,x
        pula
        .endif
        .endm

; Pushes a word of the direct page. The 6800 has to borrow A, which it puts back if `keep` is set.
        .macro push_direct cell, keep
        .if cpu == 6801
        ldx     <cell
        pshx
        .exitm
        .endif
        .if keep
        staa    <kept
        .endif
        ldaa    <cell + 1
        psha
        ldaa    <cell
        psha
        .if keep
        ldaa    <kept
        .endif
        .endm

        .macro repeated instruction, times
        .rept times
        instruction
        .endr
        .endm

        .macro pop_x
        .if cpu == 6801
        pulx
        .else
        tsx
        ldx     0,x
        ins
        ins
        .endif
        .endm

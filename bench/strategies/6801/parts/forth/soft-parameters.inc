; The parameter stack is kept by software, and `psp` points at its top cell. STX changes the pointer in one
; instruction, and a cell is stored only after the pointer has made room for it.
stack data: pointer=psp width=2 answer=yes
---
        .variable psp, 2, near

        .macro init_parameters
        ldx     #data_end
        stx     <psp
        .endm

        .macro stack_point
        ldx     <psp
        .endm

        .macro stack_adjust cells, pointed
        .if !pointed
        stack_point
        .endif
        .if cells > 0
        repeated inx, 2 * cells
        .else
        repeated dex, -2 * cells
        .endif
        stx     <psp
        .endm

parameters_end = data_end

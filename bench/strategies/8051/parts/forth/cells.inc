; Where cells are kept on the 8051: three pairs of registers, then two words of direct RAM. R1 points into a stack.
; A, B, R0 and, unless it holds the thread pointer, DPTR are free in every primitive.
;
; The cache fills from R6-R7 on, so a push or a pop between states moves no other cell.
include: ../forth/common.inc
registers: r67 r45 r23 spare0 spare1
state 1: r67
state 2: r67 r45
state 3: r67 r45 r23
states[cache=multi]: 0 1 2 3

operand value: register literal
operand deepest: register stack
---
; None of the cell_ and stack_ macros changes the carry, which takes a test past them to its branch.

; The bytes of a cell are NAME_low and NAME_high, and NAME_at is the direct address of the first.
r67_low = r6
r67_high = r7
r67_at = 6
r45_low = r4
r45_high = r5
r45_at = 4
r23_low = r2
r23_high = r3
r23_at = 2

        .variable spare0, 2, near
spare0_low = spare0
spare0_high = spare0 + 1
spare0_at = spare0
        .variable spare1, 2, near
spare1_low = spare1
spare1_high = spare1 + 1
spare1_at = spare1

; One instruction whose source is the `low` or `high` half of a cell or a literal.
        .macro on_half instruction, to, half, cell, where="register"
        .if where == "number" || where == "address"
        instruction to,#half(cell)
        .else
        instruction to,cell##_##half
        .endif
        .endm

; A cell on the stack is popped, so its halves must be taken once each, the low one first.
        .macro get_half half, cell, where="register"
        .if where == "stack"
        pop_a
        .else
        on_half mov, a, half, cell, where
        .endif
        .endm

; No instruction has two of R0-R7, so one goes by its address.
        .macro copy_to_register to, half, cell, where="register"
        .if where == "r67" || where == "r45" || where == "r23"
        mov     to,cell##_at + (half == "high")
        .else
        on_half mov, to, half, cell, where
        .endif
        .endm

        .macro cell_move to, from, where="register"
        .if to == "r67" || to == "r45" || to == "r23"
        mov     to##_low,from##_at
        mov     to##_high,from##_at + 1
        .else
        on_half mov, to##_low, low, from, where
        on_half mov, to##_high, high, from, where
        .endif
        .endm

        .macro cell_literal to, value
        mov     to##_low,#low(value)
        mov     to##_high,#high(value)
        .endm

        .macro copy_if_apart to, from
        .if to != from
        cell_move to, from
        .endif
        .endm

        .macro load_dptr cell, where
        .if where == "number" || where == "address"
        mov     dptr,#cell
        .else
        mov     dpl,cell##_low
        mov     dph,cell##_high
        .endif
        .endm

        .macro repeated instruction, operand, times
        .rept times
        instruction operand
        .endr
        .endm

; On every stack the low byte is on top, where arithmetic wants it.
        .macro push_internal cell
        push    cell##_at + 1
        push    cell##_at
        .endm

        .macro pop_internal cell
        pop     cell##_at
        pop     cell##_at + 1
        .endm

; Copies the cell of the CPU's stack whose low byte R0 points at.
        .macro read_internal cell
        mov     a,@r0
        mov     cell##_low,a
        dec     r0
        mov     a,@r0
        mov     cell##_high,a
        .endm

; The stacks in external RAM grow down within the page that P2 selects. The pointer moves before a store and
; after a load.
        .macro push_paged cell, pointer=r1
        dec     pointer
        mov     a,cell##_high
        movx    @pointer,a
        dec     pointer
        mov     a,cell##_low
        movx    @pointer,a
        .endm

; Leaves the pointer at the high byte.
        .macro read_paged cell, pointer
        movx    a,@pointer
        mov     cell##_low,a
        inc     pointer
        movx    a,@pointer
        mov     cell##_high,a
        .endm

        .macro pop_paged cell
        read_paged cell, r1
        inc     r1
        .endm

        .macro read_paged_top cell
        read_paged cell, r1
        dec     r1
        .endm

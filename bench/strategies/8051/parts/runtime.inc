kind: runtime
cpu: 8051
summary: start-up code, arithmetic and tagged pointers, the same under every strategy
---
; Direct RAM for a statement that has more values than there are free registers. Nothing is
; kept there across a call, and only the cells that a program uses are linked.
SCRATCH_CELLS = 24
        .rept SCRATCH_CELLS, cell
        .variable __scratch##cell, 1, near
        .endr

; Starts a loop of `count` turns, which may be none. It ends with two DJNZ at `test`.
        .macro count_turns count
        mov     r6,#low(count + 1)
        mov     r7,#high(count + 256)
        .endm

        .macro reset
        .vector 0
        ljmp    __reset
        .endvector
        mov     sp,#hardware_start - 1

        mov     dptr,#__data_load       ; initial values, through P2 and R0
        mov     r0,#low(__data_start)
        mov     p2,#high(__data_start)
        count_turns __data_cells
        sjmp    copied
copy:   clr     a
        movc    a,@a+dptr
        inc     dptr
        movx    @r0,a
        inc     r0
        cjne    r0,#0,copied
        inc     p2
copied: djnz    r6,copy
        djnz    r7,copy

        mov     dptr,#__zero_start
        count_turns __zero_cells
        clr     a
        sjmp    zeroed
zero:   movx    @dptr,a
        inc     dptr
zeroed: djnz    r6,zero
        djnz    r7,zero
        .endm

        .macro bring_to_a register
        .if register != "A"
        mov     a,register
        .endif
        .endm

        .macro store_result low, high
        .if low == "B"
        bring_to_a high
        xch     a,b
        .else
        mov     b,high
        bring_to_a low
        .endif
        mov     dptr,#__result
        movx    @dptr,a
        inc     dptr
        mov     a,b
        movx    @dptr,a
        .endm

        .macro halt
here:   sjmp    here
        .endm

; Compiled code names R0-R7 by their addresses, so a handler cannot just switch register banks.
        .macro irq_save
        push    psw
        push    acc
        push    b
        push    dpl
        push    dph
        .rept 8, number
        push    number
        .endr
        .rept SCRATCH_CELLS, cell
        .if used(__scratch##cell)
        push    __scratch##cell
        .endif
        .endr
        .endm

        .macro restore_scratch cell
        .if used(__scratch##cell)
        pop     __scratch##cell
        .endif
        .endm

        .macro irq_restore
        .rept SCRATCH_CELLS, cell
        restore_scratch SCRATCH_CELLS - 1 - cell
        .endr
        .rept 8, number
        pop     7 - number
        .endr
        pop     dph
        pop     dpl
        pop     b
        pop     acc
        pop     psw
        .endm

        .include "parts/pointers.inc"
        .include "parts/multiply.inc"
        .include "parts/divide.inc"

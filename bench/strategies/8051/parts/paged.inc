; Arguments and locals in one page of external RAM, which P2 selects for MOVX @Ri. By default nothing
; but linkage goes on the hardware stack: a value that lives across a call stays in the frame.
option: saves frame caller callee
include: parts/registers.inc
include: parts/bytes.inc
option: clear no yes
kind: frame
stack data: pointer=__data_pointer width=1 space=X grows=up points=free size=255 align=256
frame: data
---
        .variable __data_pointer, 1, near

        .macro init
        mov     p2,#high(data_start)
        mov     __data_pointer,#low(data_start)
        .endm

; Takes `count` bytes and leaves the address of the first in A.
        .macro push_args count
        .if count == 1
        mov     a,__data_pointer
        inc     __data_pointer
        .else
        offset_from __data_pointer, count
        xch     a,__data_pointer
        .endif
        .endm

        .macro load_args offset, count
        offset_from __data_pointer, offset - count
        .endm

        .macro drop_args count
        move_pointer __data_pointer, -count
        .endm

; The pointer moves first, so that a handler cannot take what has been cleared.
        .macro allocate locals
        .if clear == "no" || locals == 0
        move_pointer __data_pointer, locals
        .else
        push_args locals
        mov     r0,a
        clr     a
        .if locals <= 4
        movx    @r0,a
        .rept locals - 1
        inc     r0
        movx    @r0,a
        .endr
        .else
        .if passing == "dptr" && regargs > 0
        .unsupported "the loop that clears locals counts in B, in which passing=dptr has an argument"
        .endif
        mov     b,#locals
again:  movx    @r0,a
        inc     r0
        djnz    b,again
        .endif
        .endif
        .endm

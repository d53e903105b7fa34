; Frames on the hardware stack, in internal RAM. SP points at the last byte pushed.
include: parts/registers.inc
include: parts/bytes.inc
option: clear no yes
kind: frame
frame: hardware
bias: -1
---
        .macro allocate locals
        .if clear == "no" || locals == 0
        move_pointer sp, locals
        .elif locals <= 4
        clr     a
        .rept locals
        push    acc
        .endr
        .else
        clr     a
        mov     r0,#locals
again:  push    acc
        djnz    r0,again
        .endif
        .endm

        .macro drop_args count
        move_pointer sp, -count
        .endm

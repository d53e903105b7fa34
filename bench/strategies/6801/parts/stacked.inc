; The options and registers of every frame on a stack, so that the frames differ only in what they are about.
kind: frame
cpu: 6801 6800
option: regargs 0 1 2 3
option: clear no yes
option: direct no yes
include: parts/words.inc
regargs: $regargs
argument-registers: b a upper, r0 r1, r1 r2, r2 r3
result-registers: b a upper
scratch[direct=yes]: r0 r1 r2 r3 r4 r5 r6 r7
restores: a b
---
; Clears `count` bytes from X up. It changes A, B and X.
        .macro clear_by_loop count
        ldaa    #(count - 1) >> 8
        ldab    #(count - 1) & $FF
next:   clr     0,x
        inx
        subb    #1
        sbca    #0
        bcc     next
        .endm

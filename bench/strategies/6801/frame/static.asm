summary: arguments and locals at fixed addresses, overlaid by the call graph; no recursion
source: FORTRAN, and the default of Keil C51 and SDCC
kind: frame
cpu: 6801 6800
option: regargs 0 1
option: space near ram
frame: static
static-space: $space
regargs: $regargs
argument-registers: b a upper
result-registers: b a upper
---
; A frame is there before the program starts.
        .macro enter
        .endm

        .macro leave
        .endm

summary: arguments and locals at fixed addresses, overlaid by the call graph; no recursion
source: the default of Keil C51 and of SDCC
kind: frame
option: space near ram
include: parts/registers.inc
frame: static
static-space: $space
---
; A frame is there before the program starts.
        .macro enter
        .endm

        .macro leave
        .endm

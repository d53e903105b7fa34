summary: arguments and locals at fixed addresses, overlaid by the call graph; no recursion
source: FORTRAN, and most hand-written ADSP code
include: parts/registers.inc
frame: static
---
{ A frame is there before the program starts. }
        .macro enter
        .endm

        .macro leave
        .endm

; The registers of every built-in frame, so that frames differ only in what they are about.
option: regargs 0 1 2 3
option: passing rn dptr
option: saves caller callee frame
cpu: 8051
regargs: $regargs
result-registers: r6 r7 r5, r4 r5 r6 r7
argument-registers: r6 r7, r4 r5, r2 r3, r2 r3 r1, r6 r7 r5, r4 r5 r6 r7
argument-registers[saves=callee]: r6 r7, r4 r5, r6 r7 r5, r4 r5 r6 r7
argument-registers[passing=dptr]: dpl dph b, r6 r7, r4 r5, r6 r7 r5, r4 r5 r6 r7
preserved[saves=callee]: r1 r2 r3
saves[saves=frame]: frame
---
; For code of a frame that needs DPTR while the arguments are still in their registers.
        .macro need_dptr
        .if passing == "dptr" && regargs > 0
        .unsupported "the frame's own code needs DPTR, in which passing=dptr has an argument"
        .endif
        .endm

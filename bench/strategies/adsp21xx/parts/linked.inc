; Frames with M6 as their pointer. It is the value that I7 had on entry, so the first argument is at M6 + 1.
include: parts/stacked.inc
base: link
---
        .macro load_base offset
        .if offset == 0
        i4 = m6;
        .else
        i4 = offset & 0x3FFF;
        modify(i4, m6);
        .endif
        .endm

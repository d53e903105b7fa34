; Frames without a frame pointer: the compiler knows how far I7 has moved.
include: parts/stacked.inc
base: stack
bias: -1
---
        .macro load_base offset
        i4 = i7;
        advance i4, offset;
        .endm

        .macro enter locals
        allocate locals;
        .endm

        .macro leave locals, drop
        .if locals == 0
        .cause args
        .endif
        advance i7, locals + drop;
        .endm

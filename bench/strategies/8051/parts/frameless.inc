; On the hardware stack with no frame pointer: the compiler knows how much has been pushed.
include: parts/internal.inc
base: stack
---
        .macro enter locals
        allocate locals
        .endm

        .macro leave locals
        move_pointer sp, -locals
        .endm

        .macro load_base offset
        offset_from sp, offset
        .endm

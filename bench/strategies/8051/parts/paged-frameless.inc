; The paged stack with no frame pointer.
include: parts/paged.inc
base: stack
---
        .macro enter locals
        allocate locals
        .endm

        .macro leave locals, drop
        move_pointer __data_pointer, -locals - drop
        .endm

        .macro load_base offset
        offset_from __data_pointer, offset
        .endm

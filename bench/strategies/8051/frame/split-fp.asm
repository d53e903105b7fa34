summary: arguments and locals in a page of external RAM; frame pointers are stacked beside the return addresses
source: SDCC's --xstack, and Joel Rees's split stack
include: parts/paged.inc
include: parts/linked.inc
---
; A function with nothing on the data stack needs no frame.
        .macro enter locals, args
        .if locals + args > 0
        push    __frame_pointer
        .if clear == "no" && locals > 1
        push_args locals
        mov     __frame_pointer,a
        .else
        mov     __frame_pointer,__data_pointer
        allocate locals
        .endif
        .endif
        .endm

        .macro leave locals, args
        unlink_frame __data_pointer, locals, args
        .endm

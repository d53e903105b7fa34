; Frames with a pointer in direct RAM, whose old value is pushed on the hardware stack.
base: link
---
        .variable __frame_pointer, 1, near

        .macro load_base offset
        offset_from __frame_pointer, offset
        .endm

; A function with no locals and no stacked arguments has made no frame.
        .macro unlink_frame stack_pointer, locals, args
        .if locals == 1
        dec     stack_pointer
        .elif locals > 1
        mov     stack_pointer,__frame_pointer
        .endif
        .if locals + args > 0
        pop     __frame_pointer
        .endif
        .endm

; Arithmetic on one-byte stack and frame pointers.
---
; A = the pointer plus the offset.
        .macro offset_from pointer, offset
        mov     a,pointer
        .if offset == 1
        inc     a
        .elif offset == -1
        dec     a
        .elif offset != 0
        add     a,#low(offset)
        .endif
        .endm

; Three steps take as long as an addition, and as many bytes.
        .macro move_pointer pointer, distance
        .if distance > 3 || distance < -3
        offset_from pointer, distance
        mov     pointer,a
        .elif distance > 0
        .rept distance
        inc     pointer
        .endr
        .else
        .rept -distance
        dec     pointer
        .endr
        .endif
        .endm

summary: one stack in internal RAM, with frames linked through a pointer in direct RAM
source: SDCC's --stack-auto
option: entry inline shared
include: parts/internal.inc
include: parts/linked.inc
link: 1
---
; A function with nothing on the stack needs no frame.
        .macro enter locals, args
        .if entry == "shared" && locals + args > 0
        need_dptr
        .if clear == "no" && locals > 0
        mov     a,#locals
        call    __enter_with_locals
        .else
        call    __enter
        allocate locals
        .endif
        .elif locals + args > 0
        push    __frame_pointer
        mov     __frame_pointer,sp
        allocate locals
        .endif
        .endm

        .macro leave locals, args
        unlink_frame sp, locals, args
        .endm

        .macro leave_return locals, args
        .if entry == "shared" && locals + args > 0
        jmp     __leave
        .else
        leave   locals, args
        .cause  call
        ret
        .endif
        .endm

        .routine __enter, frame
        clr     a
        .falls_into __enter_with_locals
        .endroutine

; A has the size of the locals.
        .routine __enter_with_locals, frame
        pop     dph
        pop     dpl
        push    __frame_pointer
        mov     __frame_pointer,sp
        add     a,sp
        mov     sp,a
        clr     a
        jmp     @a+dptr
        .endroutine

        .routine __leave, frame
        mov     sp,__frame_pointer
        pop     __frame_pointer
        .cause  call
        ret
        .endroutine

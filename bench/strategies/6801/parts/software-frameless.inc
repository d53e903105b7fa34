; A frame on the parameter stack that is found from that stack's pointer.
include: parts/software.inc
option: entry inline shared
---
        .macro load_base
        ldx     psp
        .endm

        .macro push_arg bytes
        .if entry == "shared"
        .routine push_##bytes, args
        push_in_line bytes
        rts
        .endroutine
        jsr     push_##bytes
        .else
        push_in_line bytes
        .endif
        .endm

        .macro enter locals, keep
        .if entry == "shared" && locals
        .routine enter_##locals##_##keep, frame
        allocate locals, keep
        rts
        .endroutine
        jsr     enter_##locals##_##keep
        .elif locals
        allocate locals, keep
        .endif
        .endm

; One move frees the locals and the arguments. Without locals it is all the arguments' doing.
        .macro leave locals, drop, keep
        .if locals == 0
        .cause  args
        .endif
        .if locals + drop
        move_psp locals + drop, keep
        .endif
        .endm

        .macro leave_return locals, drop, keep
        .if entry == "shared" && locals + drop
        .routine leave_##locals##_##drop##_##keep, frame
        leave   locals, drop, keep
        .cause  call
        rts
        .endroutine
        jmp     leave_##locals##_##drop##_##keep
        .else
        leave   locals, drop, keep
        .cause  call
        rts
        .endif
        .endm

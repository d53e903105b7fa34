summary: one stack, with frames linked through a pointer in the direct page
source: J. M. Rees, "Single-stack Stack Frame Example: 6801"
include: parts/hardware.inc
option: entry inline shared
base: locals
link: 2
---
; Index offsets are unsigned, so the frame pointer is below the locals.
        .variable fp, 2, near

        .macro load_base
        ldx     fp
        .endm

        .macro link_frame locals, keep
        push_word fp, keep
        allocate locals, keep
        tsx
        stx     fp
        .endm

        .macro unlink_frame locals, keep
        release locals, keep
        pull_word fp, keep
        .endm

; A function with nothing on the stack needs no frame.
        .macro enter locals, args, keep
        .if entry == "shared" && locals + args
        .routine enter_##locals##_##keep, frame
        pull_word spare, keep
        link_frame locals, keep
        ldx     spare
        jmp     0,x
        .endroutine
        jsr     enter_##locals##_##keep
        .elif locals + args
        link_frame locals, keep
        .endif
        .endm

        .macro leave locals, args, keep
        .if locals + args
        unlink_frame locals, keep
        .endif
        .endm

        .macro leave_return locals, args, keep
        .if entry == "shared" && locals + args
        .routine leave_##locals##_##keep, frame
        unlink_frame locals, keep
        .cause  call
        rts
        .endroutine
        jmp     leave_##locals##_##keep
        .else
        leave   locals, args, keep
        .cause  call
        rts
        .endif
        .endm

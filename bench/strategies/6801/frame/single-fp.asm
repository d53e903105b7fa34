summary: one stack, with frames linked through a pointer in the direct page
source: J. M. Rees's single-stack frames for the 6801, and chibicc-6800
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

; A function with nothing on the stack needs no frame.
        .macro enter locals, args, keep
        .if entry == "shared" && locals + args
        .routine enter_##locals, frame
        ldx     #locals + 1
        bra     enter_counted
        .endroutine
        bsr     enter_##locals
        .elif locals + args
        push_word fp, keep
        allocate locals, keep
        tsx
        stx     fp
        .endif
        .endm

        .macro leave locals, args, keep
        .if locals + args
        release locals, keep
        pull_word fp, keep
        .endif
        .endm

        .macro leave_return locals, args, keep
        .if entry == "shared" && locals + args
        release locals > LONGEST_EXIT ? locals : 0, keep
        jump_to_exit locals > LONGEST_EXIT ? 0 : locals
        .else
        leave   locals, args, keep
        .cause  call
        rts
        .endif
        .endm

; The shared entry, for X - 1 bytes of locals. It gives up speed for size.
        .routine enter_counted, frame
        stx     work
        pull_word spare, 2
        push_word fp, regargs ? 2 : 0
        ldx     work
        bra     count
next:   allocate_byte
count:  dex
        bne     next
        tsx
        stx     fp
        ldx     spare
        jmp     0,x
        .endroutine

        .macro allocate_byte
        des
        .if clear == "yes"
        stx     work
        tsx
        clr     0,x
        ldx     work
        .endif
        .endm

; The shared exit: a run of INS, entered as far up as there are locals.
LONGEST_EXIT = 12

        .macro jump_to_exit bytes
        bra     exit_##bytes
        .endm

        .macro exit_step bytes, fewer
        .routine exit_##bytes, frame
        ins
        .falls_into exit_##fewer
        .endroutine
        .endm

        .rept LONGEST_EXIT, fewer
        exit_step fewer + 1, fewer
        .endr

        .routine exit_0, frame
        pull_word fp, 2
        .cause  call
        rts
        .endroutine

; A frame on the parameter stack that is found from that stack's pointer.
include: parts/software.inc
option: entry inline shared
---
        .macro load_base
        ldx     psp
        .endm

; Under entry=shared, a move of the pointer enters a run of INX or DEX as far up as it has bytes to go.
LONGEST_RUN = 12

        .macro run_step step, bytes, fewer, cause
        .routine step##_##cause##_##bytes, cause
        step
        .falls_into step##_##cause##_##fewer
        .endroutine
        .endm

        .macro define_run step, cause, return_cause
        .rept LONGEST_RUN, fewer
        run_step step, fewer + 1, fewer, cause
        .endr
        .routine step##_##cause##_0, cause
        stx     psp
        .cause  return_cause
        rts
        .endroutine
        .endm

        define_run dex, frame, frame
        define_run inx, frame, call
        define_run inx, args, args

        .macro enter_run go, step, cause, bytes
        ldx     psp
        go      step##_##cause##_##bytes
        .endm

        .macro push_arg bytes
        .if entry == "shared"
        .routine push_##bytes, args
        push_in_line bytes
        rts
        .endroutine
        bsr     push_##bytes
        .else
        push_in_line bytes
        .endif
        .endm

        .macro drop_args bytes, keep
        .if entry == "shared" && bytes > 2 && bytes <= LONGEST_RUN
        enter_run bsr, inx, args, bytes
        .else
        move_psp bytes, keep
        .endif
        .endm

        .macro enter locals, keep
        .if entry == "shared" && clear == "no" && locals > 2 && locals <= LONGEST_RUN
        enter_run bsr, dex, frame, locals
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
        .if entry == "shared" && locals + drop > 0 && locals + drop <= LONGEST_RUN
        enter_run bra, inx, frame, locals + drop
        .else
        leave   locals, drop, keep
        .cause  call
        rts
        .endif
        .endm

; Arguments and locals on the hardware stack.
include: parts/stacked.inc
---
        .macro push_arg bytes
        pshb
        .if bytes == 2
        psha
        .endif
        .endm

        .if cpu == 6801
        .macro push_x
        pshx
        .endm
        .endif

; LDS moves S at one stroke, so an interrupt finds it either before or after.
        .macro add_to_s amount, keep
        sts     work
        add_constant work, work, amount, keep
        lds     work
        .endm

        .macro reserve count, keep
        .if count > (cpu == 6801 ? 12 : 8) + 2 * keep
        add_to_s -count, keep
        .elif cpu == 6801
        .rept count / 2
        pshx
        .endr
        .rept count % 2
        des
        .endr
        .else
        .rept count
        des
        .endr
        .endif
        .endm

        .macro push_zeros count, keep
        .if count > 32
        set_aside keep
        reserve count, 0
        tsx
        clear_by_loop count
        take_back keep
        .elif cpu == 6801 && count > 1
        ldx     #0
        .rept count / 2
        pshx
        .endr
        push_zeros count % 2, keep
        .elif count == 1 && keep > 1
        des
        tsx
        clr     0,x
        .elif count
        set_aside keep & 2
        clra
        .rept count
        psha
        .endr
        take_back keep & 2
        .endif
        .endm

        .macro allocate count, keep
        .if clear == "yes"
        push_zeros count, keep
        .else
        reserve count, keep
        .endif
        .endm

        .macro release count, keep
        .if cpu == 6801 && count <= (keep ? 8 : 5)
        .rept count / 2
        pulx
        .endr
        .rept count % 2
        ins
        .endr
        .elif cpu == 6801 && count < 256
        set_aside keep > 0
        tsx
        ldab    #count
        abx
        txs
        take_back keep > 0
        .elif cpu == 6800 && count <= (keep > 1 ? 10 : 8)
        .rept count
        ins
        .endr
        .else
        add_to_s count, keep
        .endif
        .endm

        .macro drop_args bytes, keep
        release bytes, keep
        .endm

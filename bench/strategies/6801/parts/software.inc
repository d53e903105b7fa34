; Arguments and locals on a parameter stack, whose pointer is in the direct page. The pointer moves by one STX
; or STD, and before anything is stored in the room that it makes, so an interrupt may use the stack too.
include: parts/stacked.inc
stack data: pointer=psp width=2
frame: data
---
        .variable psp, 2, near

        .macro init
        ldx     #data_end
        stx     psp
        .endm

; Leaves the new pointer in X. The compiler drops a load of X that is needless.
        .macro move_psp amount, keep
        .if amount == 0
        ldx     psp
        .elif cpu == 6801 && amount > (keep ? 4 : 2) && amount < 256
        set_aside keep > 0
        ldx     psp
        ldab    #amount
        abx
        stx     psp
        take_back keep > 0
        .elif (amount < 0 ? -amount : amount) <= (cpu == 6801 ? 2 + 3 * (keep > 0) : 5 + 2 * (keep > 1))
        ldx     psp
        .rept amount < 0 ? -amount : 0
        dex
        .endr
        .rept amount > 0 ? amount : 0
        inx
        .endr
        stx     psp
        .elif cpu == 6801
        add_constant psp, psp, amount, keep
        ldx     psp
        .else
        add_constant work, psp, amount, keep
        ldx     work
        stx     psp
        .endif
        .endm

; Stores B, or D, at an offset from X.
        .macro store_indexed offset, bytes
        .if bytes == 1
        stab    offset,x
        .elif cpu == 6801
        std     offset,x
        .else
        staa    offset,x
        stab    offset + 1,x
        .endif
        .endm

        .macro push_in_line bytes
        move_psp -bytes, bytes
        store_indexed 0, bytes
        .endm

        .macro drop_args bytes, keep
        move_psp bytes, keep
        .endm

; Leaves the new pointer in X, and changes A and B.
        .macro allocate_cleared count
        move_psp -count, 0
        .if count > 32
        clear_by_loop count
        ldx     psp
        .elif count
        clrb
        .if count > 1
        clra
        .endif
        .rept count / 2, word
        store_indexed 2 * word, 2
        .endr
        .rept count % 2
        store_indexed count - 1, 1
        .endr
        .endif
        .endm

; Leaves the new pointer in X.
        .macro allocate count, keep
        .if clear == "yes" && count
        set_aside keep
        allocate_cleared count
        take_back keep
        .else
        move_psp -count, keep
        .endif
        .endm

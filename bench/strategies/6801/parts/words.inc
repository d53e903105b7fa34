; 16-bit operations on A and B with a word of memory: one instruction on the 6801 and two on the 6800.
---
        .macro load_d cell
        .if cpu == 6801
        ldd     cell
        .else
        ldaa    cell
        ldab    cell + 1
        .endif
        .endm

        .macro store_d cell
        .if cpu == 6801
        std     cell
        .else
        staa    cell
        stab    cell + 1
        .endif
        .endm

        .macro add_d cell
        .if cpu == 6801
        addd    cell
        .else
        addb    cell + 1
        adca    cell
        .endif
        .endm

        .macro subtract_d cell
        .if cpu == 6801
        subd    cell
        .else
        subb    cell + 1
        sbca    cell
        .endif
        .endm

; Around code that needs both accumulators. `keep` is the bytes that matter: none, B or D.
        .macro set_aside keep
        .if keep > 1
        store_d kept
        .elif keep
        stab    kept + 1
        .endif
        .endm

        .macro take_back keep
        .if keep > 1
        load_d  kept
        .elif keep
        ldab    kept + 1
        .endif
        .endm

; sum = cell + amount. The 6800 writes the sum in halves, so it must not be a stack pointer.
        .macro add_constant sum, cell, amount, keep
        .if cpu == 6801
        set_aside keep
        ldd     cell
        addd    #amount & $FFFF
        std     sum
        take_back keep
        .else
        .if keep > 1
        staa    kept
        .endif
        ldaa    cell + 1
        adda    #amount & $FF
        staa    sum + 1
        ldaa    cell
        adca    #(amount & $FFFF) >> 8
        staa    sum
        .if keep > 1
        ldaa    kept
        .endif
        .endif
        .endm

; Between a word of memory and the hardware stack. They may change X.
        .macro push_word cell, keep=0
        .if cpu == 6801
        ldx     cell
        pshx
        .else
        .if keep > 1
        staa    kept
        .endif
        ldaa    cell + 1
        psha
        ldaa    cell
        psha
        .if keep > 1
        ldaa    kept
        .endif
        .endif
        .endm

        .macro pull_x
        .if cpu == 6801
        pulx
        .else
        tsx
        ldx     0,x
        ins
        ins
        .endif
        .endm

        .macro pull_word cell, keep=0
        .if cpu == 6801 || keep > 1
        pull_x
        stx     cell
        .else
        pula
        staa    cell
        pula
        staa    cell + 1
        .endif
        .endm

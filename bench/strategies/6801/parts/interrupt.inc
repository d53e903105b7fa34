kind: runtime
cpu: 6801 6800
summary: the frame of the handler with which `sweep --interrupts` tests a cell, on IRQ
---
        .macro irq_enable
        cli
        .endm

        .macro irq_vector
        .vector $FFF8
        fdb     __handler
        .endvector
        .endm

        .macro spoil_if_used cell
        .if used(cell)
        stx     cell
        .endif
        .endm

        .macro irq_clobber_scratch
        ldx     #$C3C3
        spoil_if_used upper
        spoil_if_used right
        spoil_if_used work
        spoil_if_used kept
        spoil_if_used spare
        spoil_if_used extra
        .rept 8, number
        spoil_if_used r##number
        .endr
        .rept 16, number
        spoil_if_used t##number
        .endr
        .endm

; RTI puts back all of the CPU's own registers, so there is nothing to learn from changing them.
        .macro irq_clobber
        .endm

        .macro irq_return
        rti
        .endm

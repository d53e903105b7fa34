kind: runtime
cpu: 8051
summary: the frame of the handler with which `sweep --interrupts` tests a cell, on INT0
---
        .macro irq_enable
        setb    it0                     ; on an edge, so that entry clears the request
        mov     ie,#0x81
        .endm

        .macro irq_vector
        .vector 3
        ljmp    __handler
        .endvector
        .endm

        .macro irq_clobber_scratch
        .rept 24, cell
        .if used(__scratch##cell)
        mov     __scratch##cell,#0xC3
        .endif
        .endr
        .endm

        .macro irq_clobber name
        .if name == "C"
        cpl     c
        .elif name != "SP" && name != "AC" && name != "OV"
        mov     name,#0xC3
        .endif
        .endm

        .macro irq_return
        reti
        .endm

kind: runtime
cpu: adsp21xx
summary: the frame of the handler with which `sweep --interrupts` tests a cell, on IRQ2
---
        .macro irq_enable
        icntl = 4;                      { on an edge, so that entry clears the request }
        imask = 0x200;
        nop;                            { the mask takes a cycle to act }
        .endm

        .macro irq_vector
        .vector 4
        jump __handler;
        .endvector
        .endm

{ The run-time keeps nothing in memory. }
        .macro irq_clobber_scratch
        .endm

{ Besides the data registers, a C handler may change the address registers that the run-time saves. }
        .macro irq_clobber name
        .if name == ar || name == ay0 || name == si || name == mr0 || name == sr0
        name = 0xC33C;
        .elif defined(call_near) && (name == i0 || name == i1 || name == i2 || name == i3 || name == m3)
        name = 0x1C3C;
        .elif defined(call_near) && (name == i4 || name == i6 || name == m4)
        name = 0x1C3C;
        .endif
        .endm

        .macro irq_return
        rti;
        .endm

cpu: 6801 6800
summary: direct threading: an entry in a thread is the address of the code itself
include: parts/forth/direct.inc
threading: addresses
sweep: cache=1
sweep: cache=multi
sweep: cache=multi:objective=cycles
---
entry_bytes = 2

        .macro run_entry
        ldx     0,x
        jmp     0,x
        .endm

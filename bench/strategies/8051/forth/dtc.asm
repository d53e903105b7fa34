cpu: 8051
summary: direct threading: an entry in a thread is the address of the code itself
include: parts/forth/direct.inc
threading: addresses
sweep: cache=1
sweep: cache=multi
sweep: cache=multi:objective=cycles
---
        .macro dispatch
        run_address
        .endm

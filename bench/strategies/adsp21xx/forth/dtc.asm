cpu: adsp21xx
summary: direct threading: an entry in a thread is the address of the code itself
include: parts/forth/direct.inc
threading: addresses
sweep: cache=1
sweep: cache=multi
sweep: cache=multi:objective=cycles
---
        .macro compile word
        .word word
        .endm

        .macro run_entry
        i4 = si;
        jump (i4);
        .endm

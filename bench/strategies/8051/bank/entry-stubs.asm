summary: an entry in the common area for each function; calls within a bank are direct, and returns are plain
source: Keil's BL51 linker and L51_BANK.A51
include: parts/way-back.inc
---
        .macro call_far entry
        counted_call entry
        .endm

        .macro entry_stub target, to
        relay   target, to
        .endm

summary: an entry in the common area for each function that other overlays call
source: Keil's BL51 code banking
include: parts/stubs.inc
---
        .macro call_far entry
        counted_call entry;
        .endm

{ An entry does not know its caller, so it is the same as the relay of a pointer. }
        .macro entry_stub target, to, deep
        relay target, to, deep;
        .endm

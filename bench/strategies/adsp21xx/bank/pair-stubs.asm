summary: a stub for each pair of overlays; calls within one are direct, and returns are plain
source: Frieder Ferlemann, "bankswitching revisited", SDCC patch 47
include: parts/stubs.inc
option: common restore direct
sweep: common=direct
---
{ Both overlays are known, so nothing need be stacked, except by a call from the common area. }
        .macro call_far target, from, to, deep
        i6 = target;
        reach_stub counted_call, from, to, deep;
        .endm

{ With no banked function waiting, the overlay may stay as the callee leaves it. }
        .if common == "direct"
        .macro call_from_common target, to
        pmovlay = to;
        counted_call target;
        .endm
        .endif

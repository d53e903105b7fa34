; Return addresses on the CPU's stack and parameters on one kept by software. `rstack=separate` gives >R and
; loops a third stack.
include: soft-parameters.inc
option: rstack shared separate
include[rstack=shared]: hardware-returns.inc
include[rstack=separate]: soft-returns.inc
---

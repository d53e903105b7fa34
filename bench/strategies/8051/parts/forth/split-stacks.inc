; Return addresses on the CPU's stack and parameters in external RAM. `rstack=separate` gives >R and loops a
; third stack.
include: paged-parameters.inc
option: rstack shared separate
include[rstack=shared]: hardware-returns.inc
include[rstack=separate]: separate-returns.inc
---
        .macro nest_push cell
        push_internal cell
        .endm

        .macro nest_pop cell
        pop_internal cell
        .endm

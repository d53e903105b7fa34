cpu: 8051
summary: indirect threading, with parameters on the hardware stack and returns in a page of external RAM
source: the fig model for the 6800, as Joel Matthew Rees describes it
include: parts/forth/indirect.inc
include: parts/forth/hardware-parameters.inc
stack return: pointer=ar1 space=X size=254 align=256
sweep: cache=1
sweep: cache=multi
sweep: cache=multi:objective=cycles
---
; The two stacks of `itc` change places, so each still has room for about 120 cells.
        .macro init_returns
        mov     p2,#high(return_start)
        mov     r1,#low(return_end)
        .endm

        .macro return_push cell
        push_paged cell
        .endm

        .macro return_pop cell
        pop_paged cell
        .endm

        .macro return_read cell
        read_paged_top cell
        .endm

        .macro nest_push cell
        return_push cell
        .endm

        .macro nest_pop cell
        return_pop cell
        .endm

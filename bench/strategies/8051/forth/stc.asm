cpu: 8051
summary: subroutine threading: a call for each primitive, with branches and the return stack in line
source: CamelForth for the 8051
include: parts/forth/machine-code.inc
threading: calls
sweep: cache=1
sweep: cache=multi
sweep: cache=multi:objective=cycles
---
        .macro code_leave
        ret
        .endm

; Literals are common, so they share the code that pushes R6-R7. With several states, a transition is that code.
        .if cache != "multi"
        .routine push_top, body
        cell_push r67
        ret
        .endroutine

        .macro literal_0_0 value
        cell_literal r67, value
        call    push_top
        .endm

        .macro literal_1_1 value
        call    push_top
        cell_literal r67, value
        .endm
        .endif

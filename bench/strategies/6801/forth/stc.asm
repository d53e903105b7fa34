cpu: 6801 6800
summary: subroutine threading: a call for each primitive, with branches and the return stack in line
include: parts/forth/machine-code.inc
threading: calls
sweep: cache=1
sweep: cache=multi
sweep: cache=multi:objective=cycles
---
        .macro code_leave
        rts
        .endm

; Literals are common, so they share the code that pushes D.
        .routine push_d, body
        stack_adjust -1, 0
        cell_store 0, d
        rts
        .endroutine

        .macro literal_0_0 value
        get_literal value
        bsr     push_d
        .endm

        .macro literal_1_1 value
        bsr     push_d
        get_literal value
        .endm

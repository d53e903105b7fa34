cpu: adsp21xx
summary: subroutine threading: a call for each primitive, with literals, branches and the return stack in line
include: parts/forth/machine-code.inc
threading: calls
sweep: cache=1
sweep: cache=multi
sweep: cache=multi:objective=cycles
---
        .macro code_leave
        rts;
        .endm

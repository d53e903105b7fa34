; The parameter stack is the CPU's own, as in the fig model.
---
        .macro init_parameters
        .endm

        .macro stack_point
        tsx
        .endm

        .macro stack_adjust cells
        .if cells > 0
        repeated ins, 2 * cells
        .else
        repeated des, -2 * cells
        .endif
        .endm

        .macro cell_push from
        .if from == "d"
        pshb
        psha
        .else
        push_direct from, 1
        .endif
        .endm

        .macro cell_pop to
        .if to == "d"
        pula
        pulb
        .else
        pop_x
        stx     <to
        .endif
        .endm

        .macro store_0_0
        pop_x
        cell_pop d
        put_d   0, "stack"
        .endm

parameters_end = hardware_end

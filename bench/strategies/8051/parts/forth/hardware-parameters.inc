; The parameter stack is the CPU's own, as in the fig model. It has nearly all of internal RAM.
---
        .macro init_parameters
        .endm

        .macro cell_push from
        push_internal from
        .endm

        .macro cell_pop to
        pop_internal to
        .endm

        .macro pop_a
        pop     acc
        .endm

        .macro stack_adjust cells
        repeated dec, sp, 2 * cells
        .endm

        .macro get_stack_bytes
        mov     a,sp
        add     a,#low(1 - hardware_start)
        .endm

        .macro pick n
        mov     a,sp
        clr     c
        subb    a,n##_low
        subb    a,n##_low
        mov     r0,a
        read_internal n
        .endm

; These variants work on cells where they lie, instead of popping them and pushing them back.

        .macro dup_0_1
        mov     r0,sp
        read_internal r67
        .endm

        .macro over_1_1
        mov     r0,sp
        cell_push r67
        read_internal r67
        .endm

        .macro over_1_2
        mov     r0,sp
        read_internal r45
        .endm

        .macro exchange_half half
        mov     a,r67_##half
        xch     a,@r0
        mov     r67_##half,a
        .endm

; Exchanges R6-R7 with the cell at R0, and leaves R0 at its high byte.
        .macro exchange_cell
        exchange_half low
        dec     r0
        exchange_half high
        .endm

        .macro swap_1_1
        mov     r0,sp
        exchange_cell
        .endm

        .macro rot_1_1
        swap_1_1
        dec     r0
        exchange_cell
        .endm

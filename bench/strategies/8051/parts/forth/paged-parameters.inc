; The parameter stack is a page of external RAM, as in CamelForth: R1 points at its top cell and P2 selects the page.
; A byte costs one cycle more than in internal RAM, but that has only 248 bytes for all the stacks. This way there is
; room for 127 cells and for about 120 return addresses.
stack data: pointer=ar1 space=X size=254 align=256 answer=yes
---
stack_page = high(data_start)

        .macro init_parameters
        mov     p2,#stack_page
        mov     r1,#low(data_end)
        .endm

        .macro cell_push from
        push_paged from
        .endm

        .macro cell_pop to
        pop_paged to
        .endm

        .macro pop_a
        movx    a,@r1
        inc     r1
        .endm

        .macro stack_adjust cells
        repeated inc, r1, 2 * cells
        .endm

        .macro get_stack_bytes
        mov     a,#low(data_end)
        clr     c
        subb    a,r1
        .endm

        .macro pick n
        mov     a,n##_low
        add     a,acc
        add     a,r1
        mov     r0,a
        read_paged n, r0
        .endm

; These variants work on cells where they lie, instead of popping them and pushing them back.

        .macro dup_0_0
        read_paged_top r67
        cell_push r67
        .endm

        .macro dup_0_1
        read_paged_top r67
        .endm

        .macro over_0_0
        over_0_1
        cell_push r67
        .endm

        .macro over_0_1
        mov     r0,ar1
        inc     r0
        inc     r0
        read_paged r67, r0
        .endm

        .macro over_1_1
        mov     r0,ar1
        cell_push r67
        read_paged r67, r0
        .endm

        .macro over_1_2
        read_paged_top r45
        .endm

        .macro exchange_half half, pointer
        movx    a,@pointer
        xch     a,r67_##half
        movx    @pointer,a
        .endm

; Exchanges R6-R7 with a cell of the stack, and leaves the pointer at its high byte.
        .macro exchange_cell pointer
        exchange_half low, pointer
        inc     pointer
        exchange_half high, pointer
        .endm

        .macro swap_0_0
        cell_pop r67
        swap_1_1
        cell_push r67
        .endm

        .macro swap_1_1
        exchange_cell r1
        dec     r1
        .endm

        .macro rot_0_0
        cell_pop r67
        rot_1_1
        cell_push r67
        .endm

        .macro rot_1_1
        mov     r0,ar1
        exchange_cell r0
        inc     r0
        exchange_cell r0
        .endm

        .macro update_top operation, carry_operation, cell, where
        movx    a,@r1
        on_half operation, a, low, cell, where
        movx    @r1,a
        inc     r1
        movx    a,@r1
        on_half carry_operation, a, high, cell, where
        movx    @r1,a
        dec     r1
        .endm

        .macro combine_top operation, carry_operation
        cell_pop r67
        update_top operation, carry_operation, r67, "r67"
        .endm

        .macro plus_0_0
        combine_top add, addc
        .endm

        .macro minus_0_0
        clr     c
        combine_top subb, subb
        .endm

        .macro bit_and_0_0
        combine_top anl, anl
        .endm

        .macro bit_or_0_0
        combine_top orl, orl
        .endm

        .macro bit_xor_0_0
        combine_top xrl, xrl
        .endm

        .macro one_plus_0_0
        update_top add, addc, 1, "number"
        .endm

        .macro one_minus_0_0
        update_top add, addc, 0xFFFF, "number"
        .endm

        .macro cell_plus_0_0
        update_top add, addc, 2, "number"
        .endm

; Comparisons, as flags and as branches.
primitive zero_equal:  0= ( n:deepest -- result ) reuses
primitive zero_less:   0< ( n -- result ) reuses
primitive equal:       =  ( left:deepest right:value -- result ) commutes reuses
primitive less:        <  ( left:deepest|literal right:value -- result ) reuses macro=comparison signed=1 over=0
primitive greater:     >  ( left:deepest|literal right:value -- result ) reuses macro=comparison signed=1 over=1
primitive below:       u< ( left:deepest|literal right:value -- result ) reuses macro=comparison signed=0 over=0

primitive zero_branch: ?branch ( flag:deepest -- )

; A strategy that optimises branches on a comparison without making its flag.
primitive if_negative: 0< ?branch  ( n -- )
primitive if_equal:    = ?branch   ( left:deepest right:value -- ) commutes
primitive if_less:     < ?branch   ( left:deepest|literal right:value -- ) macro=compare signed=1 over=0
primitive if_greater:  > ?branch   ( left:deepest|literal right:value -- ) macro=compare signed=1 over=1
primitive if_below:    u< ?branch  ( left:deepest|literal right:value -- ) macro=compare signed=0 over=0
primitive if_any:      and ?branch ( left right:value -- ) commutes
primitive if_char:     c@ ?branch  ( address:value -- )
primitive if_char_sum: + c@ ?branch   ( base offset:value -- ) commutes
primitive if_indexed:  i + c@ ?branch ( base:value -- )
---
; These two leave zero in A if the cell is zero, or if the cells are equal.
        .macro merge_halves n, n_in
        get_half low, n, n_in
        .if n_in == "stack"
        mov     r0,a
        pop_a
        orl     a,r0
        .else
        orl     a,n##_high
        .endif
        .endm

        .macro differ left, left_in, right, right_in
        combine_half xrl, r0, low, left, left_in, right, right_in
        get_half high, left, left_in
        on_half xrl, a, high, right, right_in
        orl     a,r0
        .endm

; Sets the carry if left < right, or with `over`, unless left > right.
        .macro compare signed, over, left, left_in, right, right_in
        .if over
        setb    c
        .else
        clr     c
        .endif
        get_half low, left, left_in
        on_half subb, a, low, right, right_in
        get_half high, left, left_in
        .if signed && right_in == "number"
        xrl     a,#0x80
        subb    a,#high(right) ^ 0x80
        .else
        on_half subb, a, high, right, right_in
        .if signed
        jnb     ov,exact
        cpl     a
exact:  rlc     a
        .endif
        .endif
        .endm

        .macro carry_to_flag result, inverted=0
        subb    a,acc
        repeated cpl, a, inverted
        mov     result##_low,a
        mov     result##_high,a
        .endm

        .macro zero_to_flag result
        add     a,#0xFF
        carry_to_flag result, 1
        .endm

        .macro zero_equal n, n_in, result
        merge_halves n, n_in
        zero_to_flag result
        .endm

        .macro equal left, left_in, right, right_in, result
        differ  left, left_in, right, right_in
        zero_to_flag result
        .endm

        .macro zero_less n, result
        if_negative n
        carry_to_flag result
        .endm

        .macro comparison signed, over, left, left_in, right, right_in, result
        compare signed, over, left, left_in, right, right_in
        carry_to_flag result, over
        .endm

        .macro go_either yes, no, choice, target
        .if choice
        go_if   yes, target
        .else
        go_if   no, target
        .endif
        .endm

; If cells move between the test of A and its branch, the carry holds the outcome.
        .macro keep_outcome moves
        .if moves
        add     a,#0xFF
        .endif
        .endm

        .macro zero_branch flag, flag_in, moves
        merge_halves flag, flag_in
        keep_outcome moves
        .endm

        .macro zero_branch_go target, moves, inverted
        .if moves
        go_either jc, jnc, inverted, target
        .else
        go_either jnz, jz, inverted, target
        .endif
        .endm

        .macro compare_go over, inverted, target
        go_either jc, jnc, inverted != over, target
        .endm

        .macro if_negative n
        mov     a,n##_high
        rlc     a
        .endm

        .macro if_negative_go inverted, target
        go_either jc, jnc, inverted, target
        .endm

; With nothing in between, CJNE is both the test and the branch.
        .macro if_equal left, left_in, right, right_in, moves
        .if moves || left_in == "stack"
        differ  left, left_in, right, right_in
        keep_outcome moves
        .endif
        .endm

        .macro branch_if_apart half, left, left_in, right, right_in, label
        .if right_in != "number" && right_in != "address"
        mov     a,left##_##half
        cjne    a,right##_at + (half == "high"),label
        .elif left_in == "r67" || left_in == "r45" || left_in == "r23"
        cjne    left##_##half,#half(right),label
        .else
        mov     a,left##_##half
        cjne    a,#half(right),label
        .endif
        .endm

        .macro if_equal_go left, left_in, right, right_in, moves, inverted, target
        .if moves || left_in == "stack"
        zero_branch_go target, moves, !inverted
        .elif inverted
        branch_if_apart low, left, left_in, right, right_in, apart
        branch_if_apart high, left, left_in, right, right_in, apart
        jmp     target
apart:
        .else
        branch_if_apart low, left, left_in, right, right_in, target
        branch_if_apart high, left, left_in, right, right_in, target
        .endif
        .endm

        .macro mask_half half, left, right, right_in
        mov     a,left##_##half
        on_half anl, a, half, right, right_in
        .endm

        .macro if_any left, right, right_in, moves
        .if right_in == "number" ? high(right) == 0 : 0
        mask_half low, left, right, right_in
        .elif right_in == "number" ? low(right) == 0 : 0
        mask_half high, left, right, right_in
        .else
        mask_half low, left, right, right_in
        jnz     tested
        mask_half high, left, right, right_in
tested:
        .endif
        keep_outcome moves
        .endm

        .macro if_any_go target, moves, inverted
        zero_branch_go target, moves, inverted
        .endm

        .macro if_char address, address_in, moves
        load_dptr address, address_in
        read_byte
        keep_outcome moves
        .endm

        .macro if_char_go target, moves, inverted
        zero_branch_go target, moves, inverted
        .endm

        .macro if_char_sum base, base_in, offset, offset_in, moves
        add_into dpl, dph, base, base_in, offset, offset_in
        read_byte
        keep_outcome moves
        .endm

        .macro if_char_sum_go target, moves, inverted
        zero_branch_go target, moves, inverted
        .endm

        .macro if_indexed base, base_in, moves
        if_char_sum index, "register", base, base_in, moves
        .endm

        .macro if_indexed_go target, moves, inverted
        zero_branch_go target, moves, inverted
        .endm

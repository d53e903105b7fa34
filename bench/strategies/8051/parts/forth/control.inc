; Jumps, loops and the return stack. The model supplies `get_literal`, `go_if`, `go_unless_equal`, `branch_go`,
; `exit_go` and the two halves of `execute`.
primitive literal:     lit     ( -- n ) macro=get_literal
primitive branch:      branch  ( -- )
primitive exit:        exit    ( -- )
primitive execute:     execute ( token -- )

primitive to_r:        >r      ( cell -- ) in-line macro=return_push
primitive r_from:      r>      ( -- cell ) in-line macro=return_pop
primitive r_fetch:     r@      ( -- cell ) in-line macro=return_read
primitive do:          (do)    ( end:deepest|literal first:value -- ) in-line
primitive question_do: (?do)   ( end:deepest|literal first:value -- ) macro=do
primitive loop:        (loop)  ( -- )
primitive plus_loop:   (+loop) ( step:value -- )
primitive unloop:      unloop  ( -- ) in-line
primitive inner_index: i       ( -- n )
primitive outer_index: j       ( -- cell ) in-line macro=return_read
primitive plus_index:  i +     ( n:deepest|literal -- result ) reuses
primitive twice_index: i 2*    ( -- result )
---
; The innermost loop is kept in direct RAM, and the one around it on the return stack, its index on top.
        .variable index, 2, near
index_low = index
index_high = index + 1
index_at = index
        .variable limit, 2, near
limit_low = limit
limit_high = limit + 1
limit_at = limit

        .macro init
        init_parameters
        init_returns
        init_interpreter
        .endm

        .macro do end, end_in, first, first_in
        return_push limit
        return_push index
        .if end_in == "stack"
        cell_pop limit
        .else
        cell_move limit, end, end_in
        .endif
        cell_move index, first, first_in
        .endm

        .macro unloop
        return_pop index
        return_pop limit
        .endm

        .macro do_go target
        mov     a,index_low
        cjne    a,limit_low,entered
        mov     a,index_high
        cjne    a,limit_high,entered
        unloop
        branch_go target
entered:
        .endm

        .macro loop_go target
        inc     index_low
        mov     a,index_low
        jnz     stepped
        inc     index_high
stepped:
        go_unless_equal limit_low, target
        mov     a,index_high
        go_unless_equal limit_high, target
        unloop
        .endm

; After the step, index - limit is below the step exactly when adding it carried past the limit. The loop ends
; if that differs from the step's sign.
        .macro plus_loop step, step_in
        add_into index_low, index_high, index, "register", step, step_in
        clr     c
        combine_half subb, r0, low, index, "register", limit, "register"
        mov     a,index_high
        subb    a,limit_high
        xch     a,r0
        clr     c
        on_half subb, a, low, step, step_in
        mov     a,r0
        on_half subb, a, high, step, step_in
        .if step_in == "number"
        repeated cpl, c, step >= 0x8000
        .else
        rrc     a
        on_half xrl, a, high, step, step_in
        rlc     a
        .endif
        .endm

        .macro plus_loop_go target
        go_if   jnc, target
        unloop
        .endm

        .macro inner_index n
        cell_move n, index
        .endm

        .macro plus_index n, n_in, result
        add_into result##_low, result##_high, n, n_in, index, "register"
        .endm

        .macro twice_index result
        two_star index, "register", result
        .endm

; Comparisons, branches, loops and the return stack. The model supplies `go_to`, `go_if`, `get_literal`,
; `exit_go` and `execute_go`.
primitive literal:     lit     ( -- n:d ) macro=get_literal
primitive branch:      branch  ( -- )
primitive zero_branch: ?branch ( flag:d|direct -- )
primitive exit:        exit    ( -- )
primitive execute:     execute ( token:d -- )

primitive to_r:        >r      ( n:d -- ) in-line macro=return_push
primitive r_from:      r>      ( -- n:d ) in-line macro=return_pop
primitive r_fetch:     r@      ( -- n:d ) in-line
primitive do:          (do)    ( limit:direct|literal index:d -- ) in-line changes=index
primitive do_known:    (do)    ( limit:number index:number -- ) changes=d
primitive question_do: (?do)   ( limit:direct|literal index:d -- ) changes=index macro=do
primitive loop:        (loop)  ( -- )
primitive plus_loop:   (+loop) ( step:d -- ) changes=step
primitive loop_by:     (+loop) ( step:number -- ) changes=d
primitive unloop:      unloop  ( -- ) in-line
primitive inner_index: i       ( -- n:d ) in-line macro=loop_index cells=0
primitive outer_index: j       ( -- n:d ) in-line macro=loop_index cells=2
primitive add_index:   i +     ( n:d -- n' )

; `relation` is that of D to the other cell, so each comparison can take either of its inputs in D.
primitive zero_equal:  0=  ( n:d -- n' )
primitive zero_less:   0<  ( n:d -- n' )
primitive equal:       =   ( n:d other:any -- n' ) macro=comparison relation=equal commutes
primitive less:        <   ( n:d other:any -- n' ) macro=comparison relation=less
primitive less2:       <   ( other:any n:d -- n' ) macro=comparison relation=greater
primitive greater:     >   ( n:d other:any -- n' ) macro=comparison relation=greater
primitive greater2:    >   ( other:any n:d -- n' ) macro=comparison relation=less
primitive below:       u<  ( n:d other:any -- n' ) macro=comparison relation=below
primitive below2:      u<  ( other:any n:d -- n' ) macro=comparison relation=above

; A strategy that optimises branches on a comparison without making its flag.
primitive if_negative: 0< ?branch ( n:d -- )
primitive if_equal:    = ?branch  ( n:d other:any -- ) changes=n macro=test relation=equal commutes
primitive if_less:     < ?branch  ( n:d other:any -- ) changes=n macro=test relation=less
primitive if_less2:    < ?branch  ( other:any n:d -- ) changes=n macro=test relation=greater
primitive if_greater:  > ?branch  ( n:d other:any -- ) changes=n macro=test relation=greater
primitive if_greater2: > ?branch  ( other:any n:d -- ) changes=n macro=test relation=less
primitive if_below:    u< ?branch ( n:d other:any -- ) changes=n macro=test relation=below
primitive if_below2:   u< ?branch ( other:any n:d -- ) changes=n macro=test relation=above
---
        .variable w, 2, near            ; the execution token in hand

        .macro init
        init_parameters
        init_returns
        init_interpreter
        .endm

        .macro branch_go target
        go_to   target
        .endm

; If cells move between the test and the branch, the flag waits in `work`.
        .macro zero_branch flag, flag_in, moves
        .if flag_in != "d"
        ldx     <flag
        .if moves
        stx     <work
        .endif
        .elif moves || cpu == 6801
        put_d   work
        .else
        tstb
        bne     tested
        tsta
tested:
        .endif
        .endm

        .macro zero_branch_go target, moves, inverted
        .if moves
        ldx     <work
        .endif
        .if inverted
        go_if   bne, beq, target
        .else
        go_if   beq, bne, target
        .endif
        .endm

        .macro execute
        put_d   w
        .endm

        .macro r_fetch
        return_point
        get_d   return_top, "stack"
        .endm

; A loop keeps its limit, and under that the index less the limit, which counts up to zero.
        .macro do limit, limit_in
        take_from_d limit, limit_in
        return_push
        get_d   limit, limit_in
        return_push
        .endm

        .macro do_known limit, index
        get_d   (index - limit) & $FFFF, "number"
        return_push
        get_d   limit, "number"
        return_push
        .endm

        .macro do_go target
        return_point
        ldx     2 * return_top + 2,x
        bne     entered
        unloop
        go_to   target
entered:
        .endm

        .macro loop_go target
        return_point
        inc     2 * return_top + 3,x
        go_if   bne, beq, target
        inc     2 * return_top + 2,x
        go_if   bne, beq, target
        unloop
        .endm

        .macro step_counter
        return_point
        add_to_memory return_top + 1, "stack"
        .endm

; The loop ends when the addition's carry differs from the step's sign.
        .macro plus_loop
        staa    <work
        step_counter
        rora
        eora    <work
        asla
        .endm

        .macro plus_loop_go target
        loop_by_go 1, target
        .endm

        .macro loop_by step
        get_d   step, "number"
        step_counter
        .endm

        .macro loop_by_go step, target
        .if step < $8000
        go_if   bcc, bcs, target
        .else
        go_if   bcs, bcc, target
        .endif
        unloop
        .endm

        .macro unloop
        return_drop 2
        .endm

        .macro loop_index cells
        return_point
        get_d   return_top + cells, "stack"
        add_to_d return_top + cells + 1, "stack"
        .endm

        .macro add_index
        return_point
        add_to_d return_top, "stack"
        add_to_d return_top + 1, "stack"
        .endm

        .macro carry_to_flag
        ldab    #0
        sbcb    #0
        tba
        .endm

        .macro zero_equal
        take_from_d 1, "number"
        carry_to_flag
        .endm

        .macro zero_less
        asla
        carry_to_flag
        .endm

; The 6800 has no 16-bit zero flag, so for "greater" it takes one more away and tests for "not less".
        .macro compare relation, other, where
        .if relation == "equal" && cpu == 6800
        on_byte cmpb, 1, other, where
        bne     compared
        on_byte cmpa, 0, other, where
compared:
        .elif relation == "above" || (relation == "greater" && cpu == 6800)
        sec
        on_byte sbcb, 1, other, where
        on_byte sbca, 0, other, where
        .else
        take_from_d other, where
        .endif
        .endm

        .macro branch_either yes, no, holds, label
        .if holds
        yes     label
        .else
        no      label
        .endif
        .endm

; Branches if the relation holds, or with `holds` zero, if it does not.
        .macro branch_on relation, holds, label
        .if relation == "equal"
        branch_either beq, bne, holds, label
        .elif relation == "less"
        branch_either blt, bge, holds, label
        .elif relation == "below"
        branch_either bcs, bcc, holds, label
        .elif relation == "above"
        branch_either bcc, bcs, holds, label
        .elif cpu == 6801
        branch_either bgt, ble, holds, label
        .else
        branch_either bge, blt, holds, label
        .endif
        .endm

        .macro comparison relation, other, other_in
        compare relation, other, other_in
        .if relation == "below"
        carry_to_flag
        .else
        branch_on relation, 1, holds
        clra
        bra     decided
holds:  ldaa    #$FF
decided:
        tab
        .endif
        .endm

; If cells move between the test and the branch, the carry holds the outcome.
        .macro test relation, other, other_in, moves
        compare relation, other, other_in
        .if moves && relation != "below" && relation != "above"
        sec
        branch_on relation, 1, holds
        clc
holds:
        .endif
        .endm

        .macro test_go relation, moves, inverted, target
        .if moves && relation != "above"
        branch_on "below", inverted, target
        .else
        branch_on relation, inverted, target
        .endif
        .endm

        .macro if_negative
        cmpa    #$80
        .endm

        .macro if_negative_go inverted, target
        branch_on "above", inverted, target
        .endm

; Comparisons, branches, loops and the return stack. The model supplies `get_literal`, `go_to`, `go_if`,
; `skip_target`, `exit_go`, `execute` and `execute_go`.
primitive literal:     lit     ( -- n ) macro=get_literal
primitive branch:      branch  ( -- )
primitive zero_branch: ?branch ( flag:alu -- )
primitive exit:        exit    ( -- )
primitive execute:     execute ( token -- )

primitive to_r:        >r      ( n -- ) in-line
primitive r_from:      r>      ( -- n ) in-line
primitive r_fetch:     r@      ( -- n ) in-line
primitive r_drop:      rdrop   ( -- ) in-line
primitive open_loop:   (do)    ( limit:any index:register|literal -- ) in-line changes=ar
primitive try_loop:    (?do)   ( limit:any index:register|literal -- ) changes=ar
primitive loop:        (loop)  ( -- )
primitive plus_loop:   (+loop) ( step:x -- )
primitive loop_by:     (+loop) ( step:number -- )
primitive unloop:      unloop  ( -- ) in-line
primitive inner_index: i       ( -- n:ar ) in-line
primitive outer_index: j       ( -- n:ar ) in-line

; `condition` is that of `left - right`. The carry is set when there is no borrow.
primitive zero_equal:  0=  ( n:alu -- flag:ar )
primitive equal:       =   ( left:any right:any -- flag:ar ) macro=comparison condition=eq
primitive less:        <   ( left:any right:any -- flag:ar ) macro=comparison condition=lt
primitive greater:     >   ( left:any right:any -- flag:ar ) macro=comparison condition=gt
primitive below:       u<  ( left:any right:any -- flag:ar ) macro=comparison_unsigned
primitive above:       u>  ( right:any left:any -- flag:ar ) macro=comparison_unsigned

; A strategy that optimises branches on a comparison without making its flag.
primitive if_negative: 0< ?branch  ( flag:alu -- )
primitive if_equal:    = ?branch   ( left:any right:any -- ) macro=test condition=eq holds=1
primitive if_less:     < ?branch   ( left:any right:any -- ) macro=test condition=lt holds=1
primitive if_greater:  > ?branch   ( left:any right:any -- ) macro=test condition=gt holds=1
primitive if_below:    u< ?branch  ( left:any right:any -- ) macro=test condition=ac holds=0
primitive if_above:    u> ?branch  ( right:any left:any -- ) macro=test condition=ac holds=0
primitive if_any_bit:  and ?branch ( left:any right:any -- )
---
        .macro jump_if condition, holds, target
        .if holds
        if condition jump target;
        .elif condition == "eq"
        if ne jump target;
        .elif condition == "lt"
        if ge jump target;
        .elif condition == "gt"
        if le jump target;
        .else
        if not condition jump target;
        .endif
        .endm

        .macro branch_go target
        go_to target;
        .endm

        .macro zero_branch flag
        none = pass flag;
        .endm

        .macro zero_branch_go inverted, target
        go_if eq, !inverted, target;
        .endm

        .macro if_negative flag
        zero_branch flag;
        .endm

        .macro if_negative_go inverted, target
        go_if lt, inverted, target;
        .endm

        .macro test left, left_in, right, right_in
        operate none, left, left_in, -, right, right_in;
        .endm

        .macro test_go condition, holds, inverted, target
        go_if condition, holds == inverted, target;
        .endm

        .macro if_any_bit left, left_in, right, right_in
        operate none, left, left_in, and, right, right_in;
        .endm

        .macro if_any_bit_go inverted, target
        zero_branch_go inverted, target;
        .endm

{ A load leaves the flags alone. }
        .macro make_flag condition
        ar = 0;
        if condition ar = not ar;
        .endm

        .macro zero_equal n
        zero_branch n;
        make_flag eq;
        .endm

        .macro comparison condition, left, left_in, right, right_in
        binary left, left_in, -, right, right_in;
        make_flag condition;
        .endm

        .macro comparison_unsigned left, left_in, right, right_in
        binary left, left_in, -, right, right_in;
        ar = 0;
        ar = ar + c - 1;
        .endm

        .macro to_r n
        modify(rp, rp_down);
        dm(rp, rp_stay) = n;
        .endm

        .macro r_from n
        n = dm(rp, rp_up);
        .endm

        .macro r_fetch n
        n = dm(rp, rp_stay);
        .endm

        .macro r_drop
        modify(rp, rp_up);
        .endm

{ The innermost loop is in registers, and the return stack has those of the loops around it. AX1 is the limit
  with its sign flipped, and AF is the index less AX1, so AF overflows when the index crosses the limit. }
        .macro open_loop limit, limit_in, index, index_in
        modify(rp, rp_down);
        dm(rp, rp_down) = ax1;
        ay1 = index;
        .if limit_in == "number" || limit_in == "address"
        ax1 = limit ^ 0x8000;
        .else
        binary limit, limit_in, xor, 0x8000, "number";
        ax1 = ar;
        .endif
        ar = pass af;
        dm(rp, rp_stay) = ar, af = ay1 - ax1;
        .endm

        .macro unloop
        ay1 = dm(rp, rp_up);
        af = pass ay1, ax1 = dm(rp, rp_up);
        .endm

        .macro try_loop limit, limit_in, index, index_in
        open_loop limit, limit_in, index, index_in;
        none = af - 1;
        .endm

        .macro try_loop_go target
        if not av jump entered;
        unloop;
        go_to target;
entered:
        skip_target;
        .endm

        .macro loop_go target
        af = af + 1;
        plus_loop_go target;
        .endm

        .macro plus_loop step
        af = step + af;
        .endm

        .macro plus_loop_go target
        go_if av, 0, target;
        unloop;
        .endm

        .macro loop_by step
        .if step == 1
        af = af + 1;
        .elif step == 0xFFFF
        af = af - 1;
        .else
        sr1 = step;
        plus_loop sr1;
        .endif
        .endm

        .macro loop_by_go target
        plus_loop_go target;
        .endm

        .macro inner_index
        ar = ax1 + af;
        .endm

        .macro outer_index
        ay1 = dm(rp, rp_up);
        ar = dm(rp, rp_down);
        ar = ar + ay1;
        .endm

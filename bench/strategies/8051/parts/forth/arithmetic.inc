; Arithmetic and logic. Every byte goes through A, so a result may be left in any register for the same cost.
primitive plus:       +      ( left:deepest right:value -- result ) commutes reuses
primitive minus:      -      ( left:deepest|literal right:value -- result ) reuses
primitive bit_and:    and    ( left:deepest right:value -- result ) commutes reuses macro=bitwise operation=anl
primitive bit_or:     or     ( left:deepest right:value -- result ) commutes reuses macro=bitwise operation=orl
primitive bit_xor:    xor    ( left:deepest right:value -- result ) commutes reuses macro=bitwise operation=xrl
primitive one_plus:   1+     ( n:deepest -- result ) reuses macro=add_constant amount=1
primitive one_minus:  1-     ( n:deepest -- result ) reuses macro=add_constant amount=0xFFFF
primitive cell_plus:  cell+  ( n:deepest -- result ) reuses macro=add_constant amount=2
primitive negate:     negate ( n -- result ) reuses
primitive invert:     invert ( n:deepest -- result ) reuses
primitive two_star:   2*     ( n:deepest -- result ) reuses
primitive two_slash:  2/     ( n -- result ) reuses

primitive lshift:     lshift ( n count -- n' ) macro=shift step=two_star
primitive lshift_by:  lshift ( n count:number -- result ) reuses
primitive rshift:     rshift ( n count -- n' ) macro=shift step=halve_unsigned
primitive rshift_by:  rshift ( n count:number -- result ) reuses

primitive star:       *      ( left right -- result ) reuses
primitive star_by:    *      ( left factor:number -- result ) commutes reuses
primitive um_star:    um*    ( left:r45 right:value -- left' upper:r67 ) commutes
primitive um_mod:     um/mod ( lower:r67 upper:r45 divisor:r23 -- upper' lower' )

primitive depth:      depth  ( -- n ) flushes
primitive pick:       pick   ( n -- n' ) flushes
shuffle two_swap:     2swap  ( a b c e -- c e a b )
shuffle two_over:     2over  ( a b c e -- a b c e a b )
---
        .macro combine_half operation, to, half, left, left_in, right, right_in
        get_half half, left, left_in
        on_half operation, a, half, right, right_in
        mov     to,a
        .endm

        .macro add_into low_to, high_to, left, left_in, right, right_in
        combine_half add, low_to, low, left, left_in, right, right_in
        combine_half addc, high_to, high, left, left_in, right, right_in
        .endm

        .macro plus left, left_in, right, right_in, result
        .if right_in == "number"
        add_constant left, left_in, right, result
        .else
        add_into result##_low, result##_high, left, left_in, right, right_in
        .endif
        .endm

        .macro minus left, left_in, right, right_in, result
        .if right_in == "number"
        add_constant left, left_in, -right & 0xFFFF, result
        .else
        clr     c
        combine_half subb, result##_low, low, left, left_in, right, right_in
        combine_half subb, result##_high, high, left, left_in, right, right_in
        .endif
        .endm

        .macro step_in_place instruction, wrapped, n
        instruction n##_low
        cjne    n##_low,#wrapped,done
        instruction n##_high
done:
        .endm

        .macro add_constant n, n_in, amount, result
        .if n_in != result || (n_in != "r67" && n_in != "r45" && n_in != "r23")
        add_into result##_low, result##_high, n, n_in, amount, "number"
        .elif amount == 1
        step_in_place inc, 0, n
        .elif amount == 0xFFFF
        step_in_place dec, 0xFF, n
        .elif amount != 0
        add_into n##_low, n##_high, n, n_in, amount, "number"
        .endif
        .endm

; A literal's byte of all zeros or all ones needs less, or nothing.
        .macro bitwise_byte operation, half, left, left_in, bits, result
        .if bits == (operation == "anl" ? 0xFF : 0)
        .if left_in != result
        get_half half, left, left_in
        mov     result##_##half,a
        .endif
        .elif left_in != "stack" && operation != "xrl" && (bits == 0 || bits == 0xFF)
        mov     result##_##half,#bits
        .elif left_in == result
        operation result##_at + (half == "high"),#bits
        .else
        get_half half, left, left_in
        operation a,#bits
        mov     result##_##half,a
        .endif
        .endm

        .macro bitwise_half operation, half, left, left_in, right, right_in, result
        .if right_in == "number"
        bitwise_byte operation, half, left, left_in, half(right), result
        .elif left_in == result
        get_half half, right, right_in
        operation result##_at + (half == "high"),a
        .elif right_in == result
        get_half half, left, left_in
        operation result##_at + (half == "high"),a
        .else
        combine_half operation, result##_##half, half, left, left_in, right, right_in
        .endif
        .endm

        .macro bitwise operation, left, left_in, right, right_in, result
        bitwise_half operation, low, left, left_in, right, right_in, result
        bitwise_half operation, high, left, left_in, right, right_in, result
        .endm

        .macro negate n, result
        clr     c
        clr     a
        subb    a,n##_low
        mov     result##_low,a
        clr     a
        subb    a,n##_high
        mov     result##_high,a
        .endm

        .macro change_half instruction, half, n, n_in, result
        get_half half, n, n_in
        instruction a
        mov     result##_##half,a
        .endm

        .macro invert n, n_in, result
        change_half cpl, low, n, n_in, result
        change_half cpl, high, n, n_in, result
        .endm

        .macro two_star n, n_in, result
        get_half low, n, n_in
        add     a,acc
        mov     result##_low,a
        change_half rlc, high, n, n_in, result
        .endm

        .macro two_slash n, n_in, result
        mov     a,n##_high
        mov     c,acc.7
        rrc     a
        mov     result##_high,a
        change_half rrc, low, n, n_in, result
        .endm

        .macro halve_unsigned n, n_in, result
        clr     c
        change_half rrc, high, n, n_in, result
        change_half rrc, low, n, n_in, result
        .endm

        .macro shift step, n, n_in, count, count_in
        copy_to_register r0, low, count, count_in
        inc     r0
        sjmp    counted
again:  step    n, n_in, n
counted:
        djnz    r0,again
        .endm

        .macro rotate_left bits
        .if bits >= 6
        repeated rr, a, 8 - bits
        .elif bits >= 3
        swap    a
        repeated rr, a, bits == 3
        repeated rl, a, bits == 5
        .else
        repeated rl, a, bits
        .endif
        .endm

; A shift by rotation: bits go from the half `source` to the half `sink`, where `kept` masks those that stay.
        .macro shift_across source, sink, rotation, kept, n, count, result
        .if count >= 16
        cell_literal result, 0
        .elif count >= 8
        mov     a,n##_##source
        rotate_left rotation
        .if count > 8
        anl     a,#kept
        .endif
        mov     result##_##sink,a
        mov     result##_##source,#0
        .elif count > 0
        mov     a,n##_##sink
        rotate_left rotation
        anl     a,#kept
        mov     r0,a
        mov     a,n##_##source
        rotate_left rotation
        mov     result##_##source,a
        anl     a,#low(~kept)
        xrl     result##_at + (source == "high"),a
        orl     a,r0
        mov     result##_##sink,a
        .else
        copy_if_apart result, n
        .endif
        .endm

        .macro lshift_by n, count, result
        .if count == 1 || count == 2
        two_star n, "register", result
        .rept count - 1
        two_star result, "register", result
        .endr
        .else
        shift_across low, high, count & 7, low(0xFF << (count & 7)), n, count, result
        .endif
        .endm

        .macro rshift_by n, count, result
        .if count == 1
        halve_unsigned n, "register", result
        .else
        shift_across high, low, -count & 7, 0xFF >> (count & 7), n, count, result
        .endif
        .endm

        .macro multiply_halves left_half, right_half, left, right, right_in
        mov     a,left##_##left_half
        on_half mov, b, right_half, right, right_in
        mul     ab
        .endm

        .macro star left, right, right_in, result, wide=1
        multiply_halves high, low, left, right, right_in
        mov     r0,a
        .if wide
        multiply_halves low, high, left, right, right_in
        add_to  r0
        .endif
        multiply_halves low, low, left, right, right_in
        mov     result##_low,a
        mov     a,r0
        add     a,b
        mov     result##_high,a
        .endm

        .macro star_by left, factor, result
        .if factor == 0 || (factor & (factor - 1))
        star    left, factor, "number", result, factor > 0xFF
        .else
        .rept 16, bits
        .if factor == 1 << bits
        lshift_by left, bits, result
        .endif
        .endr
        .endif
        .endm

; The run-time's routines take their second operand in DPTR.
        .macro call_with_dptr routine, cell, where
        .if defined(thread_in_dptr)
        push_internal ip
        .endif
        load_dptr cell, where
        call    routine
        .if defined(thread_in_dptr)
        pop_internal ip
        .endif
        .endm

        .macro um_star right, right_in
        call_with_dptr __multiply_u16, right, right_in
        .endm

        .macro um_mod
        .if defined(copies_primitives)
        call    divide_mixed_routine
        .else
        divide_mixed
        .endif
        .endm

        .routine divide_mixed_routine, body
        divide_mixed
        ret
        .endroutine

; R4-R5:R6-R7 / R2-R3 leaves the quotient in R6-R7 and the remainder in R4-R5. Most dividends fit one cell.
        .macro divide_mixed
        mov     a,r4
        orl     a,r5
        jnz     double
        call_with_dptr __divide_u16, r23, "r23"
        mov     r4,ar0
        mov     r5,b
        sjmp    done
double: mov     r0,#16
again:  clr     c
        shift_into r6
        shift_into r7
        shift_into r4
        shift_into r5
        jbc     cy,fits
        mov     a,r4
        subb    a,r2
        mov     a,r5
        subb    a,r3
        jc      shifted
fits:   subtract_byte r4, r2
        subtract_byte r5, r3
        inc     r6
shifted:
        djnz    r0,again
done:
        .endm

        .macro depth n, padding
        get_stack_bytes
        rr      a
        repeated dec, a, padding
        mov     n##_low,a
        mov     n##_high,#0
        .endm

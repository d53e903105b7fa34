; Arithmetic, logic and memory. `left'` is a new value in the register of `left`.
primitive plus:       +      ( left:d right:any -- left' ) commutes
primitive minus:      -      ( left:d right:any -- left' )
primitive bit_and:    and    ( left:d right:any -- left' ) commutes macro=bitwise operation=and
primitive bit_or:     or     ( left:d right:any -- left' ) commutes macro=bitwise operation=ora
primitive bit_xor:    xor    ( left:d right:any -- left' ) commutes macro=bitwise operation=eor
primitive one_plus:   1+     ( n:d -- n' ) macro=add_constant amount=1
primitive one_minus:  1-     ( n:d -- n' ) macro=add_constant amount=-1
primitive cell_plus:  cell+  ( n:d -- n' ) macro=add_constant amount=2
primitive negate:     negate ( n:d -- n' )
primitive invert:     invert ( n:d -- n' )
primitive two_star:   2*     ( n:d -- n' )
primitive two_slash:  2/     ( n:d -- n' )

primitive lshift:     lshift ( n:d count:direct -- n' ) macro=shift step=two_star
primitive lshift_by:  lshift ( n:d count:number -- n' )
primitive rshift:     rshift ( n:d count:direct -- n' ) macro=shift step=halve_unsigned
primitive rshift_by:  rshift ( n:d count:number -- n' )

primitive star:       *      ( left:d right:t1 -- left' ) commutes changes=right macro=lengthy code=multiply_cells
primitive star_by:    *      ( left:d factor:number -- left' ) commutes changes=t1
primitive um_star:    um*    ( left:t1 right:t2 -- left' upper:d ) commutes macro=lengthy code=multiply_mixed
primitive um_mod:     um/mod ( lower:t1 upper:d divisor:t2 -- upper' lower' ) macro=lengthy code=divide_mixed

primitive fetch:      @      ( at:d|any -- n:d )      macro=access code=get_d
primitive fetch_char: c@     ( at:d|any -- n:d )      macro=access code=get_char
primitive store:      !      ( n:d at:any -- )        macro=access code=put_d
primitive store_char: c!     ( n:d at:any -- )        macro=access code=put_char
primitive plus_store: +!     ( n:d at:any -- )        macro=access code=add_to_memory changes=n
primitive exchange:   !@     ( n:t1 at:d|any -- old:d ) macro=access code=exchange_t1
primitive two_fetch:  2@     ( at:d|any -- second:t0 first:d ) macro=access code=get_pair
primitive two_store:  2!     ( second:t0 first:d at:any -- ) macro=access code=put_pair changes=first

primitive depth:      depth  ( -- n:d ) flushes
primitive pick:       pick   ( n:d -- n' ) flushes
shuffle two_swap:     2swap  ( a b c e -- c e a b )
shuffle two_over:     2over  ( a b c e -- a b c e a b )
---
        .macro plus right, right_in
        add_to_d right, right_in
        .endm

        .macro minus right, right_in
        take_from_d right, right_in
        .endm

        .macro add_constant amount
        add_to_d amount, "number"
        .endm

; A literal's byte that would change nothing is left out.
        .macro bitwise_half instruction, neutral, byte, cell, where
        .if where == "number"
        .if (byte ? low(cell) : high(cell)) == neutral
        .exitm
        .endif
        .endif
        on_byte instruction, byte, cell, where
        .endm

        .macro bitwise operation, right, right_in
        bitwise_half operation##b, (operation == "and" ? $FF : 0), 1, right, right_in
        bitwise_half operation##a, (operation == "and" ? $FF : 0), 0, right, right_in
        .endm

        .macro negate
        nega
        negb
        sbca    #0
        .endm

        .macro invert
        coma
        comb
        .endm

        .macro two_star
        .if cpu == 6801
        asld
        .else
        aslb
        rola
        .endif
        .endm

        .macro two_slash
        asra
        rorb
        .endm

        .macro halve_unsigned
        .if cpu == 6801
        lsrd
        .else
        lsra
        rorb
        .endif
        .endm

        .macro shift step, count
        ldx     <count
        beq     done
again:  step
        dex
        bne     again
done:
        .endm

        .macro lshift_by count
        .if count < 8
        repeated two_star, count
        .else
        tba
        repeated asla, (count < 16 ? count - 8 : 8)
        clrb
        .endif
        .endm

        .macro rshift_by count
        .if count < 8
        repeated halve_unsigned, count
        .else
        tab
        repeated lsrb, (count < 16 ? count - 8 : 8)
        clra
        .endif
        .endm

; A body that is too long to copy becomes a routine where primitives are copied.
        .macro lengthy code
        .if defined(copies_primitives)
        jsr     code##_routine
        .else
        code
        .endif
        .endm

        .routine multiply_cells_routine, body
        multiply_cells
        rts
        .endroutine

        .routine multiply_mixed_routine, body
        multiply_mixed
        rts
        .endroutine

        .routine divide_mixed_routine, body
        divide_mixed
        rts
        .endroutine

        .macro star_by factor
        .rept 16, bits
        .if factor == 1 << bits
        lshift_by bits
        .endif
        .endr
        .if factor == 0 || (factor & (factor - 1))
        cell_literal t1, factor
        lengthy multiply_cells
        .endif
        .endm

; D = D * t1
        .macro multiply_cells
        put_d   work
        .if cpu == 6801
        ldaa    <t1
        mul
        ldaa    <work
        stab    <work
        ldab    <t1 + 1
        mul
        addb    <work
        stab    <work
        ldaa    <work + 1
        ldab    <t1 + 1
        mul
        adda    <work
        .else
        clra
        clrb
again:  lsr     t1
        ror     t1 + 1
        bcc     added
        add_to_d work
added:  asl     work + 1
        rol     work
        ldx     <t1
        bne     again
        .endif
        .endm

; D:t1 = t1 * t2
        .macro multiply_mixed
        .if cpu == 6801
        ldaa    <t1 + 1
        ldab    <t2 + 1
        mul
        staa    <work
        ldaa    <t1 + 1
        stab    <t1 + 1
        ldab    <t2
        mul
        addb    <work
        adca    #0
        std     <work
        ldaa    <t1
        ldab    <t2 + 1
        mul
        addb    <work + 1
        adca    #0
        staa    <work + 1
        ldaa    <t1
        stab    <t1
        ldab    <t2
        mul
        addb    <work
        adca    #0
        addb    <work + 1
        adca    #0
        .else
        ldx     #17                     ; the first turn only brings out a bit
        clra
        clrb
again:  bcc     added
        add_to_d t2
added:  rora
        rorb
        ror     t1
        ror     t1 + 1
        dex
        bne     again
        .endif
        .endm

; D:t1 / t2 leaves the quotient in t1 and the remainder in D.
        .macro divide_mixed
        ldx     #16
again:  asl     t1 + 1
        rol     t1
        rolb
        rola
        bcs     fits
        cmpa    <t2
        bne     decided
        cmpb    <t2 + 1
decided:
        bcs     shifted
fits:   take_from_d t2
        inc     t1 + 1
shifted:
        dex
        bne     again
        .endm

        .macro access code, at, at_in
        .if at_in == "number" || at_in == "address"
        code    at, "memory"
        .else
        get_x   at, at_in
        code    0, "indexed"
        .endif
        .endm

        .macro get_char cell, where
        on_byte ldab, 0, cell, where
        clra
        .endm

        .macro put_char cell, where
        on_byte stab, 0, cell, where
        .endm

        .macro add_to_memory cell, where
        add_to_d cell, where
        put_d   cell, where
        .endm

        .macro exchange_t1 cell, where
        get_d   cell, where
        put_d   work
        get_d   t1
        put_d   cell, where
        get_d   work
        .endm

        .macro get_pair cell, where
        get_d   cell + 2, where
        put_d   t0
        get_d   cell, where
        .endm

        .macro put_pair cell, where
        put_d   cell, where
        get_d   t0
        put_d   cell + 2, where
        .endm

        .macro depth padding
        stack_point
        stx     <work
        get_d   parameters_end - 2 * padding, "address"
        take_from_d work
        two_slash
        .endm

        .macro pick
        two_star
        stack_point
        stx     <work
        add_to_d work
        access  get_d, d, "d"
        .endm

; A byte at a time needs no room in the direct page.
        .if cpu == 6800
        .macro swap_0_0
        stack_point
        .rept 2, byte
        ldaa    byte,x
        ldab    byte + 2,x
        staa    byte + 2,x
        stab    byte,x
        .endr
        .endm
        .endif

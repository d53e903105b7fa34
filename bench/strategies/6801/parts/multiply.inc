; Products. The operands are D and X, or `upper`:D and `right`:X; the product is D or `upper`:D.
---
        .if cpu == 6801

; Three products of bytes; the fourth lies beyond 16 bits. Keeps X.
        .routine multiply_16, body
        stx     work
        std     kept
        ldaa    work
        mul
        stab    work
        ldaa    kept
        ldab    work + 1
        mul
        addb    work
        stab    work
        ldaa    kept + 1
        ldab    work + 1
        mul
        adda    work
        rts
        .endroutine

; Leaves the operands in `kept` and `work`, and the low word in `spare` too.
        .routine multiply_u16_32, body
        stx     work
        std     kept
        ldaa    work + 1
        mul
        std     spare
        ldaa    kept
        ldab    work + 1
        mul
        addb    spare
        adca    #0
        std     upper
        ldaa    kept + 1
        ldab    work
        mul
        addb    upper + 1
        adca    #0
        stab    spare
        staa    upper + 1
        ldaa    kept
        ldab    work
        mul
        addb    upper
        adca    #0
        addb    upper + 1
        adca    #0
        std     upper
        ldd     spare
        rts
        .endroutine

        .else

; The 6800 has no MUL, so this does the same: A and B = A * B.
        .routine multiply_8, body
        staa    work
        ldx     #8
        clra
        lsrb
next:   bcc     shift
        adda    work
shift:  rora
        rorb
        dex
        bne     next
        rts
        .endroutine

; D = D * 256 + `kept` * the byte. A 1 that is shifted in behind the byte counts the turns.
        .macro multiply_by_byte cell
        sec
        rol     cell
next:   bcs     one
        aslb
        rola
        asl     cell
        bne     next
        bra     done
one:    aslb
        rola
        add_d   kept
        asl     cell
        bne     next
done:
        .endm

; Keeps X.
        .routine multiply_16, body
        stx     work
        store_d kept
        clrb
        ldaa    work
        beq     short
        clra
        multiply_by_byte work
short:  multiply_by_byte work + 1
        rts
        .endroutine

; Leaves the operands in `kept` and `work`, and the low word in `spare` too.
        .routine multiply_u16_32, body
        stx     work
        stx     spare
        store_d kept
        ldx     #16
        clra
        clrb
        lsr     spare
        ror     spare + 1
next:   bcc     shift
        add_d   kept
shift:  rora
        rorb
        ror     spare
        ror     spare + 1
        dex
        bne     next
        store_d upper
        load_d  spare
        rts
        .endroutine

        .endif

; Taken as unsigned, a negative operand is 65536 too large, which adds the other to the upper word.
        .routine multiply_s16_32, body
        bsr     multiply_u16_32
        load_d  upper
        tst     kept
        bpl     second
        subtract_d work
second: tst     work
        bpl     done
        subtract_d kept
done:   store_d upper
        load_d  spare
        rts
        .endroutine

; The whole product of the low words, and the low words of the two cross products, which are often zero.
        .routine multiply_32, body
        store_d spare
        stx     extra
        ldaa    upper
        oraa    upper + 1
        beq     second
        load_d  upper
        bsr     multiply_16
        store_d upper
second: ldx     right
        beq     third
        load_d  spare
        bsr     multiply_16
        add_d   upper
        store_d upper
third:  ldx     upper
        stx     right
        load_d  spare
        ldx     extra
        bsr     multiply_u16_32
        load_d  upper
        add_d   right
        store_d upper
        load_d  spare
        rts
        .endroutine

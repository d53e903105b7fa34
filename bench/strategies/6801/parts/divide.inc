; Quotients and remainders, by shifting and subtracting. The dividend is D or `upper`:D, and the divisor is X or
; `right`:X. Each routine first sees how wide the quotient can be, and takes only that many turns.
---
; B = B / A, and A = the remainder.
        .routine divide_u8, body
        staa    work + 1
        clra
        .falls_into divide_next_byte
        .endroutine

; The same for A:B / `work + 1`, where A is the remainder so far.
        .routine divide_next_byte, body
        ldx     #8
next:   aslb
        rola
        bcs     fits
        cmpa    work + 1
        bcs     counted
fits:   suba    work + 1
        incb
counted:
        dex
        bne     next
        rts
        .endroutine

; `upper` = the quotient, and D = the remainder.
        .routine divide_u16, body
        stx     work
        .falls_into divide_by_work
        .endroutine

        .routine divide_by_work, body
        stab    upper + 1
        tab
        ldaa    work
        bne     wide
        cmpb    work + 1
        bcc     first
        tba
        clrb
        bra     second
first:  bsr     divide_next_byte
second: stab    upper
        ldab    upper + 1
        bsr     divide_next_byte
        stab    upper + 1
        tab
        clra
        rts

wide:   clra
        staa    upper
        ldx     #8
next:   rol     upper + 1               ; takes in each bit of the quotient inverted, as a borrow
        rolb
        rola
        subtract_d work
        bcc     counted
        add_d   work
counted:
        dex
        bne     next
        rol     upper + 1
        com     upper + 1
        rts
        .endroutine

        .macro negate_d
        nega
        negb
        sbca    #0
        .endm

        .macro negate_word cell
        com     cell
        neg     cell + 1
        bne     done
        inc     cell
done:
        .endm

; The remainder takes the dividend's sign, from `kept`, and the quotient that in `kept + 1`.
        .routine divide_s16, body
        stx     work
        staa    kept
        eora    work
        staa    kept + 1
        ldaa    kept
        bpl     divisor
        negate_d
divisor:
        tst     work
        bpl     divide
        negate_word work
divide: bsr     divide_by_work
        tst     kept + 1
        bpl     rest
        negate_word upper
rest:   tst     kept
        bpl     done
        negate_d
done:   rts
        .endroutine

; `upper` = D:`upper` / `work`, where D is the remainder so far.
        .routine divide_next_word, body
        ldx     #16
next:   asl     upper + 1
        rol     upper
        rolb
        rola
        bcs     over
        subtract_d work
        bcc     fits
        add_d   work
        dex
        bne     next
        rts
over:   subtract_d work
fits:   inc     upper + 1
        dex
        bne     next
        rts
        .endroutine

; `spare`:`upper` = the quotient, and `right`:D = the remainder.
        .routine divide_longs, body
        stx     work
        store_d extra
        load_d  upper
        ldx     right
        bne     wide
        subtract_d work
        bcc     first
        add_d   work
        bra     second
first:  clra
        clrb
        bsr     divide_next_word
        ldx     upper
second: stx     spare
        ldx     extra
        stx     upper
        bra     divide_next_word

wide:   ldx     extra
        stx     upper
        ldx     #0
        stx     extra                   ; the remainder is `extra`:D
        ldx     #16
next:   rol     upper + 1               ; as above, the quotient's bits come in inverted
        rol     upper
        rolb
        rola
        rol     extra + 1
        rol     extra
        subtract_d work
        store_d spare
        load_d  extra
        sbcb    right + 1
        sbca    right
        bcs     undo
        store_d extra
        load_d  spare
        bra     counted
undo:   load_d  spare
        add_d   work
        sec
counted:
        dex
        bne     next
        stx     spare
        rol     upper + 1
        rol     upper
        com     upper + 1
        com     upper
        ldx     extra
        stx     right
        rts
        .endroutine

        .routine divide_u32, body
        bsr     divide_longs
        load_d  upper
        ldx     spare
        stx     upper
        rts
        .endroutine

        .routine remainder_u32, body
        bsr     divide_longs
        ldx     right
        stx     upper
        rts
        .endroutine

        .routine negate_long, body
        com     upper
        com     upper + 1
        coma
        negb
        bne     done
        inca
        bne     done
        inc     upper + 1
        bne     done
        inc     upper
done:   rts
        .endroutine

; Makes both operands positive, and leaves the signs as divide_s16 has them.
        .routine take_magnitudes, body
        psha
        ldaa    upper
        staa    kept
        eora    right
        staa    kept + 1
        pula
        tst     right
        bpl     dividend
        stx     work
        com     right
        com     right + 1
        negate_word work
        ldx     work
        bne     dividend
        ldx     right
        inx
        stx     right
        ldx     work
dividend:
        tst     upper
        bmi     negate_long
        rts
        .endroutine

        .routine divide_s32, body
        bsr     take_magnitudes
        bsr     divide_u32
        tst     kept + 1
        bmi     negate_long
        rts
        .endroutine

        .routine remainder_s32, body
        bsr     take_magnitudes
        bsr     remainder_u32
        tst     kept
        bmi     negate_long
        rts
        .endroutine

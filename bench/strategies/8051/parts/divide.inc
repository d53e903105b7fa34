; Division. Each routine gives both the quotient, in place of the dividend, and the remainder.
;
;            dividend   divisor                  remainder
;   16 bits  R6 R7      DPL DPH                  R0 B
;   32 bits  R4-R7      DPL DPH R0 __scratch0    __scratch1 to __scratch4

; Two spare bits of PSW hold the signs of a signed division's results.
REMAINDER_SIGN = 0xD5
QUOTIENT_SIGN = 0xD1

        .macro shift_into register
        mov     a,register
        rlc     a
        mov     register,a
        .endm

        .macro negate_byte register
        clr     a
        subb    a,register
        mov     register,a
        .endm

        .macro subtract_byte register, byte
        mov     a,register
        subb    a,byte
        mov     register,a
        .endm

        .macro divide_a_by_dpl
        mov     b,dpl
        div     ab
        .endm

; A divisor of one byte gives the quotient's high byte by DIV, and with a larger one that byte is zero.
; Either way eight steps remain. They collect the quotient's bits from the borrow, and so inverted.
        .routine __divide_u16, body
        mov     a,dph
        jnz     large
        mov     a,r7
        divide_a_by_dpl
        mov     r7,a
        clr     a
        xch     a,b
        mov     r0,#8
small:  xch     a,r6
        rlc     a
        xch     a,r6
        rlc     a
        jc      fits
        cjne    a,dpl,tested
tested: jc      next
fits:   clr     c
        subb    a,dpl
        clr     c
next:   djnz    r0,small
        mov     r0,a
        sjmp    finish

large:  clr     a
        mov     b,a
        xch     a,r7
        mov     r0,a
        mov     __scratch0,#8
step:   shift_into r6
        shift_into r0
        shift_into b
        mov     a,r0
        subb    a,dpl
        mov     a,b
        subb    a,dph
        jc      stepped
        mov     b,a
        subtract_byte r0, dpl
        clr     c
stepped:
        djnz    __scratch0,step
finish: mov     a,r6
        rlc     a
        cpl     a
        mov     r6,a
        ret
        .endroutine

; For a divisor of at most 16, such as 10, a remainder and the next four bits fit DIV.
        .routine __divide_u16_by_digit, body
        mov     a,r7
        divide_a_by_dpl
        mov     r7,a
        mov     a,r6
        anl     a,#0xF0
        orl     a,b
        swap    a
        divide_a_by_dpl
        swap    a
        xch     a,r6
        swap    a
        anl     a,#0xF0
        orl     a,b
        swap    a
        divide_a_by_dpl
        orl     ar6,a
        clr     a
        xch     a,b
        mov     r0,a
        ret
        .endroutine

        .macro note_signs divisor_top
        mov     a,r7
        mov     c,acc.7
        mov     REMAINDER_SIGN,c
        xrl     a,divisor_top
        rlc     a
        mov     QUOTIENT_SIGN,c
        .endm

        .routine __divide_s16, body
        note_signs dph
        jnb     REMAINDER_SIGN,divisor
        call    negate
divisor:
        mov     a,dph
        jnb     acc.7,divide
        clr     c
        negate_byte dpl
        negate_byte dph
divide: call    __divide_u16
        jnb     REMAINDER_SIGN,quotient
        clr     c
        negate_byte r0
        negate_byte b
quotient:
        jnb     QUOTIENT_SIGN,done
negate: clr     c
        negate_byte r6
        negate_byte r7
done:   ret
        .endroutine

; B counts the steps, eight fewer for each leading byte of zeros.
        .routine __divide_u32, body
        clr     a
        mov     __scratch1,a
        mov     __scratch2,a
        mov     __scratch3,a
        mov     __scratch4,a
        mov     b,#32
skip:   mov     a,r7
        jnz     step
        xch     a,r4
        xch     a,r5
        xch     a,r6
        mov     r7,a
        mov     a,b
        add     a,#-8
        mov     b,a
        jnz     skip
        ret

step:   clr     c
        shift_into r4
        shift_into r5
        shift_into r6
        shift_into r7
        shift_into __scratch1
        shift_into __scratch2
        shift_into __scratch3
        shift_into __scratch4
        mov     a,__scratch1
        subb    a,dpl
        mov     a,__scratch2
        subb    a,dph
        mov     a,__scratch3
        subb    a,r0
        mov     a,__scratch4
        subb    a,__scratch0
        jc      next
        mov     __scratch4,a
        subtract_byte __scratch1, dpl
        subtract_byte __scratch2, dph
        subtract_byte __scratch3, r0
        inc     r4
next:   djnz    b,step
        ret
        .endroutine

        .routine __divide_s32, body
        note_signs __scratch0
        jnb     REMAINDER_SIGN,divisor
        call    negate
divisor:
        mov     a,__scratch0
        jnb     acc.7,divide
        clr     c
        negate_byte dpl
        negate_byte dph
        negate_byte r0
        negate_byte __scratch0
divide: call    __divide_u32
        jnb     REMAINDER_SIGN,quotient
        clr     c
        negate_byte __scratch1
        negate_byte __scratch2
        negate_byte __scratch3
        negate_byte __scratch4
quotient:
        jnb     QUOTIENT_SIGN,done
negate: clr     c
        negate_byte r4
        negate_byte r5
        negate_byte r6
        negate_byte r7
done:   ret
        .endroutine

; Products of 32 bits, which replace the first factor in R4-R7, low byte first. Shorter ones are in line.

        .macro multiply first, second
        mov     a,first
        mov     b,second
        mul     ab
        .endm

; Adds A to the register; the carry goes on.
        .macro add_to register
        add     a,register
        mov     register,a
        .endm

; Adds a byte and the carry to the register.
        .macro carry_into register, byte
        mov     a,byte
        addc    a,register
        mov     register,a
        .endm

        .macro only_carry_into register
        clr     a
        addc    a,register
        mov     register,a
        .endm

; R4-R7 times DPL, DPH, R0, __scratch0. Going from the top, each byte is replaced just after its last use.
        .routine __multiply_32, body
        multiply r7, dpl
        mov     r7,a
        multiply r6, dph
        add_to  r7
        multiply r5, r0
        add_to  r7
        multiply r4, __scratch0
        add_to  r7
        multiply r6, dpl
        mov     r6,a
        mov     a,b
        add_to  r7
        multiply r4, r0
        add_to  r6
        carry_into r7, b
        .falls_into __multiply_low_words
        .endroutine

; R4-R5 times DPTR, with R6-R7 added to the product's high word.
        .routine __multiply_low_words, body
        multiply r5, dph
        add_to  r6
        carry_into r7, b
        multiply r5, dpl
        mov     r5,a
        mov     a,b
        add_to  r6
        only_carry_into r7
        multiply r4, dph
        add_to  r5
        carry_into r6, b
        only_carry_into r7
        multiply r4, dpl
        mov     r4,a
        mov     a,b
        add_to  r5
        only_carry_into r6
        only_carry_into r7
        ret
        .endroutine

        .routine __multiply_u16, body
        clr     a
        mov     r6,a
        mov     r7,a
        jmp     __multiply_low_words
        .endroutine

        .macro subtract_from_high_word first, second
        clr     c
        mov     a,r6
        subb    a,first
        mov     r6,a
        mov     a,r7
        subb    a,second
        mov     r7,a
        .endm

; Taken as unsigned, a negative factor is 65536 too large, which puts the other into the high word once.
        .routine __multiply_s16, body
        clr     a
        mov     r6,a
        mov     r7,a
        mov     a,r5
        jnb     acc.7,second
        subtract_from_high_word dpl, dph
second: mov     a,dph
        jnb     acc.7,done
        subtract_from_high_word r4, r5
done:   jmp     __multiply_low_words
        .endroutine

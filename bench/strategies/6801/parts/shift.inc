; Shifts of D or `upper`:D by the count in X, which may be zero.
---
        .macro shift_routine name, step, top
        .routine name, body
        inx
        bra     count
next:   step    top
count:  dex
        bne     next
        rts
        .endroutine
        .endm

        .macro double_word top
        .if cpu == 6801
        asld
        .else
        aslb
        rola
        .endif
        .endm

        .macro double_long top
        double_word top
        rol     upper + 1
        rol     upper
        .endm

; `top` is ASR to keep the sign, or LSR.
        .macro halve_word top
        .if cpu == 6801 && top == "lsr"
        lsrd
        .else
        top##a
        rorb
        .endif
        .endm

        .macro halve_long top
        top     upper
        ror     upper + 1
        rora
        rorb
        .endm

        shift_routine shift_left_16, double_word, asl
        shift_routine shift_left_32, double_long, asl
        shift_routine shift_right_u16, halve_word, lsr
        shift_routine shift_right_s16, halve_word, asr
        shift_routine shift_right_u32, halve_long, lsr
        shift_routine shift_right_s32, halve_long, asr

; Calls and returns that switch no bank. Every bank strategy includes them.
include: parts/bytes.inc
kind: bank
cpu: 8051
---
        .macro call_near target
        call    target
        .endm

; The pointer is in DPTR, or in two scratch cells if an argument is in A or DPTR.
        .macro call_pointer in_dptr
        .if in_dptr
        call    __jump_to_dptr
        .else
        call    __jump_to_scratch
        .endif
        .endm

        .routine __jump_to_scratch, call
        push    __scratch0
        push    __scratch1
        ret
        .endroutine

        .macro jump_to_dptr
        clr     a
        jmp     @a+dptr
        .endm

        .routine __jump_to_dptr, call
        jump_to_dptr
        .endroutine

; To remove arguments, the return address is lifted off them. A bank strategy whose functions return
; with a plain RET may hold a second address there, which is put back.
        .macro return drop, held
        .if drop == 0
        ret
        .else
        .if held != 0 && held != 2
        .error "a plain return can step over 2 held bytes or none, so this strategy needs a return_far"
        .endif
        .cause  args
        pop     dph
        pop     dpl
        .if held
        .cause  bank
        pop     b
        pop     ar0
        .cause  args
        .endif
        move_pointer sp, -drop
        .if held
        .cause  bank
        push    ar0
        push    b
        .cause  args
        .endif
        clr     a
        .cause  call
        jmp     @a+dptr
        .endif
        .endm

; The other bits of the bank register are kept. Between the two steps bank 0 is selected, which is
; harmless in the common area: a handler's far call puts back whatever it finds.
        .macro select_bank number
        anl     BANK_REGISTER,#low(~BANK_MASK)
        orl     BANK_REGISTER,number
        .endm

; The one call instruction that a near call would have too.
        .macro counted_call routine
        .cause  call
        call    routine
        .endm

; Schemes that hold nothing on the stack, and keep the way back in the low bits of the return address.
; Those bits get the difference between the two banks, so that one XRL switches either way. The
; including file says how they are put in (mark_address) and taken out (unmark_address), both on @R0.
include: parts/near.inc
registers: a dpl dph r0
return-registers: a r0
---
        .macro point_at_return_address
        mov     r0,sp
        dec     r0
        .endm

; A has the new bank in its low bits, and DPTR the target.
        .macro switch_and_enter
        xrl     a,BANK_REGISTER
        anl     a,#BANK_MASK
        xrl     BANK_REGISTER,a
        point_at_return_address
        mark_address
        jump_to_dptr
        .endm

        .macro switch_back
        point_at_return_address
        mov     a,@r0
        anl     a,#BANK_MASK
        xrl     BANK_REGISTER,a
        unmark_address
        .endm

        .macro return_far drop
        .if drop == 0
        jmp     __far_return
        .else
        .cause  args
        mov     dpl,#low(-drop)
        .cause  bank
        jmp     __far_return_dropping
        .endif
        .endm

        .routine __far_return, bank
        switch_back
        .cause  call
        ret
        .endroutine

; DPL has the negative of the bytes to remove.
        .routine __far_return_dropping, bank
        switch_back
        .cause  args
        mov     a,dpl
        pop     dph
        pop     dpl
        add     a,sp
        mov     sp,a
        clr     a
        .cause  call
        jmp     @a+dptr
        .endroutine

; The way back for schemes that push the old bank register above the return address.
include: parts/near.inc
holds: hardware=1
return-registers:
---
        .macro return_far drop
        .if drop == 0
        jmp     __far_return
        .else
        .cause  args
        mov     a,#low(-drop)
        .cause  bank
        jmp     __far_return_dropping
        .endif
        .endm

        .routine __far_return, bank
        pop     BANK_REGISTER
        .cause  call
        ret
        .endroutine

; A has the negative of the bytes to remove.
        .routine __far_return_dropping, bank
        pop     BANK_REGISTER
        .cause  args
        pop     dph
        pop     dpl
        add     a,sp
        mov     sp,a
        clr     a
        .cause  call
        jmp     @a+dptr
        .endroutine

; Loads and stores through a pointer whose space is not known. DPTR has the address and A the tag:
; 00 for external RAM, 40 for internal RAM, 80 for code. DPTR is left at the last byte.

; The byte comes back in A.
        .routine __load_8, body
        jnz     other
        movx    a,@dptr
        ret
other:  jb      acc.7,code
        mov     r0,dpl
        mov     a,@r0
        ret
code:   clr     a
        movc    a,@a+dptr
        ret
        .endroutine

; The low byte comes back in R0 and the high one in A.
        .routine __load_16, body
        jnz     other
        movx    a,@dptr
        mov     r0,a
        inc     dptr
        movx    a,@dptr
        ret
other:  jb      acc.7,code
        mov     r0,dpl
        inc     dptr
        mov     a,@r0
        inc     r0
        mov     b,@r0
        mov     r0,a
        mov     a,b
        ret
code:   clr     a
        movc    a,@a+dptr
        mov     r0,a
        inc     dptr
        clr     a
        movc    a,@a+dptr
        ret
        .endroutine

; Stores R0. Code cannot be written, so a store to it goes to the null address, where it is caught.
        .routine __store_8, body
        jnz     other
store:  mov     a,r0
        movx    @dptr,a
        ret
other:  jb      acc.7,code
        mov     a,r0
        mov     r0,dpl
        mov     @r0,a
        ret
code:   mov     dptr,#0
        sjmp    store
        .endroutine

; Stores R0, then B.
        .routine __store_16, body
        jnz     other
store:  mov     a,r0
        movx    @dptr,a
        inc     dptr
        mov     a,b
        movx    @dptr,a
        ret
other:  jb      acc.7,code
        mov     a,r0
        mov     r0,dpl
        inc     dptr
        mov     @r0,a
        inc     r0
        mov     @r0,b
        ret
code:   mov     dptr,#0
        sjmp    store
        .endroutine

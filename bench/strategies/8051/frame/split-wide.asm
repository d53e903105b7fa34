summary: arguments and locals on a stack of any size in external RAM, with a 16-bit pointer, reached through DPTR
source: Keil C51's large reentrant model
kind: frame
option: saves frame caller callee
option: passing rn
include: parts/registers.inc
option: clear no yes
option: entry inline shared
stack data: pointer=__data_pointer width=2 space=X grows=down points=last
frame: data
base: stack
cleanup: callee
---
        .variable __data_pointer, 2, near

        .macro init
        mov     __data_pointer,#low(data_end)
        mov     __data_pointer + 1,#high(data_end)
        .endm

; DPTR = the pointer plus the two bytes; A is left with DPH.
        .macro add_to_pointer first, second
        mov     a,__data_pointer
        add     a,first
        mov     dpl,a
        mov     a,__data_pointer + 1
        addc    a,second
        mov     dph,a
        .endm

; An interrupt may come between the two bytes of an update. In these orders the half-written
; pointer is never above anything that is live.
        .macro lower_pointer_to_dptr
        mov     __data_pointer + 1,a
        mov     __data_pointer,dpl
        .endm

        .macro raise_pointer first, second
        mov     a,__data_pointer
        add     a,first
        mov     __data_pointer,a
        mov     a,__data_pointer + 1
        addc    a,second
        mov     __data_pointer + 1,a
        .endm

        .macro load_base offset
        .if offset == 0
        mov     dpl,__data_pointer
        mov     dph,__data_pointer + 1
        .elif entry == "shared"
        mov     dptr,#offset
        call    __data_address
        .else
        add_to_pointer #low(offset), #high(offset)
        .endif
        .endm

        .macro load_args offset
        load_base offset
        .endm

; Takes `count` bytes and leaves the address of the first in DPTR.
        .macro push_args count
        .if entry == "shared"
        mov     dptr,#(-count & 0xFFFF)
        call    __data_take
        .else
        add_to_pointer #low(-count), #high(-count)
        lower_pointer_to_dptr
        .endif
        .endm

        .macro enter locals
        .if locals > 0
        push_args locals
        .endif
        .if locals > 0 && clear == "yes"
        clr     a
        mov     r0,#low(locals)
        .if locals > 256
        mov     b,#high(locals + 255)
        .endif
again:  movx    @dptr,a
        inc     dptr
        djnz    r0,again
        .if locals > 256
        djnz    b,again
        .endif
        .endif
        .endm

        .macro leave locals, drop
        .if locals + drop > 0 && entry == "shared"
        mov     dptr,#locals + drop
        call    __data_release
        .elif locals + drop > 0
        raise_pointer #low(locals + drop), #high(locals + drop)
        .endif
        .endm

        .routine __data_address, locals
        add_to_pointer dpl, dph
        ret
        .endroutine

        .routine __data_take, frame
        add_to_pointer dpl, dph
        lower_pointer_to_dptr
        ret
        .endroutine

        .routine __data_release, frame
        raise_pointer dpl, dph
        ret
        .endroutine

; What direct and token threading share: an execution token is the address of code. DPTR is the thread pointer, and
; points at the next entry.
include: interpreter.inc
include: split-stacks.inc
thread-pointer: dptr

; While P2 selects the page of the data, the stack is out of reach.
primitive store: ! ( n:value address:value -- ) macro=access code=write_cell
---
thread_in_dptr = 1
ip_at = 0x82                            ; DPL

        .routine interpret, dispatch
        dispatch
        .endroutine

        .macro next_thread_byte
        clr     a
        movc    a,@a+dptr
        inc     dptr
        .endm

        .macro skip_operand
        repeated inc, dptr, 2
        .endm

        .macro run_address
        push_code_address
        skip_operand
        ret
        .endm

; The call leaves the address of the thread where the caller's place belongs.
        .macro colon_enter
        call    nest
        .endm

        .macro exchange_with_return byte
        mov     a,byte
        xch     a,@r0
        mov     byte,a
        .endm

        .routine nest, call
        .count_call
        mov     r0,sp
        exchange_with_return dph
        dec     r0
        exchange_with_return dpl
        .falls_into interpret
        .endroutine

        .macro exit_go
        pop     dph
        pop     dpl
        .cause  dispatch
        continue
        .endm

        .macro start_thread thread
        mov     dptr,#thread
        jmp     interpret
        .endm

        .macro get_literal n
        next_thread_byte
        mov     n##_high,a
        next_thread_byte
        mov     n##_low,a
        .endm

        .routine take_branch, body
        follow_dptr
        .cause  dispatch
        dispatch
        .endroutine

        .macro execute token
        push    token##_at
        push    token##_at + 1
        .endm

        .macro execute_go
        ret
        .endm

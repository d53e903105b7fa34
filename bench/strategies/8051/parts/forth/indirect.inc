; Indirect threading: an entry is the address of a code field, which holds the address of the code. Both have to be
; read through DPTR, so `ip` is in direct RAM. It points at the entry that is being run, and DPTR is W.
include: interpreter.inc
threading: addresses
thread-pointer: ip order=little
---
thread_in_ram = 1

        .variable ip, 2, near
ip_low = ip
ip_high = ip + 1
ip_at = ip

; Points `ip` and DPTR at the cell after the one at this address.
        .macro point_after low_byte, high_byte
        mov     a,low_byte
        add     a,#2
        mov     ip_low,a
        mov     dpl,a
        clr     a
        addc    a,high_byte
        mov     ip_high,a
        mov     dph,a
        .endm

        .macro run_code_field
        push_code_address
        ret
        .endm

        .macro dispatch
        point_after ip_low, ip_high
        follow_dptr
        run_code_field
        .endm

        .routine interpret, dispatch
        point_after ip_low, ip_high
run_entry:
        follow_dptr
run_token:
        run_code_field
        .endroutine

        .macro code_enter
        .word   $ + 2
        .endm

        .macro colon_enter
        .word   nest
        .endm

        .routine nest, call
        .count_call
        nest_push ip
        .cause  dispatch
        point_after dpl, dph
        jmp     run_entry
        .endroutine

        .macro exit_go
        nest_pop ip
        .cause  dispatch
        continue
        .endm

        .macro start_thread thread
        cell_literal ip, thread
        mov     dptr,#thread
        jmp     run_entry
        .endm

        .macro get_literal n
        point_after ip_low, ip_high
        read_code high
        mov     n##_high,a
        read_code low
        mov     n##_low,a
        .endm

        .macro skip_operand
        mov     a,ip_low
        add     a,#2
        mov     ip_low,a
        jnc     done
        inc     ip_high
done:
        .endm

        .routine take_branch, body
        load_dptr ip, "register"
        mov     a,#3
        movc    a,@a+dptr
        mov     ip_low,a
        mov     a,#2
        movc    a,@a+dptr
        mov     ip_high,a
        mov     dph,a
        mov     dpl,ip_low
        .cause  dispatch
        jmp     run_entry
        .endroutine

        .macro execute token
        load_dptr token, "register"
        .endm

        .macro execute_go
        jmp     run_token
        .endm

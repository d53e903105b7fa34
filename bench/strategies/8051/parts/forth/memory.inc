; Fetches and stores. Data is in external RAM, low byte first. It is reached by DPTR, or where that holds the thread
; pointer, by P2 and R0. The model says so by defining `thread_in_dptr`.
primitive fetch:      @   ( address:value -- n )            reuses macro=access code=read_cell
primitive fetch_char: c@  ( address:value -- n )            reuses macro=access code=read_char
primitive store:      !   ( n:value|stack address:value -- ) macro=access code=write_cell
primitive store_char: c!  ( n:value address:value -- )      macro=access code=write_char
primitive plus_store: +!  ( n:value address:value -- )      macro=access code=add_to_cell
primitive exchange:   !@  ( n address:value -- n' )         macro=access code=exchange_with_cell
primitive two_fetch:  2@  ( address:value -- second first ) reuses
primitive two_store:  2!  ( second:value first:value address:value -- )

; A strategy that optimises adds an offset straight into DPTR.
primitive fetch_sum:      + @  ( base offset:value -- n )        commutes reuses macro=access_sum code=read_cell
primitive fetch_char_sum: + c@ ( base offset:value -- n )        commutes reuses macro=access_sum code=read_char
primitive store_sum:      + !  ( n:value base offset:value -- )  commutes macro=access_sum code=write_cell
primitive store_char_sum: + c! ( n:value base offset:value -- )  commutes macro=access_sum code=write_char
primitive fetch_indexed:  i + c@ ( base:value -- n )             reuses macro=access_indexed code=read_char
primitive store_indexed:  i + c! ( n:value base:value -- )       macro=access_indexed code=write_char
primitive fetch_next:     cell+ @ ( base -- n )                  reuses macro=access_next code=read_cell
primitive fetch_at_index: i @  ( -- n )                          macro=access_at_index code=read_cell
primitive char_at_index:  i c@ ( -- n )                          macro=access_at_index code=read_char
---
        .macro point_at_data address, address_in
        .if defined(thread_in_dptr)
        on_half mov, p2, high, address, address_in
        copy_to_register r0, low, address, address_in
        .else
        load_dptr address, address_in
        .endif
        .endm

        .macro leave_data
        .if defined(thread_in_dptr)
        mov     p2,#stack_page
        .endif
        .endm

        .macro access code, address, address_in, n, n_in="register"
        point_at_data address, address_in
        code    n, n_in
        leave_data
        .endm

        .macro two_fetch address, address_in, first, second
        point_at_data address, address_in
        read_cell first, "register"
        next_byte
        read_cell second, "register"
        leave_data
        .endm

        .macro two_store address, address_in, first, first_in, second, second_in
        point_at_data address, address_in
        write_cell first, first_in
        next_byte
        write_cell second, second_in
        leave_data
        .endm

        .macro access_next code, base, n
        access_sum code, base, "register", 2, "number", n
        .endm

        .macro access_at_index code, n
        access  code, index, "register", n
        .endm

        .macro access_sum code, base, base_in, offset, offset_in, n, n_in="register"
        add_into dpl, dph, base, base_in, offset, offset_in
        code    n, n_in
        .endm

        .macro access_indexed code, base, base_in, n, n_in="register"
        access_sum code, index, "register", base, base_in, n, n_in
        .endm

        .macro read_byte
        .if defined(thread_in_dptr)
        movx    a,@r0
        .else
        movx    a,@dptr
        .endif
        .endm

        .macro write_byte
        .if defined(thread_in_dptr)
        movx    @r0,a
        .else
        movx    @dptr,a
        .endif
        .endm

; A cell may straddle two pages.
        .macro next_byte keeps_carry=0
        .if !defined(thread_in_dptr)
        inc     dptr
        .else
        inc     r0
        .if keeps_carry
        mov     a,r0
        jnz     done
        .else
        cjne    r0,#0,done
        .endif
        inc     p2
done:
        .endif
        .endm

        .macro read_char n, n_in
        read_byte
        mov     n##_low,a
        mov     n##_high,#0
        .endm

        .macro read_cell n, n_in
        read_byte
        mov     n##_low,a
        next_byte
        read_byte
        mov     n##_high,a
        .endm

        .macro write_char n, n_in
        get_half low, n, n_in
        write_byte
        .endm

        .macro write_cell n, n_in
        write_char n, n_in
        next_byte
        get_half high, n, n_in
        write_byte
        .endm

        .macro add_to_cell n, n_in
        read_byte
        on_half add, a, low, n, n_in
        write_byte
        next_byte 1
        read_byte
        on_half addc, a, high, n, n_in
        write_byte
        .endm

        .macro exchange_with_cell n, n_in
        read_byte
        xch     a,n##_low
        write_byte
        next_byte
        read_byte
        xch     a,n##_high
        write_byte
        .endm

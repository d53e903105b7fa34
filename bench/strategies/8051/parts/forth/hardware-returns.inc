; >R and loops use the CPU's stack.
---
        .macro init_returns
        .endm

        .macro return_push cell
        push_internal cell
        .endm

        .macro return_pop cell
        pop_internal cell
        .endm

        .macro return_read cell
        mov     r0,sp
        read_internal cell
        .endm

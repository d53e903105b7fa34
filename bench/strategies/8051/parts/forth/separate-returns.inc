; >R and loops have a second page of external RAM, so that they take no room from calls. P2 has to go there and back.
stack return: pointer=return_pointer space=X size=254 align=256
---
borrows_p2 = 1

        .variable return_pointer, 1, near

        .macro init_returns
        mov     return_pointer,#low(return_end)
        .endm

        .macro point_at_returns
        mov     p2,#high(return_start)
        mov     r0,return_pointer
        .endm

        .macro return_push cell
        point_at_returns
        repeated dec, return_pointer, 2
        push_paged cell, r0
        mov     p2,#stack_page
        .endm

        .macro return_pop cell
        return_read cell
        repeated inc, return_pointer, 2
        .endm

        .macro return_read cell
        point_at_returns
        read_paged cell, r0
        mov     p2,#stack_page
        .endm

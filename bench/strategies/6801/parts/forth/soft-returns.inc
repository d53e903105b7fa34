; >R and loops use a stack kept by software. As in the fig model, `rp` points at the free cell below the top.
stack return: pointer=rp width=2 points=free
---
return_top = 1

        .variable rp, 2, near

        .macro init_returns
        ldx     #return_end - 2
        stx     <rp
        .endm

        .macro return_point
        ldx     <rp
        .endm

        .macro return_move instruction, cells
        return_point
        repeated instruction, 2 * cells
        stx     <rp
        .endm

        .macro return_push
        return_move dex, 1
        put_d   return_top, "stack"
        .endm

        .macro return_pop
        return_point
        get_d   return_top, "stack"
        inx
        inx
        stx     <rp
        .endm

        .macro return_drop cells
        return_move inx, cells
        .endm

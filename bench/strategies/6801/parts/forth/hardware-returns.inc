; >R and loops use the CPU's stack.
---
return_top = 0                          ; cells from where return_point leaves X to the top one

        .macro init_returns
        .endm

        .macro return_point
        tsx
        .endm

        .macro return_push
        pshb
        psha
        .endm

        .macro return_pop
        pula
        pulb
        .endm

        .macro return_drop cells
        .if cpu == 6801
        repeated pulx, cells
        .else
        repeated ins, 2 * cells
        .endif
        .endm

cpu: 6801 6800
summary: indirect threading, with parameters on the hardware stack and returns on a software stack
source: the fig model for the 6800, as Joel Matthew Rees describes it
include: parts/forth/indirect.inc
include: parts/forth/hardware-parameters.inc
include: parts/forth/soft-returns.inc
sweep: cache=1
sweep: cache=multi
sweep: cache=multi:objective=cycles
---
        .macro save_ip
        .if cache != 0
        put_d   work
        .endif
        get_d   ip
        return_push
        .if cache != 0
        get_d   work
        .endif
        .endm

; The cell is read after it is given up, so a handler has to leave the free cell alone.
        .macro exit_go
        return_drop 1
        ldx     0,x
        jmp     interpret_after_x
        .endm

        .macro irq_save
        save_interpreter
        return_move dex, 1
        .endm

        .macro irq_restore
        return_drop 1
        restore_interpreter
        .endm

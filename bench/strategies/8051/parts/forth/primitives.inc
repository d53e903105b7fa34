; The primitives of the 8051, which every model shares, and what a handler has to keep for them.
include: cells.inc
include: arithmetic.inc
include: memory.inc
include: comparisons.inc
include: control.inc
---
        .macro on_if_used operation, cell
        .if used(cell)
        operation cell
        .endif
        .endm

; The run-time keeps R0-R7. A primitive that reads a cell in place leaves R1 one byte above it for a moment.
        .macro irq_save
        .if defined(borrows_p2) || defined(thread_in_dptr)
        push    p2
        mov     p2,#stack_page
        .endif
        dec     r1
        on_if_used push_internal, spare0
        on_if_used push_internal, spare1
        on_if_used push_internal, index
        on_if_used push_internal, limit
        .if defined(thread_in_ram)
        push_internal ip
        .endif
        .endm

        .macro irq_restore
        .if defined(thread_in_ram)
        pop_internal ip
        .endif
        on_if_used pop_internal, limit
        on_if_used pop_internal, index
        on_if_used pop_internal, spare1
        on_if_used pop_internal, spare0
        .if defined(borrows_p2) || defined(thread_in_dptr)
        pop     p2
        .endif
        .endm

; The data stack of Aerospace Software's article. It grows down, and I7 points at the first free word. An access
; can only step the pointer afterwards, so a push is one instruction and a run of pops needs one more at each end.
include: parts/registers.inc
option: saves caller inputs frame
option: clear no yes
stack data: pointer=i7 points=free
frame: data
saves[saves=frame]: frame
preserved[saves=inputs]: mx0 mx1 my1
---
        .macro init
        i7 = data_end - 1;
        .endm

{ In the middle of a pop I7 points at a live word, so a handler steps over it. }
        .macro irq_save
        modify(i7, m7);
        .endm

        .macro irq_restore
        modify(i7, m5);
        .endm

        .macro advance index, cells
        .if cells == 1 || cells == 2
        .rept cells
        modify(index, m5);
        .endr
        .elif cells == -1 || cells == -2
        .rept -cells
        modify(index, m7);
        .endr
        .elif cells
        m4 = cells & 0x3FFF;
        modify(index, m4);
        .endif
        .endm

        .macro push_arg source
        dm(i7, m7) = source;
        .endm

        .macro drop_args cells
        advance i7, cells;
        .endm

        .macro pop_saved register, first_one, last_one
        .if first_one
        modify(i7, m5);
        .endif
        .if last_one
        m4 = 0;
        register = dm(i7, m4);
        .else
        register = dm(i7, m5);
        .endif
        .endm

        .macro allocate cells
        .if clear == "no"
        advance i7, -cells;
        .elif cells <= 8
        .rept cells
        dm(i7, m7) = 0;
        .endr
        .else
        cntr = cells;
next:   dm(i7, m7) = 0;
        if not ce jump next;
        .endif
        .endm

        .macro push_return_address
        ay0 = toppcstack;
        dm(i7, m7) = ay0;
        .endm

{ The return address is in AY0. }
        .macro jump_back
        i6 = ay0;
        .cause call
        jump (i6);
        .endm

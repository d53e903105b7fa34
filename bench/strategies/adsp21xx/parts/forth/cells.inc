; Where cells are kept on the ADSP. The ALU adds an X register to a Y register and leaves the sum in AR, so the
; states put AY0 above AR. A push or a pop between states moves no other cell.
; SI, SR1, AY1, MX0, SE, I1 and I4 are scratch.
include: ../forth/common.inc
registers: ar ay0 ax0 mr0 sr0 mr1 my1
state 1: ar
state 2: ar ay0
state 3: ar ay0 ax0
states[cache=multi]: 0 1 2 3
pack: 0 1 -1 2

operand result: ar mr0 sr0 mr1          ; what the ALU, the multiplier and the shifter all take as X
operand x: result ax0
operand alu: x ay0
operand any: alu literal

stack data: pointer=i0 answer=yes
---
{ I0 points at the top cell in memory. An access can only step the pointer afterwards, so a pop is one instruction
  and a push two, until `pack` gives the MODIFY to the access before it. None of these macros changes a flag. }

        .macro init_parameters
        m0 = 0;
        m1 = 1;
        m2 = -1;
        m3 = 2;
        m4 = 0;
        m5 = 1;
        m6 = -1;
        m7 = 2;
        i0 = data_end;
        .endm

        .macro cell_move to, from
        to = from;
        .endm

        .macro cell_literal to, value
        to = value;
        .endm

        .macro cell_push from
        modify(i0, m2);
        dm(i0, m0) = from;
        .endm

        .macro cell_pop to
        to = dm(i0, m1);
        .endm

        .macro step_pointer pointer, cells
        .rept cells > 0 ? cells / 2 : 0
        modify(pointer, m3);
        .endr
        .rept cells > 0 ? cells % 2 : -cells
        .if cells > 0
        modify(pointer, m1);
        .else
        modify(pointer, m2);
        .endif
        .endr
        .endm

        .macro stack_adjust cells
        step_pointer i0, cells;
        .endm

{ There is no offset addressing, so I0 itself walks to a cell that is this near and back. An interrupt handler
  leaves that many cells beyond the pointer alone. }
        .equ longest_walk, 3

        .macro cell_load to, offset
        .if offset == 0
        to = dm(i0, m0);
        .elif offset <= longest_walk
        step_pointer i0, offset;
        to = dm(i0, m2);
        step_pointer i0, 1 - offset;
        .else
        i1 = i0;
        step_pointer i1, offset;
        to = dm(i1, m0);
        .endif
        .endm

        .macro cell_store offset, from
        .if offset == 0
        dm(i0, m0) = from;
        .elif offset <= longest_walk
        step_pointer i0, offset;
        dm(i0, m2) = from;
        step_pointer i0, 1 - offset;
        .else
        i1 = i0;
        step_pointer i1, offset;
        dm(i1, m0) = from;
        .endif
        .endm

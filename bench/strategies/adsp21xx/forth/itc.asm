cpu: adsp21xx
summary: indirect threading, with both stacks in RAM
source: Joel Matthew Rees's post on a 6800 Forth with a synthetic parameter stack
include: parts/forth/interpreter.inc
threading: addresses
sweep: rstack=separate
sweep: cache=1
sweep: cache=multi
sweep: cache=multi:objective=cycles
---
{ An entry is the address of a code field in program memory, whose high 16 bits are the address of the code.
  A definition's thread is named by the word after its code field, where I6 is left pointing. }

        .macro run_code_field
        si = pm(i6, m5);
        i4 = si;
        jump (i4);
        .endm

        .macro run_entry
        i6 = si;
        run_code_field;
        .endm

        .macro compile word
        .word word
        .endm

        .macro code_enter
        .word code << 8
code:
        .endm

        .macro colon_enter thread
        .word nest << 8
        .word thread << 8
        .endm

        .routine nest, call
        .count_call
        save_index i5;
        si = pm(i6, m5);
        i5 = si;
        code_leave;
        .endroutine

        .macro execute token
        i6 = token;
        .endm

        .macro execute_go
        run_code_field;
        .endm

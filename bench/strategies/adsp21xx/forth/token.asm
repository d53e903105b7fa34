cpu: adsp21xx
summary: token threading: an entry in a thread is one word, which selects from a table of addresses
include: parts/forth/direct.inc
threading: tokens
tokens: 16384
sweep: cache=1
sweep: cache=multi
---
{ The table lies at the bottom of data memory, and tokens are numbered from its address, so none needs an addition.
  They cannot run out before the memory does. }

        .macro token_table_start
token_table::
        .endm

        .macro token_entry word
        .word word
        .endm

        .macro compile token
        .word token_table + token
        .endm

        .macro run_entry
        i6 = si;
        si = dm(i6, m4);
        i4 = si;
        jump (i4);
        .endm

; The return stack is in RAM, and I7 points at its top cell. `rstack=separate` gives >R and loops a third stack,
; with I3 as its pointer.
option: rstack shared separate
stack return: pointer=i7
stack loops[rstack=separate]: pointer=i3
---
        .if rstack == "separate"
        .equ rp, i3
        .equ rp_stay, m0
        .equ rp_up, m1
        .equ rp_down, m2
        .else
        .equ rp, i7
        .equ rp_stay, m4
        .equ rp_up, m5
        .equ rp_down, m6
        .endif

        .macro init
        init_parameters;
        i7 = return_end;
        .if rstack == "separate"
        i3 = loops_end;
        .endif
        .endm

        .macro push_address from
        modify(i7, m6);
        dm(i7, m4) = from;
        .endm

        .macro pop_address to
        si = dm(i7, m5);
        to = si;
        .endm

{ The run-time has switched to the second set of data registers. A handler that runs Forth steps over the cells
  that the pointers may have walked past, and keeps the scratch index registers. }
        .macro save_pointers
        stack_adjust -longest_walk;
        modify(rp, rp_down);
        save_index i1;
        save_index i4;
        .endm

        .macro restore_pointers
        pop_address i4;
        pop_address i1;
        modify(rp, rp_up);
        stack_adjust longest_walk;
        .endm

        .macro save_index index
        si = index;
        push_address si;
        .endm

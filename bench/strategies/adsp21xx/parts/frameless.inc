; Frames without a frame pointer: the compiler knows how far I7 has moved.
include: parts/stacked.inc
option: return pc
base: stack
bias: -1
link[return=ram]: 1
---
        .macro load_base offset
        i4 = i7;
        advance i4, offset;
        .endm

        .macro release locals, drop
        .if locals == 0
        .cause args
        .endif
        advance i7, locals + drop;
        .endm

        .if return == "pc"
        .macro enter locals
        allocate locals;
        .endm

        .macro leave locals, drop
        release locals, drop;
        .endm
        .else

{ A function that calls nothing leaves its return address on the PC stack, and steps over the word for it only
  if there are arguments beyond. }
        .macro enter locals, args, leaf
        .if !leaf
        push_return_address;
        .elif args
        modify(i7, m7);
        .endif
        allocate locals;
        .endm

{ Leaves the return address in AY0, if it was in RAM. }
        .macro unwind locals, args, leaf, drop
        .if leaf
        release locals + (args > 0), drop;
        .else
        advance i7, locals + 1;
        m4 = drop;
        ay0 = dm(i7, m4);
        .endif
        .endm

        .macro leave locals, args, leaf, drop
        unwind locals, args, leaf, drop;
        .if !leaf
        toppcstack = ay0;
        .endif
        .endm

        .macro leave_return locals, args, leaf, drop
        unwind locals, args, leaf, drop;
        .if leaf
        .cause call
        rts;
        .else
        jump_back;
        .endif
        .endm
        .endif

summary: one stack in RAM, with frames linked through M6; the return address moves there, so calls nest to any depth
source: g21, Analog Devices' C compiler
include: parts/linked.inc
option: entry inline shared
link: 2
bias: 1
---
{ The caller's frame pointer is at M6 and the return address at M6 - 1. A function with nothing else on the stack
  needs no frame pointer, and if it calls nothing its return address can stay where it is. }
        .macro enter locals, args, leaf
        .if locals + args && entry == "shared"
        call shared_entry;
        .elif locals + args
        link_frame;
        .elif !leaf
        push_return_address;
        .endif
        allocate locals;
        .endm

        .macro link_frame
        ay0 = m6;
        m6 = i7;
        dm(i7, m7) = ay0;
        push_return_address;
        .endm

{ Leaves the return address in AY0. }
        .macro unlink_frame framed
        .if framed
        i4 = m6;
        ay0 = dm(i4, m7);
        m6 = ay0;
        ay0 = dm(i4, m5);
        i7 = i4;
        .else
        pop_saved ay0, 1, 1;
        .endif
        .endm

        .macro leave_return locals, args, leaf
        .if locals + args && entry == "shared"
        jump shared_exit;
        .elif locals + args || !leaf
        unlink_frame locals + args;
        jump_back;
        .else
        .cause call
        rts;
        .endif
        .endm

{ A bank strategy expects the return address back on the PC stack. }
        .macro leave locals, args, leaf
        .if locals + args || !leaf
        unlink_frame locals + args;
        toppcstack = ay0;
        .endif
        .endm

        .routine shared_entry, frame
        i6 = toppcstack;
        link_frame;
        jump (i6);
        .endroutine

        .routine shared_exit, frame
        unlink_frame 1;
        jump_back;
        .endroutine

; Memory. An address goes to I1 before it is used, unless it is a literal.
primitive fetch:      @      ( at -- at' )
primitive fetch_at:   @      ( at:literal -- n )
primitive dup_fetch:  dup @  ( at -- at n ) macro=fetch_at
primitive store:      !      ( n at:register|literal -- )
primitive plus_store: +!     ( n:any at:register|literal -- ) changes=ar
primitive exchange:   !@     ( n at:register|literal -- old )
primitive two_fetch:  2@     ( at -- second at' )
primitive two_store:  2!     ( second first at -- )
primitive fill:       fill   ( at count:alu value -- )
primitive copy_up:    cmove  ( from to count:alu -- )

primitive depth:      depth  ( -- n:ar ) flushes
primitive pick:       pick   ( count:x -- n:ar ) flushes
primitive pick_at:    pick   ( count:number -- n:ar ) flushes
---
        .macro fetch at
        fetch_at at, at, "register";
        .endm

{ Addresses have 14 bits. }
        .macro fetch_at n, at, at_in
        .if at_in == "number" || at_in == "address"
        n = dm(at & 0x3FFF);
        .else
        i1 = at;
        n = dm(i1, m0);
        .endif
        .endm

{ Stores where `fetch_at` has just read. }
        .macro store_back n, at, at_in
        .if at_in == "number" || at_in == "address"
        dm(at & 0x3FFF) = n;
        .else
        dm(i1, m0) = n;
        .endif
        .endm

        .macro store n, at, at_in
        .if at_in != "number" && at_in != "address"
        i1 = at;
        .endif
        store_back n, at, at_in;
        .endm

        .macro plus_store n, n_in, at, at_in
        .if n_in == "ay0" || n_in == "number" || n_in == "address"
        fetch_at sr1, at, at_in;
        operate ar, sr1, "sr1", +, n, n_in;
        .else
        fetch_at ay1, at, at_in;
        ar = n + ay1;
        .endif
        store_back ar, at, at_in;
        .endm

        .macro exchange n, at, at_in, old
        fetch_at old, at, at_in;
        store_back n, at, at_in;
        .endm

        .macro two_fetch at, second
        i1 = at;
        at = dm(i1, m1);
        second = dm(i1, m0);
        .endm

        .macro two_store second, first, at
        i1 = at;
        dm(i1, m1) = first;
        dm(i1, m0) = second;
        .endm

{ Repeats up to the instruction at `last`. CNTR is as wide as an address, and takes 0 for a full count. }
        .macro repeat_to last, count, skipped
        none = pass count;
        if eq jump skipped;
        cntr = count;
        do last until ce;
        .endm

        .macro fill at, count, value
        i1 = at;
        repeat_to last, count, filled;
last:   dm(i1, m1) = value;
filled:
        .endm

        .macro copy_up from, to, count
        i1 = from;
        i4 = to;
        repeat_to last, count, copied;
        si = dm(i1, m1);
last:   dm(i4, m5) = si;
copied:
        .endm

        .macro depth padding
        ar = data_end - padding;
        ay1 = i0;
        ar = ar - ay1;
        .endm

        .macro pick count
        ay1 = i0;
        ar = count + ay1;
        fetch ar;
        .endm

        .macro pick_at count
        .if count <= longest_walk
        cell_load ar, count;
        .else
        ar = count;
        pick ar;
        .endif
        .endm

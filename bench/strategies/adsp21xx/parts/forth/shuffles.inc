; The generator reaches for cells in the order in which it needs them. These variants are shorter, as they take
; the cells in the order in which the pointer passes them.
shuffle two_swap: 2swap ( a b c d -- c d a b )
shuffle two_over: 2over ( a b c d -- a b c d a b )
---
{ Reads the top three cells as state 3 has them, and writes them back in the order given. }
        .macro reorder_three third, second, top
        ax0 = dm(i0, m1);
        ay0 = dm(i0, m1);
        ar = dm(i0, m0);
        dm(i0, m2) = third;
        dm(i0, m2) = second;
        dm(i0, m0) = top;
        .endm

        .macro rot_0_0
        reorder_three ay0, ax0, ar;
        .endm

        .macro minus_rot_0_0
        reorder_three ax0, ar, ay0;
        .endm

        .macro two_dup_0_0
        ay0 = dm(i0, m1);
        ar = dm(i0, m2);
        cell_push ar;
        cell_push ay0;
        .endm

        .macro two_dup_1_1
        ay0 = dm(i0, m0);
        cell_push ar;
        cell_push ay0;
        .endm

        .macro two_swap_0_0
        mr0 = dm(i0, m1);
        ax0 = dm(i0, m1);
        ay0 = dm(i0, m1);
        ar = dm(i0, m0);
        dm(i0, m2) = ax0;
        dm(i0, m2) = mr0;
        dm(i0, m2) = ar;
        dm(i0, m0) = ay0;
        .endm

        .macro two_over_0_0
        i1 = i0;
        modify(i1, m3);
        ay0 = dm(i1, m1);
        ar = dm(i1, m0);
        cell_push ar;
        cell_push ay0;
        .endm

        .macro two_over_1_1
        i1 = i0;
        cell_push ar;
        modify(i1, m1);
        ar = dm(i1, m1);
        ay0 = dm(i1, m0);
        cell_push ay0;
        .endm

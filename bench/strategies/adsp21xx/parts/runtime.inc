kind: runtime
cpu: adsp21xx
summary: start-up code and division, the same under every strategy
---
{ Compiled code relies on integer products, on every L register being 0 and on the constants in M0, M1, M2, M5
  and M7. Each loop is entered at its test, since it may have no turns. }
        .macro reset
        .vector 0
        jump __reset;
        .endvector
        ena m_mode;
        l0 = 0; l1 = 0; l2 = 0; l3 = 0;
        l4 = 0; l5 = 0; l6 = 0; l7 = 0;
        m0 = 0; m1 = 1; m2 = -1;
        m5 = 1; m7 = -1;

        i4 = __data_load;
        i0 = __data_start;
        cntr = __data_cells + 1;
        jump copied;
copy:   ar = pm(i4, m5);
        dm(i0, m1) = ar;
copied: if not ce jump copy;

        i0 = __zero_start;
        cntr = __zero_cells + 1;
        jump zeroed;
zero:   dm(i0, m1) = 0;
zeroed: if not ce jump zero;
        .endm

        .macro store_result low
        dm(__result) = low;
        .endm

        .macro halt
here:   jump here;
        .endm

{ The second register set has the data registers, and RTI switches back. The address generators have no second
  set, so those of their registers that compiled C changes wait in fixed cells; interrupts do not nest.
  A Forth has no call_near, and saves its own. }
        .macro each_pointer action
        .if defined(call_near)
        action i0;
        action i1;
        action i2;
        action i3;
        action m3;
        action i4;
        action i6;
        action m4;
        .endif
        .endm

        .macro keep_pointer register
        .variable __kept_##register, 1, startup
        dm(__kept_##register) = register;
        .endm

        .macro restore_pointer register
        register = dm(__kept_##register);
        .endm

        .macro irq_save
        ena sec_reg;
        each_pointer keep_pointer;
        .endm

        .macro irq_restore
        each_pointer restore_pointer;
        .endm

        .include "parts/divide.inc"

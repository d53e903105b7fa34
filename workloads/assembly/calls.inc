{ What the calls-*.dsp variants share. Each calls `sum` with 1000, 200 and 30, and it leaves their total in AR.
  I7 is the stack pointer, at the first free word, and M6 the frame pointer. The multiplier's inputs belong to
  the caller. A variant supplies the macro call_sum, and then the procedure. }

.MACRO save_registers;
    DM(I7,M7) = MX0;
    DM(I7,M7) = MX1;
    DM(I7,M7) = MY0;
.ENDMACRO;

{ Four locals lie below the frame pointer, then the caller's frame pointer and registers. }
.MACRO enter_frame;
    .cause frame
    SI = M6;
    M6 = I7;
    M4 = -4;
    MODIFY(I7,M4);
    DM(I7,M7) = SI;
    save_registers;
.ENDMACRO;

{ The address generators only modify afterwards, so the pops step back first. The old M6 is left in SI. }
.MACRO restore_frame;
    .cause frame
    MODIFY(I7,M5);
    MY0 = DM(I7,M5);
    MX1 = DM(I7,M5);
    MX0 = DM(I7,M5);
    SI = DM(I7,M5);
.ENDMACRO;

.MACRO load_arguments;
    .cause args
    AX0 = 1000;
    AY0 = 200;
    AY1 = 30;
.ENDMACRO;

.MACRO push_arguments;
    .cause args
    DM(I7,M7) = 1000;
    DM(I7,M7) = 200;
    DM(I7,M7) = 30;
.ENDMACRO;

.MACRO add_registers;
    .cause body
    AR = AX0 + AY0;
    AR = AR + AY1;
.ENDMACRO;

.MACRO add_slots;
    .cause locals
    I4 = 1;
    MODIFY(I4,M6);
    .cause body
    AY1 = DM(I4,M5);
    AY0 = DM(I4,M5);
    AX0 = DM(I4,M5);
    add_registers;
.ENDMACRO;

.vector 0       { set-up, which is left out of the sizes }
    I7 = 0x1000;
    L4 = 0;
    L7 = 0;
    M4 = 0;
    M5 = 1;
    M6 = 0x0123;
    M7 = -1;
    JUMP go;

.org 0x30
go: call_sum;
    DM(0x100) = AR;
    DM(0x101) = I7;
    DM(0x102) = M6;
done:
    JUMP done;

{ For timing: nested procedures that save registers on a stack in RAM, 1,000 times in each of ROUNDS rounds.
  start: __start
  until: __stop
  soft-stack: I7
  result: __result }

.ifndef ROUNDS
.CONST ROUNDS = 1;
.endif

.MODULE/RAM/ABS=0 calls;
.VAR/DM/RAM/ABS=0x2000 __result;

    I7 = 0x3F00; L7 = 0;
    M4 = 0; M5 = 1; M7 = -1;
    AR = 0; AX0 = 1; AY0 = 2;
    AY1 = ROUNDS;
    AF = PASS AY1;
__start:
    CNTR = 1000;
again:
    CALL outer;
    IF NOT CE JUMP again;
    AF = AF - 1;
    IF NE JUMP __start;
    DM(__result) = AR;
__stop:
    NOP;
__halt:
    JUMP __halt;

outer:
    DM(I7,M7) = AX0;
    DM(I7,M7) = AY0;
    DM(I7,M7) = MX0;
    AR = AR + AY0;
    CALL leaf;
    CALL leaf;
    MODIFY(I7,M5);
    MX0 = DM(I7,M5);
    AY0 = DM(I7,M5);
    AX0 = DM(I7,M4);
    RTS;

leaf:
    DM(I7,M7) = AY0;
    DM(I7,M7) = SI;
    AY0 = AX0;
    AR = AR + AY0;
    SI = AR;
    MODIFY(I7,M5);
    SI = DM(I7,M5);
    AY0 = DM(I7,M4);
    RTS;
.ENDMOD;

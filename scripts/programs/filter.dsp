{ For timing: a 16-tap FIR filter over circular buffers, on 1,000 samples of a sawtooth in each of ROUNDS rounds.
  start: __start
  until: __stop
  result: __result }

.ifndef ROUNDS
.CONST ROUNDS = 1;
.endif

.MODULE/RAM/ABS=0 filter;
.VAR/DM/RAM/CIRC/ABS=0x2000 delay[16];
.VAR/DM/RAM/ABS=0x2010 __result;
.VAR/PM/RAM/CIRC taps[16];
.INIT taps: 0x008000, 0x010000, 0x020000, 0x040000, 0x080000, 0x0C0000, 0x100000, 0x140000,
            0x140000, 0x100000, 0x0C0000, 0x080000, 0x040000, 0x020000, 0x010000, 0x008000;

    I0 = ^delay; L0 = %delay; M1 = 1;
    I4 = ^taps; L4 = %taps; M5 = 1;
    AR = 0; AY0 = 1237;
    AY1 = ROUNDS;
    AF = PASS AY1;
__start:
    CNTR = 1000;
    DO sample UNTIL CE;
        DM(I0,M1) = AR, AR = AR + AY0;
        MR = 0, MX0 = DM(I0,M1), MY0 = PM(I4,M5);
        CNTR = 15;
        DO tap UNTIL CE;
tap:        MR = MR + MX0 * MY0 (SS), MX0 = DM(I0,M1), MY0 = PM(I4,M5);
        MR = MR + MX0 * MY0 (SS);
        IF MV SAT MR;
        SR = ASHIFT MR1 BY -1 (LO);
sample: DM(__result) = SR0;
    AF = AF - 1;
    IF NE JUMP __start;
__stop:
    NOP;
__halt:
    JUMP __halt;
.ENDMOD;

{ Arguments in registers, and the return address moved from the PC stack to RAM, so calls can nest without limit.
  workload: calls
  variant: return-in-ram
  cpu: adsp21xx
  start: go
  until: done
  soft-stack: I7
  expect: D:100 = 04CE 1000 0123 }

.MACRO call_sum;
    load_arguments;
    CALL sum;
.ENDMACRO;

.INCLUDE <calls.inc>;

sum:
    .cause frame
    SI = TOPPCSTACK;
    DM(I7,M7) = SI;
    add_registers;
    MODIFY(I7,M5);
    SI = DM(I7,M4);     { M4 is kept at 0 }
    I6 = SI;
    .cause call
    JUMP (I6);

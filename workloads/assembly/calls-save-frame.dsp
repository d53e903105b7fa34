{ Arguments in registers, and three registers saved on the stack.
  workload: calls
  variant: save-frame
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
    save_registers;
    add_registers;
    MODIFY(I7,M5);
    MY0 = DM(I7,M5);
    MX1 = DM(I7,M5);
    MX0 = DM(I7,M5);
    MODIFY(I7,M7);
    .cause call
    RTS;

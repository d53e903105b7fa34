{ Arguments in registers, and a frame with four locals and three saved registers.
  workload: calls
  variant: frame-pointer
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
    enter_frame;
    add_registers;
    restore_frame;
    .cause frame
    I7 = M6;
    M6 = SI;
    .cause call
    RTS;

{ Arguments in registers, and a procedure that needs only scratch registers.
  workload: calls
  variant: registers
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
    add_registers;
    .cause call
    RTS;

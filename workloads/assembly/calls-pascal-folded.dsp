{ Arguments on the stack, which the procedure removes in the same step as its frame.
  workload: calls
  variant: pascal-folded
  cpu: adsp21xx
  start: go
  until: done
  soft-stack: I7
  expect: D:100 = 04CE 1000 0123 }

.MACRO call_sum;
    push_arguments;
    CALL sum;
.ENDMACRO;

.INCLUDE <calls.inc>;

sum:
    enter_frame;
    add_slots;
    restore_frame;
    .cause frame
    I7 = 3;
    MODIFY(I7,M6);
    M6 = SI;
    .cause call
    RTS;

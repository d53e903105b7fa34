\ Takeuchi's function, as in tak.c: three arguments, copied from deep in the stack.
\ expect: 0x0405
: 3dup ( x y z -- x y z x y z )  dup 2over rot ;

: tak ( x y z -- n )
    -rot 2dup <= if 2drop exit then rot
    3dup rot 1- -rot recurse >r
    3dup swap 1- swap rot recurse >r
    1- -rot recurse
    r> r> swap rot recurse ;

: main ( -- x )  11 7 3 tak 256 *  8 5 1 tak + ;

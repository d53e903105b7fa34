\ Recursive Fibonacci, as in fib.c: two calls and almost no work between them.
\ expect: 0x0262
15 constant N

: fib ( n -- fib )
    dup 2 < if exit then
    dup 1- recurse  swap 2 - recurse + ;

: main ( -- x )  N fib ;

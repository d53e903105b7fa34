\ Control structures.
\ expect: 0
include check.inc
: note ( sum n -- sum' )  swap 3 * + ;

: counted
    0 4 1 do i note loop 18 is?
    0 3 3 ?do i note loop 0 is?
    0 2 -2 ?do i note loop -62 is?
    0 10 0 do i note 4 +loop 20 is?
    0 8 0 do i note 4 +loop 4 is?
    0 0 4 do i note -2 +loop 42 is?
    0 1 4 do i note -2 +loop 14 is?
    0 600 0 do 1+ loop 600 is?
    0 32767 -32768 do 1+ 16384 +loop 4 is?
    0 20 1 do i note i +loop 211 is?
    0 2 0 do 2 0 do j 2* i + note loop loop 18 is?
    0 9 0 do i 3 = if leave then i note loop 5 is?
    0 3 0 do 9 0 do i j > if leave then 1+ loop loop 6 is? ;

: first-square-over ( n -- root )  100 0 do dup i i * < if drop i unloop exit then loop drop -1 ;
: two-ways ( n -- x )  begin dup 9 < while dup 5 <> while 1+ repeat 100 + else 200 + then ;
: classify ( n -- x )  case 1 of 10 endof 2 of 20 endof 256 of 30 endof dup negate swap endcase ;
: factorial ( n -- n! )  dup 1 > if dup 1- recurse * then ;
: jumps-ahead ( -- n )  1 ahead 2 + then ;

: others
    50 first-square-over 8 is?
    0 begin 1+ dup 5 = until 5 is?
    3 two-ways 105 is?   6 two-ways 209 is?
    1 classify 10 is?   2 classify 20 is?   256 classify 30 is?   7 classify -7 is?
    256 if 1 else 2 then 1 is?   0 if 1 else 2 then 2 is?
    5 factorial 120 is?   jumps-ahead 1 is? ;

: main  counted others verdict ;

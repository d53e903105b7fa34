\ Sequences that a strategy may have as one primitive, over an array long enough to straddle pages.
\ expect: 0xBE6B
create bytes 300 allot
: fill-bytes  300 0 do  i 3 mod  bytes i + c!  loop ;
: indexed ( -- n )  0  300 0 do  bytes i + c@ if 1+ then  bytes i + c@ 0= if 2 + then  loop ;
: summed ( offset -- n )  dup bytes + c@ if 1+ then  dup bytes swap + c@ 0= if 7 + then ;
: walked ( -- n )  0  bytes 300 bounds do  i c@ +  loop ;
: doubled ( -- n )  0  200 120 do  i 2* +  loop ;
: pair ( address -- n )  >r  $1234 $0567 r@ 2!  r@ 2@ -  r@ @ xor  r> cell+ @ + ;
: pairs ( -- n )  0  bytes 260 bounds do  i pair +  i @ xor  $7FFF and  loop ;
: main  fill-bytes  indexed  4 summed +  5 summed +  6 summed +  walked +  doubled +  pairs + $FFFF and ;

\ Stack words, comparisons and logic.
\ expect: 0
include check.inc
: digits ( a b c d -- n )  swap 10 * + swap 100 * + swap 1000 * + ;

: shuffles
    1 2 3 4 swap digits 1243 is?    1 2 3 4 rot digits 1342 is?     1 2 3 4 -rot digits 1423 is?
    1 2 3 over digits 1232 is?      1 2 3 tuck digits 1323 is?      1 2 3 4 5 nip digits 1235 is?
    1 2 2dup digits 1212 is?        1 2 3 4 2swap digits 3412 is?   1 2 3 4 2over 2nip digits 1212 is?
    1 2 3 4 5 6 2rot digits 5612 is? 3 4 are?
    1 2 3 0 pick digits 1233 is?    1 2 3 2 pick digits 1231 is?
    1 2 3 4 0 roll digits 1234 is?  1 2 3 4 3 roll digits 2341 is?
    0 ?dup 0 is?   7 ?dup 7 7 are?  1 2 3 under+ 4 2 are?
    depth >r 5 6 depth r> - 2 is? 2drop ;

: returns
    1 2 >r 3 r@ r> digits 1322 is?
    1 2 2>r 2r@ 2r> digits 1212 is?
    1 2 2>r r> r> 2 1 are?
    5 >r 6 >r rdrop r> 5 is? ;

: comparisons
    -1 1 < true is?   1 -1 < false is?   1 1 < false is?   -32768 32767 < true is?   32767 -32768 > true is?
    -1 1 u< false is?   1 -1 u< true is?   255 256 u< true is?   256 255 u> true is?
    256 0 = false is?   1 0 = false is?   300 300 = true is?   3 4 <> true is?
    256 0= false is?   1 0= false is?   0 0= true is?   -1 0< true is?   128 0< false is?
    0 0> false is?   256 0> true is?   256 0<> true is?   2 2 <= true is?   1 2 >= false is?
    5 5 9 within true is?   9 5 9 within false is?   -3 -5 2 within true is?   7 9 5 within false is?
    -5 3 min -5 is?   -5 3 max 3 is? ;

: logic
    $0FF0 $3C3C and $0C30 is?   $0FF0 $3C3C or $3FFC is?   $0FF0 $3C3C xor $33CC is?   $0FF0 invert $F00F is?
    1 15 lshift $8000 is?   $1234 0 lshift $1234 is?   $1234 9 lshift $6800 is?
    -1 1 rshift $7FFF is?   $1234 8 rshift $12 is?   -4 2/ -2 is?   -1 2/ -1 is?   $4080 2* $8100 is? ;

: main  shuffles returns comparisons logic verdict ;

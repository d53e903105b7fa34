\ Single, mixed and double arithmetic, and numbers as text.
\ expect: 0
include check.inc
variable scratch
: opaque ( x -- x )  scratch ! scratch @ ;

: singles
    255 opaque 1+ 256 is?   256 opaque 1- 255 is?   256 opaque negate -256 is?   -7 abs 7 is?
    -300 opaque 200 * 5536 is?   77 opaque 0 * 0 is?   77 opaque 256 * 19712 is?
    7 2 /mod 1 3 are?   -7 2 /mod 1 -4 are?   7 -2 /mod -1 -4 are?   -7 -2 /mod -1 3 are?
    -32768 2 / -16384 is?   -32768 -32768 / 1 is?   32767 -32768 mod -1 is?   -6 3 mod 0 is?
    30000 3 4 */ 22500 is?   -7 3 2 */mod 1 -11 are? ;

: mixed
    -1 -1 um* 1 -2 are?   $1234 $5678 um* $0060 $0626 are?   -300 200 m* 5536 -1 are?
    -32768 -32768 m* 0 $4000 are?
    1 -2 -1 um/mod 0 -1 are?   -2 -2 -1 um/mod -4 1+ -1 are?   0 1 3 um/mod 1 21845 are?
    -7 s>d 2 fm/mod 1 -4 are?   7 s>d -2 fm/mod -1 -4 are?   -7 s>d -2 fm/mod -1 3 are?
    -7 s>d 2 sm/rem -1 -3 are?   7 s>d -2 sm/rem 1 -3 are?   -7 s>d -2 sm/rem -1 3 are?
    0 -1 3 fm/mod 2 -21846 are?   0 1 -1 m+ -1 0 are?
    0 10 7 11 m*/ $5D17 6 are?   0 10 -7 11 m*/ $A2E8 -7 are?   6 0 -1 3 m*/ -2 -1 are? ;

: doubles
    -1 0 1 0 d+ 0 1 are?   0 1 1 0 d- -1 0 are?   0 1 dnegate 0 -1 are?   -5. dabs 5 0 are?
    -32768 0 d2* 0 1 are?   0 -1 d2/ -32768 -1 are?   1 1 1 1 d= true is?   1 1 1 2 d= false is?
    -1 0 0 1 d< true is?   0 -1 0 0 d< true is?   1 5 -1 5 d< true is?   0 -1 0 0 du< false is?
    0 1 -1 0 dmin -1 0 are?   0 1 -1 0 dmax 0 1 are?   0 1 d0= false is?   0 -1 d0< true is? ;

: signed ( n -- address count )  dup abs 0 <# #s rot sign #> ;
: pictures
    -1234 signed s" -1234" text?   0 signed s" 0" text?
    $E240 1 <# # # [char] . hold #s #> s" 1234.56" text?
    hex $BEE signed decimal s" BEE" text?
    0 0 s" 123456x" >number nip 1 is? $E240 1 are?
    hex 0 0 s" fF" >number decimal nip 0 is? 255 0 are? ;

: main  singles mixed doubles pictures verdict ;

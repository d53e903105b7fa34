\ Makes Gforth's arithmetic that of 16-bit cells, so that it can give the answers to test programs. A cell is kept
\ sign-extended, and a literal from $8000 up must be written as a negative one or be used only by these words.
\ Gforth's addresses are far too large to be mistaken for cells, and are left alone.
warnings off

: answer ( x -- )  hex ." 0x" 0 <# # # # # #> type cr decimal ;

: narrow ( x -- cell )  $FFFF and dup $8000 and if $10000 - then ;
: wide ( cell -- u )  $FFFF and ;
: small? ( x -- flag )  abs $20000 < ;
: ?narrow ( x -- x' )  dup small? if narrow then ;
: ?wide ( x -- x' )  dup small? if wide then ;
: join ( low high -- n )  narrow 16 lshift swap wide or ;
: ujoin ( low high -- u )  join $FFFFFFFF and ;
: split ( n -- low high )  dup narrow swap 16 rshift narrow ;
: narrow2 ( x x -- cell cell )  narrow swap narrow swap ;

: !@       dup @ -rot ! ;
: m*       * split ;
: um*      wide swap wide * split ;
: um/mod   wide >r ujoin r> /mod narrow2 ;
: fm/mod   >r join s>d r> fm/mod narrow2 ;
: sm/rem   >r join s>d r> sm/rem narrow2 ;
: m*/      2>r join s>d 2r> m*/ drop split ;
: */       */ narrow ;
: */mod    */mod narrow2 ;
: d+       join -rot join + split ;
: d-       join -rot join swap - split ;
: m+       -rot join + split ;
: dnegate  join negate split ;
: dabs     join abs split ;
: d2*      join 2* split ;
: d2/      join 2/ split ;
: d<       join -rot join > ;
: du<      ujoin -rot ujoin > ;
: d=       join -rot join = ;
: dmin     join -rot join min split ;
: dmax     join -rot join max split ;
: #        ujoin 0 # drop split ;
: #s       ujoin 0 #s ;
: >number  2>r ujoin 0 2r> >number 2>r drop split 2r> ;
: within   over - ?wide >r - ?wide r> < ;
: u<       ?wide swap ?wide > ;
: u>       swap u< ;
: lshift   lshift narrow ;
: rshift   swap wide swap rshift narrow ;
: +!       tuck @ + ?narrow swap ! ;
: +        + ?narrow ;
: -        - ?narrow ;
: *        * narrow ;
: 1+       1 + ;
: 1-       1 - ;
: 2*       2 * ;
: negate   -1 * ;
: abs      abs narrow ;

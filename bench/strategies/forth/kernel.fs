\ The words that need no assembly, for every CPU and for the host. A strategy may have any of them as a
\ primitive, which is then used instead. Otherwise a word is called, or if it is marked `expands`, its
\ definition replaces each use. `in-place` marks those that must expand, as they use the return stack.

\ The host leaves these four on the stack.
constant >in  constant state  constant base  constant cell

: [if]        if exit then postpone [else] ; immediate
: [then]      ; immediate
: [endif]     ; immediate
: [']         ' postpone literal ; immediate
: [char]      char postpone literal ; immediate
: [compile]   ' compile, ; immediate

0 constant false  -1 constant true  32 constant bl

\ Stacks

: nip     ( a b -- b )  swap drop ; expands
: tuck    ( a b -- b a b )  swap over ; expands
: -rot    ( a b c -- c a b )  rot rot ; expands
: 2dup    ( a b -- a b a b )  over over ; expands
: 2drop   ( a b -- )  drop drop ; expands
: 2swap   ( a b c d -- c d a b )  rot >r rot r> ;
: 2over   ( a b c d -- a b c d a b )  >r >r 2dup r> -rot r> -rot ;
: 2nip    ( a b c d -- c d )  2swap 2drop ;
: 2rot    ( a b c d e f -- c d e f a b )  >r >r 2swap r> r> 2swap ;
: ?dup    ( x -- 0 | x x )  dup if dup then ;
: rdrop   r> drop ; in-place
: 2>r     swap >r >r ; in-place
: 2r>     r> r> swap ; in-place
: 2r@     r> r@ over >r swap ; in-place
: 2rdrop  rdrop rdrop ; in-place

\ Single cells

: 1+      1 + ; expands
: 1-      1 - ; expands
: 2*      dup + ; expands
: invert  -1 xor ; expands
: negate  0 swap - ; expands
: 0=      0 = ; expands
: 0<      0 < ; expands
: >       swap < ; expands
: u>      swap u< ; expands
: <>      = 0= ; expands
: 0<>     0 <> ; expands
: 0>      0 > ; expands
: <=      > 0= ; expands
: >=      < 0= ; expands
: u<=     u> 0= ; expands
: u>=     u< 0= ; expands
: 0<=     0> 0= ; expands
: 0>=     0< 0= ; expands
: *       um* drop ; expands
: abs     dup 0< if negate then ;
: min     2dup > if swap then drop ;
: max     2dup < if swap then drop ;
: umin    2dup u> if swap then drop ;
: umax    2dup u< if swap then drop ;
: within  ( x low high -- flag )  over - >r - r> u< ;
: lshift  0 ?do 2* loop ;
: rshift  0 ?do 2/ $7FFF and loop ;
: under+  ( a b n -- a+n b )  rot + swap ; expands
: noop    ; expands

: pick ( xu ... x0 u -- xu ... x0 xu )
    dup begin dup while rot >r 1- repeat drop
    over swap begin dup while r> -rot 1- repeat drop ;
: roll ( xu ... x0 u -- ... x0 xu )
    dup begin dup while rot >r 1- repeat drop
    begin dup while r> -rot 1- repeat drop ;

\ Doubles. Division is floored, as in Gforth.

: s>d      dup 0< ; expands
: d>s      drop ; expands
: d+       rot + >r tuck + tuck u> r> swap - ;
: dnegate  invert swap negate tuck 0= - ;
: d-       dnegate d+ ;
: m+       s>d d+ ;
: d0=      or 0= ; expands
: d0<      nip 0< ; expands
: d=       rot xor -rot xor or 0= ;
: d<>      d= 0= ; expands
: d<       rot 2dup = if 2drop u< else > nip nip then ;
: du<      rot 2dup = if 2drop u< else u> nip nip then ;
: d>       2swap d< ;
: d<=      d> 0= ; expands
: d>=      d< 0= ; expands
: d0<>     d0= 0= ; expands
: dabs     dup 0< if dnegate then ;
: dmin     2over 2over d> if 2swap then 2drop ;
: dmax     2over 2over d< if 2swap then 2drop ;
: d2*      2* over 0< - swap 2* swap ;
: d2/      swap 1 rshift over 1 and if $8000 or then swap 2/ ;
: m*       2dup xor >r abs swap abs um* r> 0< if dnegate then ;

: sm/rem ( d n -- remainder quotient )
    2dup xor >r over >r abs >r dabs r> um/mod
    r> 0< if swap negate swap then
    r> 0< if negate then ;
: fm/mod ( d n -- remainder quotient )
    dup >r 0< if dnegate then
    dup 0< if r@ abs + then r@ abs um/mod
    r> 0< if swap negate swap then ;
: /mod   2dup or 0< if >r s>d r> fm/mod else 0 swap um/mod then ;
: /      /mod nip ; expands
: mod    /mod drop ; expands
: */mod  >r m* r> fm/mod ;
: */     */mod nip ; expands

: ud/mod ( ud u -- remainder ud' )  >r 0 r@ um/mod r> swap >r um/mod r> ;
: m*/ ( d n +n -- d' )
    >r 2dup xor r> 2>r abs >r dabs
    swap r@ um* rot r> um* rot 0 d+
    r@ um/mod -rot r> um/mod rot
    r> 0< if dnegate rot if -1 m+ then else rot drop then ;

\ Memory

cell 1 = [if]
    : cells  ; expands
    : cell+  1+ ; expands
    : c@     @ ; expands
    : c!     ! ; expands
[else]
    : cells  2* ; expands
    : cell+  2 + ; expands
[then]
: chars    ; expands
: char+    1+ ; expands
: align    ; expands
: aligned  ; expands
: +!       dup >r @ + r> ! ;
: !@       ( new address -- old )  dup @ -rot ! ;
: 2@       dup cell+ @ swap @ ;
: 2!       tuck ! cell+ ! ;
: on       true swap ! ; expands
: off      false swap ! ; expands
: bounds   ( address count -- end address )  over + swap ; expands
: count    dup 1+ swap c@ ;
: /string  tuck - -rot + swap ;
: fill     -rot bounds ?do dup i c! loop drop ;
: erase    0 fill ;
: blank    bl fill ;
: cmove    bounds ?do dup c@ i c! 1+ loop drop ;
: cmove>   begin dup while 1- >r over r@ + c@ over r@ + c! r> repeat drop 2drop ;
: move     >r 2dup u< if r> cmove> else r> cmove then ;

: -trailing  begin dup while 2dup + 1- c@ bl = while 1- repeat then ;
: compare ( address1 count1 address2 count2 -- -1 | 0 | 1 )
    rot 2dup 2>r umin bounds ?do
        dup c@ i c@ 2dup <> if u< 1 or nip unloop 2rdrop exit then 2drop 1+
    loop drop
    2r> 2dup = if 2drop 0 else u> 1 or then ;
: search ( address1 count1 address2 count2 -- address3 count3 flag )
    2>r 2dup begin dup r@ u>= while
        over r@ 2r@ compare 0= if 2nip 2rdrop true exit then 1 /string
    repeat 2drop 2rdrop false ;

\ On the target, ABORT ends the run as a fault, and HERE is in a small region of its own.

: abort  begin depth while drop repeat begin drop again ;

create (heap) 1024 allot  here constant (heap-end)
create (here) here cell allot (heap) swap !
: here    (here) @ ;
: unused  (heap-end) here - ;
: allot   dup unused > if abort then (here) +! ;
: ,       here cell allot ! ;
: c,      here 1 allot c! ;

\ Defining words

: variable   create 0 , ;
: 2variable  create 0 , 0 , ;
: buffer:    create allot ;
: 2constant  create , , does> 2@ ;
: marker     create latestxt , does> @ (forget) ;
: 2literal   swap postpone literal postpone literal ; immediate

: +field           over >r : r> postpone literal postpone + postpone ; expands + ;
: field:           cell +field ;
: cfield:          1 +field ;
: begin-structure  0 value latestxt >body 0 ;
: end-structure    swap ! ;

\ The host fills this table with each token that the target can meet, and the address of its data.
create (bodies)
: >body   (bodies) begin 2dup @ <> while cell+ cell+ repeat nip cell+ @ ;
: defer@  >body @ ;
: defer!  >body ! ;

\ Numbers as text

256 buffer: pad
40 buffer: (picture)  here constant (picture-end)
variable (held)

: decimal  10 base ! ;
: hex      16 base ! ;
: <#       (picture-end) (held) ! ;
: hold     -1 (held) +! (held) @ c! ;
: holds    begin dup while 1- 2dup + c@ hold repeat 2drop ;
: sign     0< if [char] - hold then ;
: #        base @ ud/mod rot dup 9 > 7 and + [char] 0 + hold ;
: #s       begin # 2dup d0= until ;
: #>       2drop (held) @ (picture-end) over - ;

: (digit) ( character -- u )
    dup [char] 0 - dup 10 u< if nip exit then drop
    $20 or [char] a - dup 26 u< if 10 + else drop -1 then ;
: >number ( ud address count -- ud' address' count' )
    begin dup while
        over c@ (digit) dup base @ u< while
        -rot 2>r >r base @ * swap base @ um* rot + r> 0 d+ 2r> 1 /string
    repeat drop then ;

\ The handler that tests interrupts runs this, to overwrite whatever lies beyond either stack's pointer.

: (inner)      $5AA5 >r r> drop ;
: (interrupt)  $A55A $C33C (inner) 2drop ;

\ These work only on the host, where output is discarded.

: find          dup count (find) dup if rot drop then ;
: [defined]     parse-name (find) dup if 2drop true then ; immediate
: [undefined]   postpone [defined] 0= ; immediate
: [ifdef]       postpone [defined] postpone [if] ; immediate
: [ifundef]     postpone [undefined] postpone [if] ; immediate
: include       parse-name included ;
: require       parse-name required ;
: save-input    >in @ 1 ;
: restore-input drop >in ! false ;
: environment?  2drop false ;
: abort"        [char] " parse 2drop postpone if postpone abort postpone then ; immediate

: type    bounds ?do i c@ emit loop ;
: ."      postpone s" state @ if postpone type else type then ; immediate
: cr      10 emit ;
: space   bl emit ;
: spaces  0 max 0 ?do space loop ;
: .       emit ;
: u.      emit ;
: d.      drop emit ;
: .r      drop emit ;
: u.r     drop emit ;
: d.r     2drop emit ;
: key     space 0 ;
: accept  2drop key ;
: .s      space ;
: ?       @ . ;

\ Defining words, execution tokens and extending the compiler.
\ expect: 0
include check.inc
: array ( n "name" -- )  create cells allot does> swap cells + ;
: counter ( start "name" -- )  create , does> 1 over +! @ ;
4 array slots   10 counter ticket

5 value level   defer step   ' 1+ is step
: Double ( n -- 2n )  2* ;
:noname ( n -- n' ) 100 + ; constant anonymous
create actions  ' DOUBLE ,  ' negate ,  anonymous ,
create copied 3 cells allot   actions copied 3 cells move

\ Every small number is some word's token on the host, and must stay a number.
: smalls 400 0 do i , loop ;  create small smalls

: unless  postpone 0= postpone if ; immediate
: times-ten  10 postpone literal postpone * ; immediate
: compiled  ['] double compile, ; immediate
: either ( -- 1 | 2 )  state @ if 1 postpone literal else 2 then ; immediate
: length-of  parse-name nip postpone literal ; immediate
: enum ( n "name" -- n+1 )  dup constant 1+ ;
0 enum red enum green drop
either constant interpreted
s" : evaluated 6 7 * ;" evaluate
: old 1 ;  : user old ;  : old 2 ;
marker undo  : green 99 ;  undo
[undefined] nothing [if] 1 [else] [if] [then] 2 [then] constant chosen
hex 1F decimal constant thirty-one   ( a comment
    of two lines )

: children
    7 2 slots !  2 slots @ 7 is?   ticket ticket - -1 is?
    ['] ticket >body @ 1+ ticket is?   ['] ticket execute ticket - -1 is? ;

: tokens
    level 5 is?   9 to level   level 9 is?   5 to level
    1 step 2 is?   ['] double is step   4 step 8 is?   action-of step ['] double = true is?
    ['] 1+ ['] step defer!   ['] step defer@ ['] 1+ = true is?   4 ['] step execute 5 is?
    3  3 0 do actions i cells + @ execute loop 94 is?
    3  3 0 do copied i cells + @ execute loop 94 is?
    ['] level execute 5 is?   ['] green execute 1 is?
    0 400 0 do small i cells + @ i xor or loop 0 is? ;

: compiling
    0 unless 1 else 2 then 1 is?   4 times-ten 40 is?   4 compiled 8 is?
    either 1 is?   interpreted 2 is?   length-of abcde 5 is?   [ 3 4 + ] literal 7 is?
    evaluated 42 is?   user 1 is?   old 2 is?   green 1 is?   chosen 1 is?
    thirty-one 31 is?   %101 5 is?   #10 10 is?   'A' 65 is?   $-1 -1 is? ;

: main  children tokens compiling verdict ;

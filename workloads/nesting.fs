\ Small words, eight deep, each of which calls the one below twice: nearly all calls and returns.
\ expect: 0x7D19
: bump   ( x -- x' )  1+ ;
: twist  ( x -- x' )  dup 2* xor ;
: level1 ( x -- x' )  bump twist ;
: level2 ( x -- x' )  level1 level1 bump ;
: level3 ( x -- x' )  level2 level2 ;
: level4 ( x -- x' )  level3 twist level3 ;
: level5 ( x -- x' )  level4 level4 ;
: level6 ( x -- x' )  level5 bump level5 ;
: level7 ( x -- x' )  level6 level6 ;

: main ( -- x )  1  12 0 do level7 loop  $FFFF and ;

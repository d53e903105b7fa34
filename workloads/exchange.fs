\ Shuffles an array with Anton Ertl's EXCHANGE, which swaps two cells with OVER and !@.
\ expect: 0xEC60
[undefined] !@ [if]  : !@ ( new address -- old )  dup @ -rot ! ;  [then]

: exchange ( address1 address2 -- )  over @ swap !@ swap ! ;

32 constant elements
create items  elements cells allot

: reverse ( first last -- )
    begin  2dup u<  while  2dup exchange  swap cell+ swap 1 cells -  repeat 2drop ;

: main ( -- x )
    elements 0 do  i  items i cells + !  loop
    elements 1 do  items dup i cells + reverse  loop
    0  elements 0 do  dup 2* + items i cells + @ +  loop $FFFF and ;

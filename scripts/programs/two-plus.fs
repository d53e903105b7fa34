\ What `2 +` costs: the difference between ADDS=1 and ADDS=0.
1 constant ADDS

: bump ( n -- n' )  [ ADDS ] [if] 2 + [then] ;
: main ( -- n )  1 bump ;

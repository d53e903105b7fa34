\ Bubble sort of pseudo-random cells: fetches, comparisons and stores in nested loops.
\ expect: 0x5D47
40 constant elements
create list  elements cells allot

: next-random ( seed -- seed' )  25173 * 13849 + $7FFF and ;

: fill-list ( -- )
    1  elements 0 do  next-random dup list i cells + !  loop drop ;

: order-pair ( address -- )
    dup 2@ 2dup < if swap rot 2! else 2drop drop then ;

: sort ( -- )
    elements 1 do
        list elements i - cells bounds do  i order-pair  1 cells +loop
    loop ;

: checksum ( -- x )
    0  elements 0 do  2* list i cells + @ xor $7FFF and  i +  loop ;

: main ( -- x )  fill-list sort checksum $FFFF and ;

\ Bubble sort of pseudo-random cells: fetches, comparisons and stores in nested loops.
\ expect: 0x5D47
40 constant elements
create items  elements cells allot

: next-random ( seed -- seed' )  25173 * 13849 + $7FFF and ;

: fill-items ( -- )
    1  elements 0 do  next-random dup items i cells + !  loop drop ;

: order-pair ( address -- )
    dup 2@ 2dup < if swap rot 2! else 2drop drop then ;

: sort ( -- )
    elements 1 do
        items elements i - cells bounds do  i order-pair  1 cells +loop
    loop ;

: checksum ( -- x )
    0  elements 0 do  2* items i cells + @ xor $7FFF and  i +  loop ;

: main ( -- x )  fill-items sort checksum $FFFF and ;

\ The product of two matrices, made by a defining word: address arithmetic and multiplication.
\ expect: 0x9FCA
7 constant order

: matrix ( "name" -- )
    create order order * cells allot
    does> ( row column -- address )  rot order * rot + cells + ;

matrix left  matrix right  matrix product

: fill-matrices ( -- )
    order 0 do  order 0 do
        j 3 * i - j i left !
        i j xor 5 - j i right !
    loop loop ;

: inner-product ( row column -- n )
    0 swap right  swap 0 left  0
    order 0 do
        >r  over @ over @ * r> + >r
        cell+ swap order cells + swap  r>
    loop nip nip ;

: multiply ( -- )
    order 0 do  order 0 do  j i inner-product  j i product !  loop loop ;

: checksum ( -- x )
    0  order 0 do  order 0 do  dup 2* + j i product @ +  loop loop ;

: main ( -- x )  fill-matrices multiply checksum $FFFF and ;

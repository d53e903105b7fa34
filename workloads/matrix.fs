\ The product of two matrices, made by a defining word: address arithmetic and multiplication.
\ expect: 0x9FCA
7 constant rank

: matrix ( "name" -- )
    create rank rank * cells allot
    does> ( row column -- address )  rot rank * rot + cells + ;

matrix left  matrix right  matrix product

: fill-matrices ( -- )
    rank 0 do  rank 0 do
        j 3 * i - j i left !
        i j xor 5 - j i right !
    loop loop ;

: inner-product ( row column -- n )
    0 swap right  swap 0 left  0
    rank 0 do
        >r  over @ over @ * r> + >r
        cell+ swap rank cells + swap  r>
    loop nip nip ;

: multiply ( -- )
    rank 0 do  rank 0 do  j i inner-product  j i product !  loop loop ;

: checksum ( -- x )
    0  rank 0 do  rank 0 do  dup 2* + j i product @ +  loop loop ;

: main ( -- x )  fill-matrices multiply checksum $FFFF and ;

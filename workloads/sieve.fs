\ The sieve of Eratosthenes, as in sieve.c: tight loops over an array, and few calls.
\ expect: 0x295F
1000 constant limit
create is-prime  limit allot

: assume-all-prime ( -- )  limit 2 do  1 is-prime i + c!  loop ;

: strike-multiples ( prime -- )
    limit over dup * do  0 is-prime i + c!  dup +loop drop ;

: sum-primes ( -- sum )
    0  limit 2 do  is-prime i + c@ if i + then  loop ;

: main ( -- x )
    assume-all-prime
    2 begin  dup dup * limit <  while
        dup is-prime + c@ if dup strike-multiples then  1+
    repeat drop
    sum-primes $FFFF and ;

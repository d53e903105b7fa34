\ Keeps four cells on the stack and mixes them: nearly every word only moves cells about.
\ expect: 0x1EB7
150 constant rounds

: sort2 ( a b -- low high )  2dup > if swap then ;
: sort3 ( a b c -- low middle high )  sort2 -rot sort2 rot sort2 ;

: stir ( a b c -- a' b' c' )  rot over + rot rot tuck xor swap rot ;
: fold ( a b c d -- a' b' c' d' )  2swap over xor 2swap tuck + 2over nip + ;
: trim ( a b c -- a' b' c' )  $3FFF and rot $3FFF and rot $3FFF and rot ;

: main ( -- x )
    1 2 3 4
    rounds 0 do  i + stir fold trim sort3  2swap swap  loop
    xor + xor $FFFF and ;

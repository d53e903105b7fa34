\ A calculator that reads a string: CASE, a table of execution tokens, a VALUE and division.
\ expect: 0x9613
0 value entry
0 value total
defer pending  ( total entry -- total' )

: remainder ( a b -- n )  mod ;
create operations  ' + ,  ' - ,  ' * ,  ' / ,  ' remainder ,

: operation ( character -- token )
    case
        [char] + of 0 endof
        [char] - of 1 endof
        [char] * of 2 endof
        [char] / of 3 endof
        4 swap
    endcase cells operations + @ ;

: numeral? ( character -- flag )  [char] 0 - 10 u< ;

: press ( character -- )
    dup numeral? if  [char] 0 - entry 10 * + to entry  exit then
    total entry pending to total  0 to entry
    operation is pending ;

: calculate ( start address count -- result )
    rot to total  ['] + is pending  bounds do i c@ press loop  total ;

: main ( -- x )
    0  12 0 do
        i 17 * s" 125*31-4096/7+883%1013*29-20000/3+" calculate  swap 2* xor
    loop $FFFF and ;

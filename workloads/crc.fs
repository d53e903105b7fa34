\ Three CRCs of a packet, as in crc.c: 8 and 16 bits by shifting, 32 bits by table.
\ expect: 0x9B29
128 constant length
create packet  length allot

hex
create nibble-crcs    \ the high cell, then the low one
    0000 , 0000 ,  1DB7 , 1064 ,  3B6E , 20C8 ,  26D9 , 30AC ,
    76DC , 4190 ,  6B6B , 51F4 ,  4DB2 , 6158 ,  5005 , 713C ,
    EDB8 , 8320 ,  F00F , 9344 ,  D6D6 , A3E8 ,  CB61 , B38C ,
    9B64 , C2B0 ,  86D3 , D2D4 ,  A00A , E278 ,  BDBD , F21C ,
decimal

variable crc8  variable crc16  2variable crc32

: crc8-update ( crc byte -- crc' )
    xor  8 0 do  dup 2/ swap 1 and if $8C xor then  loop ;

: crc16-update ( crc byte -- crc' )
    8 lshift xor  8 0 do  dup 2* swap $8000 and if $1021 xor then  loop $FFFF and ;

: crc32-nibble ( low high -- low' high' )
    over 15 and 2* cells nibble-crcs + >r
    swap 4 rshift  over 12 lshift $FFFF and or  r@ cell+ @ xor
    swap 4 rshift  r> @ xor ;

: crc32-update ( low high byte -- low' high' )
    rot xor swap  crc32-nibble crc32-nibble ;

: check ( address count -- x )
    0 crc8 !  $FFFF crc16 !  $FFFF $FFFF crc32 2!
    bounds do
        crc8 @ i c@ crc8-update crc8 !
        crc16 @ i c@ crc16-update crc16 !
        crc32 2@ i c@ crc32-update crc32 2!
    loop
    crc32 2@ xor  crc8 @ +  crc16 @ + ;

: main ( -- x )
    length 0 do  i 37 * 11 + 255 and  packet i + c!  loop
    packet length check $FFFF and ;

* For timing: a 6800 program that fills a block, takes its CRC-16 a bit at a time, and sorts it, ROUNDS times.
* start: __start
* until: __stop
* result: __result

        IFNDEF  ROUNDS
ROUNDS  EQU     1
        ENDIF

        ORG     $80
__result RMB    2
LEFT    RMB     2               rounds to go
BITS    RMB     1
SWAPPED RMB     1
BLOCK   EQU     $0200
LAST    EQU     BLOCK+47

        ORG     $8000
RESET   LDS     #$03FF
        LDX     #0
        STX     __result
        LDX     #ROUNDS
__start STX     LEFT
        BSR     FILL
        BSR     CRC
        BSR     SORT
        LDX     LEFT
        DEX
        BNE     __start
__stop  NOP
__halt  BRA     __halt

FILL    LDX     #BLOCK
        LDAA    __result+1
FILL1   TAB                     A = 5A + 17
        ASLA
        ASLA
        ABA
        ADDA    #17
        STAA    0,X
        INX
        CPX     #LAST+1
        BNE     FILL1
        RTS

CRC     LDX     #BLOCK
        LDAA    __result
        LDAB    __result+1
CRC1    EORA    0,X
        BSR     DIVIDE
        INX
        CPX     #LAST+1
        BNE     CRC1
        STAA    __result
        STAB    __result+1
        RTS

DIVIDE  PSHA
        LDAA    #8
        STAA    BITS
        PULA
DIVIDE1 ASLB
        ROLA
        BCC     DIVIDE2
        EORA    #$10
        EORB    #$21
DIVIDE2 DEC     BITS
        BNE     DIVIDE1
        RTS

SORT    CLR     SWAPPED
        LDX     #BLOCK
SORT1   LDAA    0,X
        LDAB    1,X
        CBA
        BLS     SORT2
        STAB    0,X
        STAA    1,X
        INC     SWAPPED
SORT2   INX
        CPX     #LAST
        BNE     SORT1
        TST     SWAPPED
        BNE     SORT
        RTS

        ORG     $FFFE
        FDB     RESET

* For timing: a 6801 program that finds fib(15) by recursion, ROUNDS times.
* start: __start
* until: __stop
* result: __result

        IFNDEF  ROUNDS
ROUNDS  EQU     1
        ENDIF

        ORG     $80
__result RMB    2

        ORG     $8000
RESET   LDS     #$03FF
        LDX     #ROUNDS
__start PSHX
        LDD     #15
        JSR     FIB
        STD     __result
        PULX
        DEX
        BNE     __start
__stop  NOP
__halt  BRA     __halt

* D = fib(D), for D below 256
FIB     CMPB    #2
        BCS     DONE
        PSHB
        PSHA
        SUBD    #1
        JSR     FIB
        PULX
        PSHB                    keep fib(n-1)
        PSHA
        PSHX
        PULA
        PULB
        SUBD    #2
        JSR     FIB
        TSX
        ADDD    0,X
        PULX
DONE    RTS

        ORG     $FFFE
        FDB     RESET

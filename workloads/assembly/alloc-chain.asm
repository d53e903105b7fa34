* Allocates and clears eight bytes of locals in a shared chain, which smaller frames can enter later.
* workload: alloc
* variant: chain
* cpu: 6801
* start: GO
* until: DONE
* soft-stack: PSP
* expect: SUM = 12 34
* expect: PSP = 03 00

ALLOCATE MACRO
        JSR     CLEAR8
        ENDM

        INCLUDE alloc.inc

CLEAR8  LDD     #0
        LDX     PSP
        REPT    4
        DEX
        DEX
        STD     0,X
        ENDR
        STX     PSP
        RTS

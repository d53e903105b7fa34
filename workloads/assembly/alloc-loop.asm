* Allocates and clears eight bytes of locals in a shared loop, given their count.
* workload: alloc
* variant: loop
* cpu: 6801
* start: GO
* until: DONE
* soft-stack: PSP
* expect: SUM = 12 34
* expect: PSP = 03 00

ALLOCATE MACRO
        LDAB    #8
        JSR     CLEAR
        ENDM

        INCLUDE alloc.inc

CLEAR   LDX     PSP
        CLRA
NEXT    DEX
        STAA    0,X
        DECB
        BNE     NEXT
        STX     PSP
        RTS

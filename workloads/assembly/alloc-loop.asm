* Allocates and clears eight bytes of locals in a shared loop, given their count in words.
* workload: alloc
* variant: loop
* cpu: 6801
* start: GO
* until: DONE
* soft-stack: PSP
* expect: SUM = 12 34
* expect: PSP = 03 00

        ORG     $7F
COUNT   RMB     1

ALLOCATE MACRO
        LDAB    #4
        STAB    COUNT
        JSR     CLEAR
        ENDM

        INCLUDE alloc.inc

CLEAR   LDD     #0
        LDX     PSP
NEXT    DEX
        DEX
        STD     0,X
        DEC     COUNT
        BNE     NEXT
        STX     PSP
        RTS

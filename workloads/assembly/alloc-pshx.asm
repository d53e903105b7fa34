* Allocates and clears eight bytes of locals on the hardware stack, for comparison.
* workload: alloc
* variant: pshx
* cpu: 6801
* start: GO
* until: DONE
* soft-stack: PSP
* expect: SUM = 12 34
* expect: PSP = 03 00

ALLOCATE MACRO
        LDX     #0
        REPT    4
        PSHX
        ENDR
        .cause  locals
        TSX
        ENDM

RELEASE MACRO
        LDAB    #8
        ABX
        TXS
        ENDM

        INCLUDE alloc.inc

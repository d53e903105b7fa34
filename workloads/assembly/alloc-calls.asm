* Allocates and clears eight bytes of locals by four calls of a routine that pushes D.
* workload: alloc
* variant: calls
* cpu: 6801
* start: GO
* until: DONE
* soft-stack: PSP
* expect: SUM = 12 34
* expect: PSP = 03 00

ALLOCATE MACRO
        LDD     #0
        REPT    4
        JSR     PUSH
        ENDR
        ENDM

        INCLUDE alloc.inc

PUSH    LDX     PSP
        DEX
        DEX
        STX     PSP
        STD     0,X
        RTS

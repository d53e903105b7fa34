* Allocates eight bytes of locals by arithmetic on the pointer and clears them, in line.
* workload: alloc
* variant: inline
* cpu: 6801
* start: GO
* until: DONE
* soft-stack: PSP
* expect: SUM = 12 34
* expect: PSP = 03 00

ALLOCATE MACRO
        LDD     PSP
        SUBD    #8
        STD     PSP
        LDX     PSP
        LDD     #0
        STD     0,X
        STD     2,X
        STD     4,X
        STD     6,X
        ENDM

        INCLUDE alloc.inc

* What the alloc-*.asm variants share. WORK has four 16-bit locals, which must start as zero.
* A variant supplies the macro ALLOCATE, which leaves X at the locals. RELEASE frees them.

        IFNDEF  RELEASE
RELEASE MACRO
        LDAB    #8
        ABX
        STX     PSP
        ENDM
        ENDIF

        ORG     $80
PSP     RMB     2               the parameter stack's pointer
SUM     RMB     2

        .vector $F000           ; set-up, which is left out of the sizes
RESET   LDX     #$0200
        LDAA    #$55            dirty the stacks, so that a missed byte shows
DIRTY   STAA    0,X
        INX
        CPX     #$0400
        BNE     DIRTY
        LDS     #$03FF
        LDX     #$0300
        STX     PSP
GO      JSR     WORK
DONE    BRA     DONE

        .vector $FFFE
        FDB     RESET

        ORG     $E000
WORK    .cause  frame
        ALLOCATE
        .cause  body
READY   LDD     #$1234
        ADDD    0,X
        ADDD    2,X
        ADDD    4,X
        ADDD    6,X
        STD     SUM
        .cause  frame
        RELEASE
        .cause  body
        RTS
        .cause  frame

; Timer 0 at the low priority and timer 1 at the high one, each raised by hand once the main line's peak is past.
; cpu: 8051
; until: done
        ORG     0
        LJMP    main
        ORG     0BH
        LJMP    low_isr         ; 2 cycles, after 2 of entry
        ORG     1BH
        LJMP    high_isr
main:   MOV     SP,#0F3H        ; room for 12 bytes
        LCALL   deep            ; 2 + 3 bytes
        MOV     IP,#08H
        MOV     IE,#8AH
        SETB    TF0
        NOP
        NOP
        SETB    TF1
        NOP
        NOP
        NOP
done:   SJMP    done
deep:   INC     SP
        INC     SP
        PUSH    ACC
        POP     ACC
        DEC     SP
        DEC     SP
        RET
low_isr:
        PUSH    ACC             ; 2
        LCALL   leaf            ; 2; 2 + 1 + 2 bytes
        POP     ACC             ; 2
        RETI                    ; 2
high_isr:
        PUSH    ACC             ; 2 + 2 bytes
        PUSH    PSW
        POP     PSW
        POP     ACC
        RETI
leaf:   RET                     ; 2
spare:  RET

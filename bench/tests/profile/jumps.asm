; A tail jump, a return used as a jump, a text after a call, recursion and a long jump. The figures are cycles.
; cpu: 6801
; until: done
        org     $8000
start   lds     #$ff            ; 3
        jsr     outer           ; 6
        ldaa    #3              ; 2
        jsr     down            ; 6
        jsr     print           ; 6
        fcb     1, 2
        sts     $80             ; 4
        jsr     escape          ; 6
landing nop                     ; 2
done    bra     done

outer   pshx                    ; 4
        jsr     inner           ; 6
        pulx                    ; 5
        jmp     tail            ; 3
inner   psha                    ; 3
        pula                    ; 4
        rts                     ; 5
tail    ldx     #target         ; 3
        pshx                    ; 4
        rts                     ; 5
target  nop                     ; 2
        rts                     ; 5

down    deca                    ; 2, three times
        beq     bottom          ; 3, three times
        jsr     down            ; 6, twice
bottom  rts                     ; 5, three times

print   pulx                    ; 5
        jsr     inner           ; 6
        jmp     2,x             ; 3

escape  jsr     leap            ; 6
        rts
leap    lds     $80             ; 4
        jmp     landing         ; 3

unused  rts
        org     $fffe
        fdb     start

; For crasm and dasm alike: echoes a line from the 6801's serial port under interrupts, while its timer runs.
        org     $f000
start   lds     #$ff
        ldaa    #$04
        staa    $10
        ldaa    #$1a
        staa    $11
        ldaa    #$04
        staa    $08
        clr     $0080
        cli
wait    ldaa    $80
        cmpa    #10
        bne     wait
        sei
stop    bra     stop
serial  ldaa    $11
        ldaa    $12
        jsr     send
        staa    $80
        rti
send    ldab    $11
        bitb    #$20
        beq     send
        staa    $13
        rts
tick    ldaa    $08
        ldaa    $09
        rti
spare   nop
        rts
        org     $fff0
        dw      serial
        dw      tick
        dw      start
        dw      start
        dw      start
        dw      start
        dw      start
        dw      start

; Calls and returns that switch no bank. Every bank strategy includes them.
kind: bank
cpu: adsp21xx
---
        .macro call_near target
        call target;
        .endm

        .macro call_pointer
        call (i6);
        .endm

        .macro return
        rts;
        .endm

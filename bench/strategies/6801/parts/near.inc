; Calls and returns that switch no bank. Every bank strategy includes them.
kind: bank
include: parts/words.inc
---
; BSR becomes JSR where it does not reach.
        .macro call_near target
        bsr     target
        .endm

; The pointer is in X.
        .macro call_pointer
        jsr     0,x
        .endm

; To remove arguments, what lies on top of them is lifted off. After a far call that is the way back to the
; trampoline, perhaps a bank's number, and the caller's address, of which the last two are put back.
        .macro return drop, held
        .if drop == 0
        rts
        .exitm
        .elif held != 0 && held != 2 && held != 3
        .error  "a plain return can step over 0, 2 or 3 held bytes, so this strategy needs a return_far"
        .endif
        .cause  args
        .if held
        .cause  bank
        pull_word work
        .if held == 3
        stab    kept
        pulb
        .endif
        .cause  args
        .endif
        pull_x
        .rept drop
        ins
        .endr
        .if held
        .cause  bank
        pshx
        .if held == 3
        pshb
        ldab    kept
        .endif
        ldx     work
        .endif
        .cause  call
        jmp     0,x
        .endm

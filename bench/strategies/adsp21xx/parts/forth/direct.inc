; What direct and token threading share: an execution token is the address of code.
include: interpreter.inc
---
        .macro colon_enter thread
        .count_call
        si = i5;
        i5 = thread;
        jump nest;
        .endm

        .routine nest, call
        push_address si;
        code_leave;
        .endroutine

        .macro execute token
        i4 = token;
        .endm

        .macro execute_go
        jump (i4);
        .endm

; A frame on the hardware stack that is found from S.
include: parts/hardware.inc
---
        .macro enter locals, keep
        allocate locals, keep
        .endm

        .macro leave locals, keep
        release locals, keep
        .endm

        .macro load_base
        tsx
        .endm

; The primitives of the ADSP, which every model shares.
include: cells.inc
include: returns.inc
include: arithmetic.inc
include: memory.inc
include: shuffles.inc
include: control.inc
---

; The primitives of the 6800 and 6801, which every model shares.
include: cells.inc
include: arithmetic.inc
include: control.inc
---

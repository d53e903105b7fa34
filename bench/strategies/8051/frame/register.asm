summary: leading arguments in R1-R7, and a frame on the hardware stack only for what does not fit
source: the register passing of Keil C51
option: regargs 3 0 1 2
option: cleanup caller callee
option: passing rn
include: parts/frameless.inc
cleanup: $cleanup
---

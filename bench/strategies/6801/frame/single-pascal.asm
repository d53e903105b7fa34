summary: one stack and no frame pointer; the callee removes its arguments
source: CC6303 and the Fuzix Compiler Kit for the 6800
include: parts/frameless.inc
cleanup: callee
---

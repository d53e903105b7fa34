summary: a data stack apart from the PC stack; the callee removes its arguments along with its locals
source: Aerospace Software, "Procedures and the ADSP 21XX": Pascal-style parameters
include: parts/frameless.inc
cleanup: callee
---

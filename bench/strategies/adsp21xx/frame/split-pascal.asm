summary: a data stack from which the callee removes its arguments; calls plus an interrupt must stay within the PC stack's 16 entries
source: Aerospace Software, "Procedures and the ADSP 21XX": Pascal-style parameters
include: parts/frameless.inc
cleanup: callee
---

summary: a data stack with slots found from I7 and no frame pointer; calls plus an interrupt must stay within the PC stack's 16 entries
source: Aerospace Software's data stack, addressed as optimising compilers do
include: parts/frameless.inc
---

summary: a data stack apart from the PC stack, with slots found from I7 and no frame pointer
source: Aerospace Software's data stack, addressed as optimising compilers do
include: parts/frameless.inc
---

summary: a parameter stack apart from the return stack, and no frame pointer
source: J. M. Rees's split-stack examples without frames
include: parts/software-frameless.inc
---

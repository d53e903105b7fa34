summary: a parameter stack apart from the return stack, and no frame pointer
source: J. M. Rees's split stack, without his frame pointer
include: parts/software-frameless.inc
---

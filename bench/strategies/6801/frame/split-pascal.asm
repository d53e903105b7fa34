summary: a parameter stack apart from the return stack; the callee removes its arguments
source: J. M. Rees's split stack, used as Forth uses it
include: parts/software-frameless.inc
cleanup: callee
---

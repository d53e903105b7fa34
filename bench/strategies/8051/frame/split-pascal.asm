summary: as split-sp, but the callee removes the arguments together with its locals
source: the Pascal convention, which costs nothing where no return address is in the way
include: parts/paged-frameless.inc
cleanup: callee
---

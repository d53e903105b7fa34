summary: as single-sp, but the callee removes the arguments from beneath its return address
source: the Pascal convention
include: parts/frameless.inc
cleanup: callee
---

summary: no banks: all code is in one space of 64 KiB
source: the plain LCALL and RET
include: parts/near.inc
banked: no
---

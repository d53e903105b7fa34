summary: no banks; every call is a plain one
source: the machine as it comes
cpu: 6801 6800
include: parts/near.inc
banked: no
---

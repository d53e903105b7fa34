summary: no banks; every call is a plain one
source: the machine as it comes
include: parts/near.inc
banked: no
---

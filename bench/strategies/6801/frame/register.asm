summary: arguments and variables in D and the direct page, and a frame only for what must outlive a call
source: the direct-page pseudo-registers of 6800 and 6502 assembly programmers
option: regargs 3 0 1 2
option: direct yes
option: cleanup caller callee
option: saves caller callee
include: parts/frameless.inc
cleanup: $cleanup
preserved[saves=callee]: r4 r5 r6 r7
---

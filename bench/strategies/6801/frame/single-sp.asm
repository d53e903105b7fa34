summary: one stack and no frame pointer; slots are found with TSX
source: CC6303 and the Fuzix Compiler Kit for the 6803
include: parts/frameless.inc
---

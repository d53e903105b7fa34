summary: one stack in internal RAM, with slots found from SP and no frame pointer
source: SDCC's --stack-auto --fomit-frame-pointer
include: parts/frameless.inc
---

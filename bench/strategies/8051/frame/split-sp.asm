summary: arguments and locals in a page of external RAM, found from its stack pointer
source: SDCC's --xstack without its frame pointer
include: parts/paged-frameless.inc
---

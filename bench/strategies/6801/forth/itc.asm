cpu: 6801 6800
summary: indirect threading, with returns on the hardware stack and parameters on a software stack
source: Joel Matthew Rees's post on a 6800 Forth with a synthetic parameter stack
include: parts/forth/indirect.inc
include: parts/forth/split-stacks.inc
sweep: rstack=separate
sweep: cache=1
sweep: cache=multi
sweep: cache=multi:objective=cycles
---

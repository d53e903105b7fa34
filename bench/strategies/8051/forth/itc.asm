cpu: 8051
summary: indirect threading, with returns on the hardware stack and parameters in a page of external RAM
source: Joel Matthew Rees's post on a 6800 Forth with a synthetic parameter stack; CamelForth's stacks
include: parts/forth/indirect.inc
include: parts/forth/split-stacks.inc
sweep: rstack=separate
sweep: cache=1
sweep: cache=multi
sweep: cache=multi:objective=cycles
---

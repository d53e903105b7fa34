cpu: 8051
summary: primitives copied in line and optimised; with optimise=no, only copied, as Gforth does
source: Anton Ertl's post on stack caching in Gforth
include: parts/forth/machine-code.inc
threading: in-line
option: optimise yes no
optimise: $optimise
sweep: cache=1
sweep: cache=multi
sweep: cache=multi:objective=cycles
sweep: cache=multi:select=greedy
sweep: cache=multi:carry=no
sweep: cache=multi:optimise=no
sweep: cache=multi:select=greedy:optimise=no
---
copies_primitives = 1

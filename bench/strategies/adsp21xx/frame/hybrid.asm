summary: static frames wherever the call graph allows, and register's stack frames for recursive functions
source: Keil C51, where only functions marked reentrant have a stack frame
kind: frame
cpu: adsp21xx
option: regargs 4 0 1 2
option: first ar ax0
option: saves caller inputs
conventions: static:regargs=$regargs:first=$first register:regargs=$regargs:first=$first:saves=$saves
---

summary: static frames where possible, and register's for recursive functions, with their return addresses in RAM
source: Keil C51, where only functions marked reentrant have a stack frame
kind: frame
cpu: adsp21xx
option: regargs 4 0 1 2
option: first ar ax0
option: saves caller inputs
option: return ram pc
conventions: static:regargs=$regargs:first=$first register:regargs=$regargs:first=$first:saves=$saves:return=$return
---

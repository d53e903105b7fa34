summary: static frames wherever the call graph allows, and register's stack frames for recursive functions
source: Keil C51, where only functions marked reentrant have a stack frame
kind: frame
cpu: 6801 6800
option: regargs 3 0 1 2
option: space near ram
option: saves caller callee
conventions: static:regargs=1:space=$space register:regargs=$regargs:saves=$saves
conventions[regargs=0]: static:space=$space register:regargs=0:saves=$saves
---

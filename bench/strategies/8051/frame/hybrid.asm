summary: static frames wherever the call graph allows, and register's stack frames for recursive functions
source: Keil C51, where only functions marked reentrant have a stack frame
kind: frame
cpu: 8051
option: regargs 3 0 1 2
option: space near ram
option: saves caller callee frame
conventions: static:regargs=$regargs:space=$space:saves=$saves register:regargs=$regargs:saves=$saves
---

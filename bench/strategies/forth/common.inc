; What the Forth strategies of every CPU have in common: the options of stack caching, and the words that only
; move cells about. The CPU's own part names the registers and the states.
kind: forth
option: cache 0 1 multi
option[cache=multi]: select shortest greedy
option[cache=multi]: objective bytes cycles
option[cache=multi]: carry yes no

states[cache=0|1]: $cache
call-state[cache=0|1]: $cache
call-state[cache=multi]: 1
select[cache=multi]: $select
objective[cache=multi]: $objective
carry[cache=multi]: $carry

shuffle dup:       dup   ( a -- a a )
shuffle drop:      drop  ( a -- )
shuffle swap:      swap  ( a b -- b a )
shuffle over:      over  ( a b -- a b a )
shuffle nip:       nip   ( a b -- b )
shuffle tuck:      tuck  ( a b -- b a b )
shuffle rot:       rot   ( a b c -- b c a )
shuffle minus_rot: -rot  ( a b c -- c a b )
shuffle two_dup:   2dup  ( a b -- a b a b )
shuffle two_drop:  2drop ( a b -- )
---

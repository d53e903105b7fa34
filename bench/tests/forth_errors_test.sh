#!/usr/bin/env bash
# Mistakes in Forth programs and in Forth strategies are reported with their lines.
# shellcheck source=bench/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# rejects MESSAGE SOURCE [OPTION...]
rejects() {
    printf '%b\n' "$2" >bad.fs
    refuses "$1" 1 "bad.fs$1" stackbench run bad.fs --cpu 6801 "${@:3}"
}

rejects ':2: undefined word dupp' ': main\n dupp ;'
rejects ':1: undefined word f: a definition calls itself with RECURSE' ': f f ;'
rejects ':2: IF is not closed in the definition of main' ': main\n 1 if\n 2 ;'
rejects ':1: DO is not closed' ': main 1 0 do'
rejects ':2: THEN does not close the BEGIN on line 1' ': main begin\n then ;'
rejects ':1: LOOP has no DO before it' ': main loop ;'
rejects ':1: LEAVE is outside any DO loop' ': main leave ;'
rejects ':1: the definition of main has no ; to end it' ': main 1'
rejects ':1: if works only inside a definition' '1 if'
rejects ':1: undefined word branch' ': main branch ;'
rejects ': there is no definition of main' ': other 1 ;'
rejects ':1: the comment has no ) to end it' ': main ( 1 ;\n2'
rejects ':1: the string has no closing quote' ': main s" abc ;'
rejects ':1: [IF] has no [THEN]' '0 [if]\n: main 1 ;'
rejects ':1: the data stack underflows' 'constant c'
rejects ':1: division by zero' '1 0 /'
rejects ':1: 5 is used as an address' '5 @'
rejects ':1: expected an execution token, found 3' '3 execute'
rejects ':1: dup was not made by VALUE or DEFER' '1 to dup'
rejects ':2: main reaches ., which needs input or output' ': show\n 1 . ;\n: main show 1 ;'
rejects ':1: main reaches variable, which needs a compiler' ': main variable 1 ;'
rejects ':1: >r works only inside a definition, and has no token' ": main ['] >r ;"
rejects ':1: page holds a number worked out from an address' 'here 255 and constant page\n: main page ;'
rejects ':1: the data needs more than' '30000 allot 30000 allot 30000 allot'
rejects ':2: loading takes more than the limit' ': spin begin again ;\nspin'
rejects ':1: calls nest more than' ': deep recurse ; deep'
rejects ':1: INCLUDE and EVALUATE nest more than' 'include bad.fs'
rejects ':1: there is no file none.fs' 'include none.fs'
rejects ': --param N: the file has no constant of that name' ': main 1 ;' --param N=2
rejects ':1: --param N: the program never uses this constant' '1 constant N : idle N ; : main 1 ;' --param N=2
rejects ':1: --param N is 70000, outside' '1 constant N : main N ;' --param N=70000

# rejects_line MESSAGE HEADER_LINE
rejects_line() {
    printf 'cpu: 6801\ninclude: forth/dtc.asm\n%s\n---\n' "$2" >bad.asm
    refuses "$1" 1 "bad.asm:3: $1" stackbench run good.fs --cpu 6801 --strategy ./bad.asm
}

echo ': main 1 2 + ;' >good.fs
rejects_line 'there is no macro absolute' "primitive absolute: abs ( n:d -- n' )"
rejects_line 'y is not a register' "primitive negate: negate ( n:y -- n' )"
rejects_line 'expected -- in the stack effect' 'primitive negate: negate ( n:d )'
rejects_line 'the output c is not one of the inputs' 'shuffle odd: nip ( a b -- c )'
rejects_line 'expected commutes, flushes, reuses, in-line or name=value' "primitive negate: negate ( n:d -- n' ) fast"
rejects_line 'two outputs need the same register' 'primitive negate: 2@ ( at:d -- a:d b:d )'
rejects_line 'lit takes nothing and leaves one cell' 'primitive literal: lit ( -- ) macro=negate'
rejects_line 'the call state 2 is not among' 'call-state: 2'

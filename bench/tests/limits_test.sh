#!/usr/bin/env bash
# Input past a limit of docs/limits.md is refused in words, and input just within one works, under ulimit too.
# shellcheck source=bench/tests/lib.sh
. "$(dirname "$0")/lib.sh"

repeated() { printf "%$2s" '' | sed "s/ /$1/g"; }
# under FLAG LIMIT COMMAND...
under() { (ulimit "$1" "$2" && exec "${@:3}"); }
# past NAME MESSAGE FILE TEXT
past() {
    printf '%b' "$4" >"$3"
    refuses "$1" 1 "$2" under -s 256 stackbench run "$3" --cpu 6801
}

past "brackets in C" "deep.c:1: the program is nested deeper than the limit of 256" deep.c \
    "int main(void) { return $(repeated '(' 300)1$(repeated ')' 300); }"
past "operators in C" "limit of 2048 operators" long.c "int x; int main(void) { return x$(repeated +x 3000); }"
past "a header that includes itself" "self.c:1: #include nested depth" self.c '#include "self.c"\n'
past "a loop while Forth loads" "loop.fs:1: loading takes more than the limit" loop.fs ': x begin again ; x'
past "a Forth file that includes itself" "nest more than 32 deep" self.fs 'include self.fs'
past "a Forth literal" "wide.fs:1: 65536 does not fit in a cell" wide.fs ': main 65536 ;'
past "a negative one" "-32769 does not fit in a cell" wide.fs ': main -32769 ;'
past "a double" "4294967296. does not fit in a double" wide.fs ': main 4294967296. drop ;'
past "a macro that calls itself" "self.asm:2: macros are nested deeper than the limit of 64" self.asm 'M MACRO\n M\n ENDM\n M\n'
past "repetitions" "limit of 1000000 statements" many.asm ' REPT 60000\n REPT 60000\n ENDM\n ENDM\n'
refuses "cells" 2 "limit of 1000000 cells" stackbench sweep --workload fib.c --param N=1..100000

echo ': main 65535 -32768 + 4294967295. + + ;' >edge.fs
run stackbench run edge.fs --cpu 6801 --format csv
equal "the widest literals" "$(field result)" 0x7FFD

echo "int x = 1; int main(void) { return x$(repeated +x 1999); }" >within.c
run under -s 128 stackbench sweep within.c --cpu 6800,6801 --strategy single-fp --bank flat -j 2 -o -
equal "deep input on two threads with a small stack" "$(field result | xargs)" "0x07D0 0x07D0"

mkfifo pipe.c pipe.bin pipe.asm
ln -s /dev/zero zero.hex
for name in pipe.c pipe.bin zero.hex; do
    refuses "$name as a workload" 1 "$name: is a pipe or a device" timeout 10 stackbench run $name --cpu 6801
done
refuses "a pipe as a strategy" 1 "is a pipe or a device" timeout 10 stackbench run within.c --cpu 6801 --strategy pipe.asm
truncate -s 17M large.c
refuses "a large file" 1 "limit of 16 MiB" stackbench run large.c --cpu 6801

# A sanitizer's build cannot start under ulimit -v.
if under -v 60000 stackbench --version &>/dev/null; then
    refuses "endless results with little memory" 1 "out of memory" under -v 60000 stackbench merge /dev/zero
fi

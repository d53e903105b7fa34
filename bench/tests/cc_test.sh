#!/bin/bash
# The C front end and the optimiser, apart from the back ends: answers from the host's compiler against the
# interpreted intermediate form, the shape of optimised code, and programs of several files.
# shellcheck source=bench/tests/lib.sh
. "$(dirname "$0")/lib.sh"

expected() { grep -om1 'expect: 0x[0-9A-F]*' "$1" | cut -d' ' -f2; }

# answers FILE...: what the program gives under each of the three data models.
answers() { for cpu in 6801 8051 adsp21xx; do print-ir --run $cpu "$@" 2>&1; done | sort -u; }

# host_answer [OPTION...] FILE
host_answer() { cc -w -Dmain=workload "$@" host.o -o host && ./host; }
cc -c -x c - -o host.o <<<'#include <stdio.h>
int workload(void);
int main(void) { printf("0x%04X\n", workload() & 0xFFFF); }'

for file in "$ROOT"/bench/tests/c/*.c "$ROOT"/workloads/*.c "$ROOT"/workloads/parametric/*.c; do
    answer=$(expected "$file")
    equal "${file##*/} gives its answer on the host and when interpreted" \
        "$(host_answer "$file") $(answers "$file")" "$answer $answer"
done
for setting in arguments:0 arguments:64 locals:0 depth:1 call-sites:64 crossings:100; do
    file=$ROOT/workloads/parametric/${setting%:*}.c
    equal "$setting agrees with the host" "$(print-ir --run 8051 "N=${setting#*:}" "$file")" \
        "$(host_answer "-DN=${setting#*:}" "$file")"
done

# optimized CPU SOURCE: the code of the function f, which main keeps alive.
optimized() {
    printf '#include <stdint.h>\n%s\nint main(void) { return (int)(intptr_t)&f; }\n' "$2" >f.c
    print-ir "$1" f.c | sed -n '/^function f/,/^$/p' | sed -E 's/\bt[0-9]+/t/g; s/\.[0-9]+:/:/g; s/L[0-9]+/L/g'
}
lacks() { [ -n "$1" ] && ! contains "$1" "$2"; }

has "constants are folded" "$(optimized 6801 'int f(void) { int a = 6; return a > 2 ? a * 7 : 0; }')" "return 42:2"
check "byte arithmetic is not widened" \
    lacks "$(optimized 8051 'uint8_t f(uint8_t a, uint8_t b) { return a > b ? a / 3 : a ^ b << 2; }')" ":2"
has "a product of words is a widening one" \
    "$(optimized adsp21xx 'long f(int a, int b) { return (long)a * b; }')" "t:4 = multiply.signed a:2, b:2"
has "an unsigned remainder by 16 is a mask" "$(optimized adsp21xx 'unsigned f(unsigned a) { return a % 16; }')" "and a:2, 15:2"
code=$(optimized 8051 'char a[9]; void f(void) { char *p = a; for (int i = 0; i < 9; i++) *p++ = 1; }')
has "a small counter is a byte that counts down" "$code" "i:1 = subtract i:1, 1:1"
has "a pointer into a known space has two bytes" "$code" "store.data p:2, 1:1"
has "a member's offset is part of the load" "$(optimized 6801 'int f(int *p) { return *(p + 3); }')" "load.any p:2 +6"
code=$(optimized 8051 'volatile char v; void f(void) { v; v = 1; v = 1; v; }')
equal "every volatile access stays" "$(grep -c volatile <<<"$code")" 4
code=$(optimized 6801 'static int g(void) { return 1; } int f(int n) { g(); return n ? f(n - 1) : 0; }')
equal "every call stays" "$(grep -c call <<<"$code")" 2
has "a dense switch is a table" "$(print-ir 6801 "$ROOT/workloads/washer.c")" jump_table

cat >one.c <<'EOF'
int shared, tentative;
static int own(void) { return 1; }
inline int twice(int value) { return 2 * value; }
__attribute__((weak)) int hook(void) { return 0; }
int other();
int undefined(void), unused(void) { return undefined(); }
#pragma bank 2
int main(void) { tentative = 0x1000; return own() + other(twice(8)) + shared + hook(); }
EOF
cat >two.c <<'EOF'
int shared = 0x200, tentative;
static int own(void) { return 2; }
inline int twice(int value) { return 2 * value; }
int hook(void) { return 0x4000; }
long other(long value) { return own() + twice(value) + tentative; }
EOF
equal "files are linked, and a call follows its callee's definition" "$(answers one.c two.c)" 0x5223
run print-ir 8051 one.c two.c
has "static names are made unique" "$out" "function own_2("
has "#pragma bank pins what follows" "$out" "function main( ):2 bank 2"
check "what main cannot reach is dropped" lacks "$out" unused

printf '\xEF\xBB\xBFint main(void)\r\n{\r\n    return 7; // caf\xE9\r\n}\x1A' >-saved.c
equal "a byte-order mark, CRLF, Latin-1, Ctrl-Z and a name like an option are harmless" "$(answers -saved.c)" 0x0007

{
    echo 'int main(void) { unsigned x = 1;'
    seq -f 'if (x == %g) x += 2; else' 1500
    echo ';'
    seq -f 'x = x * 3 + %g;' 3500
    echo 'return x; }'
} >long.c
equal "a function of 5,000 lines compiles" "$(print-ir --run 8051 long.c)" "$(host_answer long.c)"

#!/bin/bash
# C that is wrong or outside the subset gets a message with its file and line.
# shellcheck source=bench/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# rejects MESSAGE SOURCE: the source stands on line 2.
rejects() {
    printf '\n%s\n' "$2" >bad.c
    refuses "${2:0:60}" 1 "bad.c:2: $1" print-ir 8051 bad.c
}
repeated() { printf "%$2s" '' | sed "s/ /$1/g"; }

while IFS='|' read -r message source; do
    rejects "$message" "$source"
done <<'EOF'
floating point is not supported ('float')|float x;
floating point is not supported ('1.5')|int x = 1.5;
long long is not supported|long long x;
long long is not supported|long x = 0x100000000;
variable-length arrays are not supported|void f(int n) { int a[n]; }
variadic functions are not supported ('f')|int f(int n, ...) { return n; }
variadic functions are not supported ('printf')|int printf(const char *, ...); int main(void) { printf(""); }
<stdio.h> is not available: there is no C library|#include <stdio.h>
cannot find the header board.h|#include "board.h"
the function 'strlen' is not defined|int main(void) { return strlen("a"); }
the variable 'x' is declared but not defined|extern int x; int main(void) { return x; }
'__xdata' is an extension of SDCC; measure this program with the strategy sdcc-static|__xdata int x;
inline assembly is not supported|void f(void) { asm("nop"); }
the attribute 'cleanup' is not supported|void f(void) { int x __attribute__((cleanup(g))); }
#error stop|#error stop
unterminated comment|/* open
#pragma bank needs one number|#pragma bank ONE
'uint8_t' is not a type|uint8_t x;
'y' is not declared|int main(void) { return y; }
expected ';', found '}'|int main(void) { return 1 }
expected '}', found the end of the file|int main(void) {
the closing " is missing|char *s = "open;
'x' is already defined at bad.c:2|int x = 1; int x = 2;
'f' has another type at bad.c:2|int f(int); long f(int);
'f' takes 1 argument, not 2|int f(int); int main(void) { return f(1, 2); }
this call does not match the definition of 'f'|int main(void) { return f(); } int f(int x) { return x; }
struct s has no member 'b'|struct s { int a; } s; int main(void) { return s.b; }
a member cannot be struct s|struct s { struct s inner; };
a bit-field of int has 1 to 16 bits, not 17|struct s { int a : 17; };
the array's size, 80000, is over the limit of 65535|int a[40000];
too many values for an array of int|int a[1] = {1, 2};
the initial value of 'y' is not a constant|int x, y = x;
this is const|const int x = 1; int main(void) { x = 2; }
a case must be an integer constant|int main(void) { switch (0) case 1 / 0:; }
this case is already on line 2|int main(void) { switch (0) { case 1: case 1:; } }
the label 'out' is not defined|int main(void) { goto out; }
a goto cannot enter a statement expression|int main(void) { goto in; return sizeof({ in: 1; }); }
'break' is outside a loop|int main(void) { break; }
static assertion failed on the 8051: "wide"|_Static_assert(sizeof(int) == 4, "wide");
EOF
rejects "the program is nested deeper than the limit" "int x = $(repeated '(' 5000)1;"
rejects "the program is nested deeper than the limit" "int main(void) $(repeated '{' 5000)"
rejects "the program is nested deeper than the limit" "int $(repeated '*' 5000)x;"
rejects "an expression has more than the limit" "int x; int main(void) { return $(repeated x+ 5000)x; }"

echo 'int x;' >empty.c
refuses "no main" 1 "empty.c: there is no function main" print-ir 8051 empty.c
refuses "no file" 1 "absent.c" print-ir 8051 absent.c
printf '\n\nint int x;\n' >inner.h
echo '#include "inner.h"' >outer.c
refuses "an error in a header names the header" 1 "inner.h:3: " print-ir 8051 outer.c
printf '#define N 4\nint main(void) { return N; }\n' >fixed.c
refuses "a parameter that is overridden" 1 "fixed.c:1: this overrides the parameter N" print-ir 8051 N=4 fixed.c
printf '/* N */\n#ifndef N\n#define N 4\n#endif\nint main(void) { return 0; }\n' >ignored.c
refuses "a parameter that is ignored" 1 "does not use the parameter N" print-ir 8051 N=5 ignored.c

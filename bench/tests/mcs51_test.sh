#!/bin/bash
# The 8051's back end and strategies: the costs of calls and frames, worked from Intel's instruction times, and
# arithmetic at its edge values against the host's compiler.
# shellcheck source=bench/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# measure FILE STRATEGY BANK [OPTION...]
measure() { run stackbench run "$1" --cpu 8051 --strategy "$2" --bank "$3" --format csv "${@:4}"; }
between() { [ "$1" -ge "$2" ] && [ "$1" -le "$3" ]; }

cat >far.c <<'EOF'
#pragma bank 2
void callee(void) {}
#pragma bank 1
void caller(void)
{
    callee();
#if CALLS == 2
    callee();
#endif
}
int main(void) { caller(); return 0; }
EOF

# A second call adds its cycles, which vary with the padding. The stack has main's return address, what the
# call of `caller` holds, and the peak of the call of `callee`.
while read -r bank least most held peak; do
    measure far.c single-fp "$bank" -DCALLS=1
    one=$(field cycles)
    equal "$bank holds $held bytes and peaks at $peak" "$(field hw_stack_bytes)" $((2 + held + peak))
    measure far.c single-fp "$bank" -DCALLS=2
    check "$bank takes $least to $most cycles" between $(($(field cycles) - one)) "$least" "$most"
    equal "$bank has four calls and returns of 4 cycles" "$(field cycles_call)" 16
done <<'EOF'
flat 4 4 2 2
trampoline 19 19 3 3
trampoline:address=r0 24 24 3 5
pair-stubs 17 17 4 4
pair-stubs:common=direct 17 17 2 4
entry-stubs 32 32 4 4
inline-target 35 35 3 4
aligned 28 31 2 2
nop-padded 31 34 2 2
nop-padded:packed=yes 33 36 2 2
EOF

cat >frame.c <<'EOF'
void callee(int unused) { volatile char bytes[8]; bytes[0] = 1; }
int main(void) { callee(0x1234); return 0; }
EOF

# The cycles of `enter` and `leave` for 8 bytes of locals, and the bytes on each stack.
while read -r strategy cycles hardware software; do
    measure frame.c "$strategy" flat
    equal "$strategy: entry, exit and stacks" \
        "$(field cycles_frame) $(field hw_stack_bytes) $(field soft_stack_bytes)" "$cycles $hardware $software"
done <<'EOF'
single-fp 11 15 0
single-sp 6 14 0
single-sp:clear=yes 37 14 0
single-pascal 6 14 0
register 6 12 0
split-fp 10 5 10
split-sp 6 4 10
split-pascal 6 4 10
split-wide 15 4 10
static 0 4 0
EOF

cat >print.c <<'EOF'
#include <stdio.h>
int workload(void);
int main(void) { printf("0x%04X\n", workload()); }
EOF

# One frame of each kind of memory, and each way to pass and to save.
frames=single-fp,register:saves=callee:cleanup=callee,single-sp:regargs=2:passing=dptr,split-fp,split-wide
frames+=,static,static:space=ram
for bits in 8 16 32; do
    for signed in 0 1; do
        options=("-DBITS=$bits" "-DSIGNED=$signed")
        cc -w "${options[@]}" -Dmain=workload -c "$ROOT/bench/tests/backend/edges.c" && cc print.c edges.o -o host
        run stackbench sweep "$ROOT/bench/tests/backend/edges.c" "${options[@]}" --cpu 8051 --strategy "$frames" \
            --bank flat -o -
        equal "arithmetic with ${options[*]} is the host's" "$(field result | sort -u)" "$(./host)"
    done
done

cat >pointers.c <<'EOF'
/* expect: 0x0273 */
int add(int a, int b) { return a + b; }
int subtract(int a, int b) { return a - b; }
int twice(int (*step)(int, int), int a, int b) { return step(step(a, b), b); }
int scale(int a, int b) { return twice(add, a, b) * 3; }
int main(void) { return twice(scale, 5, 20) + twice(subtract, 112, 5); }
EOF
for banks in 2 7 15; do
    run stackbench sweep pointers.c --cpu 8051 --strategy single-pascal,split-pascal --param banks=$banks -o - \
        --bank trampoline,inline-target,aligned,nop-padded,nop-padded:packed=yes
    equal "pointers and dropped arguments cross $banks banks" "$(field status | sort -u)" ok
    run stackbench sweep pointers.c --cpu 8051 --strategy register --param banks=$banks -o - \
        --bank pair-stubs,pair-stubs:common=direct,entry-stubs
    equal "pointers cross $banks banks by stubs" "$(field status | sort -u)" ok
done

measure pointers.c single-fp:regargs=1:passing=dptr trampoline:address=r0
equal "a call through a pointer leaves an argument in DPTR alone" "$(field status)" ok

cat >sdcc-registers.asm <<'EOF'
include: frame/static.asm
regargs: 1
argument-registers: dpl dph b a
result-registers: dpl dph b a
---
EOF
run stackbench sweep "$ROOT/bench/tests/backend/edges.c" "${options[@]}" --cpu 8051 --strategy ./sdcc-registers.asm \
    --bank flat -o -
equal "values may travel in the working registers" "$(field result)" "$(./host)"

echo 'int main(void) { volatile char big[300]; big[299] = 7; return big[299]; }' >big.c
run stackbench sweep big.c --cpu 8051 --strategy single-fp,split-fp,split-wide:clear=yes --bank flat -o -
equal "only the wide stack holds 300 bytes of locals" "$(field status | xargs)" "nofit nofit ok"

cat >careless.asm <<'EOF'
include: frame/single-sp.asm
---
        .macro load_base offset
        mov     r2,sp
        offset_from r2, offset
        .endm
EOF
refuses "a load_base that takes a variable's register is refused" 1 "careless.asm:3" \
    stackbench run frame.c --cpu 8051 --strategy ./careless.asm

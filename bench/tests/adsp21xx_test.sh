#!/bin/bash
# The ADSP's back end and strategies: the cost of each call discipline, counted by hand at one cycle an
# instruction, and arithmetic and addressing against the host's compiler.
# shellcheck source=bench/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# cells FILE STRATEGIES BANKS [OPTION...]
cells() { run stackbench sweep "$1" --cpu adsp21xx --strategy "$2" --bank "$3" -o - "${@:4}"; }
overhead() { echo $(($(field cycles_call) + $(field cycles_args) + $(field cycles_frame))); }

cat >call.c <<'EOF'
volatile int word;
void other(void) {}
void bare(void) {}
void nests(void) { other(); }
void saves(void) { int a = word, b = word, c = word; other(); other(); word = a; word = b; word = c; word = a; word = b; word = c; }
void locals(void) { volatile int words[4]; words[0] = 1; }
void parameters(int a, int b, int c) { volatile int words[4]; words[0] = 1; }
#define passes() parameters(1, 2, 3)
int main(void)
{
    CALL();
#if TWICE
    CALL();
#endif
    return 0;
}
EOF

# What a second call adds, less its own calls of `other`. The article's disciplines take 2 with registers
# only; 2k + 4 with k saved registers; 11 with a frame pointer; p + 13 with p parameters, whoever removes them;
# and 7 with only the return address in RAM, or 8 if no modifier is kept at 0.
# g21's frame is CALL, 6 to enter (its second push also steps over the locals) and 7 to leave.
while read -r strategy call inner cycles words; do
    cells call.c "$strategy" flat "-DCALL=$call" -DTWICE=0
    once=$(overhead)
    cells call.c "$strategy" flat "-DCALL=$call" -DTWICE=1
    equal "$strategy, $call: cycles and stack words" \
        "$(($(overhead) - once - inner)) $(($(field soft_stack_bytes) / 2))" "$cycles $words"
done <<'EOF'
register bare 0 2 0
register saves 4 10 3
split-fp locals 0 11 5
split-fp passes 0 16 8
split-fp:cleanup=callee passes 0 16 8
single-fp nests 2 8 2
register:return=ram nests 2 8 2
single-fp passes 0 19 10
single-fp:entry=shared passes 0 24 10
split-sp passes 0 11 7
split-sp:clear=yes passes 0 13 7
split-pascal passes 0 9 7
register passes 0 9 4
static passes 0 8 0
EOF

cat >far.c <<'EOF'
#pragma bank 2
void callee(void) {}
#pragma bank 1
void caller(void) { callee(); }
int main(void) { caller(); return 0; }
EOF

# The cycles that banks add to a call from the common area and to one between overlays, and the PC stack's
# entries. Stacking the overlay takes 2, and taking it back 3.
while read -r bank from_common between entries; do
    cells far.c split-sp "$bank"
    equal "$bank: cycles and PC stack" "$(field cycles_bank) $(($(field hw_stack_bytes) / 2))" \
        "$((from_common + between)) $entries"
done <<'EOF'
trampoline 10 10 3
pair-stubs 9 5 5
pair-stubs:common=direct 1 5 4
pair-stubs:spill=always 13 10 3
entry-stubs 10 10 5
EOF

cat >deep.c <<'EOF'
/* expect: 0x0258 */
int ping(int n);
int (*volatile through)(int) = ping;
#pragma bank 1
int pong(int n) { return n ? through(n - 1) + 1 : 0; }
#pragma bank 2
int ping(int n) { return n ? pong(n - 1) + 2 : 0; }
int main(void) { return ping(400); }
EOF
cells deep.c single-fp,single-fp:entry=shared,hybrid flat,trampoline,pair-stubs,pair-stubs:common=direct,entry-stubs
equal "single-fp and hybrid recurse 400 deep across overlays" "$(field status | sort -u)" ok

# agrees FILE STRATEGIES [OPTION...]
agrees() {
    cc -w "${@:3}" -Dmain=workload -c -o workload.o "$ROOT/bench/tests/$1"
    cc -w -include stdio.h -o host workload.o -x c - <<<'int workload(void); int main(void) { printf("0x%04X", workload()); }'
    cells "$ROOT/bench/tests/$1" "$2" flat "${@:3}"
    equal "$1 ${*:3} gives the host's answer" "$(field result | sort -u)" "$(./host)"
}
frames=single-fp,split-sp:saves=frame,register,register:saves=multiplier:first=ax0,static,hybrid
for bits in 8 16 32; do
    agrees backend/edges.c "$frames" "-DBITS=$bits" -DSIGNED=0
    agrees backend/edges.c "$frames" "-DBITS=$bits" -DSIGNED=1
done
agrees adsp21xx/pointers.c "$frames,split-fp:clear=yes"
agrees adsp21xx/division.c register

echo 'int main(void) { volatile int big[16380]; big[1] = 7; return big[1]; }' >big.c
cells big.c single-fp,static flat
equal "a frame larger than data memory does not fit" "$(field status | xargs)" "nofit nofit"

cat >careless.asm <<'EOF'
include: frame/split-sp.asm
---
        .macro load_base offset
        i1 = i7;
        i4 = i1;
        .endm
EOF
refuses "a load_base that takes a variable's register is refused" 1 "careless.asm:3: \`load_base\` changes I1" \
    stackbench run call.c -DCALL=locals --cpu adsp21xx --strategy ./careless.asm
printf '%s\n' 'include: frame/register.asm' 'argument-registers: ar, ay0' '---' >greedy.asm
refuses "AY0 cannot hold an argument" 1 "argument-registers: AY0 will not do" \
    stackbench run call.c -DCALL=bare --cpu adsp21xx --strategy ./greedy.asm
printf '%s\n' 'include: frame/register.asm' 'stack data: pointer=i2 points=free' '---' >unreserved.asm
refuses "a stack's pointer must be kept from the compiler" 1 "unreserved.asm:2: stack data: compiled code uses I2" \
    stackbench run call.c -DCALL=bare --cpu adsp21xx --strategy ./unreserved.asm

#!/bin/bash
# tune: what it searches, what it recommends, and what it refuses to recommend.
# shellcheck source=bench/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# The figures that the printed command gives, as CSV.
reproduce() { eval "$(grep -m 1 '^  stackbench run' <<<"$out") --format csv"; }

# least COLUMN CSV [LIMITED MOST]: the smallest figure among the rows that are ok and within the limit.
least() {
    paste -d ' ' <(field status "$2") <(field "$1" "$2") <(field "${3:-$1}" "$2") |
        awk -v most="${4:-1e18}" '$1 == "ok" && $3 <= most + 0 { print $2 }' | sort -n | head -n 1
}

cat >sum.c <<'EOF'
#ifndef N
#define N 5
#endif
static int twice(int x) { return x + x; }
static int sum(int n) { return n ? twice(n) + sum(n - 1) : 0; }
static int spare(int a, int b, int c) { int v[3] = {a, b, c}; return v[a & 1] + v[2]; }
int main(void) { return sum(N) + spare(1, 2, 3); }
EOF

# A whole search

run stackbench tune sum.c --cpu 6801 -j 1 -o one.csv
report=$out best=$(reproduce) all=$(<one.csv)
equal "a search succeeds" "$status" 0
equal "the recommendation gives 2 * 15 + 5" "$(field result "$best")" 0x0023
equal "it is the fastest candidate" "$(field cycles "$best")" "$(least cycles "$all")"
check "it is no slower than anything ready-made" \
    test "$(field cycles "$best")" -le "$(least cycles "$(stackbench sweep sum.c --cpu 6801 -o -)")"
check "frames are tried for single functions" grep -q '^6801,sum.c,,[a-z].*@twice' one.csv
has "the gain over the baseline is shown" "${report//,/}" \
    "Against the baseline: cycles $(field cycles "$(stackbench run sum.c --cpu 6801 --format csv)") to"
run stackbench tune sum.c --cpu 6801 -j 5 -o five.csv
equal "the report does not depend on the threads" "$out" "$report"
check "nor do the candidates" cmp -s one.csv five.csv

front=$(paste -d ' ' <(field cycles "$all") <(field code_bytes "$all") <(field hw_stack_bytes "$all") \
    <(field soft_stack_bytes "$all") | awk 'NF { print $1, $2, $3 + $4 }' | sort -k1,1n -k2,2n -k3,3n |
    awk 'BEGIN { n = 0 } { for (i = 0; i < n; i++) if (bytes[i] <= $2 && stack[i] <= $3) next }
        { bytes[n] = $2; stack[n++] = $3; print }')
equal "the Pareto front is that of the CSV" \
    "$(sed '1,/^The Pareto front/d' <<<"${report//,/}" | awk '$1 + 0 { print $1, $2, $3 }')" "$front"

# Limits

options=(sum.c --cpu 8051 --strategy 'single-fp,static,hybrid:saves=caller' --bank flat)
run stackbench tune "${options[@]}" --minimize code_bytes -o small.csv
smallest=$(field code_bytes "$(reproduce)")
equal "--minimize takes another metric" "$smallest" "$(least code_bytes "$(<small.csv)")"
check "an option that is given is held" test -z "$(grep '^8051,sum.c,,hybrid[^,+]*saves=' small.csv)"
run stackbench tune "${options[@]}" --fit near_bytes=0 -o fit.csv
equal "--fit is kept" "$(field cycles "$(reproduce)")" "$(least cycles "$(<fit.csv)" near_bytes 0)"
run stackbench tune "${options[@]}" --fit code_bytes=10
equal "nothing fits: status 3" "$status" 3
has "and the nearest miss comes with its distance" "$out" "code_bytes is $smallest, $((smallest - 10)) over"
run stackbench tune sum.c --cpu 8051 --strategy hybrid --bank flat --param N=20 --param iram=128
has "the baseline need not run" "$out" "Against the baseline: no figure; that one is ruled out (overflow"
equal "and the answer is still 2 * 210 + 5" "$(field result "$(reproduce)")" 0x01A9

# The user's own strategy, paths and macros

mkdir "it's here"
cat >"it's here/mine.asm" <<'EOF'
kind: frame
cpu: 6801
summary: single-sp with options of its own
option: pad 2 1 0
option[pad=0]: honest yes no
option: honest yes
option: remark *
option: regargs 0
option: clear no
option: direct no
include: frame/single-sp.asm
---
        .macro store_result low, high
        .if honest == "no"
        incb
        .endif
        std     __result
        .endm
EOF
echo '#define N (BASE + 1)' >"it's here/n.h"
sed '1i #include "n.h"' sum.c >'two words.c'
run stackbench tune 'two words.c' --cpu 6801 --strategy "it's here/mine.asm:remark=x" --bank flat \
    -I "it's here" -D 'BASE=(1 + 2)' -o mine.csv
equal "every combination is run, and the baseline too" "$(field strategy "$(<mine.csv)" | grep -v + | xargs)" \
    "mine:pad=0:honest=no:remark=x mine:pad=0:remark=x mine:pad=1:remark=x mine:remark=x single-fp"
equal "a wrong candidate makes the status 1" "$status" 1
has "and is named" "$err" "mine:pad=0:honest=no:remark=x: wrong"
equal "the command is quoted, and is not the wrong one's" "$(field result "$(reproduce)")" 0x0019
run stackbench tune sum.c --cpu 6801 --strategy static:regargs=0:space=near
equal "a list that cannot run the program: status 1" "$status" 1
has "with the reason" "$out" "sum is recursive"

# Forth, and several files

echo ': square dup * ; : main 0 5 0 do i square + loop ;' >squares.fs
sed 's/5 0/9 0/' squares.fs >more.fs
run stackbench tune squares.fs more.fs --cpu 6801 --strategy itc,token -o forth.csv
equal "Forth is tuned" "$(field result "$(reproduce)")" 0x001E
check "with the options that depend on others" grep -q 'cache=multi:select=greedy:objective=cycles:carry=no' forth.csv
both=$(paste -d ' ' <(field strategy "$(<forth.csv)") <(field cycles "$(<forth.csv)") |
    awk '{ sum[$1] += log($2) } END { for (name in sum) printf "%.1f\n", exp(sum[name] / 2) }' | sort -n | head -n 1)
equal "the best for all has the least geometric mean" "$(awk '/^  best for all/ { print $4 }' <<<"$out")" "$both"

refuses "--cpu is needed" 2 "tune needs --cpu" stackbench tune sum.c
refuses "an unknown metric" 2 "--minimize" stackbench tune sum.c --cpu 6801 --minimize speed
refuses "a tool chain" 2 "is a tool chain" stackbench tune sum.c --cpu 8051 --strategy sdcc-static

# Placement

frame=static:regargs=1:space=ram
placing=(--cpu 6801 --strategy "$frame" --bank trampoline --minimize cycles_bank)
for seed in 1 2; do
    modular-c "$seed" $((30 * seed)) $((48 / seed)) >large.c
    before=$(stackbench run large.c --cpu 6801 --strategy "$frame" --bank trampoline --format csv)
    run stackbench tune large.c "${placing[@]}" --fit common_bytes=1000
    after=$(reproduce)
    check "program $seed is larger than a bank" test "$(field code_bytes "$after")" -gt $((16384 + 1000))
    check "its common area is within the limit" test "$(field common_bytes "$after")" -le 1000
    check "its cycles_bank is at most half of source order's" \
        test $((2 * $(field cycles_bank "$after"))) -le "$(field cycles_bank "$before")"
done

modular-c 3 12 270 >huge.c
run stackbench sweep huge.c --cpu 6801 --strategy "$frame" --bank flat,trampoline -o -
equal "a program that fits neither flat nor in source order" "$(field status | xargs)" "nofit nofit"
run stackbench tune huge.c "${placing[@]}"
cc -std=c99 -w -Dmain=answer -c huge.c
echo 'int answer(void); int printf(const char *, ...); int main(void) { printf("0x%04X", answer()); }' >host.c
cc host.c huge.o -o host
equal "is placed, and gives the host's answer" "$(field result "$(reproduce)")" "$(./host)"

modular-c 4 5 330 >five.c
placements=(trampoline)
for name in f0 f1 f2 f3 f4; do
    placements=("${placements[@]/%/+0@$name}" "${placements[@]/%/+1@$name}" "${placements[@]/%/+2@$name}")
done
every=$(IFS=, && stackbench sweep five.c --cpu 6801 --strategy "$frame" --param banks=2 --bank "${placements[*]}" -o -)
equal "of 243 placements, some fit and some do not" "$(field status "$every" | sort -u | xargs)" "nofit ok"
for most in 500 7000; do
    run stackbench tune five.c "${placing[@]}" --param banks=2 --fit common_bytes=$most
    equal "tune finds the best of them with $most common bytes" \
        "$(field cycles_bank "$(reproduce)")" "$(least cycles_bank "$every" common_bytes $most)"
done

modular-c 5 8 4 >eight.c
sed '/^uint16_t f6(uint16_t x)$/i #pragma bank 3' eight.c >pinned.c
run stackbench tune pinned.c "${placing[@]}"
check "#pragma bank is kept" grep -q '^  bank 3:.* f6\b' <<<"$out"

run stackbench tune eight.c "${placing[@]}" --bank-bytes 400 --fit common_bytes=300
eval "$(sed -n 's/^  stackbench run/stackbench build/p' <<<"$out") -o eight.s19 --map eight.map"
run stackbench tune eight.s19 --cpu 6801 --map eight.map
equal "--bank-bytes is kept, as the image of the result shows" \
    "$(awk '$4 == "bank" { used[$5] += $2 } END { for (bank in used) print (used[bank] <= 400) }' <<<"$out" | uniq)" 1

if ! command -v sdcc >/dev/null; then
    echo "ok - an SDCC image # SKIP sdcc is not installed"
    exit
fi
cat >main.c <<'EOF'
__sfr __at(0xB1) PSBANK;
int outer(int x) __banked;
int rare(int x) __banked;
volatile int result;
void main(void) { for (char i = 0; i < 10; i++) result = outer(result); if (result == 7) rare(1); for (;;); }
EOF
echo 'int inner(int x) __banked; int outer(int x) __banked { for (char i = 0; i < 20; i++) x = inner(x); return x; }' >one.c
echo 'int inner(int x) __banked { return x + 5; } int rare(int x) __banked { return x + 9; }' >two.c
sdcc -c main.c && sdcc -c --codeseg BANK1 one.c && sdcc -c --codeseg BANK2 two.c &&
    sdcc -Wl-r -Wl-bBANK1=0x18000 -Wl-bBANK2=0x28000 main.rel one.rel two.rel -o app.ihx
common=$(field common_bytes "$(stackbench run app.ihx --cpu 8051 --map app.map --format csv)")
run stackbench tune app.ihx --cpu 8051 --map app.map --fit "common_bytes=$common"
has "an SDCC image: only main's 10 calls stay far" "$out" "Far calls: 210 to 10"
has "the saving is an estimate" "$out" "Cycles in all, an estimate:"
check "a call that was never made stays far" grep -Eq '^  rare .* far$' <<<"$out"
refuses "an image has no conventions to tune" 2 "can only minimize its far calls" \
    stackbench tune app.ihx --cpu 8051 --map app.map --minimize stack

#!/usr/bin/env bash
# The measurement against things outside it: the data sheets' counts, exact room, and programs and
# strategies that are broken on purpose.
# shellcheck source=bench/tests/lib.sh
. "$(dirname "$0")/lib.sh"
CPUS="6800 6801 8051 adsp21xx"

cell() { run stackbench run "$@" --format csv; }
figures() { for column in "$@"; do field "$column"; done | paste -sd' '; }

cat >two-calls.c <<'C'
/* expect: 0x1234 */
int f(void) { return 0x1234; }
int main(void) { return f(); }
C
# BSR and RTS take 6 and 5 cycles on the 6801, and 8 and 5 on the 6800; LDD # takes 3, and LDAA # 2.
cell two-calls.c --cpu 6801 --strategy single-sp
equal "6801: two calls" "$(figures cycles cycles_call cycles_body instructions calls hw_stack_bytes code_bytes)" "25 22 3 5 2 4 7"
cell two-calls.c --cpu 6800 --strategy single-sp
equal "6800: two calls" "$(figures cycles cycles_call cycles_body instructions calls hw_stack_bytes code_bytes)" "30 26 4 6 2 4 8"
# ACALL and RET take 2 each, and MOV Rn,# 1.
cell two-calls.c --cpu 8051 --strategy single-sp
equal "8051: two calls" "$(figures cycles cycles_call cycles_body instructions calls hw_stack_bytes code_bytes)" "10 8 2 6 2 4 8"
# Every instruction is 1 cycle and 3 bytes, and a PC-stack entry is 2 bytes.
cell two-calls.c --cpu adsp21xx --strategy split-sp
equal "ADSP: two calls" "$(figures cycles cycles_call cycles_body instructions calls hw_stack_bytes code_bytes)" "5 4 1 5 2 4 12"

cat >sizes.c <<'C'
const int table[10] = {1, 2, 3};
int filled[20] = {4, 5, 6}, cleared[40];
volatile int which;
int main(void) { return table[which] + filled[which] + cleared[which]; }
C
for cpu in $CPUS; do
    cell sizes.c --cpu "$cpu" --strategy static
    read -r code data near <<<"$(figures code_bytes data_bytes near_bytes)"
    sed 's/\[10\]/[11]/; s/\[20\]/[23]/; s/\[40\]/[47]/' sizes.c >larger.c
    cell larger.c --cpu "$cpu" --strategy static
    equal "$cpu: constants and initial values are code, and variables data" \
        "$(figures code_bytes data_bytes near_bytes)" "$((code + 2 + 6)) $((data + 6 + 14)) $near"
done

cat >depth.c <<'C'
/* expect: 0x00A5 */
static int scale(int value, int by) { volatile int kept[3] = {value, by, 0}; return kept[0] * kept[1]; }
static int sum(int n, int by) { return n ? scale(n, by) + sum(n - 1, by) : 0; }
static int twice(int n) { return sum(n, 2) + sum(n, 9); }
int main(void) { return twice(5); }
C
run stackbench sweep depth.c -o -
sweep=$out
equal "the causes sum to the cycles, and every strategy makes the same 24 calls" \
    "$(awk -F, '$6 == "ok" { sum = 0; for (i = 18; i <= 25; i++) sum += $i; print sum == $8, $16 }' <<<"$sweep" | sort -u)" "1 24"
equal "banks are switched under every bank strategy, and only then" \
    "$(awk -F, '$6 == "ok" { print ($5 == "flat") == ($17 == 0) }' <<<"$sweep" | sort -u)" "1"
equal "recursion in static frames is unsupported" \
    "$(awk -F, '$4 == "static" { print $6 }' <<<"$sweep" | sort -u)" "unsupported"
run stackbench sweep depth.c -o - -j1
equal "one thread gives the same bytes" "$out" "$sweep"
run env LC_ALL=tr_TR.UTF-8 stackbench sweep "$PWD/depth.c" -o - -j7
equal "so do seven, another locale and another path" "$out" "$sweep"

status_with() {
    cell depth.c --cpu "$cpu" --strategy "$strategy" --bank "$bank" --stack "hw=$1,soft=$2"
    field status
}
while IFS=, read -r cpu strategy bank hw soft; do
    unit=$([ "$cpu" = adsp21xx ] && echo 2 || echo 1)
    found="$(status_with "$hw" "$soft") $(status_with $((hw - unit)) "$soft")" wanted="ok overflow"
    if [ "$soft" -gt 0 ]; then
        found+=" $(status_with "$hw" $((soft - unit)))" wanted+=" overflow"
    fi
    equal "$cpu $strategy/$bank: exactly that room passes, and one less overflows" "$found" "$wanted"
done < <(awk -F, -v OFS=, '$6 == "ok" && ($5 == "flat" && $4 !~ /:/ || $4 == "split-fp") { print $1, $4, $5, $14, $15 }' <<<"$sweep")

cat >spins.c <<'C'
static volatile int forever = 1;
static void wait_for_ever(void) { while (forever) ; }
int main(void) { wait_for_ever(); return 0; }
C
cat >recurses.c <<'C'
static int descend(int n) { return descend(n + 1) + n; }
int main(void) { return descend(0); }
C
cat >scribbles.c <<'C'
static void scribble(volatile int *where) { *where = 1; }
int main(void) { scribble(0); return 0; }
C
cat >rom.c <<'C'
static const int fixed[2] = {1, 2};
static void overwrite(volatile int *where) { *where = 3; }
int main(void) { overwrite((int *)fixed); return fixed[0]; }
C
cat >jumps.c <<'C'
static int (*volatile nowhere)(void) = (int (*)(void))0x1234;
static int leap(void) { return nowhere() + 1; }
int main(void) { return leap(); }
C
echo 'char huge[30000], more[30000], yet[30000]; volatile int i; int main(void) { return huge[i] + more[i] + yet[i]; }' >huge.c
run stackbench sweep spins.c recurses.c scribbles.c jumps.c huge.c two-calls.c --strategy single-fp,split-fp --bank flat \
    --max-cycles 1000000 -o -
equal "bad programs make the exit status 1" "$status" 1
# outcome WORKLOAD NAME: its statuses, and whether the notes have the name.
outcome() { grep ",$1," <<<"$out" | awk -F, -v name="$2" '{ print $6, (index($0, name " ") > 0) }' | sort -u; }
equal "a loop without end times out in its function" "$(outcome spins.c wait_for_ever)" "timeout 1"
equal "recursion without end overflows in its function" "$(outcome recurses.c descend)" "overflow 1"
equal "a wild write faults in its function" "$(outcome scribbles.c scribble)" "fault 1"
equal "a wild jump faults" "$(outcome jumps.c leap | cut -d' ' -f1 | sort -u)" "fault"
equal "too much data does not fit" "$(outcome huge.c "")" "nofit 1"
equal "and the sweep goes on" "$(outcome two-calls.c "")" "ok 0"
equal "a cell that failed has no figures" "$(awk -F, 'NR > 1 && $6 != "ok" { print $8 $10 $14 }' <<<"$out" | sort -u)" ""
for cpu in $CPUS; do
    cell rom.c --cpu "$cpu"
    equal "$cpu: a write to a constant faults" "$(field status)" fault
done

cat >wraps.c <<'C'
static int inner(void) { volatile char bytes[200]; bytes[199] = 2; return bytes[199]; }
int main(void) { volatile char bytes[150]; bytes[149] = 1; return inner() + bytes[149]; }
C
run stackbench sweep wraps.c --cpu 8051 --strategy 'single-*,split-fp,split-sp,register' --bank flat,trampoline -o -
equal "frames that take a one-byte pointer right round overflow" "$(field status | sort -u)" overflow
sed -i 's/150/30/; s/149/29/g' wraps.c
run stackbench sweep wraps.c --cpu 8051 --strategy 'single-*,split-fp,split-sp,register' --bank flat,trampoline -o -
equal "and large frames that fit do not" "$(field status | sort -u)" ok

sed 's/0x1234 \*/0x1235 */' two-calls.c >mistaken.c
cell mistaken.c --cpu 8051
equal "another answer than the expected one is wrong" "$(field status) $status" "wrong 1"

# broken NAME KIND FILE: a copy of a built-in strategy with the lines on standard input added.
broken() { { printf 'kind: %s\ninclude: %s/%s.asm\n' "$2" "$2" "$3"; cat; } >"$1.asm"; }
broken leaks frame split-sp <<'S'
---
        .macro drop_args
        .endm
S
for cpu in 6801 8051 adsp21xx; do
    cell depth.c --cpu "$cpu" --strategy ./leaks.asm
    check "$cpu: a strategy that never removes arguments is caught" grep -qE '^(wrong|fault|overflow|timeout)$' <<<"$(field status)"
done
echo 'static void use(int x) { (void)x; } int main(void) { use(1); return 7; }' >once.c
cell once.c --cpu 6801 --strategy ./leaks.asm
has "a stack left unbalanced is a fault, even with the right answer" "$(field status) $out" "fault"
has "and the note says by how much" "$out" "unbalanced by 2 bytes"

broken skewed frame single-sp <<<'bias: 1'
echo 'static int same(int x) { return x; } int main(void) { volatile int pad[2] = {0}; return same(0x1234) + pad[0]; }' >unstated.c
run stackbench sweep unstated.c --cpu 6801 --strategy single-sp,./skewed.asm --bank flat -o -
equal "without expect:, a user's strategy that disagrees with a built-in one is the one that fails" \
    "$(field status | sed 's/fault/wrong/' | paste -sd' ')" "ok wrong"

broken stays bank flat <<'S'
banked: yes
---
        .macro call_far target
        call_near target;
        .endm
S
for cpu in 6801 8051 adsp21xx; do
    cell depth.c --cpu "$cpu" --bank ./stays.asm
    has "$cpu: a missed switch faults" "$out" ",fault,"
    has "$cpu: and is named" "$out" "wrong bank"
done

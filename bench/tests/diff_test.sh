#!/usr/bin/env bash
# diff, on changes to small.csv whose sizes are worked by hand.
# shellcheck source=bench/tests/results/lib.sh
. "$(dirname "$0")/results/lib.sh"

# exits NAME STATUS ARGUMENT...: diff of small.csv and new.csv ends so.
exits() {
    run stackbench diff small.csv new.csv "${@:3}"
    equal "$1" "$status" "$2"
}

cp small.csv new.csv
exits "the same results" 0
shows "say no change" "no change"

# crc.c: 2000 to 2420 is +21%. With fib.c the same, the geometric mean is sqrt(1.21) = +10%.
edited crc.c,,split-fp cycles=2420 cycles_frame=1500 cycles_args=200 <small.csv |
    edited crc.c,,static code_bytes=153 | edited dtc cycles=2700 cycles_dispatch=700 >new.csv
exits "more cycles is a regression" 3
shows "the counts" "10 cells: 2 worse, 1 better, 7 the same."
shows "the largest comes first, with its causes" $'8051 crc.c split-fp cycles 2,000 2,420 +21.0% frame +500, args -80\n 8051 crc.c static code_bytes 150 153 +2.0%'
shows "an improvement" "6801 fib.fs dtc cycles 3,000 2,700 -10.0% dispatch -300"
shows "the geometric mean" "8051 split-fp +10.0% 0% 0% 1 of 2"
exits "exactly at the threshold" 0 --threshold 21%
exits "just past it" 3 --threshold 20.9%
exits "absolute slack" 0 --threshold 420
exits "a threshold for each metric" 0 --threshold cycles=21%,code_bytes=3
exits "covers no other metric" 3 --threshold cycles=21%
exits "and overrides the general one" 3 --threshold code_bytes=2,50%
exits "a malformed threshold" 2 --threshold cycles=fast
exits "a filter" 0 --cpu '680[01]'
refuses "a filter that matches nothing" 2 "the nearest is split-fp" stackbench diff small.csv new.csv --strategy splitfp
refuses "filters that exclude each other" 2 "no cell matches" stackbench diff small.csv new.csv --cpu 6801 --strategy static

exits "as CSV" 3 --format csv
shows "a row for each figure" "8051,crc.c,,split-fp,flat,worse,yes,no,cycles,2000,2420,21,"
exits "as JSON" 3 --format json
shows "a member for each figure" '"cycles": {"before": 3000, "after": 2700, "percent": -10}'
exits "as Markdown" 3 --format markdown
shows "a table" "| 8051 crc.c static | code_bytes | 150 | 153 | +2.0% | |"

for metric in data_bytes hw_stack_bytes soft_stack_bytes; do
    edited crc.c,,static "$metric=21" <small.csv >new.csv
    exits "more $metric is a regression" 3
done
shows "growth from nothing" "soft_stack_bytes 0 21 from 0"
exits "which no percentage allows" 3 --threshold 1000%
exits "stack names both stacks" 0 --threshold stack=21
edited crc.c,,static instructions=561 <small.csv >new.csv
exits "more instructions in the same cycles is none" 0
shows "but is shown" "instructions 560 561"

edited dtc status=fault note=boom <small.csv >new.csv
exits "a cell that now fails" 3 --threshold 1000%
shows "stands apart" $'Newly failing: 1 cell\n cell metric before after change why\n 6801 fib.fs dtc status ok fault boom'
run stackbench diff new.csv small.csv
shows "a fixed cell" "Fixed: 1 cell"
equal "is no regression" "$status" 0

grep -v dtc small.csv >new.csv
exits "a cell that has gone" 3
run stackbench diff new.csv small.csv
has "an added cell is no regression" "$status $out" "0 From new.csv to small.csv: no regression"
sed 's/^[0-9][0-9]*/6800/' small.csv >new.csv
refuses "no cell in common" 1 "share no cell" stackbench diff small.csv new.csv

edited dtc cycles=3001 workload_hash=d4 <small.csv >new.csv
exits "a changed source still counts" 3
shows "and is marked" "+0.03% source changed"
exits "unless it is ignored" 0 --ignore-changed

sed '1s/$/,irq_safe/; 2,$s/$/,yes/' small.csv >safe.csv
edited dtc irq_safe=no <safe.csv >new.csv
run stackbench diff safe.csv new.csv
has "irq_safe from yes to no" "$status $(tr -s ' ' <<<"$out")" "3 From safe.csv to new.csv: 1 regression"
exits "irq_safe on one side only" 0
shows "is said" "on one side only"

run stackbench diff --format benchmark small.csv
shows "the benchmark export" '{"name": "8051 fib.c split-fp stack", "unit": "bytes", "value": 50}'
equal "has three figures for each ok cell" "$(grep -c '"name"' <<<"$out")" 27

many() { echo cpu,workload,params,strategy,bank,status,cycles && seq -f "8051,a.c,N=%g,s,trampoline,ok,$1" 3000; }
run stackbench diff <(many 100) <(many 110)
shows "thousands of changes are summed up" "Every change is in cpu 8051, workload a.c, strategy s, bank trampoline."
check "on one screen" test "$(wc -l <<<"$out")" -le 30
check "unless all are wanted" test "$(stackbench diff --full <(many 100) <(many 110) | wc -l)" -gt 3000

refuses "no repository" 1 "in no git repository" stackbench diff
git init -q repository && cd repository && mkdir results elsewhere || exit 1
cp ../small.csv results/sweep.csv && cp ../small.csv 'elsewhere/my é.csv' && commit first
edited dtc cycles=3300 <../small.csv >results/sweep.csv
run stackbench diff
shows "HEAD against the working copy" "3,000 3,300 +10.0%"
commit second && cd elsewhere || exit 1
run stackbench diff HEAD~1 HEAD
shows "two revisions, from a subfolder" "3,000 3,300 +10.0%"
run stackbench diff HEAD ../../small.csv
shows "a revision and a file" "3,300 3,000 -9.1%"
run stackbench diff HEAD~1 --file 'my é.csv'
shows "another file" "no change"
refuses "an unknown revision" 1 "nowhere is neither a file nor a revision" stackbench diff nowhere HEAD
refuses "a missing file" 1 "gone.csv: cannot read" stackbench diff gone.csv HEAD
refuses "a revision like an option" 1 "neither a file nor a revision" stackbench diff -- --output=stolen HEAD
check "is not obeyed" test ! -e stolen

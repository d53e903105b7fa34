#!/usr/bin/env bash
# Shards merge into the bytes of a single sweep, and nothing else merges.
# shellcheck source=bench/tests/results/lib.sh
. "$(dirname "$0")/results/lib.sh"

echo 'int twice(int n) { return n + n; } int main(void) { return twice(N); }' >'my {} work.c'
sweep=('my {} work.c' --cpu 8051 --strategy 's*-fp' --bank flat --param N=8..11)
stackbench sweep "${sweep[@]}" -o whole.csv >/dev/null
for shard in 1 2 3; do
    stackbench sweep "${sweep[@]}" --shard $shard/3 -o - >$shard.csv
done
run stackbench merge 3.csv 1.csv 2.csv -o merged.csv
check "shards in any order give the bytes of one sweep" cmp merged.csv whole.csv

refuses "a shard twice" 1 "2.csv and 2.csv overlap" stackbench merge 1.csv 2.csv 2.csv 3.csv -o merged.csv
refuses "a missing shard" 1 "shard 2/3 is missing" stackbench merge 1.csv 3.csv -o merged.csv
refuses "a shard cut between rows" 1 "cut short" stackbench merge <(head -n -1 1.csv) 2.csv 3.csv -o merged.csv
refuses "a shard and a whole sweep" 1 "only one of them is a shard" stackbench merge 1.csv small.csv -o merged.csv
stackbench sweep "${sweep[@]}" --shard 2/2 -o - >half.csv
refuses "another number of shards" 1 "one is of 2 shards" stackbench merge 1.csv half.csv -o merged.csv
refuses "a full disk" 1 "cannot write" with_full_disk stackbench merge small.csv -o merged.csv
check "no refusal touches the earlier file" cmp merged.csv whole.csv

run stackbench merge <(grep -v ^8051 small.csv) <(grep -v ^6801 small.csv)
equal "whole sweeps that share no cell" "$out" "$(<small.csv)"

if command -v parallel >/dev/null; then
    run env PARALLEL_HOME="$SCRATCH" "$ROOT/scripts/sweep-shards" -S : -n 5 -l jobs.log -o spread.csv -- "${sweep[@]}"
    check "GNU parallel gives the same bytes, with an empty shard" cmp spread.csv whole.csv
    equal "and logs each shard" "$status $(grep -c 'shard ./5' jobs.log)" "0 5"
    printf '/* expect: 1 */\nint main(void) { return 2; }\n' >wrong.c
    run env PARALLEL_HOME="$SCRATCH" "$ROOT/scripts/sweep-shards" -n 1 -l jobs.log -o wrong.csv -- wrong.c --cpu 6800 --strategy static
    equal "a shard with a wrong cell is done, and the status tells of it" \
        "$status $(field status "$(<wrong.csv)") $(tail -n 1 jobs.log | cut -f 7)" "1 wrong 0"
fi

sed -i 's/n + n/n * 2/' 'my {} work.c'
stackbench sweep "${sweep[@]}" --shard 2/3 -o - >2.csv
refuses "a shard of an edited source" 1 "different sweeps" stackbench merge 1.csv 2.csv 3.csv

#!/usr/bin/env bash
# history, across the commits of a small repository and across a folder.
# shellcheck source=bench/tests/results/lib.sh
. "$(dirname "$0")/results/lib.sh"

git init -q repository && cd repository && mkdir results || exit 1
record() { cat >results/sweep.csv && commit "$1" && git rev-parse --short HEAD; }
grep -v fib.c ../small.csv | record "Start" >/dev/null
record "Add fib.c" <../small.csv >/dev/null
touch other && commit "Touch something else"
echo '<<<<<<< HEAD' | record "Botch a merge" >/dev/null
slow=$(edited crc.c,,split-fp cycles=2420 <../small.csv | record "Slow down \`touch ran\` <b>")

run stackbench history --workload crc.c --strategy split-fp
shows "one cell's step, with its commit" "$slow $(git log -1 --format=%cs) 2,420 +21.0% Slow down"
lacks "a commit that left the results alone" "$out" "something else"
has "results that cannot be read are named" "$err" "is not a results file"

# Adding fib.c moves nothing. Then one of the two cells takes 1.21x, so their mean takes 1.1x.
run stackbench history --strategy split-fp --by strategy --format csv
equal "a chained geometric mean" "$(field value | xargs)" "1.000000 1.000000 1.100000"
run stackbench history --workload fib.c --strategy split-fp --metric stack --format csv
equal "another metric, and a cell that came later" "$(field value | tr '\n' /)" "/50/50/"
run stackbench history
shows "many cells are summed up" "8051 split-fp: cycles, geometric mean"
run stackbench history HEAD~1..HEAD --cpu 6801 --strategy dtc --format csv
equal "a range" "$(field commit)" "$slow"

run stackbench history -o history.svg
has "the plot names the commit" "$(<history.svg)" "$slow Slow down \`touch ran\` &lt;b>"
check "and runs nothing" test ! -e ran
refuses "a filter that matches nothing" 2 "the nearest is crc.c" stackbench history --workload crc
refuses "a revision like an option" 1 "neither a folder nor a revision" stackbench history -- --output=stolen
check "is not obeyed" test ! -e stolen
refuses "a file that was never committed" 1 "no results" stackbench history --file none.csv

cd .. && mkdir nights || exit 1
for night in $(seq 40); do
    edited dtc "cycles=$((night < 10 ? 3000 : 1500))" <small.csv >"nights/night$night.csv"
done
run stackbench history nights --strategy dtc
shows "a long history shows its ends and steps" $'night1 3,000\n night10 1,500 -50.0%\n night40 1,500\n'
run stackbench history nights --strategy dtc --last 2 --format csv
equal "the last few" "$(field commit | xargs)" "night39 night40"

# Lines that repeat the version before are not parsed again.
mkdir versions || exit 1
printf 'cpu,workload,params,strategy,bank,status,cycles,code_bytes,note\n8051,a.c,,s,flat,ok,10,20,\n' >versions/1.csv
sed '1s/cycles,code_bytes/code_bytes,cycles/' versions/1.csv >versions/2.csv
sed 2p versions/2.csv >versions/3.csv
sed '1a 8051,0.c,,s,flat,ok,1,2,"a note with a row in it:' versions/2.csv | sed '$a "' >versions/4.csv
run stackbench history versions --workload a.c --format csv
equal "a line is read by its own header, and not from within a note" "$(field value | tr '\n' /)" "10/20//"
has "a repeated line is still a duplicate" "$err" "3.csv:3: duplicate key"

#!/usr/bin/env bash
# nightly and compare-commits on a user's own program in their own repository.
# shellcheck source=bench/tests/results/lib.sh
. "$(dirname "$0")/results/lib.sh"

git init -q firmware && cd firmware || exit 1
# program COUNT: more turns of the loop take more cycles.
program() {
    echo "int add(int a, int b) { return a + b; }
          int main(void) { int i, sum = 0; for (i = 0; i < $1; i++) sum = add(sum, i); return sum; }" >sum.c
    commit "Count to $1"
}
cell=(sum.c --cpu 8051 --strategy single-fp --bank flat)
night() { env -i PATH="${NIGHT_PATH:-/usr/bin:/bin}" "$BUILD/stackbench" nightly --dir ../nights "${cell[@]}" "$@"; }
nights() { find ../nights -name '*.csv' | wc -l; }

program 10
run night
has "the first night, in cron's environment" "$status $out" "0 This is the first night"
first=$(echo ../nights/*.csv)
check "is stored under its date and commit" grep -Eq "/[0-9-]{10}T[0-9]{6}Z-$(git rev-parse --short HEAD)\.csv$" <<<"$first"
equal "with the rows of a sweep" "$(<"$first")" "$(stackbench sweep "${cell[@]}" -o -)"
has "a record of versions" "$(<"${first%csv}txt")" "gnuplot: gnuplot"
check "and a report" test -s ../nights/report/index.html
cp "$first" ../first.csv

run night
equal "a second night at once is kept apart, and passes" "$status $(nights)" "0 2"
shows "with no change" "no change"
program 11 && program 12
run night
equal "a regression exits 3" "$status" 3
shows "and says that the source changed" "source changed"
refuses "a requirement that is not met" 3 "over the limit of 1" night --require hw_stack_bytes=1

refuses "a locked folder" 1 "another nightly is running" flock ../nights/.lock "$BUILD/stackbench" nightly --dir ../nights "${cell[@]}"
refuses "a full disk" 1 "cannot write" with_full_disk night --strategy 's*'
equal "stores nothing" "$(nights)" 4

# This gnuplot kills the run that asks it to draw.
mkdir ../fatal && cat >../fatal/gnuplot <<'END' && chmod +x ../fatal/gnuplot
#!/bin/sh
[ "$1" = --version ] || kill -9 $PPID
END
NIGHT_PATH=$SCRATCH/fatal:/usr/bin:/bin run night
equal "killed while drawing, it has stored its results" "$status $(nights)" "137 5"
printf '#!/bin/sh\nexit 1\n' >../fatal/gnuplot
NIGHT_PATH=$SCRATCH/fatal:/usr/bin:/bin run night
has "it leaves no lock, and a failing gnuplot costs only the report" "$status $(nights) $err" "1 6 ../nights/report"

echo cpu, >"$(find ../nights -name '*.csv' | sort | tail -n 1)"
run night
equal "a damaged night is an error, and the new one is stored" "$status $(nights)" "1 7"
check "the first night is as it was" cmp "$first" ../first.csv

echo unsaved >notes.txt
run "$ROOT/scripts/compare-commits" HEAD~2 HEAD "${cell[@]}" -- --format csv
has "compare-commits finds a regression" "$status $out" $'3 cpu,workload'
equal "and leaves the checkout as it was" "$(git status --short) $(git worktree list | wc -l)" "?? notes.txt 1"
run "$ROOT/scripts/compare-commits" HEAD~2 HEAD missing.c
equal "a commit that cannot be measured is one to skip" "$status" 125
start=$(git rev-parse HEAD~2)
git bisect start HEAD "$start" >/dev/null
run git bisect run "$ROOT/scripts/compare-commits" "$start" HEAD "${cell[@]}"
equal "git bisect run finds the commit" "$(git log -1 --format=%s refs/bisect/bad)" "Count to 11"

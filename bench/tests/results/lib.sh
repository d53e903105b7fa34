# shellcheck shell=bash
# Shared by the tests of the commands that read results. small.csv has figures that are easy to work by hand.
# shellcheck source=bench/tests/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"
cp "$ROOT/bench/tests/results/small.csv" .

export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_CEILING_DIRECTORIES=${SCRATCH%/*}
export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@localhost GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@localhost

# edited PATTERN COLUMN=VALUE...: the CSV on standard input, with those fields changed in the rows that match.
edited() {
    awk -F, -v OFS=, -v pattern="$1" -v edits="${*:2}" '
        NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; count = split(edits, edit, " ") }
        NR > 1 && $0 ~ pattern { for (i = 1; i <= count; i++) { split(edit[i], part, "="); $column[part[1]] = part[2] } }
        { print }'
}

commit() { git add -A && git commit -qm "$1"; }

lacks() { check "$1" test "${2/"$3"/}" = "$2"; }

# shows NAME PART: $out has the part, whatever the spacing of its columns.
shows() { has "$1" "$(tr -s ' ' <<<"$out")" "$2"; }

# with_full_disk COMMAND...: no file can grow past one block.
with_full_disk() { (ulimit -f 1 && "$@"); }

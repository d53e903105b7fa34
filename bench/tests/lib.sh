# shellcheck shell=bash
# Sourced by every shell test. It moves to an empty scratch folder, puts the programs under test
# first on PATH and prints one TAP line for each check.
set -u
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=${BUILD:-$ROOT/build}
PATH=$BUILD:$PATH
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
cd "$SCRATCH" || exit 1

# run COMMAND...: leaves its standard output in $out, its standard error in $err and its status in $status.
run() {
    out=$("$@" 2>"$SCRATCH/.stderr")
    status=$?
    err=$(<"$SCRATCH/.stderr")
}

# check NAME COMMAND...: the command succeeds.
check() {
    if "${@:2}"; then
        echo "ok - $1"
    else
        echo "not ok - $1"
        printf '%s\n' "failed: ${*:2}" "${err:-}" | head -n 20 | sed 's/^/# /'
    fi
}

contains() { [[ $1 == *"$2"* ]]; }

# equal NAME ACTUAL EXPECTED
equal() { check "$1" test "$2" = "$3"; }

# has NAME TEXT PART
has() { check "$1" contains "$2" "$3"; }

# refuses NAME STATUS MESSAGE COMMAND...: the command exits with that status and says why.
refuses() {
    run "${@:4}"
    check "$1" refused_with "$2" "$3"
}
refused_with() { [ "$status" -eq "$1" ] && contains "$err" "$2"; }

# field COLUMN [CSV]: that column of each row of the text (by default $out). Only the note may hold commas.
field() {
    awk -F, -v name="$1" '{ sub(/\r$/, "") }
        NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) column = i; next }
        column { print $column }' <<<"${2-$out}"
}

#!/usr/bin/env bash
# Runs the examples of the README and the manual: each page's `sh` blocks in order, in a folder of its own,
# after saving the blocks that name a file. Also checks that the pages' links lead somewhere.
# shellcheck source=bench/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# Writes the named files, and the commands as example.sh. A command after `!` must fail.
extract() {
    awk '
        /^```/ && out { close(out); out = ""; next }
        /^```sh$/ { out = "example.sh"; next }
        /^```.* file=/ { out = $NF; sub(/^file=/, "", out); next }
        /^```/ { out = "/dev/null"; next }
        out == "example.sh" && /^! / { print "if " substr($0, 3) "; then false; fi" >>out; next }
        out { print >>out }' "$1"
}

broken_links() {
    grep -oE '\]\([^):#]+(#[^)]*)?\)' "$1" | sed -E 's/^\]\(//; s/(#.*)?\)$//' | while read -r link; do
        [ -e "$(dirname "$1")/$link" ] || echo "$link"
    done
}

for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
    name=${page#"$ROOT"/}
    equal "$name: links" "$(broken_links "$page")" ""
    cd "$(mktemp -d -p "$SCRATCH")" || exit 1
    extract "$page"
    if [ -e example.sh ]; then
        cp -r "$ROOT/workloads" .
        run bash -euo pipefail example.sh
        check "$name: examples" test "$status" -eq 0
    fi
done

for command in $(stackbench --help | awk '/^  [a-z]+  / { print $1 }'); do
    missing=$(stackbench "$command" --help | grep -oE '^ +(-., )? *--[a-z-]+' | grep -oE -- '--[a-z-]+' |
        while read -r option; do grep -qrE -- "$option\b" "$ROOT/docs" || echo "$option"; done)
    equal "the manual has every option of $command" "$missing" ""
done

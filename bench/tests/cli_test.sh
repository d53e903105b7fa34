#!/usr/bin/env bash
# The command line: help, the manual page, completion, wrong usage and failed writes.
# shellcheck source=bench/tests/results/lib.sh
. "$(dirname "$0")/results/lib.sh"

run stackbench --version
check "--version" grep -Eqx 'stackbench [0-9]+\.[0-9]+\.[0-9]+' <<<"$out"

manual=$(stackbench --manual | sed 's/\\-/-/g')
for command in sweep run build profile tune plot diff history nightly merge list; do
    run stackbench "$command" --help
    has "$command --help has examples" "$status ${out#*Examples:}" "  stackbench $command"
    section=$(sed -n "/stackbench $command \[OPTION/,/^\.S[SH]/p" <<<"$manual")
    missing=$(grep -Eo '^ +(-., )?--[a-z-]+' <<<"$out" | grep -o -- '--.*' | while read -r option; do
        contains "$section" "$option" || echo "$option"
    done)
    equal "the manual has every option of $command" "$missing" ""
done

refuses "no command" 2 "Usage:" stackbench
refuses "a misspelt command" 2 "the nearest is history" stackbench histroy
refuses "a misspelt option" 2 "the nearest is --threshold" stackbench diff --treshold=2
refuses "an unknown letter" 2 "no option -z" stackbench diff -z
refuses "a missing value" 2 "--output needs a value" stackbench merge small.csv -o
refuses "a value for a flag" 2 "--full takes no value" stackbench diff --full=yes
refuses "a value that is no choice" 2 "expected text|markdown" stackbench diff --format xml
refuses "a number out of range" 2 "from 1 to" stackbench history --last 0
refuses "too few operands" 2 "merge needs CSV" stackbench merge
refuses "too many operands" 2 'does not expect "c"' stackbench diff a b c

cp small.csv ./-x.csv
run stackbench merge -ojoined.csv -- -x.csv
check "a joined value, and an operand after --" cmp joined.csv small.csv

into_full_device() { "$@" >/dev/full; }
refuses "help that cannot be written" 1 "standard output" into_full_device stackbench --help
refuses "a diff that cannot be written" 1 "standard output" into_full_device stackbench diff small.csv small.csv

completions() {
    bash -c "$(stackbench --completion)"'
        COMP_WORDS=("$@")
        _stackbench stackbench "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        echo "${COMPREPLY[*]}"' - stackbench "$@"
}
equal "completes a command" "$(completions his)" history
equal "completes an option" "$(completions diff a.csv --thr)" --threshold
equal "completes a choice" "$(completions diff --format m)" markdown
equal "leaves file names to bash" "$(completions diff sm)" ""

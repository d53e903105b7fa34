#!/usr/bin/env bash
# Replays the sample vectors, whose origin is in vectors/README.md, and shows that replay notices a wrong one.
# shellcheck source=bench/tests/lib.sh
. "$(dirname "$0")/../../bench/tests/lib.sh"

for cpu in 6800 6801 8051 adsp21xx; do
    vectors=$ROOT/emu/tests/vectors/$cpu.csv
    run replay "$cpu" <"$vectors"
    equal "$cpu: every vector passes" "$status $out" "0 $(($(wc -l <"$vectors") - 1)) passed, 0 failed"
done

# fails NAME MESSAGE ROW
fails() {
    run replay 6801 <<<"$3"
    equal "replay notices $1" "$status $out" "1 row: $2"$'\n'"0 passed, 1 failed"
}

store="row,PC=100 A=5 CC=D0,M:100=97 M:101=40"
fails "a wrong register" "A is 5, expected 6" "$store,PC=102 A=6,M:40=5,3"
fails "a wrong cell" "M:40 is 5, expected 7" "$store,PC=102,M:40=7,3"
fails "a cell that should not change" "M:0040 changed to 5" "$store,PC=102,,3"
fails "a register that should not change" "PC changed to 102" "$store,,M:40=5,3"
fails "a wrong time" "took 3 cycles, expected 2" "$store,PC=102,M:40=5,2"
fails "an unknown register" 'cannot read "Y=1"' "row,Y=1,,,,2"
fails "a cut-off row" "has 3 fields, expected 6" "$store"
refuses "no vectors is no pass" 1 "could not read vectors" replay 6801 </dev/null

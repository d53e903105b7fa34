#!/bin/bash
# Random C programs give the host compiler's answers. SEEDS="FIRST LAST" chooses the ones that every CPU and
# strategy runs; the 20 after them are interpreted.
# shellcheck source=bench/tests/lib.sh
. "$(dirname "$0")/lib.sh"

read -r first last <<<"${SEEDS:-1 3}"
random-c --host "$first" $((last + 20)) | cc -w -x c - -o host
./host >answers
equal "the host answers for every seed" "$(wc -l <answers)" $((last + 21 - first))

mkdir swept
while read -r seed answer; do
    { echo "/* expect: $answer */" && random-c "$seed"; } >"seed$seed.c"
    if ((seed <= last)); then
        mv "seed$seed.c" swept
        continue
    fi
    equal "seed $seed is interpreted rightly" \
        "$(for cpu in 6801 8051 adsp21xx; do print-ir --run $cpu "seed$seed.c" 2>&1; done | sort -u)" "$answer"
done <answers

run stackbench sweep swept/*.c -o -
equal "the sweep succeeds" "$status" 0
equal "no cell is wrong, faults or hangs" "$(field status | grep -cE 'wrong|fault|timeout')" 0
pairs=$(paste -d' ' <(field status) <(field cpu) <(field workload))
equal "every CPU runs every program" "$(grep '^ok' <<<"$pairs" | cut -d' ' -f2- | sort -u)" \
    "$(cut -d' ' -f2- <<<"$pairs" | sort -u)"
equal "every program is swept" "$(field workload | sort -u | wc -l)" $((last + 1 - first))

#!/usr/bin/env bash
# Forth programs under every strategy, against the answers that Gforth gives.
# shellcheck source=bench/tests/lib.sh
. "$(dirname "$0")/lib.sh"
tests=$ROOT/bench/tests/forth

# The cells that did not end well. A stack may be too small on some CPU, but no answer may be wrong.
failures() {
    stackbench sweep "$@" -o - 2>&1 | grep -vE '^cpu,|,(ok|overflow),' | head -n 5
}

for file in "$ROOT"/workloads/*.fs; do
    equal "Gforth gives the answer of ${file##*/}" \
        "$(gforth "$file" -e 'main hex ." 0x" 0 <# # # # # #> type bye' 2>&1)" "$(sed -n 's/.*expect: //p' "$file")"
done
run stackbench sweep "$ROOT"/workloads/*.fs --strategy itc -o -
equal "the baseline runs every workload" "$(field status | sort -u)" ok

for name in stacks arithmetic control memory defining; do
    equal "Gforth passes $name.fs" "$(gforth "$tests/cells16.fs" "$tests/$name.fs" -e 'main answer bye' 2>&1)" 0x0000
    equal "$name.fs under every strategy" "$(failures "$tests/$name.fs")" ""
    echo "\\ expect: 0
          include $tests/$name.fs  main constant result  : main result ;" >loading.fs
    run stackbench sweep loading.fs "$tests/$name.fs" --strategy itc -o -
    equal "$name.fs on the host too" "$(field status | sort -u)" ok
done

"$tests/random-batch" 1 8
equal "random programs under every strategy" "$(failures random*.fs)" ""
equal "with the options that the default sweep leaves out" \
    "$(failures random[1-3].fs --cpu 6801,6800 --strategy \
        itc:next=inline,dtc:cache=multi:select=greedy:carry=no,native:rstack=separate,native:optimise=no)" ""

run stackbench sweep random1.fs -o -
equal "every model of a CPU counts the same calls" \
    "$(paste <(field cpu) <(field calls) | awk '$2' | sort -u | cut -f 1 | uniq -d)" ""

echo ': add + ;  : main 0 3 0 do i >r 7 r> um* add add 9 2 rot 0 > if swap then - loop ;' >disturbed.fs
run stackbench sweep disturbed.fs --interrupts -o -
equal "every strategy survives interrupts" "$(field irq_safe | sort -u)" yes

# More words than any token table holds.
for index in {1..300}; do echo ": word$index $index + ;"; done >many.fs
echo ": main 0 $(printf 'word%d ' {1..300}) ;" >>many.fs
run stackbench sweep many.fs --strategy token,token:cache=multi -o -
equal "tokens run out gracefully" "$(field result | sort -u)" 0xB05E

# figure COLUMN CPU STRATEGY SOURCE
figure() {
    echo "$4" >one.fs
    field "$1" "$(stackbench run one.fs --cpu "$2" --strategy "$3" --format csv "${@:5}")"
}

equal "2 + takes 14 bytes under native on the 6800" \
    $(($(figure code_bytes 6800 native ': f 2 + ; : main 1 f ;') - $(figure code_bytes 6800 native ': f ; : main 1 f ;'))) 14
for column in code_bytes data_bytes; do
    equal "what main does not reach is not in $column" \
        "$(figure $column 6801 itc 'create spare 1 , 99 allot : idle spare @ 3 / ; variable v : main v @ ;')" \
        "$(figure $column 6801 itc 'variable v : main v @ ;')"
done
equal "a cell is stored high byte first on the 6801" "$(figure result 6801 itc 'create c 258 , : main c c@ ;')" 0x0001
equal "a double literal" "$(figure result 6801 itc ': main 1234.56 xor ;')" 0xE241
equal "a param replaces a constant" \
    "$(figure result 6801 itc '3 constant n  n 2* constant m  : main m ;' --param N=8)" 0x0010
for strategy in itc itc-fig:cache=1 native:cache=multi; do
    for body in '' '1 2' 'drop'; do
        equal "main ( $body ) is wrong under $strategy" "$(figure status 6801 $strategy ": main $body ;" 2>/dev/null)" wrong
    done
done

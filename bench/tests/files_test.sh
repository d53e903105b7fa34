#!/usr/bin/env bash
# Users' files are safe and their names stay text: odd names, outputs that are inputs, links, and reports drawn again.
# shellcheck source=bench/tests/lib.sh
. "$(dirname "$0")/lib.sh"

cat >twice.c <<'END'
int twice(int n) { return n + n; }
int main(void) { return twice(21); }
END
printf 'kind: frame\ncpu: 6801\ninclude: frame/split-fp.asm\n---\n' >mine.asm
one=(--cpu 6801 --bank flat)
stackbench sweep twice.c "${one[@]}" --strategy 'single-*' -o good.csv >/dev/null

# shellcheck disable=SC2016 # the dollar is part of the name
for name in 'a,b' 'a:b=c' 'a+b@c' ' é [1]' '-a' '$(touch ran)`touch ran`'; do
    cp -- twice.c "$name.C"
    cp -- mine.asm "$name.ASM"
    run stackbench sweep "${one[@]}" --strategy "single-fp,$name.ASM:clear=yes,regargs=1,$name.ASM+static@twice" \
        --baseline "$name.ASM:clear=yes:regargs=1" -o odd.csv -- "$name.C"
    equal "files named $name" "$status $(grep -c ',ok,0x002A,' odd.csv)" "0 3"
done
check "and no name was run" test ! -e ran

for order in clear=yes:regargs=1 regargs=1:clear=yes; do
    run stackbench sweep twice.c "${one[@]}" --strategy single-fp,split-fp:regargs=1:clear=yes --baseline "split-fp:$order"
    equal "a baseline's options as $order" "$status" 0
done

mkdir other && cp twice.c other/
refuses "two workloads of one name" 1 "would both be named twice.c" stackbench sweep twice.c other/twice.c "${one[@]}"

printf '#include "answer.h"\nint main(void) { return ANSWER; }\n' >uses.c
echo '#define ANSWER 1' >answer.h
ln -s good.csv link.csv
before=$(cat twice.c answer.h mine.asm good.csv | cksum)
refuses "sweep -o *.c" 2 "named like a program" stackbench sweep -o twice.c uses.c "${one[@]}"
refuses "results over a header" 1 "one of this command's inputs" stackbench sweep uses.c "${one[@]}" --strategy static -o answer.h
refuses "a map over a strategy" 2 "named like a program" stackbench build twice.c "${one[@]}" --strategy mine.asm --map mine.asm
refuses "a diff over one side, by way of a link" 1 "one of this command's inputs" stackbench diff good.csv good.csv -o link.csv
equal "none of them is changed" "$(cat twice.c answer.h mine.asm good.csv | cksum)" "$before"

ln -s other/new.csv ahead.csv
stackbench merge good.csv -o ahead.csv
check "a link to a file that is not there yet is kept" test -L ahead.csv -a -s other/new.csv
echo first >log
stackbench merge good.csv -o /dev/stdout >>log
equal "/dev/stdout appends where the shell does" "$(head -n 1 log)" first

stackbench sweep twice.c "${one[@]}" --strategy 'single-*' -o both.csv >/dev/null &
stackbench sweep twice.c "${one[@]}" --strategy 'single-*' -o both.csv >/dev/null
wait
check "two sweeps to one file" cmp both.csv good.csv
printf 'int main(void) { volatile int n = 0; for (;;) n++; }\n' >endless.c
for signal in INT KILL; do
    timeout --foreground -s $signal 0.1 stackbench sweep endless.c "${one[@]}" --max-cycles 100000000000 -o both.csv
    check "SIG$signal leaves the earlier results" cmp both.csv good.csv
done
equal "and no temporary file" "$(echo both.csv*)" both.csv

printf '\tFCB 1\n' >other/regs.inc
printf '\tINCLUDE "other\\\\REGS.INC"\n\tNOP\n' >dos.asm
check "an include named as on DOS" stackbench build dos.asm --cpu 6800 -o dos.s19

if command -v gnuplot >/dev/null; then
    stackbench plot good.csv -o report >/dev/null
    cp report/6801-c-cycles.svg report/kept.svg
    touch report/6801-c-cycles.png
    sed 's/^6801/6800/' good.csv | stackbench plot - -o report >/dev/null
    equal "a new report removes the plots of the old one, and nothing else" \
        "$(cd report && echo 6801* kept*)" "6801-c-cycles.png kept.svg"
    echo mine >other/index.html
    refuses "someone else's page" 1 "is not a stackbench report" stackbench plot good.csv -o other
fi

# mistake NAME STATUS MESSAGE SED-SCRIPT: the strategy, so edited, is refused.
mistake() {
    sed "$4" mine.asm >edited.asm
    refuses "$1" "$2" "$3" stackbench sweep twice.c "${one[@]}" --strategy single-fp,edited.asm
}
mistake "a strategy for another CPU" 2 "edited.asm:2: the file's \`cpu:\` line" 's/6801/8051/'
mistake "a bank strategy given as a frame" 2 "edited.asm:1: edited.asm is a bank strategy" 's/kind: frame/kind: bank/'
mistake "a Forth strategy given for C" 2 "edited.asm:1: this is a forth strategy" 's/kind: frame/kind: forth/'
mistake "a misspelt kind" 1 "edited.asm:2: found \`knid\`" '1s/.*/; mine\nknid: frame/;/include/d'
mistake "a misspelt macro" 1 "edited.asm:7: this frame strategy needs a macro named \`enter\`; is this one" \
    's/include.*/frame: hardware\nbase: stack\nresult-registers: b a upper/;s/^---/&\n .macro entre\n .endm/'

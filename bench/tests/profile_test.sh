#!/bin/bash
# Profiles: figures worked by hand, and sums and call edges that no strategy may change.
# shellcheck source=bench/tests/lib.sh
source "$(dirname "$0")/lib.sh"
DATA=$ROOT/bench/tests/profile

# figures FUNCTION COLUMN...: from the CSV in $out.
figures() {
    local column line
    line=$(field function | grep -nxF -- "$1" | cut -d: -f1)
    for column in "${@:2}"; do field "$column" | sed -n "${line}p"; done | xargs
}
total() { field "$1" | awk '{ sum += $1 } END { print sum + 0 }'; }
squeezed() { tr -s ' \n' ' ' <<<"$out"; }
# The calls of the workload's own functions, from callgrind's format.
edges() {
    stackbench profile "$@" --format callgrind |
        awk '/^fn=/ { caller = $2 } /^cfn=/ { callee = $2 }
             /^calls=/ && callee ~ /^(even|odd|twice|apply)$/ { print caller ">" callee ":" substr($1, 7) }' | sort | xargs
}

run stackbench profile "$DATA/jumps.asm" --format csv
equal "a tail jump is part of its caller" "$(figures outer self_cycles inclusive_cycles calls frame_bytes)" "18 49 1 4"
equal "a return used as a jump" "$(figures tail self_cycles inclusive_cycles) $(figures target calls)" "12 19 1"
equal "recursion counts once" "$(figures down self_cycles inclusive_cycles calls)" "42 42 3"
equal "a function that takes its return address" "$(figures print self_cycles inclusive_cycles)" "14 26"
equal "a long jump" "$(figures escape inclusive_cycles) $(figures start self_cycles inclusive_cycles)" "13 35 165"
equal "causes" "$(figures inner cycles_body cycles_call)" "14 10"
run stackbench profile "$DATA/jumps.asm"
has "the chain at the peak" "$(squeezed)" "stack: 7 bytes bytes call chain 0 start 4 outer 3 inner"
has "what never ran" "$out" "1 function never ran: unused"
check "the listing has counts and cycles" grep -Eq '^ +3 +9 +[0-9A-F]{4} +2703 +BEQ' <<<"$out"
run stackbench profile "$DATA/jumps.asm" --format folded
has "folded stacks" "$out" $'start;outer;tail;target 7\nstart;down 16\nstart;down;down 16\nstart;down;down;down 10'

for command in run profile; do
    run stackbench $command "$DATA/handlers.asm"
    has "$command adds up the levels" "$(squeezed)" \
        "main line 5 + priority 0: low_isr 5 + priority 1: high_isr 4 worst case 14 room 12"
    has "$command warns of the worst case" "$out" "overflows the hardware stack by 2 bytes"
    has "$command names what never ran" "$out" "1 function never ran: spare"
done
run stackbench profile "$DATA/handlers.asm" --format csv
equal "a handler has its entry and its vector" "$(figures low_isr self_cycles inclusive_cycles calls)" "12 14 1"
equal "and the main line has none of it" "$(figures main self_cycles inclusive_cycles)" "15 25"

cat >parity.c <<'END'
int odd(int n);
int even(int n) { return n ? odd(n - 1) : 1; }
int odd(int n) { return n ? even(n - 1) : 0; }
int twice(int n) { return even(n) + even(n + 1); }
int (*volatile chosen)(int) = twice;
int apply(int n) { return chosen(n) + 1; }
int main(void) { return apply(4) + twice(1); }
END
cat >parity.fs <<'END'
defer odd-later
: even ( n -- f ) dup if 1- odd-later else drop 1 then ;
: odd ( n -- f ) dup if 1- even then ;
' odd is odd-later
: twice ( n -- n ) dup even swap 1+ even + ;
: a;b ( n -- n ) twice 1+ ;
: main 4 a;b 1 twice + ;
END
# even(4), even(5), even(1) and even(2) make 2 + 3 + 1 + 1 calls of odd, and 2 + 2 + 0 + 1 of even.
parity="apply>twice:1 even>odd:7 main>apply:1 main>twice:1 odd>even:5 twice>even:4"
agrees() {
    local row column
    row=$(stackbench run "$@" --format csv) || return
    run stackbench profile "$@" --format csv
    [ "$(total self_cycles)" = "$(field cycles "$row")" ] || return
    for column in cycles_{body,call,args,frame,locals,bank,dispatch,spill}; do
        [ "$(total "$column")" = "$(field "$column" "$row")" ] || return
    done
    [ "$(stackbench profile "$@" --format folded | awk '{ sum += $NF } END { print sum }')" = "$(field cycles "$row")" ]
}
for choice in 6801/single-fp/flat 6801/split-pascal/inline-target 6801/split-sp/entry-stubs 8051/single-pascal/aligned \
    8051/register/pair-stubs 8051/split-fp/nop-padded adsp21xx/single-fp/flat adsp21xx/single-fp/trampoline; do
    IFS=/ read -r cpu strategy bank <<<"$choice"
    cell=(parity.c --cpu "$cpu" --strategy "$strategy" --bank "$bank")
    check "$choice sums to the run's figures" agrees "${cell[@]}"
    equal "$choice has the source's calls" "$(edges "${cell[@]}")" "$parity"
done
for choice in 6801/{itc,itc-fig,dtc,token,stc,native} 8051/{itc,itc-fig,dtc,token} adsp21xx/{itc,stc}; do
    cell=(parity.fs --cpu "${choice%/*}" --strategy "${choice#*/}")
    check "$choice sums to the run's figures" agrees "${cell[@]}"
    equal "$choice has the source's calls" "$(figures even calls) $(figures odd calls) $(figures twice calls)" "9 7 2"
done
has "a folded name has no semicolon" "$(stackbench profile parity.fs --cpu 6801 --format folded)" "main;a:b;twice;even "
run stackbench profile parity.fs --cpu 6801 --strategy dtc:cache=multi
has "a word's primitives" "$out" ": twice"
has "the variants" "$(squeezed)" "variant bytes static uses dynamic uses"

# A banked image shows its trampoline only by what it does.
for cpu in 6801 8051; do
    stackbench build parity.c --cpu $cpu --bank trampoline -o parity.ihx --map parity.map
    equal "the edges of a banked $cpu image" "$(edges parity.ihx --cpu $cpu --until __stop)" "$parity"
done
rm parity.map
run stackbench profile parity.ihx --cpu 8051 --format csv
equal "without symbols, call targets are the functions" "$(field calls | grep -cxE '9|7')" 2

run stackbench profile parity.c --cpu 6801 --vs split-sp --vs trampoline --format csv
before=$(field cycles "$(stackbench run parity.c --cpu 6801 --format csv)")
after=$(field cycles "$(stackbench run parity.c --cpu 6801 --strategy split-sp --bank trampoline --format csv)")
equal "--vs sums to the difference" "$(total difference)" $((after - before))
equal "and so do its causes" "$(awk -F, 'NR > 1 { for (i = 5; i <= NF; i++) sum += $i } END { print sum }' <<<"$out")" \
    $((after - before))
refuses "--vs has no flame graph" 2 "text or csv" stackbench profile parity.c --cpu 6801 --vs split-sp --format folded
run stackbench profile parity.c --cpu 8051 --stack hw=20
has "an overflow has its chain" "$(squeezed)" "Peak of the hardware stack"
equal "and its status" "$status" 1

peak=$(field hw_stack_bytes "$(stackbench run "$ROOT/workloads/fib.c" --cpu 8051 --format csv)")
stackbench profile "$ROOT/workloads/fib.c" --cpu 8051 --format csv --plot depth.svg >/dev/null
has "the plot names the peak" "$(<depth.svg)" "peak $peak"
check "and is small" test "$(wc -c <depth.svg)" -lt 100000

if command -v callgrind_annotate >/dev/null; then
    stackbench profile "$DATA/jumps.asm" --format callgrind -o callgrind.out
    run callgrind_annotate --inclusive=yes --threshold=100 --auto=no callgrind.out
    equal "callgrind_annotate agrees" "$(awk '/TOTALS|:outer|:down/ { print $1 }' <<<"$out" | xargs)$err" "165 49 42"
fi

echo hi >keys
if command -v crasm >/dev/null && command -v dasm >/dev/null; then
    { printf ' cpu 6801\n output scode\n' && sed -E 's/^ +org +(.*)/* = \1\n code/' "$DATA/monitor.asm"; } >crasm.asm
    crasm -o crasm.s19 crasm.asm >crasm.sym 2>/dev/null
    { echo ' processor 6803' && sed 's/ dw / dc.w /' "$DATA/monitor.asm"; } >dasm.asm
    dasm dasm.asm -f3 -odasm.bin -sdasm.sym >/dev/null
    for image in crasm.s19 dasm.bin; do
        run stackbench run $image --cpu 6801 --input keys
        equal "$image echoes" "${out%%$'\n'*}" hi
        has "$image has its handler's depth" "$(squeezed | tr '[:upper:]' '[:lower:]')" "priority 0: serial 9 worst case 9"
    done
fi

command -v sdcc >/dev/null || exit 0
sdcc "$DATA/firmware.c"
run stackbench profile firmware.ihx --cpu 8051 --input keys --brief
equal "SDCC's firmware answers" "$err" HI
# SDCC saves 14 registers in a handler that calls, and 6 in this one that does not.
has "its handlers" "$(squeezed)" "priority 0: timer 18 + priority 1: uart 8"
has "its idle function, and not its table" "$out" "1 function never ran: unused"
equal "sdcc-banked has the source's calls" "$(edges parity.c --cpu 8051 --strategy sdcc-banked)" "$parity"
run stackbench profile parity.c --cpu 8051 --strategy sdcc-banked --format csv
equal "and fills the banks" "$(figures main bank) $(figures even bank) $(figures twice bank) $(figures apply bank)" "0 1 2 3"
printf 'int (*again)(int);\nint f(int n) { return n ? n + again(n - 1) : 0; }\nint main(void) { again = f; return f(3); }\n' >again.c
run stackbench run again.c --cpu 8051 --strategy sdcc-static
has "recursion through a pointer" "$out" "f is recursive through a pointer"
refuses "a tool chain's unused parameter" 1 "does not use the parameter" \
    stackbench run again.c --cpu 8051 --strategy sdcc-static --param N=1
printf '#include "answer.h"\nint main(void) { return ANSWER; }\n' >answer.c
echo '#define ANSWER 1' >answer.h
equal "a tool chain's hash covers headers" \
    "$(field workload_hash "$(stackbench run answer.c --cpu 8051 --strategy sdcc-static --format csv)")" \
    "$(field workload_hash "$(stackbench run answer.c --cpu 8051 --format csv)")"
printf 'kind: toolchain\ncpu: 8051\ncommand: sleep 60\nseconds: 1\nimage: a\nmap: b\n' >slow.asm
run stackbench run answer.c --cpu 8051 --strategy ./slow.asm
has "a compiler's time limit" "$out" "did not finish within 1 s"

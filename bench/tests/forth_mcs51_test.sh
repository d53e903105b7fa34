#!/usr/bin/env bash
# What is particular to Forth on the 8051: cycles counted from the data sheet, stacks and tokens that must each stay
# within a page, and interrupts while P2 is borrowed.
# shellcheck source=bench/tests/lib.sh
. "$(dirname "$0")/lib.sh"
models=itc,itc:rstack=separate,itc-fig,dtc,token:cache=1,stc,native:cache=multi

# figure COLUMN STRATEGY SOURCE [OPTION...]
figure() {
    echo "$3" >one.fs
    field "$1" "$(stackbench run one.fs --cpu 8051 --strategy "$2" --format csv "${@:4}" 2>/dev/null)"
}

# An empty definition is two dispatches, a nest and an unnest. MOVC, MOVX, PUSH, POP, INC DPTR, jumps, calls, returns
# and moves between a register and a direct address take 2 cycles, and the rest 1.
push_address=$((1 + 2 + 2 + 1 + 2 + 2))
itc_next=$((8 + (1 + 2 + 1 + 1 + 2 + 1 + 2) + push_address + 2))
dtc_next=$((push_address + 2 + 2 + 2))
token_next=$((1 + 2 + 2 + 2 + 2 + 2 + 2))
dtc_nest=$((2 + 2 + 3 + 1 + 3))
while read -r strategy expected; do
    found=$(for column in cycles_dispatch cycles_call calls; do
        echo $(($(figure $column "$strategy" ': idle ; : main idle 1 ;') - $(figure $column "$strategy" ': main 1 ;')))
    done | xargs)
    equal "NEXT, nest and unnest under $strategy" "$found" "$expected"
done <<END
itc $((2 * (itc_next + 2))) $((4 + 4)) 1
itc-fig $((2 * (itc_next + 2))) $((8 + 8)) 1
dtc $((2 * dtc_next + 2)) $((dtc_nest + 4)) 1
dtc:next=inline $((2 * dtc_next)) $((dtc_nest + 4)) 1
token $((2 * token_next + 2)) $((dtc_nest + 4)) 1
stc 0 4 1
native 0 4 1
END

# pile COUNT: a program that has that many ones on the stack, and adds them.
pile() { echo ": main $1 0 do 1 loop  $1 1 do + loop ;"; }
for strategy in ${models//,/ }; do
    equal "$strategy holds 100 cells" "$(figure result "$strategy" "$(pile 100)")" 0x0064
    equal "and 140 overflow" "$(figure status "$strategy" "$(pile 140)")" overflow
done

cat >busy.fs <<'END'
\ expect: 0x0454
create cells3 3 cells allot
: third 3 / ;
: main
    3 0 do  i 300 * cells3 i cells + !  loop
    0  3 0 do  7 cells3 i cells + +!  cells3 i cells + @ ['] third execute +  2 +loop
    4464 1 77 um/mod nip +  5 cells3 c!  cells3 c@ 1 2 rot >r swap - r> + - 1+ ;
END
run stackbench sweep busy.fs --cpu 8051 --strategy $models --interrupts -o -
equal "memory, division, loops and EXECUTE" "$(field status | sort -u)" ok
equal "survive interrupts" "$(field irq_safe | sort -u)" yes

for strategy in ${models//,/ }; do
    for stack in hw soft; do
        mark=$(figure ${stack}_stack_bytes "$strategy" "$(<busy.fs)")
        found=$(for room in "$mark" $((mark - 1)); do
            figure status "$strategy" "$(<busy.fs)" --stack "$stack=$room"
        done | xargs)
        equal "the $stack mark of $strategy is exact" "$found" "ok overflow"
    done
done

for index in {1..200}; do echo ": word$index $index + ;"; done >many.fs
echo ": main 0 $(printf 'word%d ' {1..200}) ;" >>many.fs
printf 'cpu: 8051\nsummary: too many tokens\ninclude: forth/token.asm\ntokens: 200\n---\n' >wide.asm
run stackbench run many.fs --cpu 8051 --strategy ./wide.asm
has "a token table that leaves its page is refused" "$err" "outside -256..255"

sequences=$ROOT/bench/tests/forth/sequences.fs
equal "Gforth gives the answer of sequences.fs" \
    "$(gforth "$sequences" -e 'main hex ." 0x" 0 <# # # # # #> type bye')" "$(sed -n 's/.*expect: //p' "$sequences")"
run stackbench sweep "$sequences" --cpu 8051 -o -
equal "and so does every strategy" "$(field status | sort -u)" ok

listing=$(stackbench build "$ROOT/workloads/fib.fs" --cpu 8051 --strategy native:cache=multi --listing)
equal "native code does not step R1 up and straight down" "$(grep -A 1 'INC R1' <<<"$listing" | grep -c 'DEC R1')" 0

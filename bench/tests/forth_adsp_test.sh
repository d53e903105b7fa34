#!/usr/bin/env bash
# What is particular to Forth on the ADSP: cycles counted by hand, the short PC stack, and division.
# shellcheck source=bench/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# figure COLUMN STRATEGY SOURCE
figure() {
    echo "$3" >one.fs
    field "$1" "$(stackbench run one.fs --cpu adsp21xx --strategy "$2" --format csv)"
}

# added COLUMN STRATEGY SOURCE SHORTER_SOURCE
added() { echo $(($(figure "$1" "$2" "$3") - $(figure "$1" "$2" "$4"))); }

# An empty definition is two dispatches, a nest of 5 cycles and an unnest of 2; or a CALL and an RTS.
while read -r strategy expected; do
    found=$(for column in cycles_dispatch cycles_call calls; do
        added $column "$strategy" ': idle ; : main idle 1 ;' ': main 1 ;'
    done | xargs)
    equal "NEXT, nest and unnest under $strategy" "$found" "$expected"
done <<'END'
itc 10 7 1
itc:next=shared 12 7 1
dtc 6 7 1
token 10 7 1
stc 0 2 1
native 0 2 1
END

countdown=': down dup if 1- recurse dup drop then ;'
equal "a recursive call takes 7 cycles" \
    "$(added cycles_call stc "$countdown : main 3 down ;" "$countdown : main 2 down ;")" 7
equal "+ is two loads, the sum and a store, and then the CALL and RTS" \
    "$(added cycles stc ': main 1 2 + ;' ': main 1 2 drop ;')" $((4 - 1))
equal "the marks are three cells and one return address" "$(figure soft_stack_bytes itc ': main 1 2 3 + + ;')" 8

{
    echo '\ expect: 0x0228'
    echo ': word0 0 7 um/mod nip ;'
    for index in {1..40}; do echo ": word$index 1 0 do >r r> word$((index - 1)) 1+ loop ;"; done
    echo 'defer pong  : ping dup if 1- pong 1+ then ;  :noname ping ; is pong'
    echo ': climb dup if 1- recurse 1+ else word8 then ;'
    echo ': main 28 word40  200 ping +  300 climb + ;'
} >deep.fs
run stackbench sweep deep.fs --cpu adsp21xx --strategy 'stc,native,native:cache=multi:rstack=separate' --interrupts -o -
equal "nesting, recursion and tokens go deeper than the PC stack" "$(field status | sort -u)" ok
equal "and leave room on it for an interrupt" "$(field irq_safe | sort -u)" yes

# Each line is the dividend, the divisor, the quotient and the remainder.
while read -r dividend divisor quotient remainder; do
    divide="\$$dividend. \$$divisor um/mod"
    equal "$dividend / $divisor" \
        "$(figure result native ": main $divide nip ;") $(figure result itc ": main $divide drop ;")" \
        "0x$quotient 0x$remainder"
done <<'END'
7FFEFFFF 7FFF FFFF 7FFE
7FFFFFFF 8000 FFFF 7FFF
FFFEFFFF FFFF FFFF FFFE
0000FFFF 0001 FFFF 0000
12345678 9ABC 1E1E 2C70
END

#!/bin/bash
# Assembly files as workloads, and outside compilers. The cycles are added up from the data sheets.
# shellcheck source=bench/tests/lib.sh disable=SC2016
source "$(dirname "$0")/lib.sh"

columns() { paste -d ' ' <(field strategy) <(field "$1") <(field "$2") | xargs; }

# Freeing takes 9, or 8 with pshx. In line: 19 and four STDs of 5. add: that, JSR 6 and RTS 5. calls: 3 and
# four of 30. chain: 6, 7, four of 11 and 9. loop: 18, four of 20 and 9. pshx: 3 and four of 4.
run stackbench sweep "$ROOT"/workloads/assembly/alloc-*.asm -o -
equal "the 6801's ways to allocate" "$(columns cycles_frame soft_stack_bytes)" \
    "add 59 8 calls 132 8 chain 75 8 inline 48 8 loop 116 8 pshx 27 0"
equal "they rank as one workload" "$(field workload | sort -u) $(field status | sort -u)" "alloc ok"

run stackbench sweep "$ROOT"/workloads/assembly/calls-*.dsp -o -
equal "the ADSP's call disciplines" "$(columns cycles soft_stack_bytes)" \
    "c-style 32 22 frame-pointer 25 16 pascal 32 22 pascal-folded 31 22 registers 10 0 return-in-ram 15 2 save-frame 18 6"

cat >answer.asm <<'END'
* Entry: none
* CPU: 6801
* result: OUT
* expect: 0x0006
* expect: M:0081 = 06
 .ifndef N
N EQU 3
 .endif
OUT EQU $80
 ORG $1000
 LDD #N*2
 STD OUT
 BRA *
END
run stackbench run answer.asm --format csv
equal "an answer, and prose among the comments" "$(field status) $(field result) $(field strategy)" "ok 0x0006 as-written"
run stackbench sweep answer.asm --param N=4,5 -o -
equal "a parameter is a symbol" "$(field result | xargs)" "0x0008 0x000A"
sed 's/= 06/= 07/' answer.asm >wrong.asm
run stackbench run wrong.asm --format csv
equal "other memory than expected is wrong" "$status $(field status)" "1 wrong"
sed 's/= 06/= six/' answer.asm >typo.asm
refuses "a mistaken expect:" 1 "typo.asm:5: expect:" stackbench run typo.asm
printf '; cpu: 8051\n; until: nowhere\nhere: nop\n' >lost.asm
refuses "a mistaken until:" 1 "lost.asm:2: until: \"nowhere\"" stackbench run lost.asm

# A tool chain that is not SDCC: it ignores the source, and assembles a program that answers 7.
cat >fake.asm <<'END'
 org $1000
go lds #$ff
__start bsr main
__stop std __result
__halt bra __halt
main ldd #7
 rts
__result equ $80
 org $fffe
 fdb go
END
cat >mine.asm <<'END'
kind: toolchain
cpu: 6801
command: stackbench build {here}/fake.asm --cpu 6801 -o {out}/a.s19 --map {out}/a.map
image: a.s19
map: a.map
END
printf '// expect: 7\nint main(void) { return 7; }\n' >seven.c
run stackbench run seven.c --cpu 6801 --strategy ./mine.asm --format csv
equal "a tool chain of one's own" "$(field status) $(field cycles) $(field hw_stack_bytes) [$(field cycles_body)]" "ok 14 2 []"
refuses "a missing compiler" 1 "cannot find the compiler no-such-sdcc" \
    stackbench run seven.c --cpu 8051 --strategy sdcc-static:sdcc=no-such-sdcc

if ! command -v sdcc >/dev/null; then
    echo "ok - SDCC's tool chains # SKIP sdcc is not installed"
    exit
fi
run stackbench sweep seven.c --cpu 8051 --strategy sdcc-static,sdcc-xstack -o -
equal "SDCC's LCALL, MOV DPTR and RET" "$(columns cycles code_bytes)" "sdcc-static 6 4 sdcc-xstack 6 4"
cat >'$(touch pwned) a.c' <<'END'
// expect: 120
int factorial(int n) { return n ? n * factorial(n - 1) : 1; }
int main(void) { return factorial(5); }
END
run stackbench sweep ./*' a.c' --cpu 8051 --strategy 'sdcc-static,sdcc-stack-auto,sdcc-xstack,sdcc-banked' -o -
equal "recursion under each convention" "$(paste -d ' ' <(field strategy) <(field status) | xargs)" \
    "sdcc-banked ok sdcc-stack-auto ok sdcc-static unsupported sdcc-xstack ok"
check "a file's name is never run" test ! -e pwned

printf 'static int half(int n) { return n / 2; }\nint got;\nvoid stop(void) { for (;;); }\n' >app.c
printf 'void main(void) { got = half(10); stop(); }\n' >>app.c
sdcc --debug -Wl-j app.c
for map in app.map app.cdb app.noi; do
    run stackbench run app.ihx --cpu 8051 --map $map --until stop --dump I:8:1 --format csv
    equal "$map names a function" "$(field status) $(field dump)" "ok 05"
done

#!/bin/bash
# The 6801 and 6800 back end and strategies. Cycle counts are worked from the data sheet, and the answers
# of programs come from the host's compiler.
# shellcheck source=bench/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# figure COLUMN FILE OPTION...
figure() {
    run stackbench run "${@:2}" --format csv
    field "$1"
}

# agrees FILE OPTION...: every cell gives the host's answer.
agrees() {
    printf '%s\n' '#include <stdio.h>' '#define main workload' "#include \"$1\"" '#undef main' \
        'int main(void) { printf("0x%04X", workload() & 0xFFFF); }' >host.c
    cc -w host.c -o host
    run stackbench sweep "$@" -o -
    equal "${1##*/} ${*:2}" "$(paste -d ' ' <(field status) <(field result) | sort -u)" "ok $(./host)"
}

programs=$ROOT/bench/tests/m6801
agrees "$programs/routines.c" --cpu 6800,6801 --strategy single-fp,register,static --bank flat
agrees "$programs/frames.c" --cpu 6800,6801 --bank flat
agrees "$programs/frames.c" --cpu 6801 --strategy 'split-*,single-pascal,register' --bank trampoline,inline-target
agrees "$programs/frames.c" --cpu 6800,6801 --bank flat --strategy \
    single-fp:clear=yes:regargs=1:entry=shared,split-pascal:clear=yes:regargs=2:entry=shared,register:saves=callee

cat >call.c <<'EOF'
int kept;
void keep(int value) { kept = value; }
int main(void) { keep(7); return kept; }
EOF

# Two calls: BSR and RTS take 6 + 5 on the 6801, and 8 + 5 on the 6800.
equal "6801 calls" "$(figure cycles_call call.c --cpu 6801)" 22
equal "6800 calls" "$(figure cycles_call call.c --cpu 6800)" 26
# LDX 4, PSHX 4, TSX 3, STX 4; PULX 5, STX 4.
equal "a linked frame" "$(figure cycles_frame call.c --cpu 6801)" 24
# LDX # 3, PSHX 4, PULX 5.
equal "a stacked argument" "$(figure cycles_args call.c --cpu 6801)" 12
# LDD # 3, LDX 4, 2 DEX 6, STX 4, STD 5; LDX 4, 2 INX 6, STX 4.
equal "an argument on the parameter stack" "$(figure cycles_args call.c --cpu 6801 --strategy split-sp)" 36
equal "an argument in D" "$(figure cycles_args call.c --cpu 6801 --strategy register)" 3

# far BANK CYCLES STACK: what one far call from the common area adds, and the stack with main's call and the
# argument. Selecting a bank takes 3 for the copy and 4 for the latch.
far() {
    equal "$1: cycles" "$(figure cycles_bank call.c --cpu 6801 --strategy single-sp --bank "$1")" "$2"
    equal "$1: stack" "$(figure hw_stack_bytes call.c --cpu 6801 --strategy single-sp --bank "$1")" "$3"
}
# LDX 3, LDAB 2; LDAA 3, PSHA 3, select 7, JSR 6; STAB 3, PULB 4, select 7, LDAB 3, RTS 5.
far trampoline 46 9
# The same with BRA 3.
far entry-stubs 49 9
# TSX 3, LDX 5, LDAB 4, LDX 5; 19 and 17 as above; PULX 5, JMP 3.
far inline-target 61 9
# LDX 3; LDAB 3, DECB 2, BEQ 3; LDAB 2, select 7, JSR 6; PSHB 3, LDAB 2, select 7, PULB 4, RTS 5.
far pair-stubs 47 8
far pair-stubs:common=direct 9 6

cat >locals.c <<'EOF'
int kept;
void other(void) { kept++; }
void allocate(void) { volatile int words[WORDS]; words[0] = 1; other(); }
int main(void) { allocate(); return kept; }
EOF

# allocates WAY WORDS CYCLES: with the call, if there is one. The rest of the frame takes 21 cycles for the
# frame pointer, and 13 to free the locals (14 for one word).
allocates() {
    equal "alloc=$1 with $2 words" \
        "$(figure cycles_frame locals.c --cpu 6801 --strategy "split-fp:alloc=$1" -D "WORDS=$2")" \
        $(($3 + 21 + ($2 == 1 ? 14 : 13)))
}
allocates calls 4 123
allocates loop 1 $((5 + 6 + 36))
allocates loop 4 $((5 + 6 + 96))
allocates chain 1 $((6 + 30))
allocates chain 2 $((6 + 41))
allocates chain 3 $((6 + 52))
allocates chain 4 $((6 + 60))
allocates add 4 $((6 + 45))
allocates inline 4 40

# A second call finds in its locals whatever the first left there, unless they are cleared.
cat >dirty.c <<'EOF'
int visit(int fill)
{
    volatile unsigned char bytes[SIZE];
    int found = 0;
    for (int i = 0; i < SIZE; i++) {
        found |= bytes[i];
        bytes[i] = fill;
    }
    return found;
}
int main(void) { visit(0x5A); return visit(0); }
EOF
results() {
    run stackbench sweep dirty.c --param SIZE=1,2,7,8,40,601 --bank flat "$@" -o -
    field result | sort -u
}
equal "locals are not cleared by default" "$(results --cpu 6801 --strategy split-fp)" 0x005A
equal "clear=yes clears" "$(results --cpu 6800,6801 \
    --strategy single-fp:clear=yes,single-fp:clear=yes:entry=shared,single-sp:clear=yes:regargs=1,split-sp:clear=yes:regargs=1)" 0x0000
equal "each of Rees's ways clears" "$(results --cpu 6801 \
    --strategy "$(printf 'split-fp:alloc=%s,' calls loop chain add)split-fp:alloc=inline")" 0x0000

cat >careless.asm <<'EOF'
summary: changes A while it finds the frame
kind: frame
cpu: 6801
result-registers: b a upper
include: parts/words.inc
---
        .macro enter
        .endm
        .macro leave
        .endm
        .macro push_arg
        pshb
        psha
        .endm
        .macro drop_args
        pulx
        .endm
        .macro load_base
        ldaa    #0
        tsx
        .endm
EOF
refuses "a macro that changes a live register" 1 "careless.asm:18: \`load_base\` changes A" \
    stackbench run call.c --cpu 6801 --strategy ./careless.asm
sed -i 's/^include:.*/preserved: x/' careless.asm
refuses "a register that cannot be preserved" 1 "careless.asm:5: preserved:" \
    stackbench run call.c --cpu 6801 --strategy ./careless.asm

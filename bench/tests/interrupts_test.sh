#!/usr/bin/env bash
# sweep --interrupts passes the built-in strategies, prices a round trip as the data sheets do, and catches
# each of the classic mistakes at the instruction where it matters.
# shellcheck source=bench/tests/lib.sh
. "$(dirname "$0")/lib.sh"

cat >calls.c <<'C'
/* expect: 0x02A3 */
static int scale(int value, int by) { volatile int kept[3] = {value, by, 0}; return kept[0] * kept[1]; }
static int sum(int n, int by) { int total = 0; while (n) total += scale(n--, by); return total; }
static int (*volatile chosen)(int, int) = sum;
static int twice(int n) { return sum(n, 2) + chosen(n, 43); }
int main(void) { return twice(5); }
C
cat >words.fs <<'F'
\ expect: 0x0037
: square dup * ;
: main 0 6 1 do i >r r@ square + r> drop loop ;
F
stormy() { run stackbench sweep "$@" --interrupts -o -; }
# The irq columns come after the note, which may hold commas.
safety() { awk -F, 'NR > 1 { print $6, $(NF - 2) }' <<<"$out"; }
price() { awk -F, 'NR > 1 { print $(NF - 1), $NF }' <<<"$out"; }

stormy calls.c words.fs
disturbed=$out
equal "every built-in strategy is safe" "$(safety | grep '^ok' | sort -u)" "ok yes"
run stackbench sweep calls.c words.fs -o -
equal "the usual columns come from the undisturbed run" "$(cut -d, -f1-27 <<<"$disturbed")" "$(cut -d, -f1-27 <<<"$out")"

echo 'int main(void) { return 1; }' >bare.c
# Entry takes 12 cycles and stacks 7 bytes, and RTI takes 10.
stormy bare.c --cpu 6801 --strategy single-sp --bank flat
equal "6801: a round trip with no pseudo-register" "$(price)" "22 7"
# Entry, LJMP and RETI take 2 cycles each, and so does each PUSH and POP of 13 registers.
stormy bare.c --cpu 8051 --strategy single-sp --bank flat
equal "8051: a round trip with no pseudo-register" "$(price)" "58 15"

# broken NAME KIND FILE: a copy of a built-in strategy with the lines on standard input added.
broken() { { printf 'kind: %s\ninclude: %s/%s.asm\n' "$2" "$2" "$3"; cat; } >"$1.asm"; }
# caught WHAT INSTRUCTION: the cell is right when left alone, and breaks just before that instruction.
caught() {
    equal "$1 works undisturbed, and is not safe" "$(safety)" "ok no"
    has "$1 breaks before $2" "$out" "an interrupt before \`$2"
}

broken below bank flat <<'S'
---
        .macro return
        .pinned
        tsx
        ins
        ins
        ldx     0,x
        jmp     0,x
        .endm
S
stormy calls.c --cpu 6801 --strategy single-sp --bank ./below.asm
caught "reading below the stack pointer" "INS"

# The handler's registers land below PSP, and its own arguments then land on them.
broken borrows frame split-sp <<'S'
---
        .variable saved_s, 2, near
        .macro push_arg
        .pinned
        sts     saved_s
        ldx     psp
        txs
        pshb
        psha
        tsx
        stx     psp
        lds     saved_s
        .endm
        .macro irq_save
        push_word saved_s
        .endm
        .macro irq_restore
        pull_word saved_s
        .endm
S
stormy calls.c --cpu 6801 --strategy ./borrows.asm --bank flat
caught "borrowing S for the parameter stack" "PSHB"

# The frame crosses a page, and for a moment the pointer has its new low byte and its old high byte.
broken halves frame split-sp <<'S'
---
        .macro enter locals
        .if locals
        .pinned
        ldd     psp
        subd    #locals
        stab    psp + 1
        staa    psp
        ldx     psp
        .endif
        .endm
S
cat >paged.c <<'C'
static int inner(void) { volatile char page[200]; page[0] = 1; return page[0]; }
int main(void)
{
    volatile char page[200];
    int sum = 0;
    for (int i = 0; i < 200; i++) page[i] = 1;
    sum = inner();
    for (int i = 0; i < 200; i++) sum += page[i];
    return sum;
}
C
stormy paged.c --cpu 6801 --strategy ./halves.asm --bank flat
caught "a stack pointer updated in halves" "STAA"

broken stale bank trampoline <<'S'
---
        .macro select_bank accumulator
        .pinned
        sta##accumulator BANK_REGISTER
        sta##accumulator bank_copy
        .endm
S
stormy calls.c --cpu 6801 --strategy single-sp --bank ./stale.asm
caught "a latch out of step with its copy" "STAB"
has "and the bank is found wrong" "$out" "wrong bank"

cat >deep.c <<'C'
static int down(int n) { return n ? down(n - 1) + 1 : 0; }
int main(void) { return down(14); }
C
stormy deep.c --cpu adsp21xx --strategy split-sp --bank flat
equal "16 nested calls fill the ADSP's PC stack" "$(field hw_stack_bytes) $(safety)" "32 ok no"
has "and an interrupt overflows it" "$out" "overflowed the PC stack"

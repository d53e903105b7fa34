/* Whole assembly files in each dialect, and every opcode's way through the disassembler and back. The
 * expected bytes are worked by hand from the opcode tables in the data sheets. */
#include "bench/asm/file.h"
#include "bench/tests/support/assembling.h"

static arena_t *arena;

typedef struct {
    const char *cpu, *text;
    emu_address_t address;
    const char *expected; /* the bytes from there, or part of a message */
} case_t;

static asm_file_t assemble(const char *cpu, const char *text, const param_list_t *params)
{
    const target_t *target = target_find(cpu);
    emu_machine_t machine = emu_default_machine(target->cpu);
    return asm_file_text(arena, target, &machine, "t.asm", text, params);
}

static void check_cases(const case_t *row, size_t count)
{
    for (const case_t *end = row + count; row < end; row++) {
        const image_t *image = assemble(row->cpu, row->text, NULL).program->image;
        g_assert_cmpstr(assembling_hex(arena, image, row->address, assembling_count(row->expected)), ==,
                        row->expected);
    }
}

static const case_t motorola[] = {
    {"6800",
     "* it's a comment\n NAM TEST\n OPT NOG,O\n ORG $100\nGO LDA A #1 load it, don't wait\n PSH B save\n"
     " DEC A\n ORA A 0,X  * starred\n RTS back (at last\n END\nnot assembly\n",
     0x100, "86 01 37 4A AA 00 39 --"},
    {"6800", "AND FDB *+2,*\nDEC\n JMP AND\n LDX #DEC\nA EQU 7\n LDAB A\n LDAA X\n STAA ,X\n", 0,
     "00 02 00 00 7E 00 00 CE 00 04 D6 07 A6 00 A7 00 --"},
    {"6801", " FCB 97,$61,%01100001,@141,'a,'a',' ,';,,-1\n FCC /a;b/ text\n FCC 2,LIT\n FCC \"\\\"\n", 0,
     "61 61 61 61 61 61 20 3B 00 FF 61 3B 62 4C 49 5C --"},
    /* Direct only when known already, unless < or > says otherwise. */
    {"6801",
     " ORG $80\nOLD RMB 2\n ORG $200\n LDD OLD\n LDD NEW\n LDD <NEW\n LDD >OLD\n JSR OLD\nNEW EQU $82\n",
     0x200, "DC 80 FC 00 82 DC 82 FC 00 80 9D 80 --"},
    {"6800", " JSR 5\n JMP *\n BHS *\n LSLA\n", 0, "BD 00 05 7E 00 03 24 FE 48 --"},
    {"6801", "n = 2\n ldaa #n + 1 ; sum\n ldab #n  + the rest\n fcb 1, 2 , 3\n ldaa #(n + 1) * 2\n ldx #-8\n",
     0, "86 03 C6 02 01 02 03 86 06 CE FF F8 --"},
    {"6801", "one\n.l bra .l\ntwo: bra .l\n.l bra ONE\n", 0, "20 FE 20 00 20 FA --"},
    {"6801",
     "PUSH MACRO\n LDAA #\\1\nL\\@ BNE L\\@\n ENDM\n PUSH 1 first\n push 2\n IF 0\n junk '\n ELSE\n NOP\n ENDC\n",
     0, "86 01 26 FE 86 02 26 FE 01 --"},
    {"6801",
     "LINK SET 0\nHEAD MACRO\nHERE FDB LINK\nLINK SET HERE\n ENDM\n ORG 16\n HEAD\n HEAD\n FDB LINK\n", 16,
     "00 00 00 10 00 12 --"},
    {"6801", " cpu 6801\n * = $10\n code\n asc \"a\\n\"\n db 'b'\n dw 1\n", 0x10, "61 0A 62 00 01 --"},
    {"6801",
     " processor 6803\n mac two\n dc.b {1}, 010\n endm\n seg code\n org 4\n two [1+1]*2\n repeat 2\n .byte <$1234\n repend\n",
     4, "04 08 34 34 --"},
    {"6801", "TOP ORG 8\n FDB TOP\n RMB 1\n BSZ 1\n FILL 7,2\n ORG *+1\n NOP\n", 8,
     "00 08 -- 00 07 07 -- 01 --"},
    {"6801",
     " cpu 6801\n fcb = db\nname macro\n at_\\1 fcb \\0, \"\\1\", '\\''\n if \\2\n nop\n endc\n endm\n dummy\n db 9\n code\n name ab\n fcb at_ab\n",
     0, "-- 01 61 62 27 01 --"},
    /* Labels that are named like directives, and comments that look like definitions. */
    {"6800",
     " ORG $100\nLIST CMP A #' BLANK?\nERROR LDA B #'? it's bad\nMAC CLRA = 0\nSET JSR MAC\n FDB SET\n LDAB #SET\n LDAA #'\n",
     0x100, "81 20 C6 3F 4F BD 01 04 01 05 C6 05 86 20 --"},
    {"6801", "1: bra 1f\nx bra 1b\n1: bra 1b\n fcb 10b, 0b\n", 0, "20 02 20 FC 20 FE 02 00 --"},
    {"6800", "00010 * numbered\n00020  ORG 4\n00030 GO BRA GO again\n00040\n", 4, "20 FE --"},
    {"6800", " ORG 8\n FCC /abc/\n ORG *-1\n FCB $E3,1\n", 8, "61 62 E3 01 --"},
    {"6801", " ldaa *v\n ldaa v\nv = 5\n", 0, "96 05 B6 00 05 --"},
    {"6800",
     " IFC A,A\n FCB 1\n ENDC\n IFNC A,A\n FCB 2\n ENDC\n IFGT 0\n FCB 3\n ENDC\n IFLE -1\n FCB 4\n ENDC\n",
     0, "01 04 --"},
    {"6801", " BEQ FAR\n RMB 200\nFAR RTS\n", 0, "26 03 7E 00 CD"},
    {"6801", " .bank 2\nf: ldaa #bank(f)\n .org $9000\n jmp f\n", 0x29000, "7E 80 00 --"},
};

static void test_motorola(void)
{
    check_cases(motorola, G_N_ELEMENTS(motorola));
}

static const case_t intel[] = {
    {"8051",
     "$MOD51\n$TITLE(It's a test)\nCOUNT EQU R2\nFLAG BIT 20H.1\nV DATA 30H\n ORG 0\nStart: MOV count,#0FFH\n"
     " SETB FLAG\n MOV v,#101B\n CPL P1.0\n MOV A,#HIGH Table\n MOV A,#LOW(table+1)\n SJMP $\nTable: DB 'it''s',0\n DW START+1\n END\n",
     0, "7A FF D2 01 75 30 05 B2 90 74 00 74 10 80 FE 69 74 27 73 00 00 01 --"},
    {"8051",
     " mov a,#NOT 1\n mov a,#1 SHL 2 + 1\n mov a,#(7 MOD 4) OR 8\n anl c,/acc.0\n push a\n movc a,@a + dptr\n cjne a,#';',$\n",
     0, "74 FE 74 05 74 0B B0 E0 C0 E0 93 B4 3B FD --"},
    /* JMP and CALL are short only to a known address. */
    {"8051", "back: jmp back\n call back\n jmp on\n call on\non: jmp @a+dptr\n org 900h\n jmp back\n", 0,
     "80 FE 11 00 02 00 0A 12 00 0A 73 --"},
    {"8051",
     " DSEG AT 30H\nx: DS 2\ny: DS 1\n BSEG\n DBIT 2\nf: DBIT 1\n XSEG AT 200H\nz: DS 1\n CSEG\n inc y\n clr f\n mov dptr,#z\n",
     0, "05 32 C2 02 90 02 00 --"},
    {"8051",
     " NAME demo\n?PR?M SEGMENT CODE\nVARS SEGMENT DATA\n RSEG VARS\nv: DS 1\n CSEG AT 0\n LJMP m\n RSEG ?PR?M\n USING 1\nm: PUSH AR2\n INC v\n",
     0, "02 00 03 C0 0A 05 08 --"},
    {"8051",
     "WAIT MACRO N\n LOCAL L\n MOV R7,#N\nL: DJNZ R7,L\n ENDM\n WAIT 1\n wait 2\n REPT 2\n NOP\n ENDM\n", 0,
     "7F 01 DF FE 7F 02 DF FE 00 00 --"},
    {"8051",
     " .module m\n .globl _f\n ar2 = 0x02\n .area DSEG (DATA)\n_v:: .ds 1\n .area XSEG (XDATA)\n_x: .ds 1\n .area CSEG (CODE)\n"
     "_f::\n1$: djnz _v,1$\n_g: sjmp 1$\n1$: mov a,#_x\n mov a,#(_x >> 8)\n mov a,#>_x\n .db 010, 0b11\n .ascii \"\\x41\"\n sjmp .\n",
     0, "D5 08 FD 80 00 74 00 74 01 74 01 0A 03 41 80 FE --"},
    {"8051",
     " .area BIT_BANK (REL,OVR,DATA)\nbits: .ds 1\nb1 = bits[1]\n .area CSEG (CODE)\n clr b1\n .byte #0x12\n",
     0, "C2 79 12 --"},
    {"8051", ".equ n, 2\n.flag f, 0x21.0\n ORG TIMER0\nTABLE DB n, f\n DW TABLE\n", 0x0B, "02 08 00 0B --"},
    {"8051", "IRP n, <1,1+1>\nL&n: mov r&n,#&n\n sjmp L&n\nENDM\nIRPC k, <34>\n db k\nENDM\n", 0,
     "79 01 80 FC 7A 02 80 FC 03 04 --"},
    {"8051", "M MACRO n\n mov r&n,#n&1\n mov a,#6 & n\n ENDM\n M 3\n", 0, "7B 01 74 02 --"},
    {"8051",
     "%*DEFINE (WAIT(n)) LOCAL l (\n mov r7,#%n\n%l: djnz r7,%l\n)\n %WAIT(7 %k)\n %WAIT(1)\nk equ 4\n", 0,
     "7F 03 DF FE 7F 01 DF FE --"},
    {"8051",
     "B1 SEGMENT DATA BITADDRESSABLE\nB2 SEGMENT BIT\n RSEG B1\nv: DS 1\nf BIT v.2\n RSEG B2\ng: DBIT 1\n CSEG\n setb f\n setb g\n inc v\n",
     0, "D2 0A D2 00 05 21 --"},
    {"8051", "$SET (X = 2)\n$RESET (Y)\n$IF (X = 2)\n db 1\n$ENDIF\n$IF Y\n db 2\n$ENDIF\n", 0, "01 --"},
    {"8051", "* stars\n cpu 8052\n newpage\n include stddef51.inc\n segment code\nf PROC\n sjmp f\nf ENDP\n",
     0, "80 FE --"},
    {"8051", " .equ link,0\n .drw link\n .set link,*+1\n .db 0,h'1f\n .drw link\n", 0,
     "00 00 00 1F 03 00 --"},
    {"8051", "NOT: sjmp NOT\nOR: dw NOT, OR\n", 0, "80 FE 00 00 00 02 --"},
    {"8051", " mov a,p1\n mov a,ea\np1 equ 5\n", 0, "E5 05 E5 AF --"},
    {"8051", "#define LED P1.2\n#ifdef LED\n setb LED // on\n#endif\n", 0, "D2 92 --"},
    {"8051", " .area BANK2 (CODE)\nf: mov a,#(f >> 16)\n", 0x28000, "74 02 --"},
};

static void test_intel(void)
{
    check_cases(intel, G_N_ELEMENTS(intel));
}

static const case_t algebraic[] = {
    {"adsp21xx", ".SECTION/PM p;\n.VAR/INIT24 a[] = {1, 2}, b = {3}; { a comment }\n", 0, "01 02 03 --"},
    {"adsp21xx",
     "! it's a comment\n.MODULE/ABS=0 m;\n.VAR/DM x;\n.VAR/DM/CIRC b[0x2000];\n AR = ^b; ! so is this\n AR = ^x;\n",
     0, "40000A 42000A --"},
    {"adsp21xx", ".CONST N = 1;\n#define LOAD(v) AR = v; NOP;\nExit: LOAD(n + 1); JUMP\n EXIT;\n", 0,
     "40002A 00 18000F --"},
};

static void test_algebraic(void)
{
    check_cases(algebraic, G_N_ELEMENTS(algebraic));
}

static const case_t errors[] = {
    {"6801", " NOP\n LDAA NOWHERE\n", 0, "t.asm:2: NOWHERE is not defined"},
    {"6801", "X1 NOP\nX1 NOP\n", 0, "t.asm:2: X1 is already defined, at t.asm:1"},
    {"6801", " NOP\n LDQ 5\n", 0, "t.asm:2: LDQ is not an instruction of the 6801"},
    {"6801", " STAA #5\n", 0, "t.asm:1: STAA has no immediate form"},
    {"6801", " LDAA 256,X\n", 0, "t.asm:1: the offset from X is 256, outside 0..255"},
    {"6801", " LDAA #$1G\n", 0, "t.asm:1: $1G is not a number"},
    {"6801", "LDAA #5\n", 0, "t.asm:1: LDAA is in column 1"},
    {"6801", " RMB N\nN EQU 1\n", 0, "t.asm:1: N must be defined before this line"},
    {"6801", " FDB P\nP EQU Q\nQ EQU P\n", 0, "t.asm:1: the value is defined in terms of itself"},
    {"6801", " FDB 1\n ORG 1\n NOP\n", 0, "t.asm:3: this overlaps what line 1 puts at 0x0001"},
    {"6801", " ORG $FFFF\n NOP\n NOP\n", 0, "t.asm:3: this runs past the last address"},
    {"6801", " BEQ FAR\n RMB 300-*\nFAR RTS\n", 0,
     "t.asm:2: this depends on an address that the linker moved"},
    {"6801", " INCLUDE missing.asm\n", 0, "t.asm:1: cannot find the file \"missing.asm\""},
    {"6800", " LDD #1\n", 0, "t.asm:1: LDD is a 6801 instruction"},
    {"8051", " nop\n ajmp 800h\n", 0, "t.asm:2: the target, 0800H, is outside this instruction's 2 KiB page"},
    {"8051", " setb 30h.1\n", 0, "t.asm:1: only bytes 20H to 2FH"},
    {"8051", " mov r1,r2\n", 0, "t.asm:1: mov has no form with these operands"},
    {"8051", " db 'open\n", 0, "t.asm:1: 'open has no closing quote"},
    {"8051", " if 1\n nop\n", 0, "t.asm:1: this block has no .endif"},
    {"8051", " .bank 9\n", 0, "t.asm:1: there is no bank 9"},
};

static void assemble_case(void *context)
{
    const case_t *row = context;
    assemble(row->cpu, row->text, NULL);
}

static void test_errors(void)
{
    for (const case_t *row = errors; row < errors + G_N_ELEMENTS(errors); row++)
        assembling_expect_failure(assemble_case, (void *)row, FAILURE_INPUT, row->expected);
}

static void assemble_with_n(void *text)
{
    param_list_t params = {0};
    *VECTOR_ADD(arena, params) = (param_t){"N", 7};
    g_assert_cmpstr(assembling_hex(arena, assemble("6801", text, &params).program->image, 0, 1), ==, "07");
}

static void test_parameters(void)
{
    assemble_with_n((void *)" .ifndef N\nN EQU 1\n .endif\n FCB N\n");
    assembling_expect_failure(assemble_with_n, (void *)"N EQU 1\n FCB N\n", FAILURE_INPUT,
                              "t.asm:1: N is given with --param");
    assembling_expect_failure(assemble_with_n, (void *)" NOP\n", FAILURE_INPUT,
                              "the parameter N is never used");
}

static void test_entry_sizes_and_warnings(void)
{
    asm_file_t file =
        assemble("6801", " ORG $80\n RMB 2\n ORG $1000\n FCB 1\n BNE FAR\n RMB 200\nFAR RTS\n", NULL);
    g_assert_cmphex(file.program->image->entry, ==, 0x1001);
    g_assert_cmpuint(file.program->code_bytes, ==, 1 + 5 + 1);
    g_assert_cmpuint(file.program->data_bytes, ==, 202);
    g_assert_cmpuint(file.program->near_bytes, ==, 2);
    g_assert_cmpuint(file.warnings.count, ==, 1);
    g_assert_cmphex(assemble("6801", " NOP\nGO NOP\n END GO\n", NULL).program->image->entry, ==, 1);
    g_assert_false(assemble("6801", " NOP\n ORG $FFFE\n FDB 0\n", NULL).program->image->has_entry);
    g_assert_cmpuint(assemble("8051", "back: nop\n org 900h\n jmp back\n", NULL).warnings.count, ==, 0);
}

static const char *only_warning(const char *text)
{
    string_list_t warnings = assemble("6801", text, NULL).warnings;
    g_assert_cmpuint(warnings.count, <=, 1);
    return warnings.count ? warnings.items[0] : NULL;
}

static void test_other_readings(void)
{
    g_assert_cmpstr(
        only_warning(" NOP\n LDX #T+2*3\nT NOP\n"), ==,
        "t.asm:2: this is $A (10) by C's precedence, which is used here, but $12 (18) from left to "
        "right, as in as0 and as1; add brackets");
    g_assert_nonnull(strstr(only_warning(" cpu 6801\n fcb 1+1<<2\n"),
                            "$8 (8) by C's precedence, which is used here, but $5 (5) in crasm"));
    g_assert_null(only_warning(" FDB 2*3+1,1+(2*3),*+2*1\n"));
    g_assert_null(only_warning(" processor 6803\n dc.b 1+2*3\n"));

    const char *patch = " FDB 0,0\n ORG 1\n FCB 7\n";
    g_assert_cmpstr(only_warning(patch), ==, "t.asm:3: this replaces the data that line 1 puts at 0x0001");
    g_assert_cmpuint(assemble("6801", patch, NULL).program->code_bytes, ==, 4);
}

/* Each opcode, with operands that are small, large and negative as offsets. */
static void round_trip(const char *cpu, unsigned legal_count)
{
    enum { ORIGIN = 0x1234 };
    static const uint32_t operands[][2] = {
        {0x00, 0x00}, {0x00, 0x12}, {0x7F, 0x80}, {0xFF, 0xFE}, {0xE0, 0xD0}};
    unsigned legal = 0;
    for (uint32_t opcode = 0; opcode < 256; opcode++) {
        for (size_t i = 0; i < G_N_ELEMENTS(operands); i++) {
            uint32_t cells[] = {opcode, operands[i][0], operands[i][1]};
            emu_instruction_t instruction = emu_disassemble(target_find(cpu)->cpu, ORIGIN, cells);
            legal += i == 0 && instruction.flow != EMU_FLOW_ILLEGAL;
            const char *text = arena_printf(arena, " .org %d\n %s\n", ORIGIN, instruction.text);
            const image_segment_t *segment = assemble(cpu, text, NULL).program->image->segments.items;
            if (segment->count != instruction.cells ||
                memcmp(segment->cells, cells, segment->count * sizeof *cells) != 0)
                g_test_fail_printf("%s: opcode %02X does not come back from %s", cpu, opcode,
                                   instruction.text);
        }
        arena_clear(arena);
    }
    g_assert_cmpuint(legal, ==, legal_count);
}

static void test_round_trips(void)
{
    round_trip("6800", 197);
    round_trip("6801", 220);
    round_trip("8051", 255);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    arena = arena_new();
    g_test_add_func("/assembler/motorola", test_motorola);
    g_test_add_func("/assembler/intel", test_intel);
    g_test_add_func("/assembler/algebraic", test_algebraic);
    g_test_add_func("/assembler/errors", test_errors);
    g_test_add_func("/assembler/parameters", test_parameters);
    g_test_add_func("/assembler/other-readings", test_other_readings);
    g_test_add_func("/assembler/entry-sizes-and-warnings", test_entry_sizes_and_warnings);
    g_test_add_func("/assembler/round-trips", test_round_trips);
    int status = g_test_run();
    arena_free(arena);
    return status;
}

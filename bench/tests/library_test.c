/* Macro libraries and the linker. Each case expands the macro `main` and links it; the expected bytes are
 * worked by hand from the opcode tables in the data sheets. */
#include "bench/asm/library.h"
#include "bench/asm/m6801/encode.h"
#include "bench/tests/support/assembling.h"

static arena_t *arena;

typedef struct {
    const char *cpu, *text;
    const char *expected; /* the bytes from the start of the code, or part of a message */
    failure_kind_t kind;
} case_t;

static asm_unit_t *unit_for(const char *cpu, const char *text, unsigned bank_mask,
                            const asm_library_t **library)
{
    const target_t *target = target_find(cpu);
    emu_machine_t machine = emu_default_machine(target->cpu);
    machine.bank_mask = bank_mask;
    asm_source_t source = {text, {"lib.asm", 1, 0}};
    asm_binding_t constants[] = {
        {"alloc", .text = "loop"}, {"frame", .text = "split-fp"}, {"regargs", .text = "2"}};
    *library = asm_library_read(arena, target, &source, 1, constants, G_N_ELEMENTS(constants), NULL);
    asm_unit_t *unit = asm_unit_new(arena, target, &machine);
    asm_use_library(unit, *library);
    asm_equate(unit, asm_symbol(unit, "BANKS"), asm_number(3));
    return unit;
}

static register_set_t expand_in(asm_unit_t *unit, const asm_library_t *library, const char *macro,
                                unsigned bank)
{
    asm_open_section(unit, macro, ASM_SECTION_CODE, bank)->root = true;
    asm_label(unit, asm_symbol(unit, arena_printf(arena, "_%s", macro)));
    asm_binding_t offered[] = {{"count", .value = asm_number(3)},
                               {"reg", .text = "r2"},
                               {"target", .value = asm_address(asm_symbol(unit, "_main"), 0)}};
    return asm_expand(unit, asm_library_macro(library, macro), offered, G_N_ELEMENTS(offered));
}

static program_t *link_main(const char *cpu, const char *text)
{
    const asm_library_t *library;
    asm_unit_t *unit = unit_for(cpu, text, 0, &library);
    expand_in(unit, library, "main", 0);
    return asm_link(unit, &(program_stacks_t){0});
}

static emu_address_t address_of(const program_t *program, const char *name)
{
    const image_symbol_t *symbol = image_symbol(program->image, name);
    g_assert_nonnull(symbol);
    return symbol->address;
}

static void expect_bytes(const program_t *program, const char *name, const char *bytes)
{
    size_t count = assembling_count(bytes);
    g_assert_cmpstr(assembling_hex(arena, program->image, address_of(program, name), count), ==, bytes);
}

#define MAIN(body) ".macro main count, reg, target\n" body "\n.endm\n"

static const case_t expansions[] = {
    {"8051", MAIN("mov reg, #count * 2 + 1\n push reg\n mov a, ar3\n setb acc.7"),
     "7A 07 C0 02 E5 03 D2 E7 --", 0},
    {"8051",
     MAIN(".if alloc == \"loop\" && frame != \"x\" && frame == \"split-fp\" && regargs > 1\n nop\n"
          ".elif 1\n ret\n.else\n ret\n.endif"),
     "00 --", 0},
    {"8051",
     MAIN(".if BANKS < 3\n nop\n.elif reg == r3\n nop\n.elif reg == \"R2\"\n ret\n.else\n nop\n.endif"),
     "22 --", 0},
    {"8051", MAIN(".rept count, i\n inc r##i\n.endr"), "08 09 0A --", 0},
    {"8051",
     ".macro wait n, r=r7\n mov r, #n * 2\nloop: djnz r, loop\n.endm\n" MAIN("wait 1 + 1\n wait count, r0"),
     "7F 04 DF FE 78 06 D8 FE --", 0},
    {"8051", "tos = r6\nsize = 2 + 1\n" MAIN("mov tos, #size * 2\n.set n, 1\n.set n, n + 1\n inc r##n"),
     "7E 06 0A --", 0},
    {"8051", ".macro down n\n.if n\n.byte n\n down n - 1\n.endif\n.endm\n" MAIN("down count"), "03 02 01 --",
     0},
    {"8051",
     ".macro pick n, more=\n.byte defined(more)\n.endm\n" MAIN(
         "pick 1\n pick 1, @r0\n.byte defined(pick), defined(no)"),
     "00 01 01 00 --", 0},
    {"8051",
     MAIN("call helper\n lcall helper\n jmp target") ".routine helper, body\n ret\n.endroutine\n"
                                                     ".routine spare, body\n nop\n.endroutine\n",
     "11 07 12 00 07 80 F9 22 --", 0},
    /* Far branches: the opposite one over AJMP or LJMP, and with an SJMP where there is no opposite. */
    {"8051", MAIN("jz far\n.space 200\nfar:"), "70 02 01 CC", 0},
    {"8051", MAIN("jb ri, far\n.space 3000\nfar:"), "30 98 03 02 0B BE", 0},
    {"8051", MAIN("cjne a, #1, far\n djnz r2, far\n.space 3000\nfar:"),
     "B4 01 02 80 03 02 0B C7 DA 02 80 03 02 0B C7", 0},
    {"8051", MAIN("nop\n.align 4, 3\n ret\n mov 30h, 31h\n sjmp $"), "00 00 00 22 85 31 30 80 FE --", 0},
    {"8051",
     MAIN(
         "call two\n") ".routine three, frame\n inc a\n.falls_into two\n.endroutine\n"
                       ".routine one, frame\n ret\n.endroutine\n.routine two, frame\n dec a\n.falls_into one\n.endroutine\n",
     "11 02 14 22 --", 0},
    {"8051",
     MAIN(
         "call first\n call second\n") ".routine first, body\n inc a\n.falls_into tail\n.endroutine\n"
                                       ".routine second, body\n dec a\n.falls_into tail\n.endroutine\n.routine tail, body\n ret\n.endroutine\n",
     "11 04 11 06 04 22 14 80 FC --", 0},
    {"8051",
     MAIN(
         "call middle\n call step_1") ".routine whole, body\nloop: nop\nmiddle: sjmp loop\n.endroutine\n"
                                      ".routine steps, body\nloop:\n.rept 2, n\nstep_##n: inc a\n.endr\n.endroutine\n",
     "11 05 11 08 00 80 FD 04 04 --", 0},
    {"8051",
     ".macro stub from, to\n.routine stub_##from##_##to, bank\n mov b, #to\n.endroutine\n call stub_##from##_##to\n.endm\n" MAIN(
         "stub 1, 2\n stub 1, 2\n stub 1, 3"),
     "11 06 11 06 11 09 75 F0 02 75 F0 03 --", 0},
    {"8051", ".rept 3, n\n.routine drop_##n, args\n.byte n\n.endroutine\n.endr\n" MAIN("jmp drop_2"),
     "80 00 02 --", 0},
    {"8051",
     ".variable one, 1, near\n.variable two, 1, near\n.routine user, body\n inc two\n.endroutine\n" MAIN(
         ".byte used(two)\n call user\n.byte used(one), used(two)"),
     "00 11 05 00 01 05 08 --", 0},
    {"8051", MAIN(".vector 0\n ljmp target\n.endvector\n ret"), "22 --", 0},
    {"6801",
     ".variable psp, 2, near\n.variable wide, 2\n" MAIN(
         " ldx psp\n stx wide\n inc psp + 1\n ldx >psp\n lda a count + 1,x"),
     "DE 20 FF 01 00 7C 00 21 FE 00 20 A6 04 --", 0},
    {"6801", MAIN("beq far\n bra far\n bsr far\n bne target\n jmp target\n jsr target\n.space 200\nfar:"),
     "26 03 7E 80 DB 7E 80 DB BD 80 DB 26 F3 7E 80 00 BD 80 00", 0},
    {"6801", MAIN("ldaa #high(target + 258)\n ldab #low(target + 258)\n fdb *+2"), "86 81 C6 02 80 06 --", 0},
};

static void test_expansions(void)
{
    for (const case_t *row = expansions; row < expansions + G_N_ELEMENTS(expansions); row++)
        expect_bytes(link_main(row->cpu, row->text), "main", row->expected);
}

static const case_t failures[] = {
    {"8051", MAIN("nop\n mov a, nowhere"), "lib.asm:3: nowhere is not defined", FAILURE_INPUT},
    {"8051", MAIN("mov a, #count * 100"), "lib.asm:2: the byte is 300", FAILURE_INPUT},
    {"8051", MAIN("mov @r0, @r1"), "lib.asm:2: mov has no form", FAILURE_INPUT},
    {"8051", MAIN("sjmp far\n.space 200\nfar:"), "lib.asm:2: the target is 200 bytes away", FAILURE_INPUT},
    {"8051", MAIN(".if 1 / (count - 3)\n.endif"), "lib.asm:2: division by zero", FAILURE_INPUT},
    {"8051", MAIN(".if 1\n"), "lib.asm:4: expected .endif, for the block from line 2", FAILURE_INPUT},
    {"8051", MAIN("main 1, 2, 3"), "nested deeper than the limit of 64", FAILURE_INPUT},
    {"8051", MAIN(".rept 2000000000\n.endr"), "more than the limit of 1000000 statements", FAILURE_INPUT},
    {"8051", ".macro main size\n.endm\n", "lib.asm:1: main cannot have the parameter size", FAILURE_INPUT},
    {"8051", " nop\n", "lib.asm:1: code and data belong inside a macro or a routine", FAILURE_INPUT},
    {"8051", MAIN(".error \"only \", count, \" left\""), "lib.asm:2: only 3 left", FAILURE_INPUT},
    {"8051", MAIN(".unsupported \"needs \", BANKS + 1, \" banks\""), "needs 4 banks", FAILURE_UNSUPPORTED},
    {"8051", ".variable big, 121, near\n" MAIN("inc big"), "need 121 bytes, and direct internal RAM has 120",
     FAILURE_NOFIT},
    {"6800", MAIN("pshx"), "lib.asm:2: PSHX is a 6801 instruction", FAILURE_INPUT},
    {"6801", MAIN(".space 32753"), "the code needs 32753 bytes, and the ROM has 32752", FAILURE_NOFIT},
};

static void link_case(void *context)
{
    const case_t *row = context;
    link_main(row->cpu, row->text);
}

static void test_failures(void)
{
    for (const case_t *row = failures; row < failures + G_N_ELEMENTS(failures); row++)
        assembling_expect_failure(link_case, (void *)row, row->kind, row->expected);
}

static void test_causes_and_writes(void)
{
    const asm_library_t *library;
    asm_unit_t *unit = unit_for(
        "6801",
        MAIN(
            ".cause args\n.pinned\n.count_call\n bsr outer\n nop") ".routine outer, bank\n inx\n jmp inner\n.endroutine\n"
                                                                   ".routine inner, frame\n pulb\n.endroutine\n",
        0, &library);
    unit->place = (place_t){"work.c", 7, 0};
    g_assert_cmphex(expand_in(unit, library, "main", 0), ==, M6801_SP | M6801_X | M6801_Z | M6801_B);
    g_assert_true(unit->cause == CAUSE_BODY && !unit->pinned);
    const program_t *program = asm_link(unit, &(program_stacks_t){0});
    const asm_record_t *const *records = program->instructions.items;
    g_assert_cmpuint(program->instructions.count, ==, 5);
    g_assert_true(records[0]->cause == CAUSE_ARGS && records[0]->pinned && records[0]->counts_call);
    g_assert_true(!records[1]->counts_call && records[1]->place.line == 7);
    g_assert_true(records[2]->cause == CAUSE_BANK && !records[2]->pinned && records[2]->place.line == 9);
    g_assert_true(records[4]->cause == CAUSE_FRAME);
}

static void test_banks_and_sizes(void)
{
    const asm_library_t *library;
    asm_unit_t *unit = unit_for(
        "8051",
        ".variable sp2, 1, near\n.variable scratch, 4, startup\n" MAIN(
            ".byte bank(_one), bank(_two), bank(target)\n"
            ".word _table, scratch, hardware_start, page_start, __data_cells") ".macro one\n jmp _two\n.endm\n.macro two\n ret\n.endm\n",
        3, &library);
    expand_in(unit, library, "main", 0);
    expand_in(unit, library, "one", 1);
    expand_in(unit, library, "two", 2);
    asm_open_section(unit, "table", ASM_SECTION_DATA, 0);
    asm_label(unit, asm_symbol(unit, "_table"));
    asm_data(unit, asm_number(0x1234), 2);
    program_stacks_t stacks = {0};
    *VECTOR_ADD(arena, stacks) = (program_stack_t){"hardware", .watch = {.space = EMU_INTERNAL}};
    *VECTOR_ADD(arena, stacks) = (program_stack_t){
        "page", {EMU_POINTER_MEMORY, .pointer_cells = 1, .space = EMU_DATA}, "sp2", .align_cells = 256};
    const program_t *program = asm_link(unit, &stacks);
    expect_bytes(program, "main", "01 02 00 01 00 01 02 00 09 02 00 00 02 34 12 --");
    g_assert_cmphex(address_of(program, "one"), ==, 0x18000);
    g_assert_cmphex(address_of(program, "two"), ==, 0x28002);
    g_assert_cmpuint(program->code_bytes, ==, 13 + 2 + 1 + 2);
    g_assert_cmpuint(program->common_bytes, ==, 13 + 2);
    g_assert_cmpuint(program->data_bytes, ==, 2 + 1);
    g_assert_cmpuint(program->near_bytes, ==, 1);
    g_assert_cmpuint(program->stacks.items[0].watch.cells, ==, 256 - 9);
    g_assert_cmpuint(program->stacks.items[1].watch.cells, ==, 256);
    g_assert_cmpuint(program->stacks.items[1].watch.pointer_address, ==, 8);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    arena = arena_new();
    g_test_add_func("/library/expansions", test_expansions);
    g_test_add_func("/library/failures", test_failures);
    g_test_add_func("/library/causes-and-writes", test_causes_and_writes);
    g_test_add_func("/library/banks-and-sizes", test_banks_and_sizes);
    int status = g_test_run();
    arena_free(arena);
    return status;
}

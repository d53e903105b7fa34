/* The shared optimiser, without any CPU's own rules. Each case is 6801 code, and the expected bytes are
 * worked by hand from the data sheet. */
#include "bench/asm/library.h"
#include "bench/asm/link.h"
#include "bench/asm/m6801/encode.h"
#include "bench/codegen/peephole.h"
#include "bench/tests/support/assembling.h"

typedef struct {
    const char *name, *code, *expected;
} case_t;

static const case_t cases[] = {
    {"dead-chain", "ldaa #1\n inca\n ldab #2\n rts", "C6 02 39 --"},
    {"store", "ldaa #1\n staa 0,x\n rts", "86 01 A7 00 39 --"},
    {"live-round-a-loop", "ldaa #3\ntop: incb\n deca\n bne top\n rts", "86 03 5C 4A 26 FC 39 --"},
    {"flag-for-a-branch", "tsta\n beq out\n incb\nout: rts", "4D 27 01 5C 39 --"},
    {"pinned", ".pinned\n ldaa 0,x\n bra out\nout: rts", "A6 00 20 00 39 --"},
    {"jump-to-next", "tsta\n beq out\nout: rts", "39 --"},
    {"branch-over-jump", "top: decb\n beq out\n bra top\nout: rts", "5A 26 FD 39 --"},
    {"jump-to-jump", "top: decb\n beq hop\n rts\nhop: bra top", "5A 27 FD 39 --"},
    {"jump-to-return", "beq other\n incb\n bra out\nother: decb\nout: rts", "27 02 5C 39 5A 39 --"},
    {"unreachable", "rts\n incb\n rts", "39 --"},
    {"endless-loop", "top: bra top", "20 FE --"},
    {"label-in-a-table", "jmp 0,x\n fdb one\none: incb\n rts", "6E 00 80 04 5C 39 --"},
    {"counted-jump", "top: beq top + 4\n inca\n inca\n rts", "27 02 4C 4C 39 --"},
};

static bool invert(asm_record_t *branch)
{
    m6801_rewrite(branch, m6801_opposite(m6801_mnemonic_of(branch)), m6801_operand_of(branch));
    return true;
}

static void test_case(const void *data)
{
    const case_t *row = data;
    arena_t *arena = arena_new();
    const target_t *target = target_find("6801");
    emu_machine_t machine = emu_default_machine(target->cpu);
    machine.bank_mask = 0;
    asm_source_t source = {arena_printf(arena, ".macro main\n %s\n.endm\n", row->code), {"case.asm", 1, 0}};
    const asm_library_t *library = asm_library_read(arena, target, &source, 1, NULL, 0, NULL);
    asm_unit_t *unit = asm_unit_new(arena, target, &machine);
    asm_use_library(unit, library);
    asm_section_t *section = asm_open_section(unit, "main", ASM_SECTION_CODE, 0);
    section->root = true;
    asm_expand(unit, asm_library_macro(library, "main"), NULL, 0);

    peephole_optimise(
        unit, section,
        &(peephole_rules_t){.always_live = M6801_SP, .live_at_exit = M6801_B, .invert = invert});
    const program_t *program = asm_link(unit, &(program_stacks_t){0});
    size_t count = (strlen(row->expected) + 1) / 3;
    g_assert_cmpstr(assembling_hex(arena, program->image, target->flat_code.start, count), ==, row->expected);
    arena_free(arena);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const case_t *row = cases; row < cases + G_N_ELEMENTS(cases); row++) {
        g_autofree char *path = g_strconcat("/peephole/", row->name, NULL);
        g_test_add_data_func(path, row, test_case);
    }
    return g_test_run();
}

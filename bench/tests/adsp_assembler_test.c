/* The ADSP-21xx's assembler, disassembler and image formats. The words in `known_words` agree with MAME's
 * disassembler or with the Open21xx assembler; the others are worked from the instruction formats. */
#include "bench/asm/adsp21xx/encode.h"
#include "bench/asm/file.h"
#include "bench/base/files.h"
#include "bench/tests/support/assembling.h"

#include <glib/gstdio.h>

static arena_t *arena;
static char *folder;

static program_t *assemble(const char *text)
{
    emu_machine_t machine = emu_default_machine(EMU_ADSP21XX);
    return asm_file_text(arena, target_find("adsp21xx"), &machine, arena_printf(arena, "%s/t.dsp", folder),
                         text, NULL)
        .program;
}

static uint32_t cell_at(const image_t *image, emu_space_t space, emu_address_t address)
{
    const uint32_t *cell = image_cell(image, space, address);
    return cell ? *cell : UINT32_MAX;
}

static const struct {
    const char *text;
    uint32_t word;
} known_words[] = {
    {"MR=MR+MX0*MY0(SS), MX0=DM(I0,M1), MY0=PM(I4,M5);", 0xE90011},
    {"JUMP 0x123;", 0x18123F},
    {"DM(I1,M1)=0x1234;", 0xA12345},
    {"IF NE CALL 0x123;", 0x1C1231},
    {"AY0=DM(0x1234);", 0x812344},
    {"IF NOT CE JUMP 0x123;", 0x18123E},
    {"DM(0x3800)=I7;", 0x9B8003},
    {"DO 0x123 UNTIL CE;", 0x14123E},
    {"DM(I0,M1)=AR, AR=AX0+AY0;", 0x6A60A1},
    {"DO 0x123 UNTIL EQ;", 0x141231},
    {"DM(I7,M7)=AX0;", 0x78000F},
    {"DO 0x123;", 0x14123F},
    {"AY0=DM(I7,M5);", 0x70004D},
    {"JUMP (I6);", 0x0B008F},
    {"MY0=PM(I5,M5);", 0x500065},
    {"CALL (I7);", 0x0B00DF},
    {"PM(I5,M5)=AR;", 0x5800A5},
    {"RTS;", 0x0A000F},
    {"RTI;", 0x0A001F},
    {"AR=0x1234;", 0x41234A},
    {"IF EQ RTS;", 0x0A0000},
    {"M7=-1;", 0x3BFFF7},
    {"MODIFY(I7,M5);", 0x09001D},
    {"CNTR=10;", 0x3C00A5},
    {"OWRCNTR=5;", 0x3C005D},
    {"M6=I7;", 0x0D0A63},
    {"I0=AR;", 0x0D040A},
    {"AR=AR+AY1, AY0=AR;", 0x2A6A4A},
    {"MR1=TOPPCSTACK;", 0x0D03CF},
    {"AR=AX0+AY0;", 0x22600F},
    {"TOPPCSTACK=I7;", 0x0D0EF3},
    {"IF LT AF=AR-AY1;", 0x26EA04},
    {"ENA SEC_REG;", 0x0C0030},
    {"AR=PASS 0;", 0x22180F},
    {"AR=PASS AX0;", 0x22780F},
    {"ENA BIT_REV, DIS AV_LATCH;", 0x0C02C0},
    {"MR=MR+MX0*MY0(RND);", 0x20400F},
    {"PUSH STS;", 0x040002},
    {"MR=0;", 0x20980F},
    {"POP CNTR, POP PC, POP LOOP;", 0x04001C},
    {"SR=NORM AR(HI), MY0=DM(I3,M0);", 0x12426C},
    {"DIVS AY1,AX0;", 0x060800},
    {"DIVQ AX0;", 0x071000},
    {"SR=LSHIFT SI(LO), MY0=PM(I5,M5);", 0x111065},
    {"IF MV SAT MR;", 0x050000},
    {"SR=LSHIFT SI(HI), MY0=MY1;", 0x100067},
    {"IF FLAG_IN JUMP 0x123;", 0x031232},
    {"SR=ASHIFT AR BY -1(LO);", 0x0F32FF},
    {"RESET FLAG_OUT;", 0x02002F},
    {"SE=EXP MR1(HI);", 0x0E640F},
    {"SB=EXPADJ SI;", 0x0E780F},
    {"IDLE;", 0x028000},
    {"AR=AR-1;", 0x22E21F},
    {"NONE=AX0-AY0;", 0x2AE0AA},
    {"AR=SETBIT 2 OF AX0;", 0x23A09F},
    {"IO(511)=AX1;", 0x019FF1},
    {"MR=MX0*MX0(SS);", 0x20801F},
    {"PMOVLAY=1;", 0x34001E},
    {"ENA INTS;", 0x040060},
    {"DMOVLAY=AR;", 0x0D04FA},
    {"AR=AX0+3;", 0x22E07F},
};

static void test_known_words(void)
{
    for (size_t row = 0; row < G_N_ELEMENTS(known_words); row++)
        g_assert_cmphex(cell_at(assemble(known_words[row].text)->image, EMU_CODE, 0), ==,
                        known_words[row].word);
}

static void test_other_spellings(void)
{
    static const char *const pairs[][2] = {
        {"ar = ay0 + ax0;", "AR=AX0+AY0;"},
        {"AR = AX0 - 4 + 2;", "AR=AX0-2;"},
        {"AR = -AX0 + AY1 + c - 1;", "AR=AY1-AX0+C-1;"},
        {".CONST n = 3; AR = AX0 + n + 1 + C;", "AR=AX0+4+C;"},
        {".CONST n = 3; SR = LSHIFT SI BY -n (hi);", "SR=LSHIFT SI BY -3(HI);"},
        {"AR = CLRBIT 0 OF AR;", "AR = AR AND 0xFFFE;"},
        {"MR = MY0 * MX1 (su);", "MR=MX1*MY0(US);"},
        {"MY0=PM(I4,M5), MX0=DM(I0,M1), MR=0;", "MR=0, MX0=DM(I0,M1), MY0=PM(I4,M5);"},
        {"AR = AX0 + AY0, DM(I0,M1) = AR;", "DM(I0,M1)=AR, AR=AX0+AY0;"},
        {"ENA SEC_REG, GO_MODE;", "ENA G_MODE, ENA SEC_REG;"},
        {"M7 = 0xFFFF;", "M7=-1;"},
        {"reset: loop: DO loop\n UNTIL { gap } ce;", "DO 0 UNTIL CE;"},
        {"nop; set: AR = set + 1; JUMP set;", "NOP; AR = 2; JUMP 1;"},
    };
    for (size_t row = 0; row < G_N_ELEMENTS(pairs); row++)
        g_assert_cmpstr(assembling_hex(arena, assemble(pairs[row][0])->image, 0, 3), ==,
                        assembling_hex(arena, assemble(pairs[row][1])->image, 0, 3));
}

static void assemble_for_failure(void *text)
{
    assemble(text);
}

static void test_errors(void)
{
    static const char *const rows[][2] = {
        {"NOP;\nAR = AX0 + AX1;",
         "t.dsp:2: AX0 and AX1 cannot be operands together: one must be AY0, AY1 or AF"},
        {"AR = AY0 + AY1;", "one must be AX0, AX1, AR"},
        {"AR = MX0 + AY0;", "the ALU's X operand is"},
        {"AR = AX0 + 7 + 4;", "an ALU constant is a power of two"},
        {"AX0 = AX0 + AY0;", "AX0 cannot take the result"},
        {"AR = AX0 * AY0;", "the ALU has no such operation"},
        {"MR = MX0 * MY0;", "a product ends in (SS)"},
        {"SR = LSHIFT SI BY 200 (HI);", "the shift count is 200"},
        {"SE = LSHIFT SI (HI);", "goes to SR"},
        {"IF EQ SR = LSHIFT SI BY 1 (HI);", "a shift BY takes no condition"},
        {"IF EQ AR = AX0;", "cannot be conditional"},
        {"AR = AF;", "AR = PASS AF"},
        {"AX0 = DM(I0, M4);", "I0-I3 go with M0-M3"},
        {"AX0 = PM(I0, M0);", "only I4-I7 reach program memory"},
        {"DM(I0, M0) = I1;", "only a data register"},
        {"DM(5) = 3;", "through an I register"},
        {"AR = AX0 + AY0, AR = DM(I0, M0);", "write the same register"},
        {"I0 = 0x4000;", "14 bits"},
        {"JUMP (I0);", "only I4-I7"},
        {"SSTAT = AR;", "read-only"},
        {"ENA SEC_REG, POP PC;", "cannot be combined"},
        {".VAR/DM b[2]; .INIT b: 1, 2, 3;", "room for 2 of these 3"},
        {".VAR/DM/CIRC/ABS=4 b[5];", "multiple of 8"},
    };
    for (size_t row = 0; row < G_N_ELEMENTS(rows); row++)
        assembling_expect_failure(assemble_for_failure, (void *)rows[row][0], FAILURE_INPUT, rows[row][1]);
}

/* The words go in batches, through the disassembler and back; gives how many needed no .WORD. */
static uint32_t round_trip(uint32_t first, uint32_t end, uint32_t stride)
{
    enum { BATCH = 0x2000 };
    uint32_t spelled = 0;
    for (; first < end; first += BATCH * stride) {
        GString *text = arena_string(arena);
        uint32_t count = 0;
        for (uint32_t word = first; word < end && count < BATCH; word += stride, count++) {
            emu_instruction_t instruction = emu_disassemble(EMU_ADSP21XX, 0, &word);
            spelled += instruction.text[0] != '.';
            g_string_append_printf(text, "%s\n", instruction.text);
        }
        const image_t *image = assemble(text->str)->image;
        for (uint32_t index = 0; index < count; index++)
            g_assert_cmphex(cell_at(image, EMU_CODE, index), ==, first + index * stride);
        arena_clear(arena);
    }
    return spelled;
}

/* With -m thorough, all 16,777,216 words. */
static void test_round_trip(void)
{
    round_trip(0, 0x1000000, g_test_thorough() ? 1 : 211);
    round_trip(0x20000F, 0x280000, 0x10);
    round_trip(0x0C0000, 0x0D0000, 4);
    g_assert_cmpuint(round_trip(0x0E000F, 0x0F0000, 0x100), ==, 16 * 7); /* functions and operands */
    g_assert_cmpuint(round_trip(0x040000, 0x040080, 1), ==, 3 * 8 * 3 - 1);
    g_assert_cmpuint(round_trip(0x0D0000, 0x0D1000, 1), ==, 55 * 54 + 2 * 42);
    for (uint32_t format = 0; format < 0x0C0000; format += 0x8000)
        round_trip(format, format + 0x100, 1);
    for (size_t row = 0; row < G_N_ELEMENTS(known_words); row++)
        g_assert_cmpuint(round_trip(known_words[row].word, known_words[row].word + 1, 1), ==, 1);
}

static const char *write_file(const char *name, const void *bytes, size_t length)
{
    const char *path = arena_printf(arena, "%s/%s", folder, name);
    file_write(path, bytes, length);
    return path;
}

static uint32_t address_of(const image_t *image, const char *name)
{
    return image_symbol(image, name)->address;
}

static void test_asm21(void)
{
    const char *data = write_file("taps.dat", "7FFF00\r\n800000\r\n", 16);
    const image_t *image = assemble(".MODULE/RAM/ABS=0x10/BOOT=0 filter;\n.CONST n = 5;\n"
                                    ".VAR/DM/RAM x, y[3];\n.VAR/RAM/CIRC/SEG=int_dm line[n];\n"
                                    ".VAR/PM/ABS=0x100 taps[2], table;\n.PORT dac;\n.ENTRY start;\n"
                                    ".INIT taps: <taps.dat>;\n.INIT Y[1]: H#12, -1;\n.INIT table: ^start;\n"
                                    "start: I0 = ^line; L0 = %line; DM(dac) = AR;\n.ENDMOD;\n")
                               ->image;
    g_assert_cmphex(address_of(image, "start"), ==, 0x10);
    g_assert_cmphex(address_of(image, "line") % 8, ==, 0);
    g_assert_cmphex(cell_at(image, EMU_CODE, 0x10), ==, 0x340000 | address_of(image, "line") << 4);
    g_assert_cmphex(cell_at(image, EMU_CODE, 0x11), ==, 0x340058);
    g_assert_cmpstr(assembling_hex(arena, image, 0x100, 3), ==, "7FFF00 800000 1000");
    g_assert_cmphex(cell_at(image, EMU_DATA, address_of(image, "x") + 2), ==, 0x12);
    g_assert_cmphex(cell_at(image, EMU_DATA, address_of(image, "x") + 3), ==, 0xFFFF);
    g_remove(data);
}

static void test_visualdsp(void)
{
    const char *data = write_file("in.dat", "10, -2\n0x30\n", 12);
    const image_t *image =
        assemble(
            "#define N 3\n.SECTION/DM data1;\n.VAR a = 1, b[N] = \"in.dat\";\n.VAR = 5;\n.VAR/CIRC c[] = {7, 8, 9};\n"
            ".SECTION/PM program;\nstart: I0 = b; L0 = LENGTH(c); // both\n"
            ".SECTION/PM coefficients;\n.VAR k = 0x1234;\n.VAR/INIT24 w = 0x123456;\n"
            ".SECTION/PM interrupts;\nJUMP start;\n.SECTION/PM program;\nRTS;\n")
            ->image;
    uint32_t start = address_of(image, "start");
    g_assert_cmphex(cell_at(image, EMU_CODE, 0), ==, 0x18000F | start << 4);
    g_assert_cmpstr(assembling_hex(arena, image, start + 1, 2), ==, "340038 A000F");
    g_assert_cmpstr(assembling_hex(arena, image, address_of(image, "k"), 2), ==, "123400 123456");
    g_assert_cmphex(cell_at(image, EMU_DATA, address_of(image, "a") + 2), ==, 0xFFFE);
    g_assert_cmphex(cell_at(image, EMU_DATA, address_of(image, "a") + 4), ==, 5);
    g_assert_cmphex(address_of(image, "c") % 4, ==, 0);
    g_assert_cmphex(cell_at(image, EMU_DATA, address_of(image, "c") + 2), ==, 9);
    g_remove(data);
}

static const image_t *read_image(const char *name, const void *bytes, size_t length)
{
    const char *path = write_file(name, bytes, length);
    const image_t *image = image_read(arena, target_find("adsp21xx"), path);
    g_remove(path);
    return image;
}

static void test_images(void)
{
    static const char exe[] = "\033\033i\n@PA\n0000\n18004F\n#00000000000\n@PA\n12000\n0A000F\n#00000000000\n"
                              "@DA\n3800\n1234\nFFFF\n#00000000000\n\033\033o\n";
    const image_t *image = read_image("a.exe", exe, strlen(exe));
    g_assert_cmphex(cell_at(image, EMU_CODE, 0x12000), ==, 0x0A000F);
    g_assert_cmphex(cell_at(image, EMU_DATA, 0x3801), ==, 0xFFFF);
    const char *path = write_file("b.exe", "", 0);
    image_write(arena, image, path);
    g_assert_cmpstr(file_read(arena, path, sizeof exe, &(size_t){0}), ==, exe);
    g_remove(path);

    static const char booted[] = "@BO\r\n0000\r\n41234A\r\n#123\r\n@BO\r\n0800\r\n000000\r\n#0\r\n";
    g_assert_cmpstr(assembling_hex(arena, read_image("c.exe", booted, strlen(booted)), 0, 2), ==,
                    "41234A --");

    uint8_t rom[48] = {0x18, 0x00, 0x4F, 0x00, 0x41, 0x23, 0x4A};
    g_assert_cmpstr(assembling_hex(arena, read_image("plain.bin", rom, sizeof rom), 0, 2), ==, "18004F 4123");
    for (size_t pad = 7; pad < sizeof rom; pad += 4)
        rom[pad] = 0xFF;
    g_assert_cmpstr(assembling_hex(arena, read_image("boot.bin", rom, sizeof rom), 0, 2), ==,
                    "18004F 41234A");
}

static void test_effects(void)
{
    const program_t *program = assemble("MR1 = PM(I4, M5); IF LT AF = AX0 - AY0; MR = 0; CALL (I6);");
    const register_set_t pointer = ADSP_BIT(ADSP_I4) | ADSP_BIT(ADSP_M5) | ADSP_BIT(ADSP_L4);
    const register_set_t high_mr = ADSP_BIT(ADSP_MR1) | ADSP_BIT(ADSP_MR2),
                         result = ADSP_BIT(ADSP_AF) | ADSP_BIT(ADSP_ASTAT);
    const register_set_t expected[][2] = {
        {pointer, high_mr | ADSP_BIT(ADSP_PX) | ADSP_BIT(ADSP_I4)},
        {result | ADSP_BIT(ADSP_AX0) | ADSP_BIT(ADSP_AY0), result},
        {0, high_mr | ADSP_BIT(ADSP_MR0) | ADSP_BIT(ADSP_MV)},
        {ADSP_BIT(ADSP_I6), 0},
    };
    for (size_t row = 0; row < G_N_ELEMENTS(expected); row++) {
        asm_effects_t effects = adsp21xx_isa.effects(program->instructions.items[row]);
        g_assert_cmphex(effects.reads, ==, expected[row][0]);
        g_assert_cmphex(effects.writes, ==, expected[row][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    arena = arena_new();
    folder = g_dir_make_tmp(NULL, NULL);
    g_test_add_func("/adsp/known-words", test_known_words);
    g_test_add_func("/adsp/other-spellings", test_other_spellings);
    g_test_add_func("/adsp/errors", test_errors);
    g_test_add_func("/adsp/round-trip", test_round_trip);
    g_test_add_func("/adsp/asm21", test_asm21);
    g_test_add_func("/adsp/visualdsp", test_visualdsp);
    g_test_add_func("/adsp/images", test_images);
    g_test_add_func("/adsp/effects", test_effects);
    int status = g_test_run();
    g_rmdir(folder);
    g_free(folder);
    arena_free(arena);
    return status;
}

/* The directives with which a whole file says where things go, in Motorola's, Intel's, Keil's, sdas's,
 * crasm's and dasm's words, and those that concern only a listing or a linker. */
#include "bench/asm/reader.h"

/* The 8051's bits are counted in the space of its registers, where nothing else is ever placed. */
#define BIT_SPACE EMU_IO
enum { FIRST_BIT_BYTE = 0x20, LAST_BIT_BYTE = 0x2F, BANK_SHIFT = 16 };
static const char *const bit_segment = "bits", *const bit_byte_segment = "bytes of bits";

static unsigned bank_at(const asm_unit_t *unit, emu_address_t address)
{
    const emu_machine_t *machine = &unit->machine;
    uint32_t select = address >> BANK_SHIFT;
    bool in_window = (address & 0xFFFF) - machine->window_start < machine->window_cells;
    return in_window && select ? select + 1 - unit->target->first_bank_select : 0;
}

asm_section_t *asm_file_section(asm_parser_t *parser, const char *name, emu_space_t space, int32_t origin)
{
    asm_unit_t *unit = parser->unit;
    const emu_machine_t *machine = &unit->machine;
    unsigned bank = space == EMU_CODE ? unit->reading->bank : 0;
    asm_section_kind_t kind = space == EMU_CODE   ? ASM_SECTION_CODE
                              : space == EMU_DATA ? ASM_SECTION_ZERO
                                                  : ASM_SECTION_NEAR;
    asm_section_t *section = asm_open_section(unit, name, origin < 0 ? kind : ASM_SECTION_ABSOLUTE, bank);
    section->space = space;
    section->root = section->as_written = true;
    section->startup = space == BIT_SPACE;
    if (origin < 0)
        return section;
    section->origin = (uint32_t)origin;
    if (bank && section->origin - machine->window_start < machine->window_cells)
        section->origin |= (bank - 1 + unit->target->first_bank_select) << BANK_SHIFT;
    else
        section->bank = space == EMU_CODE ? bank_at(unit, section->origin) : 0;
    if (section->origin >> BANK_SHIFT &&
        (!section->bank || section->origin >> BANK_SHIFT > machine->bank_mask))
        fail_at(parser->place, "0x%X is not an address, nor one in a bank of this machine", section->origin);
    return section;
}

static int32_t parse_origin(asm_parser_t *parser)
{
    int32_t origin = asm_parse_constant(parser);
    if (origin < 0)
        fail_at(parser->place, "the origin is %d, which is not an address", origin);
    return origin;
}

static void remember(asm_unit_t *unit, const char *key)
{
    g_hash_table_insert(unit->reading->segments, (void *)key, unit->section);
}

static bool resume(asm_unit_t *unit, const char *key)
{
    asm_section_t *section = g_hash_table_lookup(unit->reading->segments, key);
    if (section)
        unit->section = section;
    return section != NULL;
}

static void origin(asm_parser_t *parser)
{
    asm_unit_t *unit = parser->unit;
    const asm_section_t *before = unit->section;
    int32_t address = parse_origin(parser);
    if (asm_accept(parser, ',')) /* dasm's filler */
        asm_parse_value(parser);
    asm_file_section(parser, before->name, before->space, address);
    remember(unit, before->name);
}

/* LABEL ORG $100 names the new address. */
static void labelled_origin(asm_parser_t *parser)
{
    asm_section_t *before = parser->unit->section;
    asm_record_t *label = before->last;
    origin(parser);
    if (!label || label->kind != ASM_LABEL || label->place.line != parser->place.line ||
        label->place.file != parser->place.file || label->operands[0].symbol == parser->reader->here)
        return;
    asm_symbol_t *symbol = label->operands[0].symbol;
    asm_remove(before, label);
    symbol->label = NULL;
    asm_label(parser->unit, symbol);
}

static void bank(asm_parser_t *parser)
{
    asm_unit_t *unit = parser->unit;
    uint32_t number = asm_parse_count(parser);
    unsigned last =
        unit->machine.bank_mask ? unit->machine.bank_mask + 1 - unit->target->first_bank_select : 0;
    if (number > MIN(last, unit->target->max_banks))
        fail_at(parser->place, "there is no bank %u: this machine has %u", number,
                MIN(last, unit->target->max_banks));
    unit->reading->bank = number;
    const char *name = arena_printf(unit->arena, "bank %u", number);
    if (!resume(unit, name)) {
        asm_file_section(parser, name, EMU_CODE, -1);
        remember(unit, name);
    }
}

/* Opens a relocatable segment, or goes back to it. All relocatable bits are in one. */
static void enter_segment(asm_parser_t *parser, const char *name, emu_space_t space)
{
    name = space == BIT_SPACE ? bit_segment : name;
    if (resume(parser->unit, name))
        return;
    asm_file_section(parser, name, space, space == BIT_SPACE ? 0 : -1);
    remember(parser->unit, name);
}

static bool space_named(const asm_parser_t *parser, const char *lower, emu_space_t *space)
{
    static const struct {
        const char *name;
        emu_space_t space;
    } spaces[] = {
        {"code", EMU_CODE},     {"cseg", EMU_CODE},     {"text", EMU_CODE},      {"xdata", EMU_DATA},
        {"xseg", EMU_DATA},     {"pag", EMU_DATA},      {"bss", EMU_DATA},       {"data", EMU_INTERNAL},
        {"dseg", EMU_INTERNAL}, {"oseg", EMU_INTERNAL}, {"idata", EMU_INTERNAL}, {"iseg", EMU_INTERNAL},
        {"sseg", EMU_INTERNAL}, {"bit", BIT_SPACE},     {"bseg", BIT_SPACE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spaces); i++) {
        if (strcmp(lower + (lower[0] == '.'), spaces[i].name) == 0) {
            bool has_space = parser->unit->target->space_letters[spaces[i].space];
            *space = has_space ? spaces[i].space : EMU_DATA;
            return true;
        }
    }
    return false;
}

static void enter_absolute_segment(asm_parser_t *parser, const char *name)
{
    emu_space_t space = EMU_CODE;
    space_named(parser, name, &space);
    name = space == EMU_CODE ? "code" : name;
    bool has_origin = asm_accept_name(parser, "at") || parser->token->kind != TOKEN_END;
    if (!has_origin && resume(parser->unit, name))
        return;
    asm_file_section(parser, name, space, has_origin ? parse_origin(parser) : 0);
    remember(parser->unit, name);
}

/* Intel's CSEG, DSEG, XSEG, ISEG or BSEG, with or without AT. */
static void absolute_segment(asm_parser_t *parser)
{
    enter_absolute_segment(parser, parser->reader->statement->keyword->lower);
}

/* All BITADDRESSABLE segments are one, from the first byte that has bits. */
static void enter_bit_bytes(asm_parser_t *parser)
{
    if (resume(parser->unit, bit_byte_segment))
        return;
    asm_file_section(parser, bit_byte_segment, EMU_INTERNAL, FIRST_BIT_BYTE);
    remember(parser->unit, bit_byte_segment);
}

/* NAME SEGMENT CODE declares it, and RSEG NAME enters it. The assembler AS has SEGMENT CODE for CSEG. */
static void declare_segment(asm_parser_t *parser)
{
    asm_unit_t *unit = parser->unit;
    asm_token_t name = asm_defined_name(parser->reader);
    asm_section_t *before = unit->section;
    emu_space_t space;
    if (name.kind == TOKEN_NAME && parser->token->kind == TOKEN_END &&
        space_named(parser, name.word->lower, &space)) {
        enter_absolute_segment(parser, name.word->lower);
        return;
    }
    if (name.kind != TOKEN_NAME || parser->token->kind != TOKEN_NAME ||
        !space_named(parser, parser->token->word->lower, &space))
        asm_expected(parser, "CODE, DATA, IDATA, XDATA or BIT");
    parser->token++;
    const char *key = arena_printf(unit->arena, "segment %s", name.word->lower);
    if (asm_accept_name(parser, "bitaddressable"))
        enter_bit_bytes(parser);
    else
        enter_segment(parser, key, space);
    remember(unit, key);
    if (asm_accept_name(parser, "page"))
        unit->section->align_cells = 0x100;
    asm_parse_rest(parser);
    asm_symbol_t *symbol = asm_symbol_of(parser->reader, &name);
    asm_note_spelling(unit, symbol);
    asm_label(unit, symbol);
    unit->section = before;
}

static void relocatable_segment(asm_parser_t *parser)
{
    const asm_word_t *name = asm_expect_name(parser);
    if (!resume(parser->unit, arena_printf(parser->unit->arena, "segment %s", name->lower)))
        fail_at(parser->place, "no SEGMENT directive has declared %s", name->text);
}

/* sdas's .area NAME (ABS, DATA), and .section NAME. */
static void area(asm_parser_t *parser)
{
    asm_unit_t *unit = parser->unit;
    const asm_word_t *name = asm_expect_name(parser);
    emu_space_t space = EMU_CODE;
    space_named(parser, name->lower, &space);
    bool absolute = false;
    for (; parser->token->kind != TOKEN_END; parser->token++) {
        if (parser->token->kind == TOKEN_NAME && !space_named(parser, parser->token->word->lower, &space))
            absolute |= strcmp(parser->token->word->lower, "abs") == 0;
    }
    unit->reading->sdas |= unit->target->isa->syntax->dialect == DIALECT_INTEL;
    if (resume(unit, name->text))
        return;
    const char *digit = name->lower + strcspn(name->lower, "0123456789");
    bool is_numbered = digit[0] && !digit[1];
    bool is_register_bank = is_numbered && g_str_has_prefix(name->lower, "reg_bank_");
    unit->reading->bank = is_numbered && g_str_has_prefix(name->lower, "bank") ? *digit - '0' : 0;
    if (strcmp(name->lower, "bit_bank") == 0) /* SDCC's bit registers */
        asm_file_section(parser, name->text, space, LAST_BIT_BYTE);
    else if (absolute || is_register_bank)
        asm_file_section(parser, name->text, space, is_register_bank ? (*digit - '0') * 8 : 0)->startup |=
            is_register_bank;
    else
        enter_segment(parser, name->text, space);
    remember(unit, name->text);
}

/* dasm's SEG NAME */
static void named_segment(asm_parser_t *parser)
{
    const char *name = parser->token->kind == TOKEN_NAME ? asm_expect_name(parser)->text : "code";
    if (!resume(parser->unit, name)) {
        asm_file_section(parser, name, EMU_CODE, 0);
        remember(parser->unit, name);
    }
}

/* Intel's NAME DATA 30H, and likewise IDATA, XDATA, CODE and BIT. crasm has a CODE of its own, with no name.
 */
static void address_equate(asm_parser_t *parser)
{
    asm_token_t name = asm_defined_name(parser->reader);
    asm_symbol_t *symbol = asm_symbol_of(parser->reader, &name);
    asm_equate_directive(parser);
    space_named(parser, parser->reader->statement->keyword->lower, &symbol->equated_space);
}

/* Keil's NAME PROC is a label. */
static void procedure(asm_parser_t *parser)
{
    asm_label_directive.run(parser);
    asm_parse_rest(parser);
}

/* USING 1 moves AR0 to AR7. */
static void using_bank(asm_parser_t *parser)
{
    int32_t first = (asm_parse_constant(parser) & 3) * 8;
    for (int i = 0; i < 8; i++) {
        asm_symbol_t *symbol = asm_symbol(parser->unit, (char[]){'A', 'R', (char)('0' + i), '\0'});
        symbol->equated = symbol->variable = true;
        symbol->value = asm_number(first + i);
        asm_note_spelling(parser->unit, symbol);
    }
}

static void end(asm_parser_t *parser)
{
    asm_reading_t *reading = parser->unit->reading;
    if (parser->token->kind == TOKEN_NAME || parser->token->kind == TOKEN_NUMBER) {
        asm_value_t entry = asm_parse_value(parser);
        reading->entry = arena_copy(parser->unit->arena, &entry, sizeof entry);
        reading->end_place = parser->place;
    }
    asm_parse_rest(parser);
    /* In an included file it ends only that file. */
    parser->reader->next = NULL;
    parser->reader->exited = true;
    reading->ended = !reading->include_depth;
}

static void new_label_scope(asm_parser_t *parser)
{
    asm_reading_t *reading = parser->unit->reading;
    reading->label_scope++;
    reading->has_explicit_scopes = true;
    reading->is_dummy = strcmp(parser->reader->statement->keyword->lower, "dummy") == 0;
}

static uint32_t end_of_section(asm_unit_t *unit, asm_section_t *section)
{
    asm_symbol_t *end = asm_new_label(unit);
    unit->section = section;
    asm_label(unit, end);
    return end->label->address;
}

static void reserve_bits(asm_unit_t *unit)
{
    if (!resume(unit, bit_segment))
        return;
    uint32_t bytes = (end_of_section(unit, unit->section) + 7) / 8;
    asm_file_section(&(asm_parser_t){.unit = unit}, bit_segment, EMU_INTERNAL, FIRST_BIT_BYTE);
    asm_space(unit, bytes);
}

/* They follow whatever else the program keeps among the bytes that have bits. */
static void place_bit_bytes(asm_unit_t *unit)
{
    asm_section_t *bytes = g_hash_table_lookup(unit->reading->segments, bit_byte_segment);
    VECTOR_EACH (item, unit->sections) {
        asm_section_t *other = *item;
        if (!bytes || other == bytes || other->kind != ASM_SECTION_ABSOLUTE)
            continue;
        uint32_t end = 0;
        if (other->space == BIT_SPACE)
            end = FIRST_BIT_BYTE + (end_of_section(unit, other) + 7) / 8;
        else if (other->space == EMU_INTERNAL && other->origin <= LAST_BIT_BYTE)
            end = end_of_section(unit, other);
        bytes->origin = MAX(bytes->origin, end);
    }
}

void asm_finish_segments(asm_unit_t *unit)
{
    /* Relocatable code runs on from one area into the next, as SDCC's start-up code does. */
    asm_section_t *last_in_bank[UINT8_MAX + 1] = {0};
    VECTOR_EACH (item, unit->sections) {
        asm_section_t *section = *item, **last = &last_in_bank[section->bank & UINT8_MAX];
        if (section->kind != ASM_SECTION_CODE || !unit->reading->sdas)
            continue;
        section->before = *last;
        if (*last)
            (*last)->after = section;
        *last = section;
    }
    reserve_bits(unit);
    place_bit_bytes(unit);
}

const asm_directive_t asm_file_directives[] = {
    {NULL, "org .org", labelled_origin, 0, ROLE_PLAIN},
    {NULL, ".bank", bank, 0, ROLE_PLAIN},
    {NULL, "cseg dseg xseg iseg bseg .cseg .dseg .xseg", absolute_segment, INTEL_ONLY, ROLE_PLAIN},
    {NULL, "segment", declare_segment, NAME_BEFORE | INTEL_ONLY, ROLE_PLAIN},
    {NULL, "rseg", relocatable_segment, INTEL_ONLY, ROLE_PLAIN},
    {NULL, ".area .section", area, AS_WRITTEN | NOT_ALGEBRAIC, ROLE_PLAIN},
    {NULL, "seg seg.u", named_segment, AS_WRITTEN, ROLE_PLAIN},
    {NULL, "subroutine code dummy", new_label_scope, NO_OPERAND, ROLE_PLAIN},
    {NULL, "data idata xdata code bit .flag", address_equate, NAME_BEFORE | NAME_AFTER | INTEL_ONLY,
     ROLE_PLAIN},
    {NULL, "proc", procedure, NAME_BEFORE | INTEL_ONLY, ROLE_PLAIN},
    {NULL, "endp", NULL, NAME_BEFORE | NO_OPERAND | INTEL_ONLY, ROLE_PLAIN},
    {NULL, "using", using_bank, INTEL_ONLY, ROLE_PLAIN},
    {NULL, "end .end", end, 0, ROLE_END},

    {NULL, "processor", new_label_scope, NO_OPERAND | STARTS_DASM, ROLE_PLAIN},
    {NULL, "cpu", NULL, NO_OPERAND | STARTS_CRASM, ROLE_PLAIN},
    {NULL, ".module .optsdcc", NULL, NO_OPERAND | NOT_ALGEBRAIC, ROLE_PLAIN},
    {NULL,
     "nam name ttl sttl title .title subttl .sbttl page pag .page spc opt list nolist .list .nlist .nolist eject "
     "newpage macexp listing relaxed bigendian .msfirst .command .chip asct "
     "llen plen ilist mlist clist echo mon output .cpu .setcpu .cr .tf .newpage #pragma "
     "public extrn extern xdef xref global .globl .global .entry .external .extern .export",
     NULL, NO_OPERAND, ROLE_PLAIN},
    {0},
};

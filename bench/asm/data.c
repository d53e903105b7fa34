/* The directives that lay down data, reserve space and align. */
#include "bench/asm/reader.h"

enum { MAX_CELLS = 0x10000 };

static bool has_byte_cells(const asm_parser_t *parser)
{
    return parser->unit->target->data_cell_bytes == 1;
}

static uint32_t *add_cells(asm_unit_t *unit, uint32_t count)
{
    uint32_t *cells = ARENA_ARRAY(unit->arena, uint32_t, count);
    asm_record_t *record = asm_add(unit, ASM_CELLS);
    record->cells = cells;
    record->count = count;
    return cells;
}

/* Words are high byte first in every dialect, although the 8051's compilers store them the other way. */
static void add_value(asm_parser_t *parser, asm_value_t value, unsigned cells)
{
    asm_data(parser->unit, cells == 1 && has_byte_cells(parser) ? asm_byte(parser, value) : value, cells);
    parser->unit->section->last->big_endian = true;
}

static void add_list(asm_parser_t *parser, unsigned cells)
{
    const asm_record_t *before = parser->unit->section ? parser->unit->section->last : NULL;
    do {
        asm_accept(parser, '#'); /* as SDCC writes them */
        const asm_token_t *token = parser->token;
        if (token->kind == TOKEN_STRING && cells == 1 &&
            (token[1].kind == ',' || token[1].kind == TOKEN_END)) {
            uint32_t *characters = add_cells(parser->unit, token->length);
            for (uint32_t i = 0; i < token->length; i++)
                characters[i] = (uint8_t)token->text[i];
            parser->token++;
        } else {
            /* Motorola's FCB 1,,3 has a zero in the middle. */
            add_value(parser, token->kind == ',' ? asm_number(0) : asm_parse_value(parser), cells);
        }
    } while (asm_accept(parser, ',') && parser->token->kind != TOKEN_END);
    /* After crasm's DUMMY, data only takes up room. */
    for (asm_record_t *record = parser->unit->section->last;
         parser->unit->reading->is_dummy && record != before; record = record->previous)
        record->kind = record->kind == ASM_LABEL ? ASM_LABEL : ASM_SPACE;
}

static void bytes(asm_parser_t *parser)
{
    add_list(parser, 1);
}

static void words(asm_parser_t *parser)
{
    add_list(parser, 2 / parser->unit->target->data_cell_bytes);
}

/* PseudoSam's .drw puts the low byte first. */
static void reversed_words(asm_parser_t *parser)
{
    do
        asm_data(parser->unit, asm_parse_value(parser), 2);
    while (asm_accept(parser, ','));
}

static void longs(asm_parser_t *parser)
{
    add_list(parser, 4 / parser->unit->target->data_cell_bytes);
}

static void terminated_string(asm_parser_t *parser)
{
    bytes(parser);
    add_cells(parser->unit, 1);
}

/* The last character has its top bit set. */
static void marked_string(asm_parser_t *parser)
{
    const asm_token_t *token = parser->token;
    if (token->kind != TOKEN_STRING || !token->length)
        asm_expected(parser, "a string");
    uint32_t *characters = add_cells(parser->unit, token->length);
    for (uint32_t i = 0; i < token->length; i++)
        characters[i] = (uint8_t)token->text[i] | (i + 1 == token->length ? 0x80U : 0);
    parser->token++;
}

uint32_t asm_parse_count(asm_parser_t *parser)
{
    int32_t count = asm_parse_constant(parser);
    if (count < 0 || count > MAX_CELLS)
        fail_at(parser->place, "the count is %d, outside 0..%d", count, MAX_CELLS);
    return (uint32_t)count;
}

static void add_copies(asm_parser_t *parser, uint32_t count, int32_t value)
{
    uint32_t *cells = add_cells(parser->unit, count);
    for (uint32_t i = 0; i < count; i++)
        cells[i] = (uint32_t)value & (has_byte_cells(parser) ? 0xFF : 0xFFFF);
}

static void space(asm_parser_t *parser)
{
    uint32_t count = asm_parse_count(parser);
    if (asm_accept(parser, ','))
        add_copies(parser, count, asm_parse_constant(parser));
    else
        asm_space(parser->unit, count);
}

static void word_space(asm_parser_t *parser)
{
    asm_space(parser->unit, 2 * asm_parse_count(parser));
}

static void zeros(asm_parser_t *parser)
{
    add_copies(parser, asm_parse_count(parser), 0);
}

static void fill(asm_parser_t *parser)
{
    int32_t value = asm_parse_constant(parser);
    asm_expect(parser, ',');
    add_copies(parser, asm_parse_count(parser), value);
}

static void add_alignment(asm_unit_t *unit, asm_value_t modulus, asm_value_t remainder)
{
    asm_record_t *record = asm_add(unit, ASM_ALIGN);
    record->operands[0] = modulus;
    record->operands[1] = remainder;
}

static void align(asm_parser_t *parser)
{
    asm_value_t modulus = asm_parse_value(parser);
    add_alignment(parser->unit, modulus, asm_accept(parser, ',') ? asm_parse_value(parser) : asm_number(0));
}

static void even(asm_parser_t *parser)
{
    add_alignment(parser->unit, asm_number(2), asm_number(0));
}

const asm_directive_t asm_data_directives[] = {
    {".byte .db db", "byte dc dc.b defb asc .fcb", bytes, QUOTED, ROLE_PLAIN},
    {"fcb", NULL, bytes, 0, ROLE_PLAIN},
    {".ascii fcc", ".str .text .fcc text", bytes, DELIMITED, ROLE_PLAIN},
    {".asciz", ".strz fcn fcz", terminated_string, DELIMITED, ROLE_PLAIN},
    {NULL, "fcs .ascis", marked_string, DELIMITED, ROLE_PLAIN},
    {".word .dw dw fdb", "word dc.w defw .fdb", words, 0, ROLE_PLAIN},
    {NULL, ".drw", reversed_words, INTEL_ONLY, ROLE_PLAIN},
    {".long", "dd dl dc.l fqb", longs, 0, ROLE_PLAIN},
    {".space .ds ds rmb", "ds.b dsb defs dbit .blkb .rmb .block .res .rs .skip", space, 0, ROLE_PLAIN},
    {NULL, "ds.w dsw .blkw rmw", word_space, 0, ROLE_PLAIN},
    {NULL, "bsz zmb", zeros, 0, ROLE_PLAIN},
    {NULL, "fill", fill, 0, ROLE_PLAIN},
    {".align", "align .bndry", align, 0, ROLE_PLAIN},
    {".even", "even", even, NO_OPERAND, ROLE_PLAIN},
    {0},
};

/* Parses 6800 and 6801 instructions. */
#include "bench/asm/m6801/syntax.h"

#include "bench/asm/m6801/encode.h"

static const struct {
    const char *name;
    m6801_mnemonic_t mnemonic;
} aliases[] = {
    {"bhs", M6801_BCC},   {"blo", M6801_BCS},   {"lsl", M6801_ASL},  {"lsla", M6801_ASLA},
    {"lslb", M6801_ASLB}, {"lsld", M6801_ASLD}, {"lda", M6801_LDAA}, {"ldb", M6801_LDAB},
    {"sta", M6801_STAA},  {"stb", M6801_STAB},  {"ora", M6801_ORAA}, {"orb", M6801_ORAB},
    {"ldad", M6801_LDD},  {"stad", M6801_STD},  {"cmpx", M6801_CPX},
};

static m6801_mnemonic_t find_mnemonic(const char *lower)
{
    for (m6801_mnemonic_t mnemonic = 1; mnemonic < M6801_MNEMONIC_COUNT; mnemonic++)
        if (m6801_mnemonic_names[mnemonic][0] == g_ascii_toupper(lower[0]) &&
            g_ascii_strcasecmp(lower, m6801_mnemonic_names[mnemonic]) == 0)
            return mnemonic;
    for (size_t i = 0; i < G_N_ELEMENTS(aliases); i++)
        if (strcmp(lower, aliases[i].name) == 0)
            return aliases[i].mnemonic;
    return M6801_ILLEGAL;
}

static void classify(asm_word_t *word)
{
    word->mnemonic = find_mnemonic(word->lower);
    word->no_operand = word->mnemonic && m6801_find_opcode(word->mnemonic, M6801_INHERENT) >= 0;
    if (word->lower[0] && !word->lower[1] && strchr("abdx", word->lower[0]))
        word->reg = (unsigned char)word->lower[0];
}

static bool accept_x(asm_parser_t *parser)
{
    return parser->token->kind == TOKEN_NAME && parser->token->word->reg == 'x' &&
           asm_accept(parser, TOKEN_NAME);
}

static bool exists(const asm_parser_t *parser, m6801_mnemonic_t mnemonic, m6801_mode_t mode)
{
    int opcode = m6801_opcode_for(mnemonic, mode);
    return opcode >= 0 && m6801_cycles(parser->unit->target->cpu, opcode);
}

static m6801_operand_t parse_operand(asm_parser_t *parser, m6801_mnemonic_t mnemonic, bool *sized)
{
    if (m6801_find_opcode(mnemonic, M6801_INHERENT) >= 0)
        return M6801_NO_OPERAND;
    if (asm_accept(parser, '#'))
        return m6801_immediate(asm_parse_value(parser));
    if (parser->token->kind != TOKEN_END && parser->token[1].kind == TOKEN_END &&
        exists(parser, mnemonic, M6801_INDEXED) && accept_x(parser))
        return m6801_indexed(0);
    /* The GNU and ASxxxx assemblers mark a direct address with a star. */
    bool is_starred = parser->token->kind == '*' &&
                      (parser->token[1].kind == TOKEN_NAME || parser->token[1].kind == TOKEN_NUMBER);
    bool direct = asm_accept(parser, is_starred ? '*' : '<');
    *sized = direct || asm_accept(parser, '>');
    asm_value_t value = parser->token->kind == ',' ? asm_number(0) : asm_parse_value(parser);
    if (!asm_accept(parser, ','))
        return (m6801_operand_t){direct ? M6801_DIRECT : M6801_EXTENDED, value};
    if (!accept_x(parser))
        asm_expected(parser, "X");
    return (m6801_operand_t){M6801_INDEXED, value};
}

_Noreturn static void fail_on_form(const asm_parser_t *parser, m6801_mnemonic_t mnemonic, m6801_mode_t mode)
{
    const char *name = m6801_mnemonic_names[mnemonic];
    const char *form = mode == M6801_IMMEDIATE ? "immediate" : mode == M6801_INDEXED ? "indexed" : "direct";
    if (m6801_opcode_for(mnemonic, mode) >= 0)
        fail_at(parser->place, "%s%s is a 6801 instruction, which the 6800 lacks",
                mode == M6801_DIRECT ? "direct " : "", name);
    fail_at(parser->place, "%s has no %s form", name, form);
}

static bool statement(asm_parser_t *parser)
{
    if (parser->token->kind != TOKEN_NAME || !parser->token->word->mnemonic)
        return false;
    m6801_mnemonic_t mnemonic = asm_expect_name(parser)->mnemonic;
    bool sized = false;
    m6801_operand_t operand = parse_operand(parser, mnemonic, &sized);
    if (!exists(parser, mnemonic, operand.mode))
        fail_on_form(parser, mnemonic, operand.mode);

    /* Motorola's rule: an address is direct if it is known to be by the time it is used. In a library the
     * linker decides, except that JMP and JSR are never made relative. */
    bool is_branch = m6801_find_opcode(mnemonic, M6801_RELATIVE) >= 0;
    bool decides_now = parser->whole_file || mnemonic == M6801_JMP || mnemonic == M6801_JSR;
    int32_t address;
    if (operand.mode == M6801_EXTENDED && !sized && decides_now && exists(parser, mnemonic, M6801_DIRECT) &&
        (parser->whole_file || asm_is_number(operand.value)) &&
        asm_estimate(parser, operand.value, &address) && address >= 0 && address <= 0xFF)
        operand.mode = M6801_DIRECT;
    asm_record_t *record = m6801_emit(parser->unit, mnemonic, operand);
    record->relaxes &= is_branch || (!sized && !decides_now);
    return true;
}

const asm_syntax_t motorola_syntax = {DIALECT_MOTOROLA, classify, statement};

/* Parses 8051 instructions. */
#include "bench/asm/mcs51/syntax.h"

#include "bench/asm/mcs51/encode.h"
#include "bench/asm/value.h"

enum { GENERIC_CALL = MCS51_MNEMONIC_COUNT };
enum { REG_A = 1, REG_AB, REG_C, REG_DPTR, REG_PC, REG_R0, REG_R1, REG_COUNT = REG_R0 + 8 };

static void classify(asm_word_t *word)
{
    static const char *const registers[REG_COUNT] = {"",   "a",  "ab", "c",  "dptr", "pc", "r0",
                                                     "r1", "r2", "r3", "r4", "r5",   "r6", "r7"};
    for (int reg = 1; reg < REG_COUNT; reg++)
        if (strcmp(word->lower, registers[reg]) == 0)
            word->reg = reg;
    for (int mnemonic = 1; mnemonic < MCS51_MNEMONIC_COUNT; mnemonic++)
        if (mcs51_mnemonic_names[mnemonic][0] == g_ascii_toupper(word->lower[0]) &&
            g_ascii_strcasecmp(word->lower, mcs51_mnemonic_names[mnemonic]) == 0)
            word->mnemonic = mnemonic;
    if (strcmp(word->lower, "call") == 0)
        word->mnemonic = GENERIC_CALL;
    word->predefined_value = mcs51_predefined(word->lower);
    word->predefined = word->predefined_value >= 0;
    if (!word->predefined)
        word->predefined_value = mcs51_vector(word->lower);
    word->predefined_in_files = word->predefined_value >= 0;
}

static int accept_register(asm_parser_t *parser)
{
    int reg = parser->token->kind == TOKEN_NAME ? parser->token->word->reg : 0;
    parser->token += reg != 0;
    return reg;
}

static mcs51_arg_t parse_indirect(asm_parser_t *parser)
{
    const asm_token_t *start = parser->token;
    int first = accept_register(parser), second = asm_accept(parser, '+') ? accept_register(parser) : -1;
    if (second < 0 && (first == REG_R0 || first == REG_R1))
        return mcs51_indirect((unsigned)(first - REG_R0));
    if (second < 0 && first == REG_DPTR)
        return MCS51_ARG(AT_DPTR);
    if (MIN(first, second) == REG_A && MAX(first, second) == REG_DPTR)
        return MCS51_ARG(AT_A_DPTR);
    if (MIN(first, second) == REG_A && MAX(first, second) == REG_PC)
        return MCS51_ARG(AT_A_PC);
    parser->token = start;
    asm_expected(parser, "R0, R1, DPTR, A+DPTR or A+PC after @");
}

/* A bare value is taken as a direct address until the instruction shows that it is a bit or a target. */
static mcs51_arg_t parse_arg(asm_parser_t *parser)
{
    if (asm_accept(parser, '#'))
        return mcs51_immediate(asm_parse_value(parser));
    if (asm_accept(parser, '@'))
        return parse_indirect(parser);
    if (asm_accept(parser, '/'))
        return (mcs51_arg_t){MCS51_NOT_BIT, .value = asm_parse_value(parser)};
    int reg = accept_register(parser);
    if (reg == REG_A && asm_accept(parser, '.')) {
        asm_value_t bit = asm_parse_value(parser);
        return mcs51_direct(
            asm_combine(parser->unit->arena, OPERATOR_BIT, asm_number(MCS51_SFR_ACC), bit, parser->place));
    }
    switch (reg) {
    case 0: return mcs51_direct(asm_parse_value(parser));
    case REG_A: return MCS51_ARG(ACC);
    case REG_AB: return MCS51_ARG(AB);
    case REG_C: return MCS51_ARG(CARRY);
    case REG_DPTR: return MCS51_ARG(DPTR_PAIR);
    case REG_PC: return MCS51_ARG(AT_A_PC);
    default: return mcs51_register((unsigned)(reg - REG_R0));
    }
}

/* Tries each reading of the bare values. No mnemonic has two forms that differ only in that. */
static bool find_form(mcs51_instruction_t *instruction, int index)
{
    static const mcs51_operand_t readings[] = {MCS51_DIRECT, MCS51_BIT, MCS51_RELATIVE};
    if (index == 3)
        return mcs51_opcode_for(instruction) >= 0;
    mcs51_arg_t *arg = &instruction->args[index];
    if (arg->kind != MCS51_DIRECT)
        return find_form(instruction, index + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(readings); i++) {
        arg->kind = readings[i];
        if (find_form(instruction, index + 1))
            return true;
    }
    arg->kind = MCS51_DIRECT;
    return false;
}

/* PUSH A means PUSH ACC. In a library, which keeps to register bank 0, Rn has an address too. */
static bool find_form_by_address(const asm_parser_t *parser, mcs51_instruction_t *instruction)
{
    for (int i = 1; i >= 0; i--) {
        mcs51_instruction_t other = *instruction;
        bool is_stacked = other.mnemonic == MCS51_PUSH || other.mnemonic == MCS51_POP;
        if (parser->whole_file && !(other.args[i].kind == MCS51_ACC && is_stacked))
            continue;
        other.args[i] = mcs51_by_address(other.args[i]);
        if (find_form(&other, 0) && other.args[i].kind == MCS51_DIRECT) {
            *instruction = other;
            return true;
        }
    }
    return false;
}

/* As in ASM51, JMP and CALL are short only to an address that is already known. */
static void choose_length(asm_parser_t *parser, asm_record_t *record)
{
    int32_t target;
    if (!asm_estimate(parser, record->operands[0], &target)) {
        record->relaxes = false;
        return;
    }
    asm_value_t here = asm_here(parser);
    record->address = here.symbol->label->address;
    record->size_cells = mcs51_isa.needed(record);
}

static bool statement(asm_parser_t *parser)
{
    if (parser->token->kind != TOKEN_NAME || !parser->token->word->mnemonic)
        return false;
    const asm_word_t *name = asm_expect_name(parser);
    mcs51_instruction_t instruction = {.mnemonic =
                                           name->mnemonic == GENERIC_CALL ? MCS51_LCALL : name->mnemonic};
    for (int i = 0; i < 3 && (i ? asm_accept(parser, ',') : parser->token->kind != TOKEN_END); i++)
        instruction.args[i] = parse_arg(parser);
    if (parser->token->kind != TOKEN_END)
        asm_expected(parser, "the end of the statement");

    bool generic = name->mnemonic == GENERIC_CALL;
    if (name->mnemonic == MCS51_JMP && instruction.args[0].kind == MCS51_DIRECT) {
        instruction.mnemonic = MCS51_LJMP;
        generic = true;
    }
    if (!find_form(&instruction, 0) && !find_form_by_address(parser, &instruction))
        fail_at(parser->place, "%s has no form with these operands", name->text);
    for (int i = 0; i < 2; i++)
        if (instruction.args[i].kind == MCS51_IMMEDIATE && instruction.args[0].kind != MCS51_DPTR_PAIR)
            instruction.args[i].value = asm_byte(parser, instruction.args[i].value);

    asm_record_t *record = mcs51_add(parser->unit, &instruction);
    record->relaxes = generic || mcs51_opcodes[record->opcode].flow == EMU_FLOW_BRANCH;
    if (generic && parser->whole_file)
        choose_length(parser, record);
    return true;
}

const asm_syntax_t intel_syntax = {DIALECT_INTEL, classify, statement};

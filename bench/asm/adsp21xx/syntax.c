/* The ADSP-21xx's algebraic statements: an optional condition, then a control instruction, or transfers and a
 * computation joined by commas in any order. Whether the chip has that combination is for adsp_encode. */
#include "bench/asm/adsp21xx/parse.h"

typedef enum {
    KEYWORD_NONE,
    KEYWORD_OPERATOR,
    KEYWORD_CONTROL,
    KEYWORD_IF,
    KEYWORD_DM,
    KEYWORD_PM,
    KEYWORD_IO,
    KEYWORD_NOP,
    KEYWORD_OPERATION, /* + an adsp_operation_t */
} keyword_t;

typedef struct {
    asm_parser_t *parser;
    adsp_instruction_t instruction;
    asm_value_t operand;
} statement_t;

/* Words that mean something in one position only, such as LOOP, CE and HI, stay free for use as names. */
static keyword_t keyword_named(const char *lower)
{
    static const struct {
        const char *name;
        keyword_t keyword;
    } keywords[] = {
        {"if", KEYWORD_IF},
        {"dm", KEYWORD_DM},
        {"pm", KEYWORD_PM},
        {"io", KEYWORD_IO},
        {"nop", KEYWORD_NOP},
        {"jump", KEYWORD_OPERATION + ADSP_DO_JUMP},
        {"call", KEYWORD_OPERATION + ADSP_DO_CALL},
        {"rts", KEYWORD_OPERATION + ADSP_DO_RTS},
        {"rti", KEYWORD_OPERATION + ADSP_DO_RTI},
        {"do", KEYWORD_OPERATION + ADSP_DO_LOOP},
        {"modify", KEYWORD_OPERATION + ADSP_DO_MODIFY},
        {"divs", KEYWORD_OPERATION + ADSP_DO_DIVS},
        {"divq", KEYWORD_OPERATION + ADSP_DO_DIVQ},
        {"sat", KEYWORD_OPERATION + ADSP_DO_SATURATE},
        {"idle", KEYWORD_OPERATION + ADSP_DO_IDLE},
    };
    static const char *const verbs[] = {"ena", "dis", "push", "pop", "set", "reset", "toggle", NULL};
    static const char *const operators[] = {"pass",   "not",    "and",  "or",  "xor",    "abs",
                                            "lshift", "ashift", "norm", "exp", "expadj", NULL};
    for (size_t index = 0; index < G_N_ELEMENTS(keywords); index++)
        if (strcmp(keywords[index].name, lower) == 0)
            return keywords[index].keyword;
    return g_strv_contains(verbs, lower)       ? KEYWORD_CONTROL
           : g_strv_contains(operators, lower) ? KEYWORD_OPERATOR
                                               : KEYWORD_NONE;
}

static int register_named(const char *lower)
{
    for (int reg = 0; reg < ADSP_REGISTER_COUNT; reg++)
        if (adsp_registers[reg].name[0] == (lower[0] ^ 0x20) && adsp_registers[reg].properties &&
            g_ascii_strcasecmp(adsp_registers[reg].name, lower) == 0)
            return reg;
    if (strcmp(lower, "mr") == 0 || strcmp(lower, "sr") == 0)
        return lower[0] == 'm' ? ADSP_WHOLE_MR : ADSP_WHOLE_SR;
    return -1;
}

static void classify(asm_word_t *word)
{
    word->reg = register_named(word->lower) + 1;
    word->mnemonic = word->reg ? KEYWORD_NONE : keyword_named(word->lower);
}

static keyword_t keyword_of(const asm_token_t *token)
{
    return token->kind == TOKEN_NAME ? token->word->mnemonic : KEYWORD_NONE;
}

static adsp_register_t parse_register(asm_parser_t *parser)
{
    int reg = adsp_token_register(parser->token);
    if (reg > ADSP_NONE)
        fail_at(parser->place, "%s moves only in parts, as %s", reg == ADSP_WHOLE_MR ? "MR" : "SR",
                reg == ADSP_WHOLE_MR ? "MR0, MR1 and MR2" : "SR0 and SR1");
    if (reg < 0)
        asm_expected(parser, "a register");
    parser->token++;
    return (adsp_register_t)reg;
}

/* A condition, or with `terminates` the opposite one, on which a loop repeats. */
static adsp_condition_t parse_condition(asm_parser_t *parser, bool terminates)
{
    bool negated = asm_accept_name(parser, "not");
    for (unsigned condition = 0; condition < (terminates ? ADSP_ALWAYS + 1 : ADSP_CONDITION_COUNT);
         condition++) {
        const char *name = terminates ? adsp_termination_name(condition) : adsp_condition_names[condition];
        if (negated == (strncmp(name, "NOT ", 4) == 0) &&
            adsp_token_is(parser->token, name + (negated ? 4 : 0))) {
            parser->token++;
            return condition;
        }
    }
    asm_expected(parser, terminates ? "a condition that ends a loop, such as CE, EQ or FOREVER"
                                    : "a condition, such as EQ, LT, NOT AC or NOT CE");
}

static adsp_place_t parse_pointer(asm_parser_t *parser, adsp_place_kind_t kind)
{
    adsp_place_t place = {.kind = kind, .reg = parse_register(parser)};
    if (!asm_accept(parser, ',') || adsp_token_register(parser->token) < 0)
        fail_at(parser->place,
                "an I register needs an M register after it, as in (I0, M1); there is no other indexing");
    place.modifier = parse_register(parser);
    return place;
}

static bool starts_memory(const asm_token_t *token)
{
    keyword_t keyword = keyword_of(token);
    return keyword == KEYWORD_DM || keyword == KEYWORD_PM || keyword == KEYWORD_IO;
}

static adsp_place_t parse_memory(statement_t *statement)
{
    asm_parser_t *parser = statement->parser;
    keyword_t keyword = keyword_of(parser->token++);
    adsp_place_t place = {.kind = keyword == KEYWORD_IO ? ADSP_IO_PORT : ADSP_DM_DIRECT};
    asm_expect(parser, '(');
    if (keyword != KEYWORD_IO && adsp_token_register(parser->token) >= 0)
        place = parse_pointer(parser, keyword == KEYWORD_PM ? ADSP_PM_INDIRECT : ADSP_DM_INDIRECT);
    else if (keyword == KEYWORD_PM)
        fail_at(parser->place, "program memory is reached only through I4-I7, as in PM(I4, M5)");
    else
        statement->operand = asm_parse_value(parser);
    asm_expect(parser, ')');
    return place;
}

static void parse_transfer(statement_t *statement, adsp_place_t to)
{
    asm_parser_t *parser = statement->parser;
    adsp_place_t from = ADSP_VALUE;
    if (starts_memory(parser->token))
        from = parse_memory(statement);
    else if (adsp_token_register(parser->token) >= 0)
        from = adsp_reg(parse_register(parser));
    else
        statement->operand = asm_parse_value(parser);

    adsp_transfer_t *transfers = statement->instruction.transfers, added = {to, from};
    if (transfers[1].to.kind != ADSP_NO_PLACE)
        fail_at(parser->place, "an instruction has at most two transfers");
    if (transfers[0].from.kind == ADSP_PM_INDIRECT) { /* a dual read may name PM first */
        transfers[1] = transfers[0];
        transfers[0] = added;
    } else {
        transfers[transfers[0].to.kind != ADSP_NO_PLACE] = added;
    }
}

/* Whether the right-hand side is more than memory, one register or a number. */
static bool is_computation(const asm_token_t *start)
{
    const asm_token_t *end = adsp_clause_end(start);
    if (starts_memory(start) || end - start < 2)
        return false;
    for (const asm_token_t *token = start; token < end; token++)
        if (adsp_token_register(token) >= 0)
            return true;
    return keyword_of(start) == KEYWORD_OPERATOR;
}

static void parse_clause(statement_t *statement)
{
    asm_parser_t *parser = statement->parser;
    if (starts_memory(parser->token)) {
        adsp_place_t to = parse_memory(statement);
        asm_expect(parser, '=');
        if (is_computation(parser->token))
            fail_at(parser->place,
                    "a result cannot go straight to memory; compute into a register, then store it");
        parse_transfer(statement, to);
        return;
    }
    int result = adsp_token_is(parser->token, "none") ? ADSP_NONE : adsp_token_register(parser->token);
    if (result < 0)
        asm_expected(parser, "a register, DM, PM or IO");
    parser->token++;
    asm_expect(parser, '=');
    int source = adsp_token_register(parser->token);
    bool is_moved = starts_memory(parser->token) || (source >= 0 && source < ADSP_NONE);
    bool only_computed = result >= ADSP_NONE || ((result == ADSP_AF || result == ADSP_MF) && !is_moved);
    if (!only_computed && !is_computation(parser->token))
        parse_transfer(statement, adsp_reg((adsp_register_t)result));
    else if (statement->instruction.compute.function != ADSP_NO_FUNCTION)
        fail_at(parser->place, "an instruction has at most one computation");
    else
        statement->instruction.compute = adsp_parse_compute(parser, result);
}

static const adsp_control_t *find_control(const char *verb, const char *object)
{
    static const char *const synonyms[][2] = {
        {"g_mode", "go_mode"}, {"sts", "stat"}, {"ints", "int"}, {"m_mode", "m_mod"}, {"flag_out", "fo"}};
    for (size_t index = 0; index < G_N_ELEMENTS(synonyms); index++)
        if (strcmp(object, synonyms[index][1]) == 0)
            object = synonyms[index][0];
    for (const adsp_control_t *control = adsp_controls; control < adsp_controls + adsp_control_count;
         control++)
        if (g_ascii_strcasecmp(control->verb, verb) == 0 && g_ascii_strcasecmp(control->object, object) == 0)
            return control;
    return NULL;
}

/* A verb carries over to the clauses that lack one: ENA SEC_REG, AR_SAT. */
static void parse_controls(asm_parser_t *parser, adsp_instruction_t *instruction)
{
    const asm_word_t *verb = parser->token->word;
    do {
        if (keyword_of(parser->token) == KEYWORD_CONTROL)
            verb = parser->token++->word;
        const asm_word_t *object = asm_expect_name(parser);
        const adsp_control_t *control = find_control(verb->lower, object->lower);
        if (!control)
            fail_at(parser->place, "there is no instruction \"%s %s\"", verb->text, object->text);
        if (instruction->value &&
            (instruction->operation != control->operation || instruction->value & control->mask))
            fail_at(parser->place, "\"%s %s\" cannot be combined with what comes before it", verb->text,
                    object->text);
        instruction->operation = control->operation;
        instruction->value |= control->bits;
    } while (asm_accept(parser, ','));
}

static uint16_t parse_idle_divisor(asm_parser_t *parser)
{
    if (parser->token->kind == TOKEN_END)
        return 0;
    int32_t divisor = asm_parse_constant(parser);
    if (divisor != 16 && divisor != 32 && divisor != 64 && divisor != 128)
        fail_at(parser->place, "IDLE divides the clock by 16, 32, 64 or 128, not %d", divisor);
    return divisor / 16;
}

static void parse_operation(statement_t *statement, adsp_operation_t operation)
{
    asm_parser_t *parser = statement->parser;
    adsp_instruction_t *instruction = &statement->instruction;
    instruction->operation = operation;
    switch (operation) {
    case ADSP_DO_JUMP:
    case ADSP_DO_CALL:
        if (parser->token->kind == '(' && adsp_token_register(parser->token + 1) >= 0) {
            parser->token++;
            instruction->pointer = adsp_reg(parse_register(parser));
            asm_expect(parser, ')');
        } else {
            statement->operand = asm_parse_value(parser);
        }
        break;
    case ADSP_DO_LOOP:
        if (instruction->condition != ADSP_ALWAYS)
            fail_at(parser->place, "DO cannot be conditional");
        statement->operand = asm_parse_value(parser);
        if (asm_accept_name(parser, "until"))
            instruction->condition = parse_condition(parser, true);
        break;
    case ADSP_DO_MODIFY:
        asm_expect(parser, '(');
        instruction->pointer = parse_pointer(parser, ADSP_DM_INDIRECT);
        asm_expect(parser, ')');
        break;
    case ADSP_DO_DIVS:
        instruction->compute.y = parse_register(parser);
        asm_expect(parser, ',');
        instruction->compute.x = parse_register(parser);
        break;
    case ADSP_DO_DIVQ: instruction->compute.x = parse_register(parser); break;
    case ADSP_DO_SATURATE:
        if (!asm_accept_name(parser, "mr"))
            asm_expected(parser, "MR");
        break;
    case ADSP_DO_IDLE: instruction->value = parse_idle_divisor(parser); break;
    default: break;
    }
}

static bool parse_statement(asm_parser_t *parser)
{
    keyword_t keyword = keyword_of(parser->token);
    if (!keyword && adsp_token_register(parser->token) < 0 && !adsp_token_is(parser->token, "none"))
        return adsp_parse_directive(parser);

    statement_t statement = {.parser = parser, .instruction = adsp_do(ADSP_DO_DATA)};
    if (keyword == KEYWORD_IF) {
        parser->token++;
        statement.instruction.condition = parse_condition(parser, false);
        keyword = keyword_of(parser->token);
    }
    if (keyword >= KEYWORD_NOP) {
        parser->token++;
        if (keyword != KEYWORD_NOP)
            parse_operation(&statement, (adsp_operation_t)(keyword - KEYWORD_OPERATION));
    } else if (keyword == KEYWORD_CONTROL) {
        parse_controls(parser, &statement.instruction);
    } else {
        do
            parse_clause(&statement);
        while (asm_accept(parser, ','));
    }

    uint32_t word;
    const char *complaint = adsp_encode(&statement.instruction, &word);
    if (complaint)
        fail_at(parser->place, "%s", complaint);
    asm_instruction(parser->unit, word, statement.operand, asm_number(0));
    return true;
}

const asm_syntax_t adsp21xx_syntax = {DIALECT_ALGEBRAIC, classify, parse_statement};

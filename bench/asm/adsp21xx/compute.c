/* Reads an ADSP-21xx computation. Its tokens are reduced to a shape such as "x+y+C", which is looked up among
 * the spellings in the instruction table. */
#include "bench/asm/adsp21xx/parse.h"

enum { SHAPE_BYTES = 48 };

typedef struct {
    asm_parser_t *parser;
    adsp_unit_t unit;
    adsp_compute_t compute;
    char shape[SHAPE_BYTES]; /* x and y are registers, and k is the constant */
    const char *option;
} reading_t;

const asm_token_t *adsp_clause_end(const asm_token_t *token)
{
    for (int depth = 0; token->kind != TOKEN_END && (token->kind != ',' || depth > 0); token++)
        depth += (token->kind == '(') - (token->kind == ')');
    return token;
}

int32_t adsp_parse_constant_before(asm_parser_t *parser, const asm_token_t *end)
{
    const asm_token_t *start = parser->token;
    if (end->kind == TOKEN_END || end->kind == ',')
        return asm_parse_constant(parser);
    asm_token_t *copy = ARENA_ARRAY(parser->unit->arena, asm_token_t, end - start + 1);
    memcpy(copy, start, (size_t)(end - start) * sizeof *copy);
    parser->token = copy;
    int32_t value = asm_parse_constant(parser);
    parser->token = start + (parser->token - copy);
    return value;
}

static int32_t parse_in_range(asm_parser_t *parser, const asm_token_t *end, const char *what, int32_t lowest,
                              int32_t highest)
{
    int32_t value = adsp_parse_constant_before(parser, end);
    if (value < lowest || value > highest)
        fail_at(parser->place, "%s is %d, outside %d..%d", what, value, lowest, highest);
    return value;
}

static void append(reading_t *reading, const char *text)
{
    g_strlcat(reading->shape, text, sizeof reading->shape);
}

static bool has_shape(const reading_t *reading, const char *shape)
{
    return strcmp(reading->shape, shape) == 0;
}

static void read_register(reading_t *reading, int reg)
{
    const asm_word_t *word = reading->parser->token++->word;
    if (reg == ADSP_WHOLE_MR || reg == ADSP_WHOLE_SR) {
        append(reading, word->lower);
        return;
    }
    bool is_y = (reg >= ADSP_AY0 && reg <= ADSP_MY1) || reg == ADSP_AF || reg == ADSP_MF;
    is_y &= reading->unit != ADSP_SHIFTER;
    adsp_register_t *operand = is_y ? &reading->compute.y : &reading->compute.x;
    if (reading->unit == ADSP_MAC && !is_y && reading->compute.x == reg) {
        operand = &reading->compute.y; /* a square */
    } else if (*operand != ADSP_ZERO && reading->unit != ADSP_SHIFTER) {
        static const char *const others[2][2] = {
            {"MY0, MY1 or MF", "MX0, MX1, AR, MR0, MR1, MR2, SR0 or SR1"},
            {"AY0, AY1 or AF", "AX0, AX1, AR, MR0, MR1, MR2, SR0 or SR1"}};
        fail_at(reading->parser->place, "%s and %s cannot be operands together: one must be %s",
                adsp_registers[*operand].name, adsp_registers[reg].name, others[reading->unit][is_y]);
    }
    *operand = (adsp_register_t)reg;
    append(reading, operand == &reading->compute.y ? "y" : "x");
}

/* The sign before a constant is read with it, so that `x - 4 + 2` subtracts 2. */
static void read_constant(reading_t *reading, const asm_token_t *end)
{
    asm_parser_t *parser = reading->parser;
    bool after_operand = g_str_has_suffix(reading->shape, "x") || g_str_has_suffix(reading->shape, "y");
    bool subtracts = after_operand && parser->token->kind == '-';
    if (after_operand && !subtracts && !asm_accept(parser, '+'))
        asm_expected(parser, "an operator, a comma or a semicolon");
    int32_t value = parse_in_range(parser, end, "the constant", -UINT16_MAX, UINT16_MAX);
    reading->compute.constant = (uint16_t)(subtracts ? -value : value);
    append(reading, subtracts ? "-k" : after_operand ? "+k" : "k");
}

static void read_operands(reading_t *reading, const asm_token_t *end)
{
    asm_parser_t *parser = reading->parser;
    while (parser->token < end) {
        const asm_token_t *token = parser->token;
        bool is_operator = token->kind == '+' || token->kind == '-' || token->kind == '*';
        int reg = adsp_token_register(token);
        if (reg >= 0 && reg != ADSP_NONE) {
            read_register(reading, reg);
        } else if (is_operator && adsp_token_register(token + 1) >= 0) {
            append(reading, (char[]){(char)parser->token++->kind, 0});
        } else if (reading->unit == ADSP_SHIFTER && asm_accept_name(parser, "by")) {
            reading->compute.y = ADSP_CONSTANT;
            reading->compute.constant = parse_in_range(parser, end, "the shift count", INT8_MIN, INT8_MAX);
        } else if (token->kind == TOKEN_NAME && token->word->mnemonic && !token->word->constant) {
            append(reading, parser->token++->word->lower);
        } else {
            read_constant(reading, end);
        }
    }
}

/* Sets aside what ends the clause, and would confuse an expression: `(option)`, `+ C` or `+ C - 1`. */
static void read_shape(reading_t *reading)
{
    const asm_token_t *start = reading->parser->token, *end = adsp_clause_end(start);
    ptrdiff_t length = end - start;
    if (reading->unit != ADSP_ALU && length > 3 && end[-3].kind == '(' && end[-2].kind == TOKEN_NAME &&
        end[-1].kind == ')') {
        reading->option = end[-2].word->lower;
        read_operands(reading, end - 3);
    } else if (length > 2 && end[-2].kind == '+' && adsp_token_is(end - 1, "c")) {
        read_operands(reading, end - 2);
        append(reading, "+c");
    } else if (length > 4 && end[-4].kind == '+' && adsp_token_is(end - 3, "c") && end[-2].kind == '-' &&
               end[-1].kind == TOKEN_NUMBER && end[-1].number == 1) {
        read_operands(reading, end - 4);
        append(reading, "+c-1");
    } else {
        read_operands(reading, end);
    }
    reading->parser->token = end;
}

/* Spellings that the table lacks, and the table's for the same. */
static void respell(reading_t *reading)
{
    static const char *const synonyms[][2] = {
        {"y+x", "x+y"},       {"y+x+c", "x+y+c"},   {"yandx", "xandy"},      {"yorx", "xory"},
        {"yxorx", "xxory"},   {"-x+y", "y-x"},      {"-x+y+c-1", "y-x+c-1"}, {"y*x", "x*y"},
        {"mr+y*x", "mr+x*y"}, {"mr-y*x", "mr-x*y"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(synonyms); index++) {
        if (reading->shape[0] == synonyms[index][0][0] && has_shape(reading, synonyms[index][0])) {
            g_strlcpy(reading->shape, synonyms[index][1], sizeof reading->shape);
            if (reading->option && (strcmp(reading->option, "su") == 0 || strcmp(reading->option, "us") == 0))
                reading->option = reading->option[0] == 's' ? "us" : "su";
        }
    }
}

/* Turns the constant into the 1 of `y + 1`, the 0 of `MR = 0`, or the ALU's Y. */
static void place_constant(reading_t *reading, char *letter)
{
    adsp_compute_t *compute = &reading->compute;
    if (compute->y != ADSP_ZERO || reading->unit != ADSP_ALU) {
        *letter = compute->constant <= 1 ? (char)('0' + compute->constant) : 'k';
        return;
    }
    bool adds = has_shape(reading, "x+k"), flips = adds || has_shape(reading, "x-k");
    if (flips && compute->constant && !adsp_is_alu_constant(compute->constant)) {
        compute->constant = -compute->constant;
        letter[-1] = adds ? '-' : '+';
    }
    *letter = 'y';
    compute->y = compute->constant ? ADSP_CONSTANT : ADSP_ZERO;
}

/* The rest of the shape after the spelling, or NULL if it does not start so. */
static const char *after_spelling(const char *shape, const char *spelling)
{
    for (; *spelling && *spelling != '('; spelling++)
        if (*spelling != ' ' && (*spelling | 0x20) != *shape++)
            return NULL;
    return shape;
}

static bool is_spelled(const reading_t *reading, const char *spelling)
{
    const char *rest = spelling ? after_spelling(reading->shape, spelling) : NULL;
    return rest && !*rest;
}

static bool has_option(const reading_t *reading, const char *option)
{
    return option && reading->option ? g_ascii_strcasecmp(option, reading->option) == 0
                                     : option == reading->option;
}

static adsp_function_t find_function(const reading_t *reading)
{
    const char *lacking = NULL;
    for (unsigned function = MAX(reading->unit * 16, 1); adsp_unit(function) == reading->unit; function++) {
        const adsp_function_info_t *info = &adsp_functions[function];
        if (is_spelled(reading, info->syntax)) {
            if (has_option(reading, info->option))
                return function;
            lacking = reading->unit == ADSP_MAC ? "a product ends in (SS), (SU), (US), (UU) or (RND)"
                      : function < ADSP_EXP_HI  ? "a shift ends in (HI) or (LO)"
                                                : "EXP ends in (HI), (HIX) or (LO), and EXPADJ in nothing";
        } else if (is_spelled(reading, info->zero_syntax) &&
                   has_option(reading, strchr(info->zero_syntax, '(') ? info->option : NULL)) {
            return function;
        }
    }
    static const char *const forms[] = {
        [ADSP_MAC] = "MR and MF take only x * y, MR + x * y, MR - x * y, MR or 0",
        [ADSP_ALU] =
            "the ALU has no such operation: it takes x + y, x - y, y - x, y + 1, y - 1, AND, OR, XOR, NOT, ABS, PASS or a minus sign",
        [ADSP_SHIFTER] =
            "the shifter has no such operation: SR takes LSHIFT, ASHIFT or NORM, SE takes EXP and SB takes EXPADJ",
    };
    fail_at(reading->parser->place, "%s", lacking ? lacking : forms[reading->unit]);
}

/* TSTBIT n OF x and the like are logic with a constant. */
static bool read_bit_operation(reading_t *reading)
{
    static const struct {
        const char *name;
        const char *shape;
        uint16_t complement;
    } operations[] = {
        {"tstbit", "andy", 0}, {"setbit", "ory", 0}, {"tglbit", "xory", 0}, {"clrbit", "andy", 0xFFFF}};
    asm_parser_t *parser = reading->parser;
    for (size_t index = 0; adsp_token_register(parser->token) < 0 && index < G_N_ELEMENTS(operations);
         index++) {
        if (!asm_accept_name(parser, operations[index].name))
            continue;
        int32_t bit = parse_in_range(parser, adsp_clause_end(parser->token), "the bit number", 0, 15);
        if (!asm_accept_name(parser, "of") || adsp_token_register(parser->token) < 0)
            asm_expected(parser, "OF and a register");
        read_register(reading, adsp_token_register(parser->token));
        append(reading, operations[index].shape);
        reading->compute.y = ADSP_CONSTANT;
        reading->compute.constant = 1U << bit ^ operations[index].complement;
        return true;
    }
    return false;
}

static adsp_unit_t unit_for(const asm_parser_t *parser, int result)
{
    switch (result) {
    case ADSP_AR:
    case ADSP_AF:
    case ADSP_NONE: return ADSP_ALU;
    case ADSP_WHOLE_MR:
    case ADSP_MF: return ADSP_MAC;
    case ADSP_WHOLE_SR:
    case ADSP_SE:
    case ADSP_SB: return ADSP_SHIFTER;
    default:
        fail_at(parser->place,
                "%s cannot take the result of a computation; AR, AF, MR, MF, SR, SE and SB can",
                adsp_registers[result].name);
    }
}

adsp_compute_t adsp_parse_compute(asm_parser_t *parser, int result)
{
    reading_t reading = {
        .parser = parser, .unit = unit_for(parser, result), .compute = {.x = ADSP_ZERO, .y = ADSP_ZERO}};
    adsp_compute_t *compute = &reading.compute;
    compute->result = result == ADSP_WHOLE_MR ? ADSP_MR0 : result == ADSP_WHOLE_SR ? ADSP_SR0 : result;
    if (!read_bit_operation(&reading))
        read_shape(&reading);
    if (reading.unit == ADSP_ALU && (has_shape(&reading, "passk") || has_shape(&reading, "k"))) {
        if (!adsp_pass_constant(compute->constant, compute))
            fail_at(parser->place, "the ALU cannot make %d; load it into a register",
                    (int16_t)compute->constant);
        return *compute;
    }
    char *constant = strchr(reading.shape, 'k');
    if (constant)
        place_constant(&reading, constant);
    respell(&reading);
    compute->function = find_function(&reading);

    adsp_register_t shifted_to = compute->function < ADSP_EXP_HI    ? ADSP_SR0
                                 : compute->function == ADSP_EXPADJ ? ADSP_SB
                                                                    : ADSP_SE;
    if (reading.unit == ADSP_SHIFTER && compute->result != shifted_to)
        fail_at(parser->place, "the result of this operation goes to %.2s", adsp_registers[shifted_to].name);
    return *compute;
}

/* Parses expressions, with C's operators and precedence and each dialect's own spellings. */
#include "bench/asm/reader.h"

enum { LOOSEST = 1, RELATIONAL = 7 };

static asm_dialect_t dialect_of(const asm_parser_t *parser)
{
    return parser->unit->target->isa->syntax->dialect;
}

bool asm_accept_name(asm_parser_t *parser, const char *lower)
{
    return parser->token->kind == TOKEN_NAME && strcmp(parser->token->word->lower, lower) == 0 &&
           asm_accept(parser, TOKEN_NAME);
}

void asm_expected(const asm_parser_t *parser, const char *what)
{
    if (parser->token->kind == TOKEN_BAD)
        fail_at(parser->place, "%s", parser->token->text);
    if (parser->token->kind == TOKEN_END)
        fail_at(parser->place, "expected %s, found the end of the statement", what);
    GString *found = arena_string(parser->unit->arena);
    asm_spell(found, parser->token);
    fail_at(parser->place, "expected %s, found \"%s\"", what, found->str);
}

void asm_expect(asm_parser_t *parser, char punctuator)
{
    if (!asm_accept(parser, punctuator))
        asm_expected(parser, (char[]){'"', punctuator, '"', '\0'});
}

const asm_word_t *asm_expect_name(asm_parser_t *parser)
{
    if (!asm_accept(parser, TOKEN_NAME))
        asm_expected(parser, "a name");
    return parser->token[-1].word;
}

static asm_symbol_t *parse_name(asm_parser_t *parser)
{
    const asm_token_t *token = parser->token;
    if (token->kind != TOKEN_NAME && (token->kind != TOKEN_VALUE || !token->value->symbol))
        asm_expected(parser, "a name");
    return asm_symbol_of(parser->reader, parser->token++);
}

asm_symbol_t *asm_parse_symbol(asm_parser_t *parser)
{
    asm_symbol_t *symbol = parse_name(parser);
    asm_note_spelling(parser->unit, symbol);
    return symbol;
}

asm_value_t asm_here(asm_parser_t *parser)
{
    asm_reader_t *reader = parser->reader;
    asm_unit_t *unit = parser->unit;
    if (!reader->here) {
        asm_symbol_t *here = reader->here = asm_new_label(unit);
        asm_label(unit, here);
        if (here->label->previous != reader->before_statement && unit->section == reader->statement_section) {
            asm_remove(unit->section, here->label);
            asm_insert_after(unit->section, reader->before_statement, here->label);
            if (unit->whole_file)
                asm_locate(unit, unit->section, here->label);
        }
    }
    return asm_address(reader->here, 0);
}

static asm_value_t combine(asm_parser_t *parser, int operation, asm_value_t left, asm_value_t right)
{
    return asm_combine(parser->unit->arena, operation, left, right, parser->place);
}

asm_value_t asm_byte(asm_parser_t *parser, asm_value_t value)
{
    return parser->unit->reading->sdas ? combine(parser, OPERATOR_LOW, value, asm_number(0)) : value;
}

static asm_value_t parse_binary(asm_parser_t *parser, int lowest);
static asm_value_t parse_unary(asm_parser_t *parser);

static asm_value_t name_value(asm_parser_t *parser)
{
    const asm_word_t *word = parser->token->word;
    if (word->reg && dialect_of(parser) != DIALECT_MOTOROLA && !asm_defined_symbol(parser->reader, word))
        asm_expected(parser, "a value");
    /* In a whole file, a later line may yet define the name. */
    if (word->predefined && !parser->whole_file && !word->provider &&
        !asm_defined_symbol(parser->reader, word) && !asm_is_provided(parser->unit, word->text)) {
        parser->token++;
        return asm_number(word->predefined_value);
    }
    asm_symbol_t *symbol = parse_name(parser);
    if (symbol->variable && symbol->equated)
        return symbol->value;
    const asm_symbol_t *meant = parser->whole_file ? asm_defined_symbol(parser->reader, word) : NULL;
    if (meant && meant->variable && meant->equated)
        return meant->value;
    bool is_constant = symbol->equated && !symbol->borrowed && asm_is_number(symbol->value);
    return is_constant ? symbol->value : asm_address(symbol, 0);
}

static bool is_defined(asm_parser_t *parser)
{
    if (parser->token->kind == ')') /* an empty argument */
        return false;
    const asm_token_t *token = parser->token;
    if (token->kind != TOKEN_NAME && token->kind != TOKEN_NUMBER && token->kind != TOKEN_VALUE &&
        token->kind != TOKEN_STRING)
        asm_expected(parser, "a name");
    parser->token++;
    return token->kind != TOKEN_NAME || token->is_text || asm_is_name_defined(parser->reader, token->word);
}

bool asm_is_name_defined(asm_reader_t *reader, const asm_word_t *word)
{
    return (word->reg && !reader->library->whole_file) || word->constant ||
           asm_defined_symbol(reader, word) || asm_find_macro(reader, word) || word->provider ||
           asm_is_provided(reader->unit, word->text);
}

static asm_value_t buffer_length(asm_parser_t *parser)
{
    return combine(parser, OPERATOR_LENGTH, asm_address(parse_name(parser), 0), asm_number(0));
}

static asm_value_t parse_function(asm_parser_t *parser, int operation)
{
    asm_value_t value;
    parser->token += 2;
    if (operation == OPERATOR_DEFINED)
        value = asm_number(is_defined(parser));
    else if (operation == OPERATOR_USED)
        value = asm_number(asm_is_used(parser->unit, parse_name(parser)));
    else if (operation == OPERATOR_LENGTH)
        value = buffer_length(parser);
    else
        value = combine(parser, operation, asm_parse_value(parser), asm_number(0));
    asm_expect(parser, ')');
    return value;
}

static bool is_textual(const asm_parser_t *parser, const asm_token_t *token)
{
    bool is_character = token->length == 1 && parser->whole_file;
    if (token->kind == TOKEN_STRING)
        return !is_character;
    return token->kind == TOKEN_NAME && !parser->whole_file && (token->word->reg || token->is_text);
}

/* Strings, registers and the values of options are compared by spelling, in either case. */
static bool compare_text(asm_parser_t *parser, asm_value_t *result)
{
    const asm_token_t *left = parser->token, *comparison = left + 1, *right = left + 2;
    if (left->kind < TOKEN_NAME || (comparison->kind != TOKEN_EQUAL && comparison->kind != TOKEN_NOT_EQUAL) ||
        right->kind < TOKEN_NAME || (!is_textual(parser, left) && !is_textual(parser, right)))
        return false;
    bool equal;
    if (left->text && right->text) {
        equal = left->length == right->length && !g_ascii_strncasecmp(left->text, right->text, left->length);
    } else {
        GString *left_text = arena_string(parser->unit->arena),
                *right_text = arena_string(parser->unit->arena);
        asm_spell(left_text, left);
        asm_spell(right_text, right);
        equal = !g_ascii_strcasecmp(left_text->str, right_text->str);
    }
    *result = asm_number(equal == (comparison->kind == TOKEN_EQUAL));
    parser->token += 3;
    return true;
}

static asm_value_t parse_primary(asm_parser_t *parser)
{
    const asm_token_t *token = parser->token;
    asm_value_t value;
    if (compare_text(parser, &value))
        return value;
    if (token->kind == TOKEN_NAME)
        return name_value(parser);
    if (asm_accept(parser, TOKEN_NUMBER))
        return asm_number(token->number);
    if (asm_accept(parser, TOKEN_VALUE))
        return *token->value;
    if (token->kind == TOKEN_STRING && (token->length == 1 || token->length == 2)) {
        parser->token++;
        const uint8_t *bytes = (const uint8_t *)token->text;
        return asm_number(token->length == 1 ? bytes[0] : bytes[0] << 8 | bytes[1]);
    }
    if (asm_accept(parser, '*') || asm_accept(parser, '$') || asm_accept(parser, '.'))
        return asm_here(parser);
    if (!asm_accept(parser, '(') && !asm_accept(parser, '['))
        asm_expected(parser, "a value");
    value = asm_parse_value(parser);
    asm_expect(parser, token->kind == '(' ? ')' : ']');
    return value;
}

/* LOW, HIGH and NOT need no brackets in Intel's dialect. */
static asm_value_t parse_word_operator(asm_parser_t *parser)
{
    int operation = parser->token->word->operation, following = parser->token[1].kind;
    if (following == TOKEN_END || following == ',') /* a label, as a Forth may have */
        return parse_primary(parser);
    if (operation == OPERATOR_NOT && asm_accept(parser, TOKEN_NAME))
        return combine(parser, '^', parse_binary(parser, RELATIONAL - 1), asm_number(-1));
    if (operation >= OPERATOR_LOW && following == '(')
        return parse_function(parser, operation);
    bool operand_follows = (following >= TOKEN_NAME && following <= TOKEN_VALUE) || following == '$';
    if ((operation == OPERATOR_LOW || operation == OPERATOR_HIGH) && operand_follows &&
        asm_accept(parser, TOKEN_NAME))
        return combine(parser, operation, parse_unary(parser), asm_number(0));
    return parse_primary(parser);
}

static asm_value_t parse_prefixed(asm_parser_t *parser)
{
    bool algebraic = dialect_of(parser) == DIALECT_ALGEBRAIC;
    if (parser->token->kind == TOKEN_NAME && parser->token->word->operation)
        return parse_word_operator(parser);
    if (parser->token->kind >= TOKEN_NAME)
        return parse_primary(parser);
    if (asm_accept(parser, '+') || (algebraic && asm_accept(parser, '^')))
        return parse_unary(parser);
    if (algebraic && asm_accept(parser, '%'))
        return buffer_length(parser);
    if (asm_accept(parser, '-'))
        return combine(parser, '-', asm_number(0), parse_unary(parser));
    if (asm_accept(parser, '~'))
        return combine(parser, '^', parse_unary(parser), asm_number(-1));
    if (asm_accept(parser, '!'))
        return combine(parser, TOKEN_EQUAL, parse_unary(parser), asm_number(0));
    if (asm_accept(parser, '<'))
        return combine(parser, OPERATOR_LOW, parse_unary(parser), asm_number(0));
    if (asm_accept(parser, '>'))
        return combine(parser, OPERATOR_HIGH, parse_unary(parser), asm_number(0));
    return parse_primary(parser);
}

static void nest(asm_parser_t *parser)
{
    if (++parser->reader->nesting > LIMIT_NESTING)
        fail_at(parser->place, "the expression is nested deeper than the limit of %d", LIMIT_NESTING);
}

static asm_value_t parse_unary(asm_parser_t *parser)
{
    nest(parser);
    asm_value_t value = parse_prefixed(parser);
    if (parser->token->kind == '.' && dialect_of(parser) == DIALECT_INTEL && asm_accept(parser, '.'))
        value = combine(parser, OPERATOR_BIT, value, parse_primary(parser));
    else if (parser->token->kind == '[' && dialect_of(parser) == DIALECT_INTEL)
        value = combine(parser, OPERATOR_BIT, value, parse_primary(parser));
    parser->reader->nesting--;
    return value;
}

/* as0 and as1 work from left to right. In crasm and AS, shifts and then logic bind tighter than the rest. */
static int other_precedence(const asm_parser_t *parser, int operation)
{
    bool is_crasm = parser->reader->library->crasm;
    switch (operation) {
    case TOKEN_SHIFT_LEFT:
    case TOKEN_SHIFT_RIGHT: return 12;
    case '|':
    case '^':
    case '&': return is_crasm ? 11 : 9;
    case '*':
    case '/':
    case '%': return is_crasm ? 10 : 9;
    case '+':
    case '-': return 9;
    default: return 0;
    }
}

/* 0 if the token is no binary operator. */
static int precedence(const asm_parser_t *parser, int *operation)
{
    const asm_token_t *token = parser->token;
    bool algebraic = dialect_of(parser) == DIALECT_ALGEBRAIC;
    if (token->kind == TOKEN_END || (algebraic && token[1].kind == TOKEN_NAME && token[1].word->reg &&
                                     token->kind != TOKEN_AND && token->kind != TOKEN_OR))
        return 0;
    *operation = token->kind == TOKEN_NAME ? token->word->operation : token->kind;
    if (*operation == '=' && !algebraic)
        *operation = TOKEN_EQUAL;
    if (parser->reader->uses_other_precedence)
        return other_precedence(parser, *operation);
    switch (*operation) {
    case TOKEN_OR: return LOOSEST;
    case TOKEN_AND: return 2;
    case '|': return 3;
    case '^': return 4;
    case '&': return 5;
    case TOKEN_EQUAL:
    case TOKEN_NOT_EQUAL: return 6;
    case '<':
    case '>':
    case TOKEN_LESS_EQUAL:
    case TOKEN_GREATER_EQUAL: return RELATIONAL;
    case TOKEN_SHIFT_LEFT:
    case TOKEN_SHIFT_RIGHT: return token->kind == TOKEN_NAME ? 10 : 8; /* Intel's SHL binds like * */
    case '+':
    case '-': return 9;
    case '*':
    case '/':
    case '%': return 10;
    default: return 0;
    }
}

static asm_value_t parse_binary(asm_parser_t *parser, int lowest)
{
    asm_value_t left = parse_unary(parser);
    for (int operation = 0, level; (level = precedence(parser, &operation)) >= lowest;) {
        parser->token++;
        left = combine(parser, operation, left, parse_binary(parser, level + 1));
    }
    return left;
}

static int32_t constant_of(asm_parser_t *parser, asm_value_t value);

/* Whether a Motorola file's own assembler may have another precedence, and has these tokens' operators. */
static bool may_be_ambiguous(const asm_parser_t *parser, const asm_token_t *first)
{
    enum { TWO_OPERATIONS_TOKENS = 5 };
    const asm_library_t *library = parser->reader->library;
    if (!parser->whole_file || dialect_of(parser) != DIALECT_MOTOROLA || library->dasm ||
        parser->reader->nesting || parser->token - first < TWO_OPERATIONS_TOKENS)
        return false;
    for (const asm_token_t *token = first; token < parser->token; token++) {
        bool is_shift = token->kind == TOKEN_SHIFT_LEFT || token->kind == TOKEN_SHIFT_RIGHT;
        if (token->kind < TOKEN_NAME ? !strchr("+-*/%&|^~()", token->kind)
                                     : token->kind > TOKEN_VALUE && !(is_shift && library->crasm))
            return false;
    }
    return true;
}

static void note_ambiguity(asm_parser_t *parser, const asm_token_t *first, asm_value_t value)
{
    asm_parser_t again = *parser;
    again.token = first;
    parser->reader->uses_other_precedence = true;
    asm_ambiguity_t ambiguity = {value, parse_binary(&again, LOOSEST), parser->place};
    parser->reader->uses_other_precedence = false;
    *VECTOR_ADD(parser->unit->arena, parser->unit->reading->ambiguities) = ambiguity;
}

asm_value_t asm_parse_value(asm_parser_t *parser)
{
    const asm_token_t *first = parser->token;
    asm_value_t value = parse_binary(parser, LOOSEST);
    if (may_be_ambiguous(parser, first))
        note_ambiguity(parser, first, value);
    if (!asm_accept(parser, '?'))
        return value;
    nest(parser);
    asm_value_t if_true = asm_parse_value(parser);
    asm_expect(parser, ':');
    asm_value_t if_false = asm_parse_value(parser);
    parser->reader->nesting--;
    return constant_of(parser, value) ? if_true : if_false;
}

/* Evaluates as far as can be done before linking. */
static int32_t evaluate_now(asm_parser_t *parser, asm_value_t value, asm_evaluation_t *evaluation)
{
    for (;;) {
        *evaluation = (asm_evaluation_t){0};
        int32_t number = asm_try(value, evaluation);
        asm_symbol_t *missing = evaluation->undefined;
        if (!missing || missing->tokens || missing->spelling ||
            (!asm_resolve(parser->unit, missing) &&
             !(parser->whole_file && asm_borrow(parser->unit, missing))))
            return number;
        if (!missing->label && !missing->equated)
            return number;
    }
}

static void assume(asm_parser_t *parser, asm_value_t value, int32_t number)
{
    if (parser->whole_file && !asm_is_number(value))
        *VECTOR_ADD(parser->unit->arena, parser->unit->reading->assumptions) =
            (asm_assumption_t){value, number, parser->place};
}

bool asm_estimate(asm_parser_t *parser, asm_value_t value, int32_t *number)
{
    asm_evaluation_t evaluation;
    *number = evaluate_now(parser, value, &evaluation);
    return !evaluation.undefined && !evaluation.problem &&
           !(parser->whole_file ? evaluation.uses_relocatable : evaluation.uses_address);
}

bool asm_known(asm_parser_t *parser, asm_value_t value, int32_t *number)
{
    if (!asm_estimate(parser, value, number))
        return false;
    assume(parser, value, *number);
    return true;
}

static int32_t constant_of(asm_parser_t *parser, asm_value_t value)
{
    asm_evaluation_t evaluation;
    int32_t number = evaluate_now(parser, value, &evaluation);
    if (evaluation.undefined)
        fail_at(parser->place, "%s must be defined before this line", asm_symbol_name(evaluation.undefined));
    if (evaluation.problem)
        fail_at(parser->place, "%s", evaluation.problem);
    if (evaluation.uses_address && !parser->whole_file)
        fail_at(parser->place,
                "this needs a constant, and addresses are not known until the program is linked");
    assume(parser, value, number);
    return number;
}

int32_t asm_parse_constant(asm_parser_t *parser)
{
    return constant_of(parser, asm_parse_value(parser));
}

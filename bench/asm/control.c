/* The directives that define names and decide what is assembled. */
#include "bench/asm/reader.h"

static asm_symbol_t *symbol_to_define(asm_parser_t *parser, const asm_token_t *name)
{
    asm_symbol_t *symbol = asm_symbol_of(parser->reader, name);
    asm_note_spelling(parser->unit, symbol);
    return symbol;
}

static void define_label(asm_parser_t *parser)
{
    asm_reader_t *reader = parser->reader;
    asm_token_t name = asm_defined_name(reader);
    if (name.kind == TOKEN_NAME && !asm_is_local_name(name.word) &&
        !parser->unit->reading->has_explicit_scopes)
        parser->unit->reading->label_scope++;
    asm_label(parser->unit, symbol_to_define(parser, &name));
}

const asm_directive_t asm_label_directive = {.run = define_label, .role = ROLE_LABEL};

static void define_constant(asm_parser_t *parser, asm_word_t *name)
{
    if (parser->token->kind == TOKEN_END)
        asm_expected(parser, "a value");
    asm_tokens_t tokens = asm_settle(parser, asm_parse_rest(parser));
    name->constant = arena_copy(parser->unit->arena, &tokens, sizeof tokens);
    asm_add_provider(parser, name);
}

/* Whether what follows is a register or text, which a name can stand for but a symbol cannot equal. */
static bool is_text(const asm_parser_t *parser)
{
    const asm_token_t *token = parser->token;
    bool may_be_label = parser->whole_file && parser->unit->target->isa->syntax->dialect == DIALECT_MOTOROLA;
    if (token->kind == '@' || token->kind == '#')
        return true;
    if (token->kind == TOKEN_END || token[1].kind != TOKEN_END)
        return false;
    if (token->kind == TOKEN_STRING)
        return !parser->whole_file || token->length > 2;
    return token->kind == TOKEN_NAME && ((token->word->reg && !may_be_label) || token->is_text);
}

static void stand_for(asm_parser_t *parser, asm_symbol_t *symbol, asm_tokens_t tokens)
{
    symbol->equated = false;
    symbol->tokens = arena_copy(parser->unit->arena, &tokens, sizeof tokens);
    symbol->variable = true;
    parser->unit->reading->has_text_variables = true;
}

static const char *spelling_of_directive(const asm_parser_t *parser)
{
    const asm_word_t *keyword = parser->reader->statement->keyword;
    return keyword ? keyword->lower : "";
}

static void assign(asm_parser_t *parser, bool variable)
{
    asm_token_t name = asm_defined_name(parser->reader);
    if (asm_is_library_top(parser) && name.kind == TOKEN_NAME) {
        define_constant(parser, name.word);
        return;
    }
    asm_symbol_t *symbol = symbol_to_define(parser, &name);
    if (symbol->is_parameter)
        fail_at(parser->place,
                "%s is given with --param, and this line would override it: put it inside .ifndef %s",
                symbol->name, symbol->name);
    bool text = is_text(parser);
    asm_value_t value = text ? asm_number(0) : asm_parse_value(parser);
    bool repeats = symbol->equated && asm_is_number(value) && asm_is_number(symbol->value) &&
                   value.addend == symbol->value.addend;
    /* Some programs give a variable its first value with EQU. Uses of a number have taken it by now. */
    bool was_number = parser->whole_file && symbol->equated && asm_is_number(symbol->value) && variable &&
                      strcmp(spelling_of_directive(parser), ".set") == 0;
    if ((variable && symbol->variable) || repeats || was_number) {
        symbol->equated = false;
        symbol->tokens = NULL;
    }
    asm_equate(parser->unit, symbol, value);
    symbol->variable = variable;
    if (text)
        stand_for(parser, symbol, asm_settle(parser, asm_parse_rest(parser)));
}

void asm_equate_directive(asm_parser_t *parser)
{
    assign(parser, false);
}

static void set(asm_parser_t *parser)
{
    asm_reader_t *reader = parser->reader;
    const asm_tokens_t *name = &reader->statement->name;
    asm_local_t *local = name->count == 1 ? asm_find_local(reader->frame, name->items->word) : NULL;
    bool names_variable = local && local->tokens.count == 1 && local->tokens.items->kind == TOKEN_NAME &&
                          !local->tokens.items->word->reg && !local->tokens.items->is_text;
    /* A library's own frames are shared among threads, so only the innermost one's parameters can change. */
    bool is_innermost =
        local && local >= reader->frame->locals && local < reader->frame->locals + reader->frame->count;
    if (is_innermost && !names_variable)
        local->tokens = asm_settle(parser, asm_parse_rest(parser));
    else
        assign(parser, true);
}

/* #define */
static void define_text(asm_parser_t *parser)
{
    asm_token_t name = asm_defined_name(parser->reader);
    asm_tokens_t tokens = asm_parse_rest(parser);
    tokens.items = arena_copy(parser->unit->arena, tokens.items, sizeof *tokens.items * (tokens.count + 1));
    if (asm_is_library_top(parser) && name.kind == TOKEN_NAME) {
        name.word->constant = arena_copy(parser->unit->arena, &tokens, sizeof tokens);
        return;
    }
    asm_symbol_t *symbol = symbol_to_define(parser, &name);
    if (!symbol->variable)
        asm_equate(parser->unit, symbol, asm_number(0));
    stand_for(parser, symbol, tokens);
}

static void undefine(asm_parser_t *parser)
{
    asm_symbol_t *symbol = asm_parse_symbol(parser);
    if (symbol->variable) {
        symbol->variable = symbol->equated = false;
        symbol->tokens = NULL;
    }
}

/* asm21's .CONST a = 1, b = 2 */
static void define_list(asm_parser_t *parser)
{
    do {
        asm_symbol_t *symbol = asm_parse_symbol(parser);
        asm_expect(parser, '=');
        asm_equate(parser->unit, symbol, asm_parse_value(parser));
    } while (asm_accept(parser, ','));
}

/* Conditionals */

static void enter_if(asm_parser_t *parser, bool condition)
{
    asm_reader_t *reader = parser->reader;
    if (condition)
        return;
    const asm_statement_t *branch = reader->statement->match;
    reader->tests_next = branch->directive->role == ROLE_ELIF;
    reader->next = reader->tests_next ? branch : branch->next;
}

static void if_true(asm_parser_t *parser)
{
    bool is_empty_argument = parser->whole_file && parser->token->kind == TOKEN_END && parser->reader->macro;
    enter_if(parser, !is_empty_argument && asm_parse_constant(parser) != 0);
}

static void if_zero(asm_parser_t *parser)
{
    enter_if(parser, asm_parse_constant(parser) == 0);
}

/* Motorola's IFGT, IFGE, IFLT and IFLE compare with zero. */
static void if_sign(asm_parser_t *parser)
{
    const char *relation = spelling_of_directive(parser) + strlen("if");
    int32_t value = asm_parse_constant(parser);
    enter_if(parser, value ? (value > 0) == (relation[0] == 'g') : relation[1] == 'e');
}

static const char *spelling_of(asm_parser_t *parser, asm_tokens_t tokens)
{
    GString *text = arena_string(parser->unit->arena);
    for (size_t index = 0; index < tokens.count; index++)
        asm_spell(text, &tokens.items[index]);
    return text->str;
}

/* IFC and IFNC compare two texts. */
static void if_alike(asm_parser_t *parser)
{
    const char *first = spelling_of(parser, asm_parse_argument(parser));
    asm_expect(parser, ',');
    bool alike = strcmp(first, spelling_of(parser, asm_parse_argument(parser))) == 0;
    enter_if(parser, alike == (strcmp(spelling_of_directive(parser), "ifc") == 0));
}

/* Keil's $SET (A = 1, B) and $RESET (C), for $IF. */
static void set_controls(asm_parser_t *parser)
{
    bool sets = strcmp(spelling_of_directive(parser), "$set") == 0;
    asm_expect(parser, '(');
    do {
        asm_symbol_t *symbol = asm_parse_symbol(parser);
        asm_value_t value = asm_accept(parser, '=') ? asm_parse_value(parser) : asm_number(sets ? 0xFFFF : 0);
        symbol->equated &= !symbol->variable;
        asm_equate(parser->unit, symbol, value);
        symbol->variable = true;
    } while (asm_accept(parser, ','));
    asm_expect(parser, ')');
}

static bool parse_defined(asm_parser_t *parser)
{
    const asm_word_t *word = asm_expect_name(parser);
    const asm_local_t *local = asm_find_local(parser->reader->frame, word);
    return local ? local->tokens.count > 0 : asm_is_name_defined(parser->reader, word);
}

static void if_defined(asm_parser_t *parser)
{
    enter_if(parser, parse_defined(parser));
}

static void if_undefined(asm_parser_t *parser)
{
    enter_if(parser, !parse_defined(parser));
}

/* Reached from the branch before it, which was taken. */
static void skip_branches(asm_parser_t *parser)
{
    const asm_statement_t *branch = parser->reader->statement;
    while (branch->directive->role != ROLE_ENDIF)
        branch = branch->match;
    parser->reader->next = branch->next;
    asm_parse_rest(parser);
}

static void else_if(asm_parser_t *parser)
{
    bool tests = parser->reader->tests_next;
    parser->reader->tests_next = false;
    if (tests)
        if_true(parser);
    else
        skip_branches(parser);
}

/* Macros and repetitions */

static void define_macro(asm_parser_t *parser)
{
    asm_reader_t *reader = parser->reader;
    asm_token_t name = asm_defined_name(reader);
    if (!reader->open_library || name.kind != TOKEN_NAME)
        fail_at(parser->place, "a macro cannot be defined inside a routine or another macro");
    arena_t *arena = parser->unit->arena;
    asm_macro_t *macro = ARENA_NEW(arena, asm_macro_t);
    *macro = (asm_macro_t){name.word->text, reader->library, reader->statement, .frame = reader->frame};
    bool bracketed = asm_accept(parser, '(');
    while (parser->token->kind == TOKEN_NAME) {
        asm_parameter_t *parameter = VECTOR_ADD(arena, macro->parameters);
        parameter->word = asm_expect_name(parser);
        if (asm_accept(parser, '='))
            parameter->default_tokens = asm_parse_argument(parser);
        asm_accept(parser, ',');
    }
    if (bracketed)
        asm_expect(parser, ')');
    name.word->macro = macro;
    if (parser->whole_file) {
        asm_lexer_t lexer = {reader->library, true, .arena = arena};
        asm_word(&lexer, name.word->lower, strlen(name.word->lower))->macro = macro;
    }
    reader->next = reader->statement->match->next;
}

static void exit_macro(asm_parser_t *parser)
{
    parser->reader->exited = true;
}

static void run_turn(asm_parser_t *parser, const asm_word_t *variable, asm_tokens_t value)
{
    asm_reader_t *reader = parser->reader, inner = *reader;
    asm_frame_t *frame = asm_new_frame(parser->unit, reader->frame, reader->statement, 1);
    if (variable)
        asm_bind(frame, variable, value);
    asm_run_block(&inner, reader->statement, frame);
    reader->exited = inner.exited;
}

static void repeat(asm_parser_t *parser)
{
    asm_reader_t *reader = parser->reader;
    const asm_statement_t *block = reader->statement;
    int32_t count = asm_parse_constant(parser);
    const asm_word_t *counter = NULL;
    if (asm_accept(parser, ',')) {
        /* As written, in case an outer block has a name like it. */
        const asm_token_t *last = &block->operands.items[block->operands.count - 1];
        if (last->kind != TOKEN_NAME || last[-1].kind != ',')
            asm_expected(parser, "a name for the counter");
        counter = last->word;
        asm_parse_rest(parser);
    }
    for (int32_t turn = 0; turn < count && !reader->exited; turn++)
        run_turn(parser, counter, asm_value_tokens(parser->unit->arena, asm_number(turn)));
    reader->next = block->match->next;
}

/* IRP NAME, <A, B> takes each item in turn, and IRPC NAME, <AB> each character. */
static void repeat_for_each(asm_parser_t *parser)
{
    asm_reader_t *reader = parser->reader;
    arena_t *arena = parser->unit->arena;
    const asm_word_t *variable = reader->statement->name.items->word;
    asm_tokens_t list = asm_parse_rest(parser);
    if (list.count >= 2 && list.items[0].kind == '<' && list.items[list.count - 1].kind == '>')
        list = (asm_tokens_t){list.items + 1, list.count - 2};
    if (g_str_has_suffix(spelling_of_directive(parser), "c")) {
        for (const char *next = spelling_of(parser, list); *next && !reader->exited; next++)
            run_turn(parser, variable, asm_text_tokens(reader->library, true, arena, (char[]){*next, '\0'}));
    } else {
        asm_token_t *items = arena_copy(arena, list.items, (list.count + 1) * sizeof *items);
        items[list.count].kind = TOKEN_END;
        asm_parser_t inner = *parser;
        inner.token = items;
        do
            run_turn(parser, variable, asm_settle(&inner, asm_parse_argument(&inner)));
        while (!reader->exited && asm_accept(&inner, ','));
    }
    reader->next = reader->statement->match->next;
}

/* Messages */

/* Strings and values, one after another. */
static const char *parse_message(asm_parser_t *parser)
{
    GString *text = arena_string(parser->unit->arena);
    while (parser->token->kind != TOKEN_END) {
        asm_tokens_t item = asm_settle(parser, asm_parse_argument(parser));
        for (const asm_token_t *token = item.items; token < item.items + item.count; token++) {
            const asm_symbol_t *symbol = token->kind == TOKEN_NAME && item.count == 1 && !token->is_text
                                             ? asm_defined_symbol(parser->reader, token->word)
                                             : NULL;
            if (token > item.items && token->spaced)
                g_string_append_c(text, ' ');
            if (symbol && symbol->equated && asm_is_number(symbol->value))
                g_string_append_printf(text, "%d", symbol->value.addend);
            else
                asm_spell(text, token);
        }
        parser->token += parser->token->kind != TOKEN_END;
    }
    return text->len ? text->str : "the source stops here with an error";
}

static void error(asm_parser_t *parser)
{
    fail_at(parser->place, "%s", parse_message(parser));
}

static void unsupported(asm_parser_t *parser)
{
    fail_unsupported("%s", parse_message(parser));
}

static void note(asm_parser_t *parser)
{
    parser->unit->note = parse_message(parser);
}

const asm_directive_t asm_control_directives[] = {
    {".equ equ .equiv", "sfr sbit .gblequ", asm_equate_directive, NAME_BEFORE | NAME_AFTER, ROLE_PLAIN},
    {".set =", "set", set, NAME_BEFORE | NAME_AFTER, ROLE_PLAIN},
    {"#define", NULL, define_text, NAME_AFTER, ROLE_PLAIN},
    {"#undef", NULL, undefine, AS_WRITTEN, ROLE_PLAIN},
    {NULL, ".const", define_list, 0, ROLE_PLAIN},
    {".if #if", "if ifne .ifne $if", if_true, 0, ROLE_IF},
    {NULL, "ifeq .ifeq ifn", if_zero, 0, ROLE_IF},
    {NULL, "ifgt ifge iflt ifle", if_sign, 0, ROLE_IF},
    {NULL, "ifc ifnc", if_alike, 0, ROLE_IF},
    {NULL, "$set $reset", set_controls, AS_WRITTEN, ROLE_PLAIN},
    {".ifdef #ifdef", "ifdef ifd ifconst", if_defined, AS_WRITTEN, ROLE_IF},
    {".ifndef #ifndef", "ifndef ifnd ifnconst", if_undefined, AS_WRITTEN, ROLE_IF},
    {".elif .elseif #elif", "elif elseif $elseif", else_if, 0, ROLE_ELIF},
    {".else #else", "else $else", skip_branches, NO_OPERAND, ROLE_ELSE},
    {".endif #endif", "endif endc eif .endc $endif", NULL, NO_OPERAND, ROLE_ENDIF},
    {".macro", "macro mac macr", define_macro, NAME_BEFORE | NAME_AFTER | AS_WRITTEN, ROLE_MACRO},
    {".endm .endmacro", "endm endmacro", NULL, NO_OPERAND, ROLE_ENDM},
    {".local", "local", NULL, AS_WRITTEN, ROLE_LOCAL},
    {".exitm", "exitm mexit .mexit", exit_macro, NO_OPERAND, ROLE_PLAIN},
    {".rept", "rept repeat .repeat", repeat, 0, ROLE_REPT},
    {NULL, "irp .irp irpc .irpc", repeat_for_each, NAME_AFTER, ROLE_REPT},
    {".endr", "endr repend .endrepeat", NULL, NO_OPERAND, ROLE_ENDR},
    {".include #include", "include lib $include", asm_include, AS_WRITTEN | QUOTED, ROLE_PLAIN},
    {".error #error", "error err fail", error, QUOTED, ROLE_PLAIN},
    {".unsupported", NULL, unsupported, QUOTED, ROLE_PLAIN},
    {".note", NULL, note, QUOTED, ROLE_PLAIN},
    {0},
};

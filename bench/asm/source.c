/* Splits text into statements, finds their labels and directives, and matches the ends of blocks. */
#include "bench/asm/source.h"

#include "bench/base/limits.h"

typedef struct {
    asm_library_t *library;
    asm_dialect_t dialect;
    asm_lexer_t lexer;
    asm_token_list_t line;
    place_t place; /* of the line */
    const asm_statement_t **tail;
    VECTOR(asm_statement_t *) open; /* blocks, the innermost last */
    bool ended;
} splitter_t;

static void add_names(asm_library_t *library, const char *names, const asm_directive_t *directive)
{
    asm_dialect_t dialect = library->target->isa->syntax->dialect;
    bool algebraic = dialect == DIALECT_ALGEBRAIC;
    if ((directive->flags & INTEL_ONLY && dialect != DIALECT_INTEL) ||
        (directive->flags & NOT_ALGEBRAIC && algebraic))
        return;
    for (char **name = arena_split(library->arena, names ? names : "", " "); *name; name++)
        if (!algebraic || !g_ascii_isalpha(**name))
            g_hash_table_insert(library->directives, *name, (void *)directive);
}

static void add_directives(asm_library_t *library, const asm_directive_t *directive)
{
    for (; directive->names || directive->file_names; directive++) {
        add_names(library, directive->names, directive);
        if (library->whole_file)
            add_names(library, directive->file_names, directive);
    }
}

asm_library_t *asm_library_new(arena_t *arena, const target_t *target, bool whole_file)
{
    asm_library_t *library = ARENA_NEW(arena, asm_library_t);
    library->arena = arena;
    library->target = target;
    library->whole_file = whole_file;
    library->words = arena_table(arena, g_str_hash, g_str_equal);
    library->directives = arena_table(arena, g_str_hash, g_str_equal);
    add_directives(library, asm_control_directives);
    add_directives(library, asm_data_directives);
    add_directives(library, asm_routine_directives);
    if (whole_file)
        add_directives(library, asm_file_directives);
    return library;
}

static const asm_directive_t *directive_of(const asm_token_t *token)
{
    return token->kind == TOKEN_NAME ? token->word->directive : NULL;
}

static const asm_directive_t *named_directive(const splitter_t *splitter, const char *name)
{
    return g_hash_table_lookup(splitter->library->directives, name);
}

/* Blocks */

static asm_role_t role_of(const asm_statement_t *statement)
{
    return statement && statement->directive ? statement->directive->role : ROLE_PLAIN;
}

static asm_statement_t *innermost(const splitter_t *splitter)
{
    return splitter->open.count ? splitter->open.items[splitter->open.count - 1] : NULL;
}

/* The macro, repetition or routine that is being read. */
static asm_statement_t *scope_of(const splitter_t *splitter)
{
    for (size_t i = splitter->open.count; i-- > 0;)
        if (role_of(splitter->open.items[i]) >= ROLE_MACRO)
            return splitter->open.items[i];
    return NULL;
}

static const char *closer_of(asm_role_t role)
{
    return role == ROLE_MACRO     ? ".endm"
           : role == ROLE_REPT    ? ".endr"
           : role == ROLE_ROUTINE ? ".endroutine"
                                  : ".endif";
}

static bool closes(asm_role_t closer, asm_role_t opener)
{
    switch (closer) {
    case ROLE_ENDM: return opener == ROLE_MACRO || opener == ROLE_REPT;
    case ROLE_ENDR: return opener == ROLE_REPT;
    case ROLE_ENDROUTINE: return opener == ROLE_ROUTINE;
    case ROLE_ENDIF: return opener == ROLE_IF || opener == ROLE_ELIF || opener == ROLE_ELSE;
    default: return opener == ROLE_IF || opener == ROLE_ELIF;
    }
}

static void close_block(splitter_t *splitter, asm_statement_t *statement)
{
    asm_statement_t *opener = innermost(splitter);
    if (!opener)
        fail_at(statement->place, "no block is open here");
    if (!closes(role_of(statement), role_of(opener)))
        fail_at(statement->place, "expected %s, for the block from line %u", closer_of(role_of(opener)),
                opener->place.line);
    opener->match = statement;
    splitter->open.count--;
}

static void open_block(splitter_t *splitter, asm_statement_t *statement)
{
    if (splitter->open.count == LIMIT_NESTING)
        fail_at(statement->place, "blocks are nested deeper than the limit of %d", LIMIT_NESTING);
    *VECTOR_ADD(splitter->library->arena, splitter->open) = statement;
}

static void make_local(splitter_t *splitter, asm_word_t *word)
{
    enum { MAX_LABELS = 1000 };
    asm_statement_t *scope = scope_of(splitter);
    if (!scope)
        return;
    VECTOR_EACH (label, scope->labels)
        if (*label == word)
            return;
    if (scope->labels.count == MAX_LABELS)
        fail_at(splitter->place, "a macro or routine has more than the limit of %d labels", MAX_LABELS);
    *VECTOR_ADD(splitter->library->arena, scope->labels) = word;
}

static void note_structure(splitter_t *splitter, asm_statement_t *statement)
{
    switch (role_of(statement)) {
    case ROLE_PLAIN: break;
    case ROLE_END: splitter->ended = !splitter->open.count; break;
    case ROLE_LABEL:
        if (statement->name.count == 1 && !statement->global)
            make_local(splitter, statement->name.items->word);
        break;
    case ROLE_LOCAL:
        for (const asm_token_t *token = statement->operands.items; token->kind != TOKEN_END; token++)
            if (token->kind == TOKEN_NAME)
                make_local(splitter, token->word);
        break;
    case ROLE_ELIF:
    case ROLE_ELSE:
        close_block(splitter, statement);
        open_block(splitter, statement);
        break;
    case ROLE_IF:
    case ROLE_MACRO:
    case ROLE_REPT:
    case ROLE_ROUTINE: open_block(splitter, statement); break;
    default: close_block(splitter, statement);
    }
}

/* Statements */

static asm_tokens_t keep(splitter_t *splitter, const asm_token_t *first, const asm_token_t *end)
{
    size_t count = (size_t)(end - first);
    asm_token_t *items = ARENA_ARRAY(splitter->library->arena, asm_token_t, count + 1);
    for (size_t i = 0; i < count; i++)
        items[i] = first[i];
    return (asm_tokens_t){items, count};
}

static asm_token_t *end_of(asm_token_t *token)
{
    while (token->kind != TOKEN_END && token->kind != ';')
        token++;
    return token;
}

/* Past a name, which may be pasted from pieces. */
static asm_token_t *skip_name(asm_token_t *token)
{
    if (token->kind != TOKEN_NAME)
        return token;
    for (token++; token->kind == TOKEN_PASTE && token[1].kind != TOKEN_END;)
        token += 2;
    return token;
}

static void append(splitter_t *splitter, asm_statement_t contents)
{
    asm_statement_t *statement = arena_copy(splitter->library->arena, &contents, sizeof contents);
    statement->place = splitter->place;
    if (!statement->operands.items)
        statement->operands = keep(splitter, NULL, NULL);
    *splitter->tail = statement;
    splitter->tail = &statement->next;
    note_structure(splitter, statement);
}

static void add_label(splitter_t *splitter, asm_tokens_t name, bool global)
{
    global |= g_str_has_prefix(name.items->word->text, "__");
    append(splitter, (asm_statement_t){.directive = &asm_label_directive, .name = name, .global = global});
}

static void add_directive(splitter_t *splitter, const asm_directive_t *directive, asm_tokens_t name,
                          asm_token_t *operands)
{
    const asm_word_t *keyword = operands[-1].kind == TOKEN_NAME ? operands[-1].word : NULL;
    if (!name.count && directive->flags & (NAME_BEFORE | NAME_AFTER)) {
        asm_token_t *after = skip_name(operands);
        if (after == operands)
            fail_at(splitter->place, "this directive needs a name to define");
        name = keep(splitter, operands, after);
        operands = after + (after->kind == ',' || after->kind == '=');
    }
    /* From here on the name is the macro's, even if a directive had it. */
    if (directive->role == ROLE_MACRO && name.items && name.items->text[0] != '.') {
        name.items->word->directive = NULL;
        name.items->word->names_macro = true;
    }
    splitter->library->crasm |= (directive->flags & STARTS_CRASM) != 0;
    splitter->library->dasm |= (directive->flags & STARTS_DASM) != 0;
    asm_token_t *end = directive->flags & NO_OPERAND ? operands : end_of(operands);
    append(splitter, (asm_statement_t){.directive = directive,
                                       .keyword = keyword,
                                       .name = name,
                                       .operands = keep(splitter, operands, end)});
}

/* The directive, if the token makes a definition of the name before it. */
static const asm_directive_t *definer(const splitter_t *splitter, const asm_token_t *token)
{
    bool is_instruction =
        splitter->dialect == DIALECT_ALGEBRAIC && (scope_of(splitter) || splitter->library->whole_file);
    if (token->kind == '=' || (token->kind == TOKEN_EQUAL && splitter->dialect == DIALECT_INTEL))
        return is_instruction ? NULL : named_directive(splitter, "=");
    const asm_directive_t *directive = directive_of(token);
    return directive && directive->flags & NAME_BEFORE ? directive : NULL;
}

/* `* = $1000` and sdas's `. = 0x100` set the origin. */
static bool sets_origin(const splitter_t *splitter, const asm_token_t *token)
{
    if (!splitter->library->whole_file || (token->kind != '*' && token->kind != '.') || token[1].kind != '=')
        return false;
    return token->kind == '.' || (token[2].kind == TOKEN_NUMBER && token[3].kind == TOKEN_END) ||
           (token->spaced &&
            (token[2].kind == TOKEN_NAME || token[2].kind == TOKEN_NUMBER || token[2].kind == '*'));
}

static void add_operation(splitter_t *splitter, asm_token_t *token)
{
    if (sets_origin(splitter, token)) {
        add_directive(splitter, named_directive(splitter, ".org"), (asm_tokens_t){0}, token + 2);
        return;
    }
    if (token == end_of(token) || (token->kind == '*' && splitter->dialect == DIALECT_MOTOROLA))
        return;
    if (splitter->dialect == DIALECT_MOTOROLA)
        token = motorola_trim(&splitter->lexer, token);
    if (directive_of(token) && token[1].kind != TOKEN_PASTE)
        add_directive(splitter, directive_of(token), (asm_tokens_t){0}, token + 1);
    else
        append(splitter, (asm_statement_t){.operands = keep(splitter, token, end_of(token))});
}

/* crasm's fcb = db */
static bool renames_directive(const splitter_t *splitter, const asm_token_t *name, const asm_token_t *rest)
{
    const asm_directive_t *directive = rest->kind == '=' ? directive_of(rest + 1) : NULL;
    bool renames =
        splitter->library->whole_file && directive && rest[2].kind == TOKEN_END && name->word->directive;
    if (renames)
        name->word->directive = directive;
    return renames;
}

static bool starts_with_bare_label(const splitter_t *splitter, const asm_token_t *token)
{
    const asm_lexer_t *lexer = &splitter->lexer;
    if (splitter->dialect == DIALECT_MOTOROLA)
        return motorola_starts_with_label(lexer, token);
    return splitter->dialect == DIALECT_INTEL && splitter->library->whole_file && token->kind == TOKEN_NAME &&
           !token->spaced && !asm_is_operation(lexer, token) && asm_is_operation(lexer, token + 1);
}

/* Whether a name that is no label can be what the rest of the line defines. It cannot in JSR SET, nor in
 * CLRA = 0, where a comment follows the instruction. */
static bool can_be_defined(const splitter_t *splitter, const asm_token_t *name, const asm_token_t *after)
{
    if (after->kind == '=')
        return splitter->dialect != DIALECT_MOTOROLA || !name->word->mnemonic;
    if (name->word->mnemonic || (name->word->directive && name->text[0] == '.'))
        return false;
    bool is_redefined =
        splitter->library->crasm && after->kind == TOKEN_NAME && strcmp(after->word->lower, "macro") == 0;
    return !name->word->directive || !name->spaced || is_redefined;
}

/* Adds NAME EQU 5 and its like, if `rest` starts with such a directive. */
static bool add_definition(splitter_t *splitter, asm_token_t *name, const asm_token_t *after,
                           asm_token_t *rest)
{
    const asm_directive_t *directive = definer(splitter, rest);
    /* In `label: .set name, 1` the directive has a name of its own. */
    if (!directive || (rest != after && rest->text[0] == '.' && skip_name(rest + 1)->kind == ','))
        return false;
    if (renames_directive(splitter, name, rest))
        return true;
    if (splitter->dialect == DIALECT_MOTOROLA)
        motorola_trim(&splitter->lexer, rest);
    add_directive(splitter, directive, keep(splitter, name, after), rest + 1);
    return true;
}

static void add_statement(splitter_t *splitter, asm_token_t *token)
{
    bool is_bare_label = starts_with_bare_label(splitter, token);
    for (asm_token_t *after; (after = skip_name(token)) != token; is_bare_label = false) {
        bool has_colon = after->kind == ':' && !(after->spaced && token->word->mnemonic);
        int colons = has_colon ? 1 + (after[1].kind == ':') : 0;
        bool is_label = colons || is_bare_label;
        asm_token_t *rest = after + colons;
        if ((is_label || can_be_defined(splitter, token, after)) &&
            add_definition(splitter, token, after, rest))
            return;
        if (!is_label)
            break;
        bool has_operand = rest->kind != TOKEN_END && rest->kind != TOKEN_NAME && rest->kind != '*';
        if (!colons && token->word->mnemonic && has_operand)
            fail_at(splitter->place, "%s is in column 1, where it is a label: indent it", token->word->text);
        add_label(splitter, keep(splitter, token, after), colons == 2);
        token = rest;
    }
    add_operation(splitter, token);
}

/* #define NAME(PARAMETERS) STATEMENTS is a macro. */
static bool add_defined_macro(splitter_t *splitter, asm_token_t *token)
{
    if (token->kind != TOKEN_NAME || strcmp(token->word->lower, "#define") != 0 ||
        token[1].kind != TOKEN_NAME || token[2].kind != '(' || token[2].spaced)
        return false;
    asm_token_t *body = token + 2;
    while (body->kind != ')' && body->kind != TOKEN_END)
        body++;
    body += body->kind == ')';
    append(splitter, (asm_statement_t){.directive = named_directive(splitter, ".macro"),
                                       .name = keep(splitter, token + 1, token + 2),
                                       .operands = keep(splitter, token + 2, body)});
    while (body->kind != TOKEN_END) {
        asm_token_t *end = end_of(body);
        body->spaced = true;
        add_statement(splitter, body);
        body = end + (end->kind == ';');
    }
    append(splitter, (asm_statement_t){.directive = named_directive(splitter, ".endm")});
    return true;
}

/* Lines */

static bool is_parameter(const asm_token_t *token)
{
    return token->kind == TOKEN_NAME && (token->text[0] == '\\' || token->text[0] == '{');
}

static void add_token(splitter_t *splitter, asm_token_t token)
{
    asm_library_t *library = splitter->library;
    const asm_token_t *last = splitter->line.count ? &splitter->line.items[splitter->line.count - 1] : NULL;
    bool touches = last && !token.spaced && (last->kind == TOKEN_NAME || last->kind == TOKEN_NUMBER) &&
                   (token.kind == TOKEN_NAME || token.kind == TOKEN_NUMBER);
    if (touches && (is_parameter(last) || is_parameter(&token)))
        VECTOR_ADD(library->arena, splitter->line)->kind = TOKEN_PASTE;
    for (const char *mark = token.text; token.kind == TOKEN_STRING && mark + 1 < token.text + token.length;
         mark++)
        if (mark[0] == '\\' && g_ascii_isdigit(mark[1]))
            library->positional[mark[1] - '0'] = asm_word(&splitter->lexer, mark, 2);
    if (is_parameter(&token) && token.word->text[0] == '\\')
        library->positional[token.word->text[1] == '@' ? EXPANSION_NUMBER : token.word->text[1] - '0'] =
            token.word;
    *VECTOR_ADD(library->arena, splitter->line) = token;
}

/* #define and ASM51's $INCLUDE are single words at the start of a line. Its other controls, such as $MOD51,
 * concern the listing or names that are predefined here. */
static void read_control(splitter_t *splitter)
{
    asm_lexer_t *lexer = &splitter->lexer;
    const char *mark = lexer->next + strspn(lexer->next, " \t");
    if (*mark != '#' && (*mark != '$' || splitter->dialect != DIALECT_INTEL))
        return;
    const char *name = mark + 1 + strspn(mark + 1, " \t"), *end = name;
    while (g_ascii_isalpha(*end))
        end++;
    const char *text = arena_printf(lexer->arena, "%c%.*s", *mark, (int)(end - name), name);
    asm_word_t *word = asm_word(lexer, text, strlen(text));
    if (word->directive) {
        add_token(splitter,
                  (asm_token_t){.kind = TOKEN_NAME, .text = text, .length = strlen(text), .word = word});
        lexer->next = end;
    } else if (*mark == '$') {
        lexer->next += strcspn(lexer->next, "\n");
    }
}

/* Motorola's editors numbered the lines, with one blank before column 1. Some of the 8051's assemblers took
 * over Motorola's star for a comment. */
static void skip_margin(splitter_t *splitter)
{
    enum { LINE_NUMBER_DIGITS = 4 };
    asm_lexer_t *lexer = &splitter->lexer;
    const char *text = lexer->next;
    if (!splitter->library->whole_file)
        return;
    size_t digits = strspn(text, G_CSET_DIGITS);
    if (splitter->dialect == DIALECT_MOTOROLA && digits >= LINE_NUMBER_DIGITS &&
        g_ascii_isspace(text[digits]))
        lexer->next += digits + (text[digits] == ' ');
    if (splitter->dialect == DIALECT_INTEL && text[0] == '*' && text[1 + strspn(text + 1, " \t")] != '=')
        lexer->next += strcspn(text, "\n");
}

/* A directive in the operation's field decides how quotes are read on the rest of the line. */
static void heed_directive(splitter_t *splitter, const asm_token_t *token)
{
    asm_lexer_t *lexer = &splitter->lexer;
    const asm_directive_t *directive = directive_of(token);
    const asm_token_t *first = splitter->line.items;
    size_t position = splitter->line.count - 1;
    bool after_label =
        position && (first[position - 1].kind == ':' ||
                     (position == 1 && !first->spaced && splitter->dialect == DIALECT_MOTOROLA));
    bool may_be_label = !position && !token->spaced && splitter->dialect == DIALECT_MOTOROLA && directive &&
                        token->text[0] != '.';
    if (!directive || (position && !after_label) || may_be_label || *lexer->next == ':')
        return;
    asm_token_t string;
    if (directive->flags & DELIMITED && asm_lex_delimited(lexer, &string))
        add_token(splitter, string);
    if (directive->flags & QUOTED)
        lexer->open_quotes = false;
}

/* An algebraic statement runs on to its semicolon, but labels and shared directives end with their line. */
static bool is_complete(const splitter_t *splitter)
{
    if (splitter->dialect != DIALECT_ALGEBRAIC || !splitter->line.count)
        return true;
    const asm_token_t *token = splitter->line.items, *end = token + splitter->line.count;
    if (end[-1].kind == ':') /* a label, unless it is .INIT buffer: */
        return token->text[0] != '.';
    while (end - token > 2 && token[1].kind == ':')
        token += 2;
    return end[-1].kind != ',' && (directive_of(token) || (end - token > 1 && definer(splitter, token + 1)));
}

static bool read_line(splitter_t *splitter)
{
    asm_lexer_t *lexer = &splitter->lexer;
    splitter->line.count = 0;
    splitter->place = lexer->place;
    lexer->open_quotes = splitter->dialect == DIALECT_MOTOROLA;
    skip_margin(splitter);
    read_control(splitter);
    bool is_control = splitter->line.count > 0;
    asm_token_t token;
    while ((token = asm_lex(lexer)).kind != TOKEN_END) {
        if ((token.kind == ';' && !is_control) ||
            (token.kind == '\n' && (is_control || is_complete(splitter))))
            break;
        if (token.kind == '\n')
            continue;
        if (!splitter->line.count)
            splitter->place = lexer->place;
        add_token(splitter, token);
        heed_directive(splitter, &token);
        const asm_token_t *first = splitter->line.items;
        lexer->expects_list =
            token.kind == '=' && first->kind == TOKEN_NAME && strcmp(first->word->lower, ".var") == 0;
    }
    if (token.kind == TOKEN_END && !is_complete(splitter))
        fail_at(splitter->place, "this statement has no closing semicolon");
    add_token(splitter, (asm_token_t){.kind = TOKEN_END});
    return token.kind != TOKEN_END;
}

static void rewrite_intel_macros(splitter_t *splitter)
{
    intel_rewrite_percent(&splitter->lexer, &splitter->line);
    VECTOR_EACH (block, splitter->open)
        if (role_of(*block) >= ROLE_MACRO)
            intel_rewrite_ampersands(*block, &splitter->line);
}

const asm_statement_t *asm_read_statements(asm_library_t *library, const char *text, place_t place)
{
    const asm_statement_t *first = NULL;
    place.line = MAX(place.line, 1);
    place.column = 0;
    splitter_t splitter = {
        .library = library,
        .dialect = library->target->isa->syntax->dialect,
        .lexer = {library, .keeps_words = true, .arena = library->arena, .start = text, .next = text,
                  .place = place},
        .tail = &first,
    };
    for (bool more = true; more && !splitter.ended;) {
        more = read_line(&splitter);
        if (splitter.dialect == DIALECT_INTEL && library->whole_file)
            rewrite_intel_macros(&splitter);
        if (!add_defined_macro(&splitter, splitter.line.items))
            add_statement(&splitter, splitter.line.items);
    }
    const asm_statement_t *unclosed = innermost(&splitter);
    if (unclosed)
        fail_at(unclosed->place, "this block has no %s", closer_of(role_of(unclosed)));
    return first;
}

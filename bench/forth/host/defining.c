/* Defining words and the words that compile. A constant, a variable and the rest are all short lists of
 * operations that replace each use: a VALUE is its address and `@`. */
#include "bench/forth/host/host.h"

static void begin_definition(forth_host_t *host, forth_word_t *word)
{
    if (host->defining)
        host_fail(host, "the definition of %s on line %u has no ; to end it", host->defining->name,
                  host->defining->place.line);
    host->defining = word;
}

static forth_word_t *end_definition(forth_host_t *host)
{
    forth_word_t *word = host->defining;
    host_compile(host, host->program->basics.exit);
    host_check_controls(host);
    host->defining = NULL;
    return word;
}

static forth_word_t *named_word(forth_host_t *host)
{
    const char *name = host_expect_name(host);
    host_open_region(host, name);
    /* The kernel gives the target a definition of some words that the host has in C. */
    forth_word_t *word = host->loading_kernel ? host_find(host, name) : NULL;
    return word ? word : host_new_word(host, name);
}

static void colon(forth_host_t *host)
{
    begin_definition(host, named_word(host));
    host->unrevealed = host->defining;
    host_set_compiling(host, true);
}

static void colon_noname(forth_host_t *host)
{
    begin_definition(host,
                     host_new_word(host, arena_printf(host->arena, "noname:%u", host->source.place.line)));
    host_push(host, host_token(host->defining));
    host_set_compiling(host, true);
}

static void semicolon(forth_host_t *host)
{
    end_definition(host);
    if (host->unrevealed)
        host_reveal(host, host->unrevealed);
    host->unrevealed = NULL;
    host_set_compiling(host, false);
}

/* Makes the word push the cell and then run the other words, which end with NULL. */
static void give_behaviour(forth_host_t *host, forth_word_t *word, forth_cell_t cell,
                           forth_word_t *const *others)
{
    forth_word_t *outer = host->defining;
    host->defining = word;
    word->ops.count = 0;
    word->flags |= WORD_EXPANDS;
    host_compile_literal(host, cell);
    for (; *others; others++)
        host_compile(host, *others);
    host_compile(host, host->program->basics.exit);
    host->defining = outer;
}

/* A word that pushes the address of its data and then runs up to two of the kernel's words. */
static forth_word_t *define_data(forth_host_t *host, const char *first, const char *second)
{
    forth_word_t *word = named_word(host);
    word->body = host->here;
    give_behaviour(host, word, word->body,
                   (forth_word_t *[]){first ? host_kernel_word(host, first) : NULL,
                                      second ? host_kernel_word(host, second) : NULL, NULL});
    host_reveal(host, word);
    return word;
}

static void create(forth_host_t *host)
{
    define_data(host, NULL, NULL);
}

static void value(forth_host_t *host)
{
    define_data(host, "@", NULL)->store = host_kernel_word(host, "!");
    host_comma(host, host_pop(host));
}

static void two_value(forth_host_t *host)
{
    define_data(host, "2@", NULL)->store = host_kernel_word(host, "2!");
    host_comma(host, host_pop(host));
    host_comma(host, host_pop(host));
}

static void defer(forth_host_t *host)
{
    define_data(host, "@", "execute")->store = host_kernel_word(host, "!");
    host_comma(host, forth_number(0));
}

static forth_cell_t apply_params(forth_host_t *host, forth_word_t *word, forth_cell_t cell)
{
    VECTOR_EACH (param, *host->params) {
        if (host->loading_kernel || g_ascii_strcasecmp(param->name, word->name) != 0)
            continue;
        if (param->value < INT16_MIN || param->value > UINT16_MAX)
            host_fail(host, "--param %s is %" G_GINT64_FORMAT ", outside a cell's %d..%d", param->name,
                      param->value, INT16_MIN, UINT16_MAX);
        *VECTOR_ADD(host->arena, host->overridden) = word;
        return forth_number((int32_t)param->value);
    }
    return cell;
}

static void constant(forth_host_t *host)
{
    forth_word_t *word = named_word(host);
    give_behaviour(host, word, apply_params(host, word, host_pop(host)), (forth_word_t *[]){NULL});
    host_reveal(host, word);
}

/* What follows DOES> becomes a word of its own, which each child calls. */
static void does(forth_host_t *host)
{
    forth_word_t *action = host_new_word(host, NULL);
    host_compile_literal(host, host_token(action));
    host_compile(host, host_kernel_word(host, "(does>)"));
    action->name = arena_printf(host->arena, "%s:does>", end_definition(host)->name);
    begin_definition(host, action);
}

static void attach_action(forth_host_t *host)
{
    forth_word_t *action = host_pop_word(host);
    if (host->latest->body.kind != CELL_ADDRESS ||
        (!host->loading_kernel && host->latest->flags & WORD_KERNEL))
        host_fail(host, "DOES> needs a word made by CREATE, and the last is %s", host->latest->name);
    give_behaviour(host, host->latest, host->latest->body, (forth_word_t *[]){action, NULL});
}

static void forget(forth_host_t *host)
{
    uint32_t first = host_pop_word(host)->index;
    host_spend(host, host->program->words.count - first);
    for (size_t index = host->program->words.count; index-- > first;) {
        forth_word_t *word = host->program->words.items[index];
        if (word->name && g_hash_table_lookup(host->dictionary, word->name) == word)
            g_hash_table_insert(host->dictionary, (gpointer)word->name, word->hidden);
    }
}

static void latest_token(forth_host_t *host)
{
    host_push(host, host_token(host->latest));
}

static void immediate(forth_host_t *host)
{
    host->latest->flags |= WORD_IMMEDIATE;
}

static void expands(forth_host_t *host)
{
    host->latest->flags |= WORD_EXPANDS;
}

static void in_place(forth_host_t *host)
{
    host->latest->flags |= WORD_EXPANDS | WORD_IN_PLACE;
}

static void to_body(forth_host_t *host)
{
    const forth_word_t *word = host_pop_word(host);
    if (word->body.kind != CELL_ADDRESS)
        host_fail(host, "%s has no body, since it was not made by CREATE", word->name);
    host_push(host, word->body);
}

/* Compiles the word, or runs it when interpreting. */
static void perform(forth_host_t *host, forth_word_t *word)
{
    if (host_is_compiling(host))
        host_compile(host, word);
    else
        host_execute(host, word);
}

static const forth_word_t *give_named_body(forth_host_t *host)
{
    const forth_word_t *word = host_expect_word(host);
    if (!word->store)
        host_fail(host, "%s was not made by VALUE or DEFER", word->name);
    host_give(host, word->body);
    return word;
}

static void to(forth_host_t *host)
{
    perform(host, give_named_body(host)->store);
}

static void action_of(forth_host_t *host)
{
    give_named_body(host);
    perform(host, host_kernel_word(host, "@"));
}

static void here(forth_host_t *host)
{
    host_push(host, host->here);
}

static void allot(forth_host_t *host)
{
    host_allot(host, forth_signed(host_pop(host)));
}

static void unused(forth_host_t *host)
{
    host_push(host, forth_number((int32_t)(host->strings_start - host->here.bits - 1)));
}

static void tick(forth_host_t *host)
{
    host_push(host, host_token(host_expect_word(host)));
}

static void literal(forth_host_t *host)
{
    host_compile_literal(host, host_pop(host));
}

static void compile_comma(forth_host_t *host)
{
    host_compile(host, host_pop_word(host));
}

static void postpone(forth_host_t *host)
{
    forth_word_t *word = host_expect_word(host);
    if (word->flags & WORD_IMMEDIATE) {
        host_compile(host, word);
    } else {
        host_compile_literal(host, host_token(word));
        host_compile(host, host_kernel_word(host, "compile,"));
    }
}

static void recurse(forth_host_t *host)
{
    if (!host->defining)
        host_fail(host, "RECURSE is used outside any definition");
    host_compile(host, host->defining);
}

static void recursive(forth_host_t *host)
{
    if (host->unrevealed)
        host_reveal(host, host->unrevealed);
    host->unrevealed = NULL;
}

static void interpret(forth_host_t *host)
{
    host_set_compiling(host, false);
}

static void compile(forth_host_t *host)
{
    host_set_compiling(host, true);
}

const host_word_t host_defining_words[] = {
    {":", .run = colon},
    {":noname", .run = colon_noname},
    {";", semicolon, .flags = WORD_COMPILING},
    {"create", .run = create},
    {"constant", .run = constant},
    {"value", .run = value},
    {"2value", .run = two_value},
    {"defer", .run = defer},
    {"does>", does, .flags = WORD_COMPILING},
    {"(does>)", attach_action, .flags = WORD_INTERNAL},
    {"(forget)", forget, .flags = WORD_INTERNAL},
    {"latestxt", .run = latest_token},
    {"immediate", .run = immediate},
    {"expands", expands, .flags = WORD_INTERNAL},
    {"in-place", in_place, .flags = WORD_INTERNAL},
    {">body", .run = to_body},
    {"to", to, .flags = WORD_IMMEDIATE},
    {"is", to, .flags = WORD_IMMEDIATE},
    {"action-of", action_of, .flags = WORD_IMMEDIATE},
    {"here", .run = here},
    {"allot", .run = allot},
    {"unused", .run = unused},
    {"'", .run = tick},
    {"literal", literal, .flags = WORD_COMPILING},
    {"compile,", .run = compile_comma},
    {"postpone", postpone, .flags = WORD_COMPILING},
    {"recurse", recurse, .flags = WORD_COMPILING},
    {"recursive", recursive, .flags = WORD_COMPILING},
    {"[", interpret, .flags = WORD_IMMEDIATE},
    {"]", .run = compile},
    {0},
};

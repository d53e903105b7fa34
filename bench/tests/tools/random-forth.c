/* random-forth SEED prints a random Forth program.
 *
 * Each word has a fixed stack effect and the depth is known at every point, so the program is well defined.
 * Its answer is the same on every CPU, and is what Gforth gives after bench/tests/forth/cells16.fs. Calls
 * nest at most five deep, and loops two. */
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { WORD_COUNT = 5, DEEPEST_STACK = 7, DEEPEST_NESTING = 3, MOST_LOOPS = 2, MOST_STEPS = 700 };

typedef struct {
    const char *text; /* # stands for a small number that is not zero, and ? for any */
    int inputs, outputs;
} phrase_t;

typedef struct {
    int inputs, outputs;
    unsigned steps; /* roughly, that one call runs */
} word_t;

typedef struct {
    GRand *random;
    word_t words[WORD_COUNT + 1];
    int word_count; /* that are complete; the next is being written */
    int depth;
    unsigned turns; /* of the loops around this point */
    int nesting;    /* of control structures */
    int loops;      /* around this point */
    int indexes;    /* that I and J can reach */
    bool may_exit;  /* nothing is on the return stack */
} generator_t;

static const phrase_t shuffles[] = {
    {"dup", 1, 2},   {"drop", 1, 0},  {"swap", 2, 2},   {"over", 2, 3},   {"rot", 3, 3},
    {"-rot", 3, 3},  {"nip", 2, 1},   {"tuck", 2, 3},   {"2dup", 2, 4},   {"2drop", 2, 0},
    {"2swap", 4, 4}, {"2over", 4, 6}, {"2 pick", 3, 4}, {"3 roll", 4, 4}, {"2>r 2r@ xor 2r>", 2, 3},
};

static const phrase_t operations[] = {
    {"+", 2, 1},
    {"-", 2, 1},
    {"and", 2, 1},
    {"or", 2, 1},
    {"xor", 2, 1},
    {"*", 2, 1},
    {"? +", 1, 1},
    {"? -", 1, 1},
    {"? and", 1, 1},
    {"? or", 1, 1},
    {"? xor", 1, 1},
    {"# *", 1, 1},
    {"1+", 1, 1},
    {"1-", 1, 1},
    {"2*", 1, 1},
    {"2/", 1, 1},
    {"negate", 1, 1},
    {"invert", 1, 1},
    {"abs", 1, 1},
    {"min", 2, 1},
    {"max", 2, 1},
    {"# lshift", 1, 1},
    {"# rshift", 1, 1},
    {"15 and lshift", 2, 1},
    {"15 and rshift", 2, 1},
    {"# /", 1, 1},
    {"# mod", 1, 1},
    {"255 and 2 + negate /mod", 2, 2},
    {"um*", 2, 2},
    {"m*", 2, 2},
    {"d+", 4, 2},
    {"dnegate", 2, 2},
    {"1 or swap 1 rshift over 1 rshift and swap um/mod", 3, 2},
    {"depth >r 0 depth r> - +", 0, 1},
};

static const phrase_t accesses[] = {
    {"first @", 0, 1},
    {"first !", 1, 0},
    {"second +!", 1, 0},
    {"second !@", 1, 1},
    {"held", 0, 1},
    {"to held", 1, 0},
    {"7 and cells table + @", 1, 1},
    {"7 and cells table + !", 2, 0},
    {"7 and cells table + +!", 2, 0},
    {"7 and cells table + !@", 2, 1},
    {"table cell+ 2@", 0, 2},
    {"table 2!", 2, 0},
    {"7 and letters + c@", 1, 1},
    {"swap 255 and swap 7 and letters + c!", 2, 0},
    {"3 and cells tokens + @ execute", 2, 1},
};

static const phrase_t tests[] = {
    {"=", 2, 1},         {"<>", 2, 1},     {"<", 2, 1},      {">", 2, 1},       {"u<", 2, 1},
    {"u>", 2, 1},        {">=", 2, 1},     {"0=", 1, 1},     {"0<", 1, 1},      {"0>", 1, 1},
    {"0< 0=", 1, 1},     {"? <", 1, 1},    {"? u>", 1, 1},   {"? >", 1, 1},     {"3 and 1 =", 1, 1},
    {"# and", 1, 1},     {"dup", 1, 2},    {"2dup <", 2, 3}, {"2dup u<", 2, 3}, {"dup ? <", 1, 2},
    {"dup dup =", 1, 2}, {"within", 3, 1},
};

static int below(generator_t *generator, int limit)
{
    return g_rand_int_range(generator->random, 0, limit);
}

static int any_number(generator_t *generator)
{
    static const int edges[] = {0, 1, -1, 2, 127, 128, 255, 256, -256, 32767, -32768, 16384};
    switch (below(generator, 3)) {
    case 0: return edges[below(generator, G_N_ELEMENTS(edges))];
    case 1: return below(generator, 40) - 10;
    default: return below(generator, 0x10000) - 0x8000;
    }
}

static void write_text(generator_t *generator, const char *text)
{
    putchar(' ');
    for (; *text; text++) {
        if (*text == '#' || (*text == '?' && !g_ascii_isalpha(text[1])))
            printf("%d", *text == '?' ? any_number(generator) : 1 + below(generator, 15));
        else
            putchar(*text);
    }
    generator->words[generator->word_count].steps += generator->turns;
}

/* Folds cells together or makes new ones, until there are this many. */
static void reach_depth(generator_t *generator, int depth)
{
    for (; generator->depth < depth; generator->depth++)
        write_text(generator, generator->depth > 0 && below(generator, 2) ? "dup" : "?");
    for (; generator->depth > depth; generator->depth--)
        write_text(generator, generator->depth == 1 ? "second +!" : below(generator, 2) ? "-" : "xor");
}

static void write_phrase(generator_t *generator, phrase_t phrase)
{
    reach_depth(generator, CLAMP(generator->depth, phrase.inputs, DEEPEST_STACK));
    write_text(generator, phrase.text);
    generator->depth += phrase.outputs - phrase.inputs;
}

#define WRITE_ONE_OF(generator, table) write_phrase(generator, (table)[below(generator, G_N_ELEMENTS(table))])

static void write_statement(generator_t *generator);

/* Some statements that end at the given depth. */
static void write_block(generator_t *generator, int final_depth)
{
    generator->nesting++;
    for (int count = below(generator, generator->nesting == 1 ? 12 : 5) + 1; count > 0; count--)
        write_statement(generator);
    generator->nesting--;
    reach_depth(generator, final_depth);
    printf("\n   ");
}

static void write_if(generator_t *generator)
{
    WRITE_ONE_OF(generator, tests);
    int before = --generator->depth;
    write_text(generator, "if");
    if (generator->may_exit && below(generator, 6) == 0) {
        write_block(generator, generator->words[generator->word_count].outputs);
        write_text(generator, "exit");
        generator->depth = before;
    } else if (below(generator, 2)) {
        write_block(generator, before);
    } else {
        int after = below(generator, 4);
        write_block(generator, after);
        write_text(generator, "else");
        generator->depth = before;
        write_block(generator, after);
    }
    write_text(generator, "then");
}

static void write_case(generator_t *generator)
{
    write_phrase(generator, (phrase_t){"3 and case", 1, 0});
    int before = generator->depth, after = below(generator, 4);
    for (int arm = 0; arm < 2; arm++) {
        printf(" %d of", arm);
        generator->depth = before;
        write_block(generator, after);
        write_text(generator, "endof");
    }
    generator->depth = before + 1;
    write_block(generator, after + 1);
    write_phrase(generator, (phrase_t){"endcase", 1, 0});
}

/* A block with something on the return stack: a cell, a loop's index, or the counter of another kind of loop.
 */
static void write_enclosed(generator_t *generator, phrase_t opener, phrase_t closer, unsigned turns,
                           bool indexed)
{
    write_phrase(generator, opener);
    generator_t outer = *generator;
    generator->turns *= turns;
    generator->loops += turns > 1;
    generator->indexes = indexed ? generator->indexes + 1 : 0;
    generator->may_exit = false;
    write_block(generator, outer.depth);
    if (indexed && below(generator, 4) == 0)
        write_text(generator, "i # and 1 = if leave then");
    write_text(generator, closer.text);
    generator->depth += closer.outputs;
    generator->turns = outer.turns;
    generator->loops = outer.loops;
    generator->indexes = outer.indexes;
    generator->may_exit = outer.may_exit;
}

static void write_loop(generator_t *generator)
{
    static const struct {
        phrase_t opener;
        const char *closer;
        bool indexed;
    } loops[] = {
        {{"3 0 do", 0, 0}, "loop", true},
        {{"3 and 0 ?do", 1, 0}, "loop", true},
        {{"258 255 do", 0, 0}, "loop", true},
        {{"7 -2 do", 0, 0}, "4 +loop", true},
        {{"-1 5 do", 0, 0}, "-3 +loop", true},
        {{"-4 1 do", 0, 0}, "i 1 and 3 - +loop", true},
        {{"5 0 do", 0, 0}, "i 1 and 2 + +loop", true},
        {{"3 >r begin", 0, 0}, "r> 1- dup >r 0= until rdrop", false},
        {{"3 and >r begin r@ while", 1, 0}, "r> 1- >r repeat rdrop", false},
    };
    int choice = below(generator, G_N_ELEMENTS(loops));
    write_enclosed(generator, loops[choice].opener, (phrase_t){loops[choice].closer, 0, 0}, 3,
                   loops[choice].indexed);
}

static void write_call(generator_t *generator)
{
    int index = below(generator, generator->word_count);
    const word_t *callee = &generator->words[index];
    word_t *caller = &generator->words[generator->word_count];
    if (caller->steps + callee->steps * generator->turns > MOST_STEPS)
        return;
    char text[32];
    g_snprintf(text, sizeof text, below(generator, 4) ? "word%d" : "['] word%d execute", index);
    write_phrase(generator, (phrase_t){text, callee->inputs, callee->outputs});
    caller->steps += callee->steps * generator->turns;
}

static void write_statement(generator_t *generator)
{
    int choice = below(generator, generator->nesting < DEEPEST_NESTING ? 24 : 19);
    if (choice < 6)
        WRITE_ONE_OF(generator, shuffles);
    else if (choice < 12)
        WRITE_ONE_OF(generator, operations);
    else if (choice < 14)
        WRITE_ONE_OF(generator, accesses);
    else if (choice < 15)
        WRITE_ONE_OF(generator, tests);
    else if (choice < 17 && generator->indexes > 0)
        write_phrase(generator, (phrase_t){below(generator, generator->indexes) ? "j" : "i", 0, 1});
    else if (choice < 17 || (choice < 19 && generator->word_count == 0))
        write_phrase(generator, (phrase_t){"?", 0, 1});
    else if (choice < 19)
        write_call(generator);
    else if (choice < 21)
        write_if(generator);
    else if (choice < 22)
        write_case(generator);
    else if (choice < 23 && generator->loops < MOST_LOOPS)
        write_loop(generator);
    else
        write_enclosed(generator, (phrase_t){">r", 1, 0}, (phrase_t){"r>", 0, 1}, 1, false);
}

static void write_word(generator_t *generator)
{
    word_t *word = &generator->words[generator->word_count];
    word->inputs = generator->depth = below(generator, 4);
    word->outputs = below(generator, 4);
    printf("\n: word%d ( %d cells -- %d cells )\n   ", generator->word_count, word->inputs, word->outputs);
    write_block(generator, word->outputs);
    puts(" ;");
    generator->word_count++;
}

static void write_program(uint32_t seed)
{
    generator_t generator = {g_rand_new_with_seed(seed), .turns = 1, .may_exit = true};
    printf("\\ Random program %u.\nvariable first  variable second\n", seed);
    write_text(&generator, "? value held\ncreate table ? , ? , ? , ? , ? , ? , ? , ? ,");
    write_text(&generator, "\ncreate letters # c, # c, # c, # c, # c, # c, # c, # c,");
    write_text(&generator, "\ncreate tokens ' negate , ' 2/ , ' invert , ' abs ,\n");
    while (generator.word_count < WORD_COUNT)
        write_word(&generator);

    generator.depth = 0;
    printf("\n: main ( -- x )\n   ");
    for (int index = 0; index < WORD_COUNT; index++) {
        char name[16];
        g_snprintf(name, sizeof name, "word%d", index);
        write_phrase(&generator,
                     (phrase_t){name, generator.words[index].inputs, generator.words[index].outputs});
    }
    reach_depth(&generator, 1);
    puts(
        "\n    first @ + second @ xor held +  8 0 do  dup 2* + table i cells + @ xor letters i + c@ +  loop ;");
    g_rand_free(generator.random);
}

int main(int count, char **words)
{
    guint64 seed;
    if (count != 2 || !g_ascii_string_to_unsigned(words[1], 10, 0, UINT32_MAX, &seed, NULL)) {
        fputs("usage: random-forth SEED\n", stderr);
        return 2;
    }
    write_program((uint32_t)seed);
    return 0;
}

/* The state that the parts of the Forth generator share. It first plans every definition that `main` reaches
 * (plan.c) and chooses the variants (choose.c), then writes them out (emit.c, data.c), adds the code that
 * calls them (entry.c) and links (generate.c). */
#pragma once

#include "bench/forth/code.h"
#include "bench/forth/target/cache.h"
#include "bench/forth/target/select.h"

/* Something that a thread can name: a definition or a variant's shared code. */
typedef struct {
    asm_symbol_t *symbol;
    uint32_t uses;
    uint32_t order; /* of first use */
    uint32_t token;
    bool escaped; /* the tokens ran out, so its token says that an address follows */
} callable_t;

typedef struct {
    forth_variant_t shown;
    const primitive_t *primitive;
    callable_t callable;
} variant_t;

/* One action, or under a strategy that optimises, a stretch of them up to a label, call or branch. */
typedef struct {
    const action_t *actions;
    size_t count;
} stretch_t;

typedef struct {
    forth_definition_t shown;
    const forth_word_t *word;
    callable_t callable;
    bool deep;        /* it moves its return address off the call instruction's stack */
    bool at_boundary; /* while it is written out: the next site starts a block */
    VECTOR(stretch_t) stretches;
    select_step_t *steps; /* one for each stretch */
} definition_t;

/* A call of a definition from outside Forth. */
typedef struct {
    callable_t *word;
    callable_t resume; /* the code that an interpreter goes on to */
} entry_t;

typedef struct {
    arena_t *arena;
    asm_unit_t *unit;
    const forth_program_t *program;
    const model_t *model;
    speller_t *speller;
    forth_code_t *code;
    cost_t sharing;  /* of the entry and exit around shared code */
    cost_t dispatch; /* of each use of it */

    definition_t **definition_of_word;
    VECTOR(definition_t *) definitions;
    asm_symbol_t **symbol_of_region;
    VECTOR(uint32_t) regions;
    variant_t *(*variant_of)[MODEL_MAX_STATES][MODEL_MAX_STATES]; /* by primitive and states */
    VECTOR(variant_t *) variants;
    VECTOR(callable_t *) callables;
} generator_t;

/* data.c. Asking for a definition or for a cell's value adds what it needs to the program. */
definition_t *generator_definition(generator_t *generator, const forth_word_t *word);
asm_value_t generator_value(generator_t *generator, forth_cell_t cell);
void generator_emit_region(generator_t *generator, uint32_t index);

/* plan.c */
void generator_plan(generator_t *generator, definition_t *definition);
void generator_use_variants(generator_t *generator, const definition_t *definition);
variant_t *generator_variant(generator_t *generator, const primitive_t *primitive, unsigned in, unsigned out);
void generator_use(generator_t *generator, callable_t *callable);
/* Whether each variant of the primitive is one piece of code that its uses share. */
bool generator_shares(const generator_t *generator, const primitive_t *primitive);

/* choose.c: for that definition and all later ones. */
void generator_choose_states(generator_t *generator, size_t first_definition);

/* nesting.c: once every definition is planned. */
void generator_find_deep(generator_t *generator);

/* emit.c. The first three also serve for measuring. */
void generator_spell_variant(generator_t *generator, const action_t *action, unsigned in, unsigned out);
void generator_spell_in_stretch(cache_t *cache, const action_t *action, int goal);
void generator_spell_use(generator_t *generator, const callable_t *callable, cause_t cause);
void generator_emit_definition(generator_t *generator, definition_t *definition);
void generator_emit_variant(generator_t *generator, variant_t *variant);

/* entry.c */
entry_t *generator_entry(generator_t *generator, const forth_word_t *word);
void generator_emit_startup(generator_t *generator, const entry_t *main, const handler_t *handler);
/* `work` is NULL unless the handler is a busy one. */
void generator_emit_handler(generator_t *generator, const entry_t *work, const handler_t *handler);

/* threads.c: once the program is linked. */
void generator_locate_threads(generator_t *generator, const program_t *linked);

/* Strategy files: a header of properties, a line of `---`, then macros and routines for the assembler.
 * docs/strategies.md is the reference. A strategy_t is one file read for one CPU with one choice of options;
 * it never changes afterwards, and threads share it. */
#pragma once

#include "bench/asm/library.h"

typedef enum {
    STRATEGY_FRAME,
    STRATEGY_BANK,
    STRATEGY_FORTH,
    STRATEGY_TOOLCHAIN,
    STRATEGY_RUNTIME, /* a CPU's start-up code and arithmetic, the same under every strategy */
    STRATEGY_KIND_COUNT
} strategy_kind_t;

extern const char *const strategy_kind_names[STRATEGY_KIND_COUNT + 1];

/* `key: value`, or `key name: value` as in a stack's declaration. */
typedef struct {
    const char *key, *name, *value;
    place_t place;
} property_t;

typedef struct {
    const char *name;
    string_list_t values; /* the default first; `*` stands for any text */
    const char *value;    /* the one chosen */
} strategy_option_t;

typedef struct strategy strategy_t;

struct strategy {
    const char *name;      /* with the options that differ from their defaults: split-fp:alloc=loop */
    const char *base_name; /* split-fp */
    const char *path;
    bool built_in;
    const char *text_hash; /* of the file and its parts */
    strategy_kind_t kind;
    const target_t *target;
    const char *summary;
    VECTOR(strategy_option_t) options;
    VECTOR(property_t) properties; /* those whose conditions hold, in order, with $options replaced */
    const asm_library_t *library;  /* its options are constants there, and so is `cpu` */
    /* A frame strategy's conventions, in order of preference: itself, or those that `conventions:` names. */
    VECTOR(const strategy_t *) conventions;
    /* With exceptions for functions (mix.h): their choices by name, and the first convention of the others.
     */
    GHashTable *choices;
    unsigned usual_convention;
    struct strategy_memo *memo;
};

/* An option whose first value is `*` is empty by default. */
const char *strategy_option_default(const strategy_option_t *option);
/* Whether it has more than one value to choose from. */
bool strategy_option_is_open(const strategy_option_t *option);

/* The last property with that key, or NULL. */
const property_t *strategy_property(const strategy_t *strategy, const char *key);

#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* These fail at the line of a value that is wrong. */
int property_number(const property_t *property, int minimum, int maximum);
int property_choice(const property_t *property, const char *const *choices);
unsigned strategy_count(const strategy_t *strategy, const char *key, unsigned otherwise);
const char *strategy_text(const strategy_t *strategy, const char *key, const char *otherwise);
int strategy_number(const strategy_t *strategy, const char *key, int otherwise);
/* The value's index among the choices, which end with NULL; 0 if the property is absent. */
int strategy_choice(const strategy_t *strategy, const char *key, const char *const *choices);
bool strategy_flag(const strategy_t *strategy, const char *key); /* `yes` or `no`, the default */
/* Fails at the first property that is neither common to all kinds nor among the keys, which end with NULL. */
void strategy_check_keys(const strategy_t *strategy, const char *const *keys);

/* What a compiler works out from the strategy alone. It is made on first use, in memory that lasts as long as
 * the strategy, and may fail. */
void *strategy_derived(const strategy_t *strategy, void *(*make)(arena_t *arena, const strategy_t *strategy));
struct strategy_memo *strategy_memo_new(arena_t *owner);

/* A macro that the strategy must have. */
const asm_macro_t *strategy_macro(const strategy_t *strategy, const char *name);

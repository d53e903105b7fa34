/* The assembler's insides: the state with which statements are run, and what its parts ask of each other. */
#pragma once

#include "bench/asm/source.h"
#include "bench/asm/value.h"
#include "bench/base/limits.h"

/* The parameters and local labels of one expansion. */
typedef struct {
    const asm_word_t *word;
    asm_tokens_t tokens;
} asm_local_t;

typedef struct asm_frame {
    const struct asm_frame *outer; /* of the block in whose text this one stands */
    asm_local_t *locals;
    size_t count;
} asm_frame_t;

typedef struct {
    const asm_word_t *word;
    asm_tokens_t default_tokens; /* without items if there is no default */
} asm_parameter_t;

struct asm_macro {
    const char *name;
    const asm_library_t *library;
    const asm_statement_t *statement;
    const asm_frame_t *frame;
    VECTOR(asm_parameter_t) parameters;
};

/* A routine, variable or equate that a library makes when a program first needs it. */
typedef struct asm_provider {
    const asm_library_t *library;
    const asm_word_t *name;
    const asm_statement_t *statement;
    const asm_frame_t *frame;
} asm_provider_t;

/* A number that was worked out from addresses before the linker had settled them. */
typedef struct {
    asm_value_t value;
    int32_t number;
    place_t place;
} asm_assumption_t;

/* An expression as it is read here, and as the file's own assembler may have read it. */
typedef struct {
    asm_value_t value, other_value;
    place_t place;
} asm_ambiguity_t;

/* One for each unit. */
typedef struct asm_reading {
    VECTOR(const asm_library_t *) libraries;
    GHashTable *made; /* the frame of each provider that has been run */
    unsigned depth, statements, expansions;
    asm_token_list_t lines[LIMIT_MACRO_DEPTH + 1]; /* the statement being run at each depth */
    bool has_text_variables;
    bool finding_uses;
    asm_section_t *before_vector;

    /* Of a whole file: */
    GHashTable *spellings; /* each defined symbol by its spelling in lower case */
    unsigned label_scope, include_depth;
    VECTOR(asm_assumption_t) assumptions;
    VECTOR(asm_ambiguity_t) ambiguities;
    string_list_t warnings;
    GHashTable *segments; /* by name */
    unsigned bank;
    bool sdas, is_dummy;
    bool has_explicit_scopes; /* of local labels, which other labels then do not end */
    bool ended;
    asm_value_t *entry; /* that END names */
    place_t end_place;
} asm_reading_t;

/* One for each block that is being run. */
struct asm_reader {
    asm_unit_t *unit;
    const asm_library_t *library;
    asm_library_t *open_library; /* the same, while definitions may be added to it */
    const asm_frame_t *frame;
    bool sets_place; /* its records take their place from its lines */
    const asm_macro_t *macro;
    const asm_reader_t *caller;
    const asm_provider_t *provider; /* that it is making */

    const asm_statement_t *statement, *next;
    bool tests_next; /* the next statement is an .elif whose turn it is */
    bool exited;
    asm_section_t *statement_section;
    asm_record_t *before_statement;
    asm_symbol_t *here;
    unsigned nesting; /* of the expression */
    bool uses_other_precedence;
};

/* Whether the statement is outside a library's macros and routines, so that it only declares. */
static inline bool asm_is_library_top(const asm_parser_t *parser)
{
    return parser->reader->open_library && !parser->whole_file;
}

/* run.c */
asm_reading_t *asm_reading(asm_unit_t *unit);
/* Runs the statements up to `end`, one level deeper. */
void asm_run(asm_reader_t *reader, const asm_statement_t *first, const asm_statement_t *end);
/* Runs just this statement's handler, as when a library provides it. */
void asm_run_with(asm_reader_t *reader, const asm_statement_t *statement, void (*run)(asm_parser_t *parser));
/* A frame with room for that many parameters and the block's labels. */
asm_frame_t *asm_new_frame(asm_unit_t *unit, const asm_frame_t *outer, const asm_statement_t *block,
                           size_t parameters);
void asm_bind(asm_frame_t *frame, const asm_word_t *word, asm_tokens_t tokens);
/* Gives the frame fresh labels, and runs the block's body in it. */
void asm_run_block(asm_reader_t *reader, const asm_statement_t *block, asm_frame_t *frame);
void asm_run_macro(asm_unit_t *unit, const asm_reader_t *caller, const asm_macro_t *macro,
                   asm_frame_t *frame);
asm_tokens_t asm_default_tokens(const asm_parameter_t *parameter);
const asm_macro_t *asm_find_macro(const asm_reader_t *reader, const asm_word_t *word);
/* The tokens up to the next comma outside brackets. */
asm_tokens_t asm_parse_argument(asm_parser_t *parser);
asm_tokens_t asm_parse_rest(asm_parser_t *parser);
/* The tokens as a name should stand for them: an expression as its value, anything else as a copy. */
asm_tokens_t asm_settle(asm_parser_t *parser, asm_tokens_t tokens);

/* substitute.c */
asm_local_t *asm_find_local(const asm_frame_t *frame, const asm_word_t *word);
/* The statement's operands with parameters and constants replaced and pieces pasted. */
const asm_token_t *asm_substitute(asm_reader_t *reader, const asm_statement_t *statement);
/* The name that the statement defines, likewise: a TOKEN_NAME, or a local label's TOKEN_VALUE. */
asm_token_t asm_defined_name(asm_reader_t *reader);
asm_tokens_t asm_value_tokens(arena_t *arena, asm_value_t value);
asm_tokens_t asm_text_tokens(const asm_library_t *library, bool keeps_words, arena_t *arena,
                             const char *text);
void asm_spell(GString *text, const asm_token_t *token);

/* symbols.c */
asm_symbol_t *asm_symbol_of(asm_reader_t *reader, const asm_token_t *token) __attribute__((returns_nonnull));
/* The symbol that a name means by now, in a whole file allowing for another letter case; or NULL. */
asm_symbol_t *asm_defined_symbol(asm_reader_t *reader, const asm_word_t *word);
/* Defines the symbol if a library can. Says whether it is defined. */
bool asm_resolve(asm_unit_t *unit, asm_symbol_t *symbol);
/* Likewise from another spelling or a predefined name. A later definition takes the name back. */
bool asm_borrow(asm_unit_t *unit, asm_symbol_t *symbol);
void asm_note_spelling(asm_unit_t *unit, asm_symbol_t *symbol);
void asm_alias(asm_symbol_t *symbol, const asm_symbol_t *meaning);
bool asm_is_local_name(const asm_word_t *word);

/* expression.c */
bool asm_is_name_defined(asm_reader_t *reader, const asm_word_t *word);

/* routines.c */
/* Whether a library has the name, without making anything. */
bool asm_is_provided(asm_unit_t *unit, const char *name);
void asm_provide(asm_unit_t *unit, asm_symbol_t *symbol);
const asm_provider_t *asm_add_provider(asm_parser_t *parser, asm_word_t *name);

/* reach.c */
/* Whether anything outside the routines refers to the symbol so far, directly or through routines. */
bool asm_is_used(asm_unit_t *unit, const asm_symbol_t *symbol);
/* Marks as linked the root sections, the given symbols and all that they refer to, which must be defined. */
void asm_mark_linked(asm_unit_t *unit, asm_symbol_t *const *roots, size_t root_count);

/* control.c */
void asm_equate_directive(asm_parser_t *parser);

/* segments.c */
void asm_finish_segments(asm_unit_t *unit);

/* data.c */
/* A constant from 0 to 65536. */
uint32_t asm_parse_count(asm_parser_t *parser);

/* file.c */
void asm_warn(asm_unit_t *unit, place_t place, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* include.c */
void asm_include(asm_parser_t *parser);

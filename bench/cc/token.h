/* The tokens of a preprocessed translation unit. */
#pragma once

#include "bench/cc/cc.h"

typedef struct binding binding_t;

typedef enum {
    KEYWORD_NONE,
    /* These begin a declaration. */
    KEYWORD_VOID,
    KEYWORD_BOOL,
    KEYWORD_CHAR,
    KEYWORD_OCTET,
    KEYWORD_SHORT,
    KEYWORD_INT,
    KEYWORD_LONG,
    KEYWORD_SIGNED,
    KEYWORD_UNSIGNED,
    KEYWORD_STRUCT,
    KEYWORD_UNION,
    KEYWORD_ENUM,
    KEYWORD_TYPEOF,
    KEYWORD_CONST,
    KEYWORD_VOLATILE,
    KEYWORD_RESTRICT,
    KEYWORD_TYPEDEF,
    KEYWORD_EXTERN,
    KEYWORD_STATIC,
    KEYWORD_AUTO,
    KEYWORD_INLINE,
    KEYWORD_NORETURN,
    KEYWORD_ALIGNAS,
    KEYWORD_ATTRIBUTE,
    /* These do not. */
    KEYWORD_OTHER,
    KEYWORD_EXTENSION,
    /* These are outside the subset. */
    KEYWORD_FLOATING,
    KEYWORD_ASSEMBLY,
    KEYWORD_SDCC,
} keyword_t;

/* There is one of these for each spelling, and it leads straight to what the name means at present. */
typedef struct {
    const char *text;
    keyword_t keyword;
    binding_t *ordinary, *tag;
} name_t;

typedef enum {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_PUNCTUATOR,
    TOKEN_NUMBER,
    TOKEN_CHARACTER,
    TOKEN_STRING
} token_kind_t;

typedef struct {
    token_kind_t kind;
    int bank; /* by the last #pragma bank */
    const char *text;
    name_t *name;
    place_t place;
} token_t;

/* The tokens, ending with TOKEN_END. Adds the user's headers to files_read. */
const token_t *cc_tokenize(arena_t *arena, const char *text, const param_list_t *params,
                           string_list_t *files_read);

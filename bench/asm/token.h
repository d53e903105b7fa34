/* Assembly text as tokens. Each distinct name in a library or file is one word, classified once. */
#pragma once

#include "bench/asm/record.h"

typedef struct asm_token asm_token_t;
typedef struct asm_directive asm_directive_t;

typedef struct asm_tokens {
    const asm_token_t *items;
    size_t count;
} asm_tokens_t;

typedef struct {
    const char *text;
    const char *lower; /* the text in lower case */

    /* Set by the syntax's classify(). What the numbers mean is its own affair; 0 is none. */
    int mnemonic;             /* starts an instruction, or on the ADSP is any keyword */
    int reg;                  /* a register */
    bool no_operand;          /* on a Motorola line, what follows the mnemonic is a comment */
    bool predefined;          /* stands for predefined_value, unless the program defines it */
    bool predefined_in_files; /* likewise, but too likely a label for a library */
    int32_t predefined_value;

    /* What the text that it comes from makes of it. */
    const asm_directive_t *directive;
    int operation;    /* in an expression, such as LOW or Intel's AND */
    bool names_macro; /* known once the definition is read, before it is run */
    const struct asm_macro *macro;
    const asm_tokens_t *constant;
    const struct asm_provider *provider; /* the routine, variable or equate of this name */
    const struct asm_provider *entry_of; /* the routine in which it is a label */
    bool ambiguous;                      /* there are several such routines */
} asm_word_t;

/* The kind of a one-character punctuator is that character. */
enum {
    TOKEN_END = 0, /* of the statement */
    TOKEN_NAME = 256,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_VALUE, /* what a parameter or a local label stands for */
    TOKEN_BAD,   /* an error only if it is assembled; the text says what is wrong */
    TOKEN_PASTE,
    TOKEN_SHIFT_LEFT,
    TOKEN_SHIFT_RIGHT,
    TOKEN_LESS_EQUAL,
    TOKEN_GREATER_EQUAL,
    TOKEN_EQUAL,
    TOKEN_NOT_EQUAL,
    TOKEN_AND,
    TOKEN_OR,
};

struct asm_token {
    int kind;
    bool spaced;  /* a blank comes before it */
    bool is_text; /* it comes from a binding's text */
    uint32_t length;
    const char *text; /* not terminated; of a string, its contents */
    union {
        asm_word_t *word;         /* TOKEN_NAME */
        int32_t number;           /* TOKEN_NUMBER */
        const asm_value_t *value; /* TOKEN_VALUE */
    };
};

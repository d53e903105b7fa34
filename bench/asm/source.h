/* Source text as statements. It is read once; blocks are matched up, so that running them scans nothing. */
#pragma once

#include "bench/asm/library.h"
#include "bench/asm/syntax.h"

typedef struct asm_statement asm_statement_t;
typedef VECTOR(asm_token_t) asm_token_list_t;

typedef enum {
    ROLE_PLAIN,
    ROLE_LABEL,
    ROLE_IF,
    ROLE_ELIF,
    ROLE_ELSE,
    ROLE_ENDIF,
    ROLE_MACRO,
    ROLE_ENDM,
    ROLE_REPT,
    ROLE_ENDR,
    ROLE_ROUTINE,
    ROLE_ENDROUTINE,
    ROLE_LOCAL, /* declares a macro's labels */
    ROLE_END,
} asm_role_t;

enum {
    NAME_BEFORE = 1 << 0, /* NAME EQU 5 */
    NAME_AFTER = 1 << 1,  /* .equ NAME, 5 */
    NO_OPERAND = 1 << 2,  /* what follows is ignored */
    AS_WRITTEN = 1 << 3,  /* nothing in it is replaced */
    TAKES_CAUSE = 1 << 4, /* so a parameter that is named like a cause is not meant */
    QUOTED = 1 << 5,      /* an apostrophe opens a string, even on a Motorola line */
    DELIMITED = 1 << 6,   /* any character opens a string */
    STARTS_DASM = 1 << 7, /* the file is for dasm */
    INTEL_ONLY = 1 << 8,
    NOT_ALGEBRAIC = 1 << 9, /* the ADSP's syntax has its own */
    STARTS_CRASM = 1 << 10,
};

struct asm_directive {
    const char *names;      /* between blanks */
    const char *file_names; /* further spellings, for whole files */
    void (*run)(asm_parser_t *parser);
    unsigned flags;
    asm_role_t role;
};

/* Each ends with a row of zeros. */
extern const asm_directive_t asm_control_directives[], asm_data_directives[], asm_routine_directives[],
    asm_file_directives[];
extern const asm_directive_t asm_label_directive;

struct asm_statement {
    const asm_statement_t *next;
    place_t place;
    const asm_directive_t *directive; /* NULL for an instruction or a macro call */
    const asm_word_t *keyword;        /* the directive as it is spelt, where it is */
    asm_tokens_t name;                /* that it defines: one token, or several to be pasted */
    asm_tokens_t operands;            /* or all of an instruction or call; a TOKEN_END follows */
    bool global;                      /* a label with two colons */

    /* Of a statement that opens a block: */
    const asm_statement_t *match; /* the next .elif or .else, or the end */
    VECTOR(asm_word_t *) labels;  /* those that are local to it */
};

/* \0 is the count of a macro's arguments, \1 to \9 are those, and \@ numbers the expansion. */
enum { LAST_POSITION = 9, EXPANSION_NUMBER, POSITIONAL_COUNT };

struct asm_library {
    arena_t *arena;
    const target_t *target;
    const char *include_folder;
    bool whole_file;
    bool dasm;                                      /* 010 is octal, and {1} is a parameter */
    bool crasm;                                     /* a label may be indented */
    GHashTable *directives;                         /* by name */
    GHashTable *words;                              /* by text */
    const asm_word_t *positional[POSITIONAL_COUNT]; /* those that occur */
    VECTOR(struct asm_pattern {
        const char *prefix; /* of a pasted label */
        const struct asm_provider *routine;
    })
    patterns;
    string_list_t files;
};

asm_library_t *asm_library_new(arena_t *arena, const target_t *target, bool whole_file);
/* The first statement, or NULL if there is none. */
const asm_statement_t *asm_read_statements(asm_library_t *library, const char *text, place_t place);

typedef struct {
    const asm_library_t *library;
    bool keeps_words; /* new words join the library, as they may only while it is being read */
    arena_t *arena;
    const char *start, *next;
    place_t place;
    bool open_quotes;             /* 'a needs no closing quote */
    bool expects_list;            /* a brace opens initial values, not a comment */
    bool in_percent_macro;        /* ASM51's, which a bracket ends */
    unsigned numbered_labels[10]; /* how often 0: to 9: have been defined */
} asm_lexer_t;

asm_word_t *asm_word(const asm_lexer_t *lexer, const char *text, size_t length);
/* The next token: '\n' at the end of a line, and TOKEN_END at the end of the text. */
asm_token_t asm_lex(asm_lexer_t *lexer);
/* Reads a string between any two like characters, or one with a count before it, if one comes next. */
bool asm_lex_delimited(asm_lexer_t *lexer, asm_token_t *token);

/* Whether the token is a mnemonic, a directive or a macro that has been read. */
bool asm_is_operation(const asm_lexer_t *lexer, const asm_token_t *token);
/* On a line of a Motorola program: whether the first token is a label although it has no colon. */
bool motorola_starts_with_label(const asm_lexer_t *lexer, const asm_token_t *line);
/* Joins LDA A into LDAA and cuts off an unmarked comment. Returns the operation's token. */
asm_token_t *motorola_trim(const asm_lexer_t *lexer, asm_token_t *operation);

/* On a line of an Intel program: turns %*DEFINE, %NAME and %PARAMETER into what any macro has. */
void intel_rewrite_percent(asm_lexer_t *lexer, asm_token_list_t *line);
/* On a line inside the MACRO or IRP: an & that touches one of its parameters pastes. */
void intel_rewrite_ampersands(const asm_statement_t *block, asm_token_list_t *line);

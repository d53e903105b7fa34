/* Where a CPU's syntax plugs into the assembler. The core splits the text into statements, and deals with
 * comments, labels, numbers, macros, conditionals, includes and the shared directives. It hands over one
 * statement at a time, with parameters and constants already replaced. */
#pragma once

#include "bench/asm/isa.h"
#include "bench/asm/token.h"

typedef struct asm_reader asm_reader_t;

typedef struct {
    asm_unit_t *unit;
    const asm_token_t *token; /* the next; a TOKEN_END follows the last */
    place_t place;            /* of the statement, for errors */
    bool whole_file;          /* a user's program, measured as written, and not a library */
    asm_reader_t *reader;     /* the core's own state */
} asm_parser_t;

typedef enum { DIALECT_MOTOROLA, DIALECT_INTEL, DIALECT_ALGEBRAIC } asm_dialect_t;

struct asm_syntax {
    asm_dialect_t dialect;
    void (*classify)(asm_word_t *word);
    /* Adds the statement's records, or returns false if it is none of this CPU's. That includes directives
     * that the core does not know, whose name is one token (".var"). Tokens left over are an error. */
    bool (*statement)(asm_parser_t *parser);
};

/* Takes the next token if it is of that kind. */
static inline bool asm_accept(asm_parser_t *parser, int kind)
{
    if (parser->token->kind != kind)
        return false;
    parser->token++;
    return true;
}

/* Likewise for a name, given in lower case. */
bool asm_accept_name(asm_parser_t *parser, const char *lower);
void asm_expect(asm_parser_t *parser, char punctuator);
const asm_word_t *asm_expect_name(asm_parser_t *parser);
/* Fails with `expected WHAT, found "TOKEN"`. */
_Noreturn void asm_expected(const asm_parser_t *parser, const char *what);

/* An expression, with constants folded. In the algebraic dialect it has ^x, %x and LENGTH(x), and ends
 * before an operator that a register follows. */
asm_value_t asm_parse_value(asm_parser_t *parser);
/* An expression whose value must be known by now. */
int32_t asm_parse_constant(asm_parser_t *parser);
/* A name that is about to be defined. */
asm_symbol_t *asm_parse_symbol(asm_parser_t *parser);
/* Whether the value is known by now: a constant, or in a whole file an earlier address. */
bool asm_known(asm_parser_t *parser, asm_value_t value, int32_t *number);

/* The value as a byte operand. Only in sdas's dialect does an address quietly lose its high byte. */
asm_value_t asm_byte(asm_parser_t *parser, asm_value_t value);
/* The address of the statement. */
asm_value_t asm_here(asm_parser_t *parser);
/* Whether the value is an earlier address or a constant. Unlike asm_known(), it allows for the address
 * moving when a branch is lengthened. */
bool asm_estimate(asm_parser_t *parser, asm_value_t value, int32_t *number);

/* The text of a file that the statement names, looked for as an include is. */
const char *asm_read_beside(asm_parser_t *parser, const char *name);
/* In a whole file, opens a section that is always linked: at `origin`, or if that is negative wherever there
 * is room. Its contents are loaded where they belong, in any space, with no start-up code. */
asm_section_t *asm_file_section(asm_parser_t *parser, const char *name, emu_space_t space, int32_t origin);

/* What the parts of the ADSP-21xx's algebraic syntax share. */
#pragma once

#include "bench/asm/adsp21xx/encode.h"
#include "bench/asm/syntax.h"

extern const asm_syntax_t adsp21xx_syntax;

/* Registers that only computations name whole. */
enum { ADSP_WHOLE_MR = ADSP_NONE + 1, ADSP_WHOLE_SR };

/* The register that a token names, or -1. */
static inline int adsp_token_register(const asm_token_t *token)
{
    return token->kind == TOKEN_NAME ? token->word->reg - 1 : -1;
}

static inline bool adsp_token_is(const asm_token_t *token, const char *name)
{
    return token->kind == TOKEN_NAME && g_ascii_strcasecmp(token->word->lower, name) == 0;
}

/* The comma or the end of the statement that closes the clause. */
const asm_token_t *adsp_clause_end(const asm_token_t *token);
/* A constant that stops at `end`, even if an operator stands there. */
int32_t adsp_parse_constant_before(asm_parser_t *parser, const asm_token_t *end);
/* What follows `result =`, up to the end of the clause. */
adsp_compute_t adsp_parse_compute(asm_parser_t *parser, int result);
/* False if the statement is not one of the ADSP's own directives. */
bool adsp_parse_directive(asm_parser_t *parser);

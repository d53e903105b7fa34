/* Intel's syntax for the 8051. */
#pragma once

#include "bench/asm/syntax.h"

extern const asm_syntax_t intel_syntax;

/* The address of a special function register or bit of the 8052, given its name in lower case; or -1. */
int mcs51_predefined(const char *name);
/* Likewise for ASM51's names of the vectors, as in ORG RESET. */
int mcs51_vector(const char *name);

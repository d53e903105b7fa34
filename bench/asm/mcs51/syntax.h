/* Intel's syntax for the 8051. */
#pragma once

#include "bench/asm/syntax.h"

extern const asm_syntax_t intel_syntax;

/* The address of a special function register or bit of the 8052, given its name in lower case; or -1. */
int mcs51_predefined(const char *name);

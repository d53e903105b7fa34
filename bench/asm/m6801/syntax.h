/* Motorola's syntax for the 6800 and 6801. */
#pragma once

#include "bench/asm/syntax.h"

extern const asm_syntax_t motorola_syntax;

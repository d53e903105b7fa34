/* Runs the system's C preprocessor. */
#pragma once

#include "bench/cc/cc.h"

/* The text of one translation unit, with line markers, pragmas and its #define and #undef lines. */
const char *cc_preprocess(arena_t *arena, const target_t *target, const cc_input_t *input, const char *path);

/* Fails if none of the files makes use of one of the parameters. */
void cc_require_params_used(arena_t *arena, const cc_input_t *input, const string_list_t *files);

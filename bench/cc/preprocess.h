/* Runs the system's C preprocessor. */
#pragma once

#include "bench/cc/cc.h"

/* The text of one translation unit, with line markers, pragmas and its #define and #undef lines. */
const char *cc_preprocess(arena_t *arena, const target_t *target, const cc_input_t *input, const char *path);

/* Fails if none of the files makes use of one of the parameters. */
void cc_require_params_used(arena_t *arena, const cc_input_t *input, const string_list_t *files);

/* The same for a text that is in no file. NULL if it has an error. */
char *cc_try_preprocess_script(arena_t *arena, const target_t *target, const cc_input_t *input,
                               const char *script);

/* As cc_preprocess, but shares calls of cpp with the rest of the input's batch. */
const char *cc_preprocess_in_batch(arena_t *arena, const target_t *target, const cc_input_t *input,
                                   const char *path);

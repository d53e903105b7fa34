/* Reads a strategy file, and the parts that it includes, for one CPU and one choice of options. */
#pragma once

#include "bench/strategy/header.h"

typedef const strategy_file_t *strategy_opener_t(void *context, const char *path);

typedef struct {
    const target_t *target;
    const strategy_file_t *file;
    const char *settings; /* option=value:option=value */
    const char *folder;   /* the CPU's built-in strategies */
    strategy_opener_t *open;
    void *context;
} strategy_request_t;

/* NULL if the file is not for that CPU. A setting that the file does not offer is wrong usage. */
strategy_t *strategy_resolve(arena_t *arena, const strategy_request_t *request);

/* One setting of a workload's parameter: a macro in C, a constant in Forth, a symbol in assembly. */
#pragma once

#include "bench/base/arena.h"

#include <stdint.h>

typedef struct {
    const char *name;
    int64_t value;
} param_t;

typedef VECTOR(param_t) param_list_t;

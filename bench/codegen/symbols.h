/* What the shared code generator's files keep about each function and global. Back ends do not look. */
#pragma once

#include "bench/codegen/codegen.h"

typedef struct {
    asm_symbol_t *start;
    asm_symbol_t *entry; /* of its `entry_stub` */
    asm_symbol_t *relay; /* of its `relay` */
    /* A static frame. */
    asm_symbol_t *arguments, *locals, *far_objects;
    uint32_t local_cells, far_object_cells;
} function_symbols_t;

struct codegen_symbols {
    function_symbols_t *functions;
    asm_symbol_t **globals;
    asm_symbol_t *pointer_arguments; /* static, of calls through pointers */
    uint32_t pointer_argument_cells;
};

void codegen_globals(codegen_t *gen);
/* Once every function's size is known. */
void codegen_overlay_frames(codegen_t *gen);
/* A far function's `entry_stub` and `relay`, where the bank strategy has them. */
void codegen_stubs(codegen_t *gen, const plan_function_t *function);

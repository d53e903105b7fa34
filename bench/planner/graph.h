/* A program's call graph. A call through a pointer may reach any function whose address is taken and whose
 * parameters have the same sizes. Such calls go through one extra node for each set of sizes, so that the
 * edges grow with the program and not with its square. */
#pragma once

#include "bench/ir/ir.h"

typedef struct {
    VECTOR(uint32_t) callees;
    uint32_t component; /* shared by the nodes of a cycle; a caller's is never lower than its callee's */
    bool recursive;
} call_node_t;

typedef struct call_graph {
    VECTOR(call_node_t) nodes; /* the functions, in the program's order, then the extra nodes */
    const uint32_t *callees_first;
} call_graph_t;

const call_graph_t *call_graph_make(arena_t *arena, const ir_program_t *program);

/* Adds to the marked nodes all that they reach. */
void call_graph_mark_reached(const call_graph_t *graph, bool *marked);

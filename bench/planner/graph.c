#include "bench/planner/graph.h"

typedef VECTOR(const ir_signature_t *) signature_list_t;

static bool same_parameters(const ir_signature_t *a, const ir_signature_t *b)
{
    size_t count = a->parameter_bytes.count;
    return count == b->parameter_bytes.count &&
           (count == 0 || memcmp(a->parameter_bytes.items, b->parameter_bytes.items,
                                 count * sizeof *a->parameter_bytes.items) == 0);
}

/* A pointer that was cast to a type which no function has may reach any of them. */
static void add_pointer_node(arena_t *arena, call_graph_t *graph, const ir_program_t *program,
                             const ir_signature_t *signature)
{
    call_node_t *node = VECTOR_ADD(arena, graph->nodes);
    for (int any = 0; any < 2 && node->callees.count == 0; any++)
        VECTOR_EACH (function, program->functions)
            if (function->address_taken && (any || same_parameters(&function->signature, signature)))
                *VECTOR_ADD(arena, node->callees) = (uint32_t)(function - program->functions.items);
}

static uint32_t callee_node(arena_t *arena, call_graph_t *graph, const ir_program_t *program,
                            signature_list_t *signatures, const ir_instruction_t *call)
{
    if (call->a.kind == IR_FUNCTION)
        return call->a.index;
    size_t index = 0;
    while (index < signatures->count && !same_parameters(signatures->items[index], call->signature))
        index++;
    if (index == signatures->count) {
        *VECTOR_ADD(arena, *signatures) = call->signature;
        add_pointer_node(arena, graph, program, call->signature);
    }
    return (uint32_t)(program->functions.count + index);
}

/* Tarjan's algorithm, with a stack of its own since a chain of calls may be very long. */
typedef struct {
    call_graph_t *graph;
    uint32_t *number, *lowest, *next_edge; /* by node; number 0 is unvisited, and UINT32_MAX finished */
    uint32_t *path, *open, *order;
    uint32_t path_count, open_count, order_count, visited;
} search_t;

static void enter_node(search_t *search, uint32_t node)
{
    search->number[node] = search->lowest[node] = ++search->visited;
    search->path[search->path_count++] = node;
    search->open[search->open_count++] = node;
}

static void close_component(search_t *search, uint32_t root)
{
    uint32_t component = search->order_count, member;
    bool cycle = search->open[search->open_count - 1] != root;
    do {
        member = search->open[--search->open_count];
        search->number[member] = search->lowest[member] = UINT32_MAX;
        search->graph->nodes.items[member].component = component;
        search->graph->nodes.items[member].recursive |= cycle;
        search->order[search->order_count++] = member;
    } while (member != root);
}

static void search_from(search_t *search, uint32_t start)
{
    enter_node(search, start);
    while (search->path_count) {
        uint32_t at = search->path[search->path_count - 1];
        call_node_t *node = &search->graph->nodes.items[at];
        if (search->next_edge[at] == node->callees.count) {
            search->path_count--;
            if (search->lowest[at] == search->number[at])
                close_component(search, at);
            continue;
        }
        uint32_t callee = node->callees.items[search->next_edge[at]];
        if (search->number[callee] == 0) {
            enter_node(search, callee);
            continue;
        }
        node->recursive |= callee == at;
        search->lowest[at] = MIN(search->lowest[at], search->lowest[callee]);
        search->next_edge[at]++;
    }
}

static void find_components(arena_t *arena, call_graph_t *graph)
{
    size_t count = graph->nodes.count;
    search_t search = {.graph = graph};
    uint32_t **arrays[] = {&search.number, &search.lowest, &search.next_edge,
                           &search.path,   &search.open,   &search.order};
    for (size_t index = 0; index < G_N_ELEMENTS(arrays); index++)
        *arrays[index] = ARENA_ARRAY(arena, uint32_t, count);
    for (uint32_t node = 0; node < count; node++)
        if (search.number[node] == 0)
            search_from(&search, node);
    graph->callees_first = search.order;
}

const call_graph_t *call_graph_make(arena_t *arena, const ir_program_t *program)
{
    call_graph_t *graph = ARENA_NEW(arena, call_graph_t);
    signature_list_t signatures = {0};
    for (size_t index = 0; index < program->functions.count; index++)
        VECTOR_ADD(arena, graph->nodes);
    for (size_t caller = 0; caller < program->functions.count; caller++) {
        VECTOR_EACH (instruction, program->functions.items[caller].code) {
            if (instruction->op != IR_CALL)
                continue;
            uint32_t callee = callee_node(arena, graph, program, &signatures, instruction);
            *VECTOR_ADD(arena, graph->nodes.items[caller].callees) = callee;
        }
    }
    find_components(arena, graph);
    return graph;
}

void call_graph_mark_reached(const call_graph_t *graph, bool *marked)
{
    /* Callers come first, so only the members of a cycle need another pass. */
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t index = graph->nodes.count; index-- > 0;) {
            uint32_t node = graph->callees_first[index];
            if (!marked[node])
                continue;
            VECTOR_EACH (callee, graph->nodes.items[node].callees) {
                changed |= !marked[*callee];
                marked[*callee] = true;
            }
        }
    }
}

/* Where a function's arguments and locals are: at offsets from the base of a frame on a stack, or in static
 * frames, which share memory wherever the call graph shows that two functions are never active together. */
#include "bench/codegen/symbols.h"
#include "bench/planner/graph.h"

static function_symbols_t *own_symbols(const codegen_t *gen)
{
    return &gen->symbols->functions[gen->function->index];
}

void codegen_set_locals(codegen_t *gen, uint32_t local_cells, uint32_t far_object_cells)
{
    if (local_cells > INT16_MAX || far_object_cells > UINT16_MAX)
        fail_nofit("the locals of %s are larger than the %s's memory", gen->function->ir->name,
                   gen->target->name);
    gen->local_cells = own_symbols(gen)->local_cells = local_cells;
    own_symbols(gen)->far_object_cells = far_object_cells;
}

/* Depths count outward from the arguments' inner edge, so the arguments' own are negative. */
static int32_t block_offset(const codegen_t *gen, int32_t depth, uint32_t cells, uint32_t pushed_cells)
{
    const convention_t *convention = gen->convention;
    int32_t base_depth = (int32_t)(gen->function->gap_cells + convention->link_cells);
    if (convention->base != BASE_LINK)
        base_depth += (int32_t)gen->local_cells;
    if (convention->base == BASE_STACK)
        base_depth += (int32_t)pushed_cells;
    bool grows_up = gen->plan->stacks.items[convention->stack].watch.grows_up;
    return (grows_up ? depth - base_depth : base_depth - depth - (int32_t)cells) - convention->bias_cells;
}

int32_t codegen_locals_offset(const codegen_t *gen, uint32_t pushed_cells)
{
    int32_t depth = (int32_t)(gen->function->gap_cells + gen->convention->link_cells);
    return block_offset(gen, depth, gen->local_cells, pushed_cells);
}

int32_t codegen_arguments_offset(const codegen_t *gen, uint32_t pushed_cells)
{
    uint32_t cells = gen->function->interface.argument_cells;
    return block_offset(gen, -(int32_t)cells, cells, pushed_cells);
}

static asm_value_t block_address(codegen_t *gen, asm_symbol_t **symbol)
{
    if (!*symbol)
        *symbol = asm_new_label(gen->unit);
    return asm_address(*symbol, 0);
}

asm_value_t codegen_static_locals(codegen_t *gen)
{
    return block_address(gen, &own_symbols(gen)->locals);
}

asm_value_t codegen_static_far_objects(codegen_t *gen)
{
    return block_address(gen, &own_symbols(gen)->far_objects);
}

asm_value_t codegen_static_arguments(codegen_t *gen, const plan_interface_t *interface)
{
    codegen_symbols_t *symbols = gen->symbols;
    if (interface->owner)
        return block_address(gen, &symbols->functions[interface->owner->index].arguments);
    symbols->pointer_argument_cells = MAX(symbols->pointer_argument_cells, interface->argument_cells);
    return block_address(gen, &symbols->pointer_arguments);
}

/* The static frames of one kind of memory. */
typedef struct {
    codegen_t *gen;
    bool near;
    asm_symbol_t *base;
    uint32_t cells;
} overlay_t;

/* Gives the end of the block. One that no code names still keeps its place. */
static uint32_t place_block(overlay_t *overlay, asm_symbol_t *symbol, uint32_t start, uint32_t cells)
{
    if (symbol)
        asm_equate(overlay->gen->unit, symbol, asm_address(overlay->base, (int32_t)start));
    overlay->cells = MAX(overlay->cells, start + cells);
    if (overlay->cells > UINT16_MAX)
        fail_nofit("the static frames are larger than the %s's memory", overlay->gen->target->name);
    return start + cells;
}

static uint32_t place_frame(overlay_t *overlay, const plan_function_t *function, uint32_t start)
{
    const convention_t *convention = function->interface.convention;
    const function_symbols_t *symbols = &overlay->gen->symbols->functions[function->index];
    if (convention->is_static && convention->near == overlay->near) {
        if (function->interface.owner)
            start = place_block(overlay, symbols->arguments, start, function->interface.argument_cells);
        start = place_block(overlay, symbols->locals, start, symbols->local_cells);
    }
    if (convention->is_static && !overlay->near)
        start = place_block(overlay, symbols->far_objects, start, symbols->far_object_cells);
    return start;
}

/* Each frame starts where the highest of its callers' ends. */
static void place_tree(overlay_t *overlay, const bool *in_handler, bool handler)
{
    const plan_t *plan = overlay->gen->plan;
    const call_graph_t *graph = plan->graph;
    uint32_t *starts = ARENA_ARRAY(overlay->gen->arena, uint32_t, graph->nodes.count), floor = overlay->cells;
    for (size_t position = graph->nodes.count; position-- > 0;) {
        uint32_t index = graph->callees_first[position];
        if (in_handler[index] != handler)
            continue;
        const call_node_t *node = &graph->nodes.items[index];
        uint32_t end = MAX(floor, starts[node->component]);
        if (index < plan->ir->functions.count)
            end = place_frame(overlay, &plan->functions.items[index], end);
        VECTOR_EACH (callee, node->callees) {
            uint32_t *start = &starts[graph->nodes.items[*callee].component];
            *start = MAX(*start, end);
        }
    }
}

static void place_overlay(codegen_t *gen, bool near, const bool *in_handler)
{
    const plan_t *plan = gen->plan;
    overlay_t overlay = {gen, near, asm_new_label(gen->unit), 0};
    place_tree(&overlay, in_handler, false);
    place_tree(&overlay, in_handler, true);
    VECTOR_EACH (function, plan->functions)
        if (function->relayed)
            place_frame(&overlay, function, overlay.cells);
    if (plan->conventions.items[plan->conventions.count - 1].near == near)
        place_block(&overlay, gen->symbols->pointer_arguments, overlay.cells,
                    gen->symbols->pointer_argument_cells);

    gen->unit->place = NOWHERE;
    asm_open_section(gen->unit, "static frames", near ? ASM_SECTION_NEAR : ASM_SECTION_ZERO, 0)->routine =
        true;
    asm_label(gen->unit, overlay.base);
    asm_space(gen->unit, overlay.cells);
}

void codegen_overlay_frames(codegen_t *gen)
{
    const plan_t *plan = gen->plan;
    bool *in_handler = ARENA_ARRAY(gen->arena, bool, plan->graph->nodes.count);
    if (plan->handler) {
        in_handler[plan->handler - plan->ir->functions.items] = true;
        call_graph_mark_reached(plan->graph, in_handler);
    }
    place_overlay(gen, true, in_handler);
    place_overlay(gen, false, in_handler);
}

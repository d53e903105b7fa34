/* Joins the translation units' definitions into one program: resolves external names, lays out the initial
 * values of globals, and gives everything that is left after optimisation a name of its own. A name needs a
 * definition only if it is still used by then. */
#include "bench/cc/lower.h"
#include "bench/ir/optimize.h"

static bool is_tentative(const symbol_t *symbol)
{
    return symbol->kind == SYMBOL_GLOBAL && !symbol->is_initialized;
}

static void choose_external(lowering_t *lowering, symbol_t *symbol)
{
    const symbol_t *earlier = g_hash_table_lookup(lowering->externals, symbol->name);
    bool earlier_yields = !earlier || earlier->may_repeat || is_tentative(earlier);
    bool yields = symbol->may_repeat || is_tentative(symbol);
    if (earlier && (earlier->kind != symbol->kind || (!earlier_yields && !yields)))
        fail_at(symbol->place, "'%s' is already defined at %s:%u", symbol->name, earlier->place.file,
                earlier->place.line);
    if (!earlier || (earlier_yields && !yields))
        g_hash_table_insert(lowering->externals, (char *)symbol->name, symbol);
}

static bool is_constant(const symbol_t *symbol)
{
    return symbol->is_string || symbol->type->qualifiers == QUALIFIER_CONST;
}

static ir_operand_t add_global(lowering_t *lowering, const symbol_t *symbol, bool is_const)
{
    uint32_t cells = MAX(type_cells(symbol->type), 1);
    VECTOR_EACH (initial, symbol->initials)
        cells = MAX(cells, initial->where.offset + type_cells(initial->where.type));
    *VECTOR_ADD(lowering->arena, lowering->program->globals) =
        (ir_global_t){.name = symbol->name,
                      .place = symbol->place,
                      .cells = symbol->is_defined || is_const ? cells : 0,
                      .is_const = is_const};
    return (ir_operand_t){
        .kind = IR_GLOBAL, .bytes = 2, .index = (uint32_t)lowering->program->globals.count - 1};
}

/* A function without a definition has no code, and such a global no cells. */
static void give_home(lowering_t *lowering, symbol_t *symbol)
{
    if (symbol->kind == SYMBOL_GLOBAL) {
        symbol->home = add_global(lowering, symbol, symbol->is_defined && is_constant(symbol));
        return;
    }
    symbol->home = (ir_operand_t){
        .kind = IR_FUNCTION, .bytes = 2, .index = (uint32_t)lowering->program->functions.count};
    *VECTOR_ADD(lowering->arena, lowering->program->functions) =
        (ir_function_t){.name = symbol->name, .place = symbol->place};
}

const symbol_t *lower_resolve(lowering_t *lowering, symbol_t *symbol, place_t place)
{
    const symbol_t *definition =
        symbol->is_external ? g_hash_table_lookup(lowering->externals, symbol->name) : NULL;
    if (definition && definition->kind != symbol->kind)
        fail_at(place, "'%s' has another type at %s:%u", symbol->name, definition->place.file,
                definition->place.line);
    if (definition)
        return definition;
    if (!symbol->home.kind) {
        symbol->place = place;
        give_home(lowering, symbol);
    }
    return symbol;
}

/* One cell of a global's initial value: a number, or the start of an address. */
typedef struct {
    uint32_t number;
    ir_operand_t address;
} cell_t;

static void put_number(const lowering_t *lowering, cell_t *cells, const member_t *where, uint32_t value)
{
    const target_t *target = lowering->target;
    uint32_t mask = where->width ? UINT32_MAX >> (32 - where->width) << where->shift : UINT32_MAX;
    for (uint32_t index = 0, count = where->type->cells; index < count; index++) {
        unsigned shift = 8 * target->data_cell_bytes * (target->big_endian ? count - 1 - index : index);
        uint32_t kept = cells[index].number & ~(mask >> shift),
                 given = (value << where->shift & mask) >> shift;
        cells[index] = (cell_t){.number = (kept | given) & ir_mask(target->data_cell_bytes)};
    }
}

static void put_initial(lowering_t *lowering, cell_t *cells, const initial_t *initial)
{
    static_value_t known = {0};
    if (initial->value)
        cc_static_value(initial->value, &known);
    if (initial->value && !known.symbol) {
        put_number(lowering, cells, &initial->where, (uint32_t)known.value);
        return;
    }
    memset(cells, 0, type_cells(initial->where.type) * sizeof *cells);
    if (!known.symbol)
        return;
    ir_operand_t address = lower_resolve(lowering, known.symbol, initial->value->place)->home;
    unsigned bytes = lower_bytes(lowering, initial->where.type);
    address.value = (uint32_t)known.value;
    if (address.kind == IR_GLOBAL)
        address.bytes = MIN(bytes, lowering->target->pointer_bytes);
    cells[lowering->target->big_endian ? (bytes - address.bytes) / lowering->target->data_cell_bytes : 0]
        .address = address;
}

static void lay_out(lowering_t *lowering, const symbol_t *symbol, uint32_t global_index)
{
    unsigned cell_bytes = lowering->target->data_cell_bytes;
    uint32_t count = symbol->initials.count ? lowering->program->globals.items[global_index].cells : 0;
    cell_t *cells = ARENA_ARRAY(lowering->arena, cell_t, count);
    VECTOR_EACH (initial, symbol->initials)
        put_initial(lowering, cells + initial->where.offset, initial);
    ir_global_t *global = &lowering->program->globals.items[global_index];
    for (uint32_t offset = 0; offset < count;) {
        ir_operand_t value = cells[offset].address.kind ? cells[offset].address
                                                        : ir_constant(cell_bytes, cells[offset].number);
        if (value.kind != IR_CONSTANT || value.value)
            *VECTOR_ADD(lowering->arena, global->initials) = (ir_initial_t){offset, value};
        offset += value.bytes / cell_bytes;
    }
}

ir_operand_t lower_template(lowering_t *lowering, const symbol_t *symbol)
{
    ir_operand_t address = add_global(lowering, symbol, true);
    lowering->program->globals.items[address.index].name =
        arena_printf(lowering->arena, "%s_%s", lowering->symbol->name, symbol->name);
    lay_out(lowering, symbol, address.index);
    return address;
}

/* Takes the home of an earlier string with the same text, if there is one. */
static bool share_string(lowering_t *lowering, GHashTable *strings, symbol_t *string)
{
    GString *key = arena_string(lowering->arena);
    g_string_append_c(key, (char)('0' + string->type->base->cells));
    VECTOR_EACH (initial, string->initials)
        for (unsigned shift = 0; shift < 32; shift += 4)
            g_string_append_c(key, (char)('a' + ((uint32_t)initial->value->value >> shift & 15)));
    const symbol_t *earlier = g_hash_table_lookup(strings, key->str);
    if (earlier)
        string->home = earlier->home;
    else
        g_hash_table_insert(strings, key->str, string);
    return earlier != NULL;
}

static symbol_list_t place_definitions(lowering_t *lowering, const symbol_list_t *definitions)
{
    VECTOR_EACH (symbol, *definitions)
        if ((*symbol)->is_external)
            choose_external(lowering, *symbol);
    GHashTable *strings = arena_table(lowering->arena, g_str_hash, g_str_equal);
    symbol_list_t placed = {0};
    VECTOR_EACH (item, *definitions) {
        symbol_t *symbol = *item;
        if (symbol->is_external ? g_hash_table_lookup(lowering->externals, symbol->name) != symbol
                                : symbol->is_string && share_string(lowering, strings, symbol))
            continue;
        give_home(lowering, symbol);
        *VECTOR_ADD(lowering->arena, placed) = symbol;
    }
    return placed;
}

/* However main is written, it is called with nothing and returns an int. */
static void adopt_main(lowering_t *lowering, place_t place)
{
    symbol_t *main = g_hash_table_lookup(lowering->externals, "main");
    if (!main || main->kind != SYMBOL_FUNCTION)
        fail_at(place, "there is no function main; a workload's answer is what 'int main(void)' returns");
    bool is_plain = !main->defined_type->base->record;
    VECTOR_EACH (parameter, main->parameters)
        is_plain &= type_is_scalar((*parameter)->type);
    if (!is_plain)
        fail_at(main->place, "main must be 'int main(void)'");
    main->defined_type =
        type_function(ARENA_NEW(lowering->arena, type_t), type_int(lowering->types), main->place);
    lowering->program->main_index = main->home.index;
}

/* The table gives the number of times that each name has been asked for. */
static void make_unique(arena_t *arena, GHashTable *taken, const char **name)
{
    const char *wanted = *name;
    unsigned uses = GPOINTER_TO_UINT(g_hash_table_lookup(taken, wanted));
    while (g_hash_table_contains(taken, *name))
        *name = arena_printf(arena, "%s_%u", wanted, ++uses);
    g_hash_table_insert(taken, (char *)*name, GUINT_TO_POINTER(1));
    g_hash_table_insert(taken, (char *)wanted, GUINT_TO_POINTER(MAX(uses, 1)));
}

static void settle_names(arena_t *arena, ir_program_t *program)
{
    GHashTable *taken = arena_table(arena, g_str_hash, g_str_equal);
    ir_function_t *main = &program->functions.items[program->main_index];
    make_unique(arena, taken, &main->name);
    VECTOR_EACH (function, program->functions) {
        if (!function->code.count)
            fail_at(function->place, "the function '%s' is not defined, and there is no C library",
                    function->name);
        if (function != main)
            make_unique(arena, taken, &function->name);
    }
    VECTOR_EACH (global, program->globals) {
        if (!global->cells)
            fail_at(global->place, "the variable '%s' is declared but not defined", global->name);
        make_unique(arena, taken, &global->name);
    }
}

ir_program_t *cc_link(const types_t *types, const symbol_list_t *definitions, place_t place)
{
    arena_t *arena = types->arena;
    ir_program_t *program = ARENA_NEW(arena, ir_program_t);
    program->target = types->target;
    lowering_t lowering = {.arena = arena,
                           .types = types,
                           .target = types->target,
                           .program = program,
                           .externals = arena_table(arena, g_str_hash, g_str_equal)};
    symbol_list_t placed = place_definitions(&lowering, definitions);
    adopt_main(&lowering, place);
    VECTOR_EACH (item, placed) {
        const symbol_t *symbol = *item;
        if (symbol->kind == SYMBOL_GLOBAL) {
            lay_out(&lowering, symbol, symbol->home.index);
        } else {
            ir_function_t function = lower_function(&lowering, symbol);
            program->functions.items[symbol->home.index] = function;
        }
    }
    ir_optimize(arena, program);
    settle_names(arena, program);
    return program;
}

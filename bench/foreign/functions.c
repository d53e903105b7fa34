/* Finds the functions in an image by following its control flow. A function starts wherever a call goes, and
 * at a symbol that is not merely a label on the way through other code. */
#include "bench/foreign/foreign.h"
#include "bench/measure/locate.h"

enum { VISITED = 1, INSIDE = 2, FUNCTION = 4, LOOP_HEAD = 8 };
enum { MAX_ROUNDS = 4 };

typedef struct {
    emu_address_t from, to;
} jump_t;

typedef struct {
    arena_t *arena;
    const program_t *program;
    GHashTable *marks; /* by address */
    VECTOR(emu_address_t) pending;
    VECTOR(jump_t) jumps;
    bool is_guessing; /* the walk started at a symbol, which may be data */
} finder_t;

program_t *foreign_program(arena_t *arena, image_t *image, const emu_machine_t *machine)
{
    program_t *program = ARENA_NEW(arena, program_t);
    const target_t *target = program->target = image->target;
    program->machine = *machine;
    program->image = image;
    program->data_is_unknown = true;
    VECTOR_EACH (segment, image->segments) {
        uint32_t bytes =
            segment->count * (segment->space == EMU_CODE ? target->code_cell_bytes : target->data_cell_bytes);
        program->code_bytes += bytes;
        program->common_bytes += segment->address >> 16 ? 0 : bytes;
    }
    return program;
}

static unsigned marks_at(const finder_t *finder, emu_address_t address)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(finder->marks, GUINT_TO_POINTER(address)));
}

static void mark(finder_t *finder, emu_address_t address, unsigned marks)
{
    g_hash_table_insert(finder->marks, GUINT_TO_POINTER(address),
                        GUINT_TO_POINTER(marks_at(finder, address) | marks));
}

/* Its flow is illegal where the image has nothing. */
static emu_instruction_t decode(const image_t *image, emu_address_t address)
{
    uint32_t cells[EMU_MAX_INSTRUCTION_CELLS] = {0};
    for (uint32_t i = 0; i < EMU_MAX_INSTRUCTION_CELLS; i++) {
        const uint32_t *cell = image_cell(image, EMU_CODE, address + i);
        if (!cell && i == 0)
            return (emu_instruction_t){.cells = 1, .flow = EMU_FLOW_ILLEGAL};
        cells[i] = cell ? *cell : 0;
    }
    return emu_disassemble(image->target->cpu, (uint16_t)address, cells);
}

/* A target in the window is taken to be in the same bank. */
static emu_address_t target_from(const program_t *program, emu_address_t from, uint16_t target)
{
    bool in_window = target - program->machine.window_start < program->machine.window_cells;
    return in_window ? (from & ~0xFFFFU) | target : target;
}

bool foreign_calls_thunk(const program_t *program, emu_address_t address, emu_address_t *first,
                         emu_address_t *end)
{
    emu_instruction_t call = decode(program->image, address);
    if (call.flow != EMU_FLOW_CALL || !call.has_target)
        return false;
    emu_instruction_t jump = decode(program->image, address + call.cells), last = {.flow = EMU_FLOW_NEXT};
    *first = *end = address + call.cells + jump.cells;
    if (call.target != (uint16_t)*first || jump.flow != EMU_FLOW_JUMP || !jump.has_target)
        return false;
    int pushes = 0;
    for (; last.flow == EMU_FLOW_NEXT && (uint16_t)*end < jump.target; *end += last.cells) {
        last = decode(program->image, *end);
        pushes += g_ascii_strncasecmp(last.text, "push", 4) == 0;
    }
    return pushes >= 2 && last.flow == EMU_FLOW_RETURN && (uint16_t)*end == jump.target;
}

static void follow_target(finder_t *finder, emu_address_t from, const emu_instruction_t *instruction)
{
    emu_address_t target = target_from(finder->program, from, instruction->target);
    unsigned marks = marks_at(finder, target);
    emu_address_t first, end;
    if (foreign_calls_thunk(finder->program, from, &first, &end))
        mark(finder, target, INSIDE);
    else if (instruction->flow == EMU_FLOW_CALL && !(finder->is_guessing && marks & (INSIDE | LOOP_HEAD)))
        mark(finder, target, FUNCTION);
    else if (instruction->flow == EMU_FLOW_BRANCH)
        mark(finder, target, target <= from ? LOOP_HEAD : INSIDE);
    else if (instruction->flow == EMU_FLOW_JUMP && !finder->is_guessing)
        *VECTOR_ADD(finder->arena, finder->jumps) = (jump_t){from, target};
    *VECTOR_ADD(finder->arena, finder->pending) = target;
}

/* With source, data after a call is known to be its argument, which the return steps over. */
static emu_address_t after_arguments(const program_t *program, emu_address_t address)
{
    while (program->instructions.count && !locate_instruction(program, address) &&
           image_cell(program->image, EMU_CODE, address))
        address++;
    return address;
}

static void walk_from(finder_t *finder, emu_address_t start)
{
    *VECTOR_ADD(finder->arena, finder->pending) = start;
    while (finder->pending.count) {
        emu_address_t address = finder->pending.items[--finder->pending.count];
        while (!(marks_at(finder, address) & VISITED)) {
            emu_instruction_t instruction = decode(finder->program->image, address);
            mark(finder, address, VISITED);
            if (instruction.has_target)
                follow_target(finder, address, &instruction);
            for (uint32_t i = 1; i < instruction.cells; i++)
                mark(finder, address + i, INSIDE | VISITED);
            if (instruction.flow == EMU_FLOW_JUMP || instruction.flow == EMU_FLOW_RETURN ||
                instruction.flow == EMU_FLOW_ILLEGAL)
                break;
            address += instruction.cells;
            if (instruction.flow == EMU_FLOW_CALL)
                address = after_arguments(finder->program, address);
            mark(finder, address, INSIDE);
        }
    }
}

static void add_root(finder_t *finder, emu_address_t address)
{
    mark(finder, address, FUNCTION);
    walk_from(finder, address);
}

/* The 6801's vectors hold addresses. The others' hold code, which is a jump if the handler is elsewhere. */
static void add_vectors(finder_t *finder)
{
    static const struct {
        uint32_t first, step, count;
    } vectors[EMU_CPU_COUNT] = {[EMU_6800] = {0xFFF8, 2, 4},
                                [EMU_6801] = {0xFFF0, 2, 8},
                                [EMU_8051] = {3, 8, 6},
                                [EMU_ADSP21XX] = {4, 4, 11}};
    const image_t *image = finder->program->image;
    emu_cpu_t cpu = image->target->cpu;
    bool holds_addresses = vectors[cpu].step == 2;
    if (!holds_addresses && image_has_reset(image))
        add_root(finder, 0);
    for (uint32_t i = 0, address = vectors[cpu].first; i < vectors[cpu].count;
         i++, address += vectors[cpu].step) {
        const uint32_t *high = image_cell(image, EMU_CODE, address),
                       *low = image_cell(image, EMU_CODE, address + 1);
        emu_instruction_t instruction = decode(image, address);
        if (holds_addresses && high && low)
            add_root(finder, *high << 8 | *low);
        else if (!holds_addresses && !marks_at(finder, address) && instruction.flow == EMU_FLOW_JUMP &&
                 instruction.has_target)
            add_root(finder, instruction.target);
    }
}

static bool names_code(const image_symbol_t *symbol)
{
    return symbol->space == EMU_CODE && !symbol->is_constant;
}

/* Gives the first name of each address. */
static GHashTable *add_symbols(finder_t *finder)
{
    const image_t *image = finder->program->image;
    GHashTable *names = arena_table(finder->arena, NULL, NULL);
    finder->is_guessing = true;
    VECTOR_EACH (symbol, image->symbols) {
        if (!names_code(symbol) || g_hash_table_contains(names, GUINT_TO_POINTER(symbol->address)))
            continue;
        g_hash_table_insert(names, GUINT_TO_POINTER(symbol->address), (void *)symbol->name);
        if (symbol->is_function)
            mark(finder, symbol->address, FUNCTION);
        walk_from(finder, symbol->address);
    }
    VECTOR_EACH (symbol, image->symbols)
        if (names_code(symbol) && !(marks_at(finder, symbol->address) & (INSIDE | LOOP_HEAD)))
            mark(finder, symbol->address, FUNCTION);
    return names;
}

const char *foreign_function_name(arena_t *arena, const image_t *image, emu_address_t address)
{
    VECTOR_EACH (symbol, image->symbols)
        if (names_code(symbol) && symbol->address == address)
            return symbol->name;
    return arena_printf(arena, "sub_%04X", address);
}

static const char *name_at(const finder_t *finder, GHashTable *names, emu_address_t address)
{
    const char *name = g_hash_table_lookup(names, GUINT_TO_POINTER(address));
    return name ? name : foreign_function_name(finder->arena, finder->program->image, address);
}

static void make_parts(const finder_t *finder, GHashTable *names, program_t *program)
{
    const program_t before = *program;
    memset(&program->parts, 0, sizeof program->parts);
    VECTOR_EACH (segment, program->image->segments) {
        program_part_t *part = NULL;
        for (emu_address_t address = segment->address;
             segment->space == EMU_CODE && address < segment->address + segment->count; address++) {
            if (!part || marks_at(finder, address) & FUNCTION) {
                part = VECTOR_ADD(finder->arena, program->parts);
                *part = (program_part_t){name_at(finder, names, address), EMU_CODE, address,
                                         .rights = EMU_READ | EMU_WRITE | EMU_EXECUTE};
            }
            part->cells++;
        }
    }
    VECTOR_EACH (part, before.parts)
        if (part->space != EMU_CODE)
            *VECTOR_ADD(finder->arena, program->parts) = *part;
}

/* What only jumps from other functions lead to is a function too, as main often is. */
static bool add_jump_targets(finder_t *finder)
{
    bool added = false;
    VECTOR_EACH (jump, finder->jumps) {
        if (marks_at(finder, jump->to) & (INSIDE | FUNCTION) ||
            locate_part(finder->program, EMU_CODE, jump->from) ==
                locate_part(finder->program, EMU_CODE, jump->to))
            continue;
        mark(finder, jump->to, FUNCTION);
        added = true;
    }
    return added;
}

void foreign_find_functions(arena_t *arena, program_t *program, emu_address_t entry)
{
    finder_t finder = {arena, program, .marks = arena_table(arena, NULL, NULL)};
    if (entry != RUN_NO_ADDRESS)
        add_root(&finder, entry);
    add_vectors(&finder);
    GHashTable *names = add_symbols(&finder);
    make_parts(&finder, names, program);
    for (int round = 0; round < MAX_ROUNDS && add_jump_targets(&finder); round++)
        make_parts(&finder, names, program);
}

emu_address_t foreign_handler_start(const program_t *program, emu_address_t entry)
{
    emu_instruction_t first = decode(program->image, entry);
    const program_part_t *part = locate_part(program, EMU_CODE, entry);
    if (first.flow != EMU_FLOW_JUMP || !first.has_target)
        return entry;
    return part && part->address == entry && first.target - entry < part->cells ? entry : first.target;
}

/* Recursion */

typedef struct {
    size_t callee;
    bool is_call; /* and not a jump */
} edge_t;

typedef VECTOR(edge_t) edges_t;

static edges_t edges_from(arena_t *arena, const program_t *program, const program_part_t *part,
                          GHashTable *starts)
{
    edges_t edges = {0};
    for (emu_address_t address = part->address; address < part->address + part->cells;) {
        emu_instruction_t instruction = decode(program->image, address);
        emu_address_t target = target_from(program, address, instruction.target);
        const program_part_t *callee =
            instruction.has_target ? g_hash_table_lookup(starts, GUINT_TO_POINTER(target)) : NULL;
        if (callee)
            *VECTOR_ADD(arena, edges) =
                (edge_t){(size_t)(callee - program->parts.items), instruction.flow == EMU_FLOW_CALL};
        address += instruction.cells;
    }
    return edges;
}

/* Whether one of the function's calls leads back to it. `seen` is stamped with its number. */
static bool calls_itself(arena_t *arena, const edges_t *graph, size_t function, size_t *seen)
{
    VECTOR(size_t) pending = {0};
    VECTOR_EACH (edge, graph[function])
        if (edge->is_call)
            *VECTOR_ADD(arena, pending) = edge->callee;
    while (pending.count) {
        size_t next = pending.items[--pending.count];
        if (next == function)
            return true;
        if (seen[next] == function + 1)
            continue;
        seen[next] = function + 1;
        VECTOR_EACH (edge, graph[next])
            *VECTOR_ADD(arena, pending) = edge->callee;
    }
    return false;
}

const program_part_t *foreign_find_recursion(arena_t *arena, const program_t *program)
{
    size_t count = program->parts.count;
    GHashTable *starts = arena_table(arena, NULL, NULL);
    VECTOR_EACH (part, program->parts)
        g_hash_table_insert(starts, GUINT_TO_POINTER(part->address), part);
    edges_t *graph = ARENA_ARRAY(arena, edges_t, count);
    for (size_t i = 0; i < count; i++)
        graph[i] = edges_from(arena, program, &program->parts.items[i], starts);
    size_t *seen = ARENA_ARRAY(arena, size_t, count);
    for (size_t i = 0; i < count; i++)
        if (calls_itself(arena, graph, i, seen))
            return &program->parts.items[i];
    return NULL;
}

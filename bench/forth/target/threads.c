/* Finds the definition that an interpreter is running. The CPU's own program counter shows only the
 * primitive. */
#include "bench/forth/target/generator.h"

static int by_address(const void *left_item, const void *right_item)
{
    emu_address_t left = (*(forth_definition_t *const *)left_item)->body->address;
    emu_address_t right = (*(forth_definition_t *const *)right_item)->body->address;
    return (left > right) - (left < right);
}

static const forth_thread_pointer_t *read_thread_pointer(arena_t *arena, const program_t *linked,
                                                         const property_t *line)
{
    const target_t *target = linked->target;
    char **words = arena_split(arena, line->value, " \t");
    if (!words[0] || (words[1] && (strcmp(words[1], "order=little") != 0 || words[2])))
        fail_at(line->place, "expected a variable or a register, and perhaps order=little");

    forth_thread_pointer_t *pointer = ARENA_NEW(arena, forth_thread_pointer_t);
    const image_symbol_t *variable = image_symbol(linked->image, words[0]);
    if (variable) {
        bool little = words[1], two_cells = target->data_cell_bytes == 1;
        *pointer = (forth_thread_pointer_t){-1, variable->space, variable->address + (two_cells && little),
                                            variable->address + (two_cells && !little)};
        return pointer;
    }
    pointer->register_index =
        emu_register_index(target->cpu, arena_own(arena, g_ascii_strup(words[0], -1), g_free));
    if (pointer->register_index < 0)
        fail_at(line->place, "%s is neither a variable that the program uses nor a register", words[0]);
    return pointer;
}

void generator_locate_threads(generator_t *generator, const program_t *linked)
{
    forth_code_t *code = generator->code;
    /* An optimiser may have dropped the only use of a token. */
    size_t kept = 0;
    VECTOR_EACH (definition, code->definitions)
        if ((*definition)->body->linked)
            code->definitions.items[kept++] = *definition;
    code->definitions.count = kept;
    qsort(code->definitions.items, kept, sizeof *code->definitions.items, by_address);

    const property_t *line = strategy_property(generator->model->strategy, "thread-pointer");
    if (line && code->interpreted)
        code->thread_pointer = read_thread_pointer(generator->arena, linked, line);
}

uint32_t forth_read_thread_pointer(const forth_thread_pointer_t *pointer, const emu_t *emu)
{
    if (pointer->register_index >= 0)
        return emu_get(emu, pointer->register_index);
    uint32_t low = emu_peek(emu, pointer->space, pointer->low);
    return pointer->high == pointer->low ? low : emu_peek(emu, pointer->space, pointer->high) << 8 | low;
}

const forth_definition_t *forth_running_definition(const forth_code_t *code, const emu_t *emu)
{
    if (!code->thread_pointer)
        return NULL;
    /* The pointer is at the running entry, which is never a section's first cell, or just past it. */
    uint32_t address = forth_read_thread_pointer(code->thread_pointer, emu) - 1;
    size_t low = 0, high = code->definitions.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const forth_definition_t *definition = code->definitions.items[middle];
        if (address < definition->body->address)
            high = middle;
        else if (address - definition->body->address >= definition->body->size_cells)
            low = middle + 1;
        else
            return definition;
    }
    return NULL;
}

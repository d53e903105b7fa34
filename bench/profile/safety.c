#include "bench/profile/safety.h"

#include "bench/foreign/foreign.h"
#include "bench/measure/locate.h"
#include "bench/measure/stops.h"
#include "bench/results/table.h"
#include "bench/results/text.h"

enum { LINE_CHARACTERS = 100 };

static void add_bytes(table_t *table, const depths_t *depths, int64_t cells)
{
    table_cell(table, text_grouped(table->arena, cells * depths->program->target->data_cell_bytes));
}

static void add_level(table_t *table, const depths_t *depths, int number)
{
    const depths_level_t *level = &depths->levels[number];
    const char *name = foreign_function_name(table->arena, depths->program->image,
                                             foreign_handler_start(depths->program, level->handler[0]));
    table_cell(table,
               number ? arena_printf(table->arena, "+ priority %d: %s", number - 1, name) : "main line");
    for (int stack = 0; stack < depths->stack_count; stack++)
        add_bytes(table, depths, level->deepest.cells[stack]);
}

static void append_verdict(arena_t *arena, GString *out, const depths_t *depths)
{
    unsigned cell_bytes = depths->program->target->data_cell_bytes;
    bool interrupted = false;
    for (int level = 1; level < DEPTHS_LEVELS; level++)
        interrupted |= depths->levels[level].interrupts > 0;
    if (!interrupted)
        g_string_append(out, "  No interrupt was taken, so no handler is counted.\n");
    for (int stack = 0; stack < depths->stack_count; stack++) {
        uint32_t worst = depths_worst_cells(depths, stack), room = depths->room_cells[stack];
        if (room && worst > room)
            g_string_append_printf(out, "  An interrupt at the wrong moment overflows %s by %s.\n",
                                   stop_stack_name(arena, depths->program, stack),
                                   text_count(arena, (size_t)(worst - room) * cell_bytes, "byte"));
    }
}

void safety_append_depths(arena_t *arena, GString *out, const depths_t *depths)
{
    table_t table = {.arena = arena};
    table_text_column(&table, "deepest, in bytes");
    VECTOR_EACH (stack, depths->program->stacks)
        table_figure_column(&table, stack->name);
    for (int level = 0; level < DEPTHS_LEVELS; level++)
        if (level == 0 || depths->levels[level].interrupts)
            add_level(&table, depths, level);
    table_cell(&table, "worst case");
    for (int stack = 0; stack < depths->stack_count; stack++)
        add_bytes(&table, depths, depths_worst_cells(depths, stack));
    table_cell(&table, "room");
    for (int stack = 0; stack < depths->stack_count; stack++) {
        if (depths->room_cells[stack])
            add_bytes(&table, depths, depths->room_cells[stack]);
        else
            table_cell(&table, "unknown");
    }
    table_append(out, &table, MARKUP_TEXT);
    append_verdict(arena, out, depths);
}

static void keep_address(void *ran, emu_address_t address, uint64_t count, uint64_t cycles)
{
    (void)count, (void)cycles;
    g_hash_table_add(ran, GUINT_TO_POINTER(address));
}

static bool is_text(const emu_t *emu, const program_part_t *part)
{
    for (uint32_t offset = 0; offset < part->cells; offset++) {
        uint32_t cell = emu_peek(emu, EMU_CODE, part->address + offset);
        if (cell > '~' || (cell < ' ' && offset + 1 < part->cells && !strchr("\t\r\n", (int)cell)))
            return false;
    }
    return part->cells >= 4;
}

/* Without source, code is what leads to a return, or ends in a jump. What follows a return may be another
 * function without a name, so that it ran says nothing of this one. */
static bool is_idle_code(const program_t *program, const emu_t *emu, const program_part_t *part,
                         GHashTable *ran)
{
    bool has_source = program->instructions.count > 0;
    if (has_source ? !locate_instruction(program, part->address) : is_text(emu, part))
        return false;
    const image_symbol_t *symbol = image_symbol(program->image, part->name);
    emu_instruction_t instruction = locate_disassemble(emu, program->target->cpu, part->address);
    /* A lone jump or return without a name is an interrupt's vector. */
    if (symbol ? symbol->is_data : instruction.flow == EMU_FLOW_JUMP || instruction.flow == EMU_FLOW_RETURN)
        return false;
    for (uint32_t offset = 0; offset < part->cells; offset += instruction.cells) {
        instruction = locate_disassemble(emu, program->target->cpu, part->address + offset);
        if (g_hash_table_contains(ran, GUINT_TO_POINTER(part->address + offset)))
            return false;
        if (instruction.flow == EMU_FLOW_RETURN || instruction.flow == EMU_FLOW_ILLEGAL)
            break;
    }
    return has_source || instruction.flow == EMU_FLOW_RETURN || instruction.flow == EMU_FLOW_JUMP;
}

string_list_t safety_never_ran(arena_t *arena, const program_t *program, emu_t *emu)
{
    /* Coming to the end is as good as running it. */
    GHashTable *ran = arena_table(arena, NULL, NULL);
    g_hash_table_add(ran, GUINT_TO_POINTER(emu_pc(emu)));
    emu_visit_counts(emu, keep_address, ran);
    string_list_t names = {0};
    VECTOR_EACH (part, program->parts)
        if (part->space == EMU_CODE && part->rights & EMU_EXECUTE && is_idle_code(program, emu, part, ran))
            *VECTOR_ADD(arena, names) = part->name;
    return names;
}

void safety_append_never_ran(arena_t *arena, GString *out, string_list_t names, size_t most)
{
    if (!names.count) {
        g_string_append(out, "  Every function ran.\n");
        return;
    }
    size_t line_start = out->len;
    g_string_append_printf(out, "  %s never ran:", text_count(arena, names.count, "function"));
    for (size_t index = 0; index < MIN(names.count, most); index++) {
        const char *name = text_printable(arena, names.items[index]);
        if (out->len - line_start + strlen(name) > LINE_CHARACTERS) {
            line_start = out->len;
            g_string_append(out, "\n   ");
        }
        g_string_append_printf(out, " %s", name);
    }
    g_string_append(out, names.count > most ? " ...\n" : "\n");
}

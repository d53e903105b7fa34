#include "bench/measure/inspect.h"

#include "bench/measure/locate.h"

static void print_changes(const run_t *run, uint32_t *known, FILE *stream)
{
    emu_cpu_t cpu = run->program->target->cpu;
    for (int index = 0; index < emu_register_count(cpu); index++) {
        uint32_t value = emu_get(run->emu, index);
        const char *name = emu_register_name(cpu, index);
        if (value != known[index] && strcmp(name, "PC") != 0)
            fprintf(stream, " %s=%0*X", name, (emu_register_bits(cpu, index) + 3) / 4, value);
        known[index] = value;
    }
    putc('\n', stream);
}

void inspect_trace(run_t *run, FILE *stream)
{
    emu_cpu_t cpu = run->program->target->cpu;
    uint32_t *known = ARENA_ARRAY(run->arena, uint32_t, emu_register_count(cpu));
    fprintf(stream, "%10s  %7s  %-32s", "cycle", "address", "instruction");
    print_changes(run, known, stream);

    const program_part_t *last_part = NULL;
    while (!run->ended && !ferror(stream)) {
        emu_address_t address = emu_pc(run->emu);
        const program_part_t *part = locate_part(run->program, EMU_CODE, address);
        if (part != last_part && part && part->name)
            fprintf(stream, "%s:\n", part->name);
        last_part = part;
        fprintf(stream, "%10" PRIu64 "  %7.4X  %-32s", emu_totals(run->emu).cycles, address,
                locate_disassemble(run->emu, cpu, address).text);
        run_some(run, 1);
        print_changes(run, known, stream);
    }
    run_span(run);
}

dump_t inspect_parse_dump(arena_t *arena, const target_t *target, const char *text)
{
    char **parts = arena_split(arena, text, ":");
    if (g_strv_length(parts) != 3)
        fail_usage("--dump %s: expected SPACE:ADDR:LEN, as in %c:0100:16", text,
                   target->space_letters[EMU_DATA]);
    dump_t dump = {.text = text};
    if (parts[0][1] || !target_space(target, parts[0][0], &dump.space))
        fail_usage("--dump %s: the %s has no space named %s", text, target->name, parts[0]);

    guint64 address, cells, size = emu_space_cells(target->cpu, dump.space);
    const char *digits = parts[1] + (g_ascii_strncasecmp(parts[1], "0x", 2) == 0 ? 2 : 0);
    if (!g_ascii_string_to_unsigned(digits, 16, 0, 0xFFFFFF, &address, NULL) ||
        !g_ascii_string_to_unsigned(parts[2], 10, 1, UINT32_MAX, &cells, NULL))
        fail_usage("--dump %s: expected a hexadecimal address and a decimal count of cells", text);
    if ((address & 0xFFFF) + cells > size)
        fail_usage("--dump %s: that space ends at %04X", text, (unsigned)size - 1);
    dump.address = (emu_address_t)address;
    dump.cells = (uint32_t)cells;
    return dump;
}

const char *inspect_dump(const run_t *run, const dump_t *dump, const char *separator)
{
    const target_t *target = run->program->target;
    int digits = 2 * (int)(dump->space == EMU_CODE ? target->code_cell_bytes : target->data_cell_bytes);
    GString *text = arena_string(run->arena);
    for (uint32_t index = 0; index < dump->cells; index++)
        g_string_append_printf(text, "%s%0*X", index ? separator : "", digits,
                               emu_peek(run->emu, dump->space, dump->address + index));
    return text->str;
}

const char *inspect_sp_extreme(const run_t *run)
{
    emu_cpu_t cpu = run->program->target->cpu;
    int sp = emu_register_index(cpu, "SP");
    return arena_printf(run->arena, "%0*X", sp < 0 ? 2 : emu_register_bits(cpu, sp) / 4,
                        emu_stack_extreme(run->emu, 0));
}

#include "bench/commands/cells.h"

#include "bench/base/files.h"
#include "bench/base/limits.h"
#include "bench/results/names.h"

#include <stdio.h>

const option_t one_cell_options[] = {
    {"cpu", 0, "CPU", "6800, 6801, 8051 or adsp21xx; an assembly file's header may say it instead"},
    {"strategy", 0, "NAME",
     "a frame, Forth or tool-chain strategy, with any :option=value, or a strategy file "
     "(default: single-fp for C, itc for Forth)"},
    {"bank", 0, "NAME", "a bank strategy or its file (default: flat)"},
    {0},
};

const option_t source_options[] = {
    {"param", 0, "NAME=VALUES",
     "set a macro (C) or a constant (Forth), or the machine's banks, wait or iram; a "
     "sweep takes lists and ranges, as in N=1,2,4 or N=1..64"},
    {"include", 'I', "DIR", "look for C headers in DIR too"},
    {"define", 'D', "NAME[=VALUE]", "define a C macro"},
    {0},
};

const option_t limit_options[] = {
    {"max-cycles", 0, "N", "stop a run after N cycles (default: 100000000)"},
    {"stack", 0, "hw=N,soft=N", "give the hardware stack, or the software ones together, only N bytes"},
    {"input", 0, "FILE", "type the file's bytes at the serial port or the console"},
    {0},
};

const option_t machine_options[] = {
    {"entry", 0, "ADDRESS", "start an image or assembly file at this symbol or 0x address, not from reset"},
    {"until", 0, "ADDRESS", "stop when the PC first reaches this symbol or 0x address"},
    {"map", 0, "FILE",
     "an image's symbols: a map from `build`, SDCC's .map, .cdb or .noi, or a listing of "
     "crasm's or dasm's symbols"},
    {"soft-stack", 0, "POINTER", "watch a software stack, given its pointer's symbol or register"},
    {"bank-register", 0, "ADDRESS", "the latch or SFR that selects an image's bank"},
    {"bank-mask", 0, "MASK", "the bits of it that do so; 0 for no banks"},
    {"bank-window", 0, "FIRST-LAST", "the addresses at which the banks appear, as in 0x8000-0xFFFF"},
    {"part", 0, "2181|2101|2105|2115", "the member of the ADSP family"},
    {"wait-states", 0, "N", "of the ADSP's off-chip memory; the same as --param wait=N"},
    {"console", 0, "ADDRESS", "a memory-mapped console: a data cell, then a status cell"},
    {0},
};

static void read_room(arena_t *arena, const char *text, run_options_t *run)
{
    for (char **item = arena_split(arena, text ? text : "", ","); *item; item++) {
        char *value = strchr(*item, '=');
        int64_t bytes;
        bool hardware = g_str_has_prefix(*item, "hw="), soft = g_str_has_prefix(*item, "soft=");
        if (!(hardware || soft) || !number_parse(value + 1, &bytes) || bytes < 0 || bytes >= RUN_ANY_ROOM)
            fail_usage("--stack %s: expected hw=BYTES, soft=BYTES or both", text);
        *(hardware ? &run->hardware_room_bytes : &run->soft_room_bytes) = (uint32_t)bytes;
    }
}

const cell_options_t *cells_read_options(arena_t *arena, const arguments_t *arguments)
{
    cell_options_t *options = ARENA_NEW(arena, cell_options_t);
    *options = (cell_options_t){
        .include_folders = option_values(arguments, "include"),
        .definitions = option_values(arguments, "define"),
        .run = run_default_options(),
        .entry = option_text(arguments, "entry", NULL),
        .until = option_text(arguments, "until", NULL),
        .map = option_text(arguments, "map", NULL),
        .soft_stacks = option_values(arguments, "soft-stack"),
        .bank_register = option_text(arguments, "bank-register", NULL),
        .bank_mask = option_text(arguments, "bank-mask", NULL),
        .bank_window = option_text(arguments, "bank-window", NULL),
        .part = option_text(arguments, "part", NULL),
        .console = option_text(arguments, "console", NULL),
    };
    options->run.max_cycles =
        (uint64_t)option_number(arguments, "max-cycles", RUN_DEFAULT_MAX_CYCLES, 1, LIMIT_MAX_CYCLES);
    read_room(arena, option_comma_list(arguments, "stack"), &options->run);
    const char *input = option_text(arguments, "input", NULL);
    if (input)
        options->run.input =
            (const uint8_t *)file_read(arena, input, LIMIT_SOURCE_BYTES, &options->run.input_bytes);
    return options;
}

string_list_t cells_param_texts(arena_t *arena, const arguments_t *arguments)
{
    string_list_t texts = option_values(arguments, "param");
    if (option_given(arguments, "wait-states"))
        *VECTOR_ADD(arena, texts) =
            arena_printf(arena, "wait=%s", option_text(arguments, "wait-states", NULL));
    return texts;
}

const cell_t *cells_name_one(arena_t *arena, const arguments_t *arguments, const char *strategy,
                             const char *bank)
{
    const workload_t *workload = workload_open(arena, arguments->operands.items[0]);
    const char *cpu =
        option_text(arguments, "cpu", workload->only_target ? workload->only_target->name : NULL);
    if (!cpu)
        fail_usage("%s needs --cpu: 6800, 6801, 8051 or adsp21xx", arguments->command->name);
    grid_request_t request = {
        .catalog = catalog_new(arena),
        .workloads = {&workload, 1, 1},
        .named = true,
        .targets = select_targets(arena, cpu),
        .strategies = strategy ? strategy : option_text(arguments, "strategy", workload->kind->baseline),
        .banks = bank ? bank : option_text(arguments, "bank", FLAT_BANK),
        .params = params_parse(arena, cells_param_texts(arena, arguments)),
        .options = cells_read_options(arena, arguments),
    };
    grid_t grid = grid_make(arena, &request);
    if (grid.cell_count > 1)
        fail_usage("%s takes one cell, but these options name %zu; use sweep", arguments->command->name,
                   grid.cell_count);
    return arena_copy(arena, (cell_t[]){grid_cell(&grid.groups.items[0], 0)}, sizeof(cell_t));
}

void cells_load_one(arena_t *arena, const cell_t *cell)
{
    source_load(arena, (source_t *)cell->source,
                cell->strategy && cell->strategy->kind == STRATEGY_TOOLCHAIN);
}

const cell_t *cells_one(arena_t *arena, const arguments_t *arguments, const char *strategy, const char *bank)
{
    const cell_t *cell = cells_name_one(arena, arguments, strategy, bank);
    cells_load_one(arena, cell);
    return cell;
}

size_t cells_thread_count(const arguments_t *arguments)
{
    return (size_t)option_number(arguments, "jobs", g_get_num_processors(), 1, 1024);
}

enum { NAMED_CELLS = 10 };

static void name_cell(arena_t *arena, const row_t *row)
{
    fprintf(stderr, "%s: %s: %s\n", row_name(arena, row), status_names[row->status], row->note);
}

static size_t name_bad_cells(arena_t *arena, row_list_t rows)
{
    size_t count = 0;
    VECTOR_EACH (row, rows) {
        bool bad =
            row->status == STATUS_WRONG || row->status == STATUS_FAULT || row->status == STATUS_TIMEOUT;
        if (bad && count++ < NAMED_CELLS)
            name_cell(arena, row);
    }
    if (count > NAMED_CELLS)
        fprintf(stderr, "... and %zu more cells that are wrong, faulted or timed out\n", count - NAMED_CELLS);
    return count;
}

static size_t name_idle_workloads(arena_t *arena, row_list_t rows)
{
    GHashTable *settled = arena_table(arena, g_str_hash, g_str_equal);
    VECTOR_EACH (row, rows)
        if (row->status == STATUS_OK)
            g_hash_table_add(settled, (void *)row->workload);
    size_t count = 0;
    VECTOR_EACH (row, rows) {
        if (!g_hash_table_add(settled, (void *)row->workload))
            continue;
        count++;
        if (rows.count > 1)
            fprintf(stderr, "%s has no cell that is ok\n", row->workload);
        if (row->status >= STATUS_OVERFLOW)
            name_cell(arena, row);
    }
    return count;
}

int cells_verdict(arena_t *arena, row_list_t rows, const budget_t *required, bool every_workload_must_run)
{
    fflush(stdout);
    size_t count = name_bad_cells(arena, rows);
    /* A cell that did not fit is what --require is for, even if its workload then has no other. */
    if (required->text && !budget_require(arena, required, rows))
        return count ? EXIT_BAD_CELL : EXIT_REGRESSION;
    if (every_workload_must_run)
        count += name_idle_workloads(arena, rows);
    return count ? EXIT_BAD_CELL : EXIT_FINE;
}

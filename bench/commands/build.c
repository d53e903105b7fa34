#include "bench/base/files.h"
#include "bench/commands/cells.h"
#include "bench/measure/listing.h"

static const option_t build_options[] = {
    {"output", 'o', "IMAGE",
     "write the image, as its extension says: .ihx or .hex, .s19, .bin, or the ADSP's .exe"},
    {"map", 0, "FILE", "write the symbols, as lines of HEXADDRESS NAME"},
    {"listing", 0, NULL, "print the code, with each instruction's source line, cycles and cause"},
    {0},
};

static int build(arena_t *arena, const arguments_t *arguments)
{
    const char *output = option_text(arguments, "output", NULL), *map = option_text(arguments, "map", NULL);
    if (!output && !map && !option_given(arguments, "listing"))
        fail_usage("build needs -o IMAGE, --map FILE or --listing");

    /* Here --map is an output, and must not be taken for an image's symbols. */
    arguments_t inputs = *arguments;
    inputs.given.items = NULL;
    inputs.given.count = inputs.given.capacity = 0;
    VECTOR_EACH (given, arguments->given)
        if (strcmp(given->option->name, "map") != 0)
            *VECTOR_ADD(arena, inputs.given) = *given;

    const program_t *program = cell_build(arena, cells_one(arena, &inputs, NULL, NULL)).program;
    if (map) {
        workload_check_output(map);
        file_check_writable(arena, map);
    }
    if (output)
        image_write(arena, program->image, output);
    if (map)
        image_write_map(arena, program->image, map);
    if (option_given(arguments, "listing")) {
        GString *listing = arena_string(arena);
        listing_append(arena, listing, program, NULL, NULL);
        file_write("-", listing->str, listing->len);
    }
    return EXIT_FINE;
}

const command_t build_command = {
    .name = "build",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "write a cell's or an assembly file's image",
    .description =
        "Compiles or assembles the file and writes an image that runs from reset on real hardware or "
        "another emulator. In a compiled program's map, __start and __stop bracket the measured span, "
        "and the answer is in __result once the PC reaches __halt.",
    .groups = {one_cell_options, source_options, build_options},
    .examples =
        {
            {"Build for another emulator", "stackbench build fib.c --cpu 8051 -o fib.ihx --map fib.map"},
            {"Read the code of a strategy",
             "stackbench build fib.c --cpu 6801 --strategy split-fp --listing"},
        },
    .run = build,
};

/* The kinds of workload that are measured as written: assembly files and images. */
#include "bench/asm/file.h"
#include "bench/asm/isa.h"
#include "bench/base/files.h"
#include "bench/foreign/foreign.h"
#include "bench/results/names.h"

#include <stdio.h>

static const char *named(const property_list_t *header, const char *key, const char *otherwise)
{
    const property_t *property = foreign_property(header, key);
    if (property && !property->value[0])
        fail_at(property->place, "%s: needs a name", key);
    return property ? property->value : otherwise;
}

static void describe_assembly(arena_t *arena, workload_t *workload)
{
    property_list_t header = foreign_read_header(arena, workload->path, &workload->summary);
    workload->details = arena_copy(arena, &header, sizeof header);
    /* Variants of one workload that do not name themselves are told apart by their files. */
    const char *file_name = workload->name;
    workload->name = named(&header, "workload", file_name);
    workload->variant = named(&header, "variant", workload->name == file_name ? FOREIGN_VARIANT : file_name);

    const property_t *cpu = foreign_property(&header, "cpu");
    workload->only_target = cpu ? target_find(cpu->value) : NULL;
    if (cpu && !cpu->name && !workload->only_target)
        fail_at(cpu->place, "unknown CPU \"%s\"; there are 6800, 6801, 8051 and adsp21xx", cpu->value);
    if (!workload->only_target && file_has_extension(workload->path, ".dsp"))
        workload->only_target = target_find("adsp21xx");
    if (!workload->only_target && file_has_extension(workload->path, ".a51"))
        workload->only_target = target_find("8051");
}

/* What no .cause has claimed is the call's if it calls or returns. */
static void blame_calls(const program_t *program)
{
    VECTOR_EACH (item, program->instructions) {
        asm_record_t *record = (asm_record_t *)*item;
        emu_flow_t flow =
            record->kind == ASM_INSTRUCTION ? program->target->isa->effects(record).flow : EMU_FLOW_NEXT;
        if (record->cause == CAUSE_BODY && (flow == EMU_FLOW_CALL || flow == EMU_FLOW_RETURN))
            record->cause = CAUSE_CALL;
    }
}

static const void *load_assembly(arena_t *arena, const source_t *source, string_list_t *files_read)
{
    const char *path = source->workload->path;
    emu_machine_t machine = foreign_machine(source->options, emu_default_machine(source->target->cpu), NULL);
    asm_file_t file = asm_file(arena, source->target, &machine, path, &source->params);
    if (!file.program->image->segments.count)
        fail_at((place_t){.file = path}, "there is no code in this file");
    VECTOR_EACH (warning, file.warnings)
        fprintf(stderr, "%s\n", *warning);
    blame_calls(file.program);
    *files_read = file.files;
    return file.program;
}

static const program_t *build_assembly(arena_t *arena, const cell_t *cell, const emu_machine_t *machine,
                                       run_options_t *run)
{
    const source_t *source = cell->source;
    program_t *program = arena_copy(arena, source->loaded, sizeof *program);
    program->machine = foreign_machine(source->options, *machine, program->image);
    foreign_set_run(arena, program, source, source->workload->details, run);
    return program;
}

const workload_kind_t assembly_workload = {
    .name = "assembly",
    .extensions = ".asm .s .a51 .dsp",
    .strategy_kind = STRATEGY_KIND_COUNT,
    .describe = describe_assembly,
    .load = load_assembly,
    .build = build_assembly,
};

static void describe_image(arena_t *arena, workload_t *workload)
{
    (void)arena;
    workload->variant = FOREIGN_VARIANT;
    if (file_has_extension(workload->path, ".exe"))
        workload->only_target = target_find("adsp21xx");
}

typedef struct {
    arena_t *arena;
    image_t *image;
    const char *path;
} map_job_t;

static void read_map(void *context)
{
    map_job_t *job = context;
    image_read_map(job->arena, job->image, job->path);
}

/* Tool chains leave a map beside the image. One in a format that is not known here is passed over. */
static void read_map_beside(arena_t *arena, image_t *image, const char *path)
{
    int stem = (int)(strrchr(path, '.') - path);
    for (const char *const *extension = CHOICES(".map", ".cdb", ".noi", ".sym"); *extension; extension++) {
        failure_t failure;
        if (attempt(read_map,
                    &(map_job_t){arena, image, arena_printf(arena, "%.*s%s", stem, path, *extension)},
                    &failure))
            return;
        image->symbols.count = 0;
    }
}

/* A binary file does not say where it goes. An entry that it would not hold is taken to be its start. */
static void move_to_entry(image_t *image, const char *entry)
{
    image_segment_t *segment = image->segments.items;
    int64_t address;
    if (image->segments.count == 1 && number_parse(entry, &address) && address >= 0 &&
        address <= emu_space_cells(image->target->cpu, EMU_CODE) - (int64_t)segment->count &&
        !image_cell(image, EMU_CODE, (emu_address_t)address))
        segment->address = (emu_address_t)address;
}

static const void *load_image(arena_t *arena, const source_t *source, string_list_t *files_read)
{
    const char *path = source->workload->path;
    if (source->params.count)
        fail_at((place_t){.file = path}, "an image has no parameter %s", source->params.items[0].name);
    image_t *image = image_read(arena, source->target, path);
    if (source->options->entry && file_has_extension(path, IMAGE_BINARY_EXTENSIONS))
        move_to_entry(image, source->options->entry);
    if (source->options->map)
        image_read_map(arena, image, source->options->map);
    else
        read_map_beside(arena, image, path);
    *files_read = source->workload->files;
    return image;
}

static const program_t *build_image(arena_t *arena, const cell_t *cell, const emu_machine_t *machine,
                                    run_options_t *run)
{
    const source_t *source = cell->source;
    image_t *image = arena_copy(arena, source->loaded, sizeof *image);
    emu_machine_t adjusted = foreign_machine(source->options, *machine, image);
    /* An image that can start from reset does, whatever address its last record has. */
    image->has_entry &= !image_has_reset(image);
    program_t *program = foreign_program(arena, image, &adjusted);
    foreign_set_run(arena, program, source, &(property_list_t){0}, run);
    if (run->entry == RUN_NO_ADDRESS && !image_has_reset(image))
        fail_at((place_t){.file = source->workload->path},
                "nothing is where the %s starts from reset: give --entry", source->target->name);
    return program;
}

const workload_kind_t image_workload = {
    .name = "image",
    .extensions = IMAGE_EXTENSIONS,
    .strategy_kind = STRATEGY_KIND_COUNT,
    .describe = describe_image,
    .load = load_image,
    .build = build_image,
};

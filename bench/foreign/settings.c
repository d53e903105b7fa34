/* Turns what the command line and a file's header say into a machine and a run. */
#include "bench/foreign/foreign.h"
#include "bench/results/names.h"
#include "bench/strategy/stacks.h"

enum { BANK_SHIFT = 16, MAX_ADDRESS = 0xFFFFFF };

static bool parse_number(const char *text, int64_t maximum, uint32_t *result)
{
    int64_t number = -1;
    guint64 hex;
    if (text[0] == '$' && g_ascii_string_to_unsigned(text + 1, 16, 0, UINT32_MAX, &hex, NULL))
        number = (int64_t)hex;
    else if (!number_parse(text, &number))
        return false;
    *result = (uint32_t)number;
    return number >= 0 && number <= maximum;
}

static uint32_t option_number(const char *option, const char *text, uint32_t maximum)
{
    uint32_t number;
    if (!parse_number(text, maximum, &number))
        fail_usage("--%s: expected a number from 0 to 0x%X, found \"%s\"", option, maximum, text);
    return number;
}

static void set_window(emu_machine_t *machine, const char *text)
{
    char first[32];
    g_strlcpy(first, text, MIN(sizeof first, strcspn(text, "-") + 1));
    const char *last = strchr(text, '-');
    uint32_t top = emu_space_cells(machine->cpu, EMU_CODE) - 1, start, end;
    if (!last || !parse_number(first, top, &start) || !parse_number(last + 1, top, &end) || end < start)
        fail_usage("--bank-window: expected the first and last address, as in 0x8000-0xFFFF, found \"%s\"",
                   text);
    machine->window_start = start;
    machine->window_cells = end - start + 1;
}

static emu_adsp_part_t parse_part(const char *text)
{
    static const char *const parts[] = {[EMU_ADSP_2181] = "2181",
                                        [EMU_ADSP_2101] = "2101",
                                        [EMU_ADSP_2105] = "2105",
                                        [EMU_ADSP_2115] = "2115"};
    for (size_t part = 0; part < G_N_ELEMENTS(parts); part++)
        if (strcmp(text, parts[part]) == 0)
            return (emu_adsp_part_t)part;
    fail_usage("--part: expected 2181, 2101, 2105 or 2115, found \"%s\"", text);
}

static void check_banks(const emu_machine_t *machine, const image_t *image)
{
    unsigned last_select =
        machine->bank_mask ? machine->bank_mask >> g_bit_nth_lsf(machine->bank_mask, -1) : 0;
    VECTOR_EACH (segment, image->segments) {
        uint32_t select = segment->address >> BANK_SHIFT, first = segment->address & 0xFFFF;
        bool in_window = first >= machine->window_start &&
                         first + segment->count <= machine->window_start + machine->window_cells;
        if (select > last_select)
            fail_at(segment->place, "this is in bank %u, which a --bank-mask of 0x%02X cannot select", select,
                    machine->bank_mask);
        if (select && !in_window)
            fail_at(segment->place, "bank %u has code outside the --bank-window, 0x%04X-0x%04X", select,
                    machine->window_start, machine->window_start + machine->window_cells - 1);
    }
}

emu_machine_t foreign_machine(const cell_options_t *options, emu_machine_t machine, const image_t *image)
{
    bool is_adsp = machine.cpu == EMU_ADSP21XX;
    machine.devices = true;
    if (options->part && is_adsp)
        machine.adsp_part = parse_part(options->part);
    if (options->console) {
        machine.has_console = true;
        machine.console_address =
            option_number("console", options->console, emu_space_cells(machine.cpu, EMU_DATA) - 2);
    }
    if (options->bank_register)
        machine.bank_register =
            option_number("bank-register", options->bank_register, machine.cpu == EMU_8051 ? 0xFF : 0xFFFF);
    if (options->bank_window)
        set_window(&machine, options->bank_window);

    /* A program without banks may use the register's address for something else. */
    unsigned last_select = image ? 0 : 0x0F;
    for (size_t i = 0; image && i < image->segments.count; i++)
        last_select = MAX(last_select, image->segments.items[i].address >> BANK_SHIFT);
    if (options->bank_mask)
        machine.bank_mask = option_number("bank-mask", options->bank_mask, 0xFF);
    else if (is_adsp)
        machine.bank_mask = machine.adsp_part == EMU_ADSP_2181 ? machine.bank_mask : 0;
    else if (!last_select && !options->bank_register && !options->bank_window)
        machine.bank_mask = 0;
    else if (machine.bank_mask && last_select)
        machine.bank_mask |= (1U << g_bit_storage(last_select)) - 1;
    if (image)
        check_banks(&machine, image);
    return machine;
}

/* Addresses */

typedef struct {
    emu_space_t space;
    emu_address_t address;
} location_t;

/* A symbol or a number, perhaps after a space's letter and a colon. There a bare number is hex, as in --dump.
 */
static bool find_location(arena_t *arena, const image_t *image, const char *text, location_t *location)
{
    location->space = EMU_DATA;
    bool has_space = text[0] && text[1] == ':' && target_space(image->target, text[0], &location->space);
    text += has_space ? 2 : 0;
    const image_symbol_t *symbol = image_symbol(image, text);
    if (symbol) {
        location->address = symbol->address;
        if (!has_space && (!symbol->is_constant || symbol->space != EMU_CODE))
            location->space = symbol->space;
        return true;
    }
    bool is_bare = has_space && text[strspn(text, "0123456789ABCDEFabcdef")] == '\0';
    return parse_number(is_bare ? arena_printf(arena, "$%s", text) : text, MAX_ADDRESS, &location->address);
}

_Noreturn static void fail_to_find(arena_t *arena, const image_t *image, place_t place, const char *what,
                                   const char *text)
{
    string_list_t names = {0};
    VECTOR_EACH (symbol, image->symbols)
        *VECTOR_ADD(arena, names) = symbol->name;
    const char *hint = names.count ? arena_printf(arena, "the nearest is %s", name_nearest(text, names))
                                   : "an image's symbols come from --map";
    fail_at(place, "%s: \"%s\" is neither a 0x address nor a symbol; %s", what, text, hint);
}

/* A header's value, unless the option overrules it. False if there is neither, or only prose. */
static bool find_setting(arena_t *arena, const image_t *image, const char *option,
                         const property_list_t *header, const char *key, location_t *location)
{
    const property_t *property = option ? NULL : foreign_property(header, key);
    if (!option && !property)
        return false;
    if (find_location(arena, image, option ? option : property->value, location))
        return true;
    if (option)
        fail_to_find(arena, image, NOWHERE, arena_printf(arena, "--%s", key), option);
    if (!property->name)
        fail_to_find(arena, image, property->place, key, property->value);
    return false;
}

static emu_address_t find_code(arena_t *arena, const program_t *program, const char *option,
                               const property_list_t *header, const char *key)
{
    location_t location;
    if (!find_setting(arena, program->image, option, header, key, &location))
        return RUN_NO_ADDRESS;
    if ((location.address & 0xFFFF) >= emu_space_cells(program->target->cpu, EMU_CODE) ||
        location.address >> BANK_SHIFT > program->machine.bank_mask)
        fail("%s: 0x%X is not an address of this machine", key, location.address);
    return location.address;
}

/* Expected memory */

/* Hex cells, packed as --dump prints them or between blanks. */
static bool parse_cells(arena_t *arena, char **words, size_t digits, run_expectation_t *expectation)
{
    VECTOR(uint32_t) cells = {0};
    for (; *words; words++) {
        const char *word = *words + (**words == '$' ? 1 : g_ascii_strncasecmp(*words, "0x", 2) == 0 ? 2 : 0);
        size_t length = strlen(word), step = MIN(length, digits);
        if (!length || length % step)
            return false;
        for (; *word; word += step)
            if (!parse_number(arena_printf(arena, "$%.*s", (int)step, word), MAX_ADDRESS,
                              VECTOR_ADD(arena, cells)))
                return false;
    }
    expectation->cells = cells.items;
    expectation->count = cells.count;
    return cells.count > 0;
}

/* PLACE = CELLS, or as --dump has it SPACE:ADDRESS:CELLS. */
static bool parse_expectation(arena_t *arena, const image_t *image, const char *value,
                              run_expectation_t *expectation)
{
    char *text = arena_strdup(arena, value);
    char *second_colon = text[0] && text[1] == ':' ? strchr(text + 2, ':') : NULL;
    if (second_colon)
        *second_colon = '=';
    char **words = arena_split(arena, text, " \t,=");
    location_t location;
    if (!words[0] || !find_location(arena, image, words[0], &location))
        return false;
    const target_t *target = image->target;
    *expectation = (run_expectation_t){location.space, location.address, NULL, 0};
    unsigned cell_bytes = location.space == EMU_CODE ? target->code_cell_bytes : target->data_cell_bytes;
    return parse_cells(arena, words + 1, 2 * (size_t)cell_bytes, expectation) &&
           (location.address & 0xFFFF) + expectation->count <= emu_space_cells(target->cpu, location.space);
}

static void expect(arena_t *arena, const image_t *image, const property_t *property, run_options_t *run)
{
    uint32_t answer;
    run_expectation_t expectation;
    if (parse_number(property->value, UINT16_MAX, &answer)) {
        if (!run->has_result)
            fail_at(property->place,
                    "expect: an answer needs a line such as `result: ANSWER` to say where it is left");
        run->has_expected = true;
        run->expected = (uint16_t)answer;
    } else if (parse_expectation(arena, image, property->value, &expectation)) {
        *VECTOR_ADD(arena, run->expectations) = expectation;
    } else if (!property->name || strchr(property->value, '=')) {
        fail_at(property->place,
                "expect: needs a symbol or an address and hex cells, as in `M:2000 = 12 34`, found \"%s\"",
                property->value);
    }
}

/* Stacks */

void foreign_find_pointers(program_t *program)
{
    const target_t *target = program->target;
    VECTOR_EACH (stack, program->stacks) {
        if (!stack->pointer_symbol)
            continue;
        const image_symbol_t *symbol = image_symbol(program->image, stack->pointer_symbol);
        const char *name = stack->pointer_symbol;
        uint32_t address = symbol ? symbol->address : 0;
        bool is_register =
            target->cpu == EMU_8051 && g_regex_match_simple("^r[01]$", name, G_REGEX_CASELESS, 0);
        if (!symbol && is_register)
            address = (uint32_t)g_ascii_digit_value(name[1]);
        else if (!symbol && !parse_number(name, UINT16_MAX, &address))
            fail_at(stack->place, "the stack's pointer, \"%s\", is not a symbol, a register or a 0x address",
                    name);
        stack->watch.pointer_address = (uint16_t)address;
        stack->watch.pointer_space = address < target->near_ram.end ? target->near_ram.space : EMU_DATA;
        if (symbol && symbol->space != EMU_CODE)
            stack->watch.pointer_space = symbol->space;
    }
}

/* POINTER, then any of a strategy's fields that differ from the CPU's usual software stack. */
static void add_stack(arena_t *arena, program_t *program, const char *text, place_t place)
{
    static const char *const usual[EMU_CPU_COUNT] = {
        [EMU_6800] = "width=2",
        [EMU_6801] = "width=2",
        [EMU_8051] = "grows=up points=free",
        [EMU_ADSP21XX] = "points=free",
    };
    const target_t *target = program->target;
    strategy_t declarations = {.target = target};
    *VECTOR_ADD(arena, declarations.properties) =
        (property_t){"stack", arena_strndup(arena, text, strcspn(text, ", \t")),
                     arena_printf(arena, "%s pointer=%s", usual[target->cpu], text), place};
    stacks_declare(arena, &program->stacks, &declarations);
}

static void set_stacks(arena_t *arena, program_t *program, const cell_options_t *options,
                       const property_list_t *header)
{
    program->stacks = stacks_new(arena, program->target);
    VECTOR_EACH (text, options->soft_stacks)
        add_stack(arena, program, *text, NOWHERE);
    VECTOR_EACH (property, *header)
        if (strcmp(property->key, "soft-stack") == 0 && !options->soft_stacks.count)
            add_stack(arena, program, property->value, property->place);
    foreign_find_pointers(program);
}

void foreign_set_run(arena_t *arena, program_t *program, const source_t *source,
                     const property_list_t *header, run_options_t *run)
{
    const cell_options_t *options = source->options;
    const image_t *image = program->image;
    run->entry = find_code(arena, program, options->entry, header, "entry");
    run->start = options->entry ? RUN_NO_ADDRESS : find_code(arena, program, NULL, header, "start");
    run->until = find_code(arena, program, options->until, header, "until");
    if (run->entry == RUN_NO_ADDRESS && image->has_entry)
        run->entry = image->entry;
    set_stacks(arena, program, options, header);

    location_t result = {0};
    run->has_result = find_setting(arena, image, NULL, header, "result", &result);
    run->result_space = result.space;
    run->result_address = result.address;
    /* The expected memory is for the file's own parameters and its own end. */
    const property_t *until = foreign_property(header, "until");
    bool ends_elsewhere =
        options->until && until && run->until != find_code(arena, program, NULL, header, "until");
    VECTOR_EACH (property, *header)
        if (strcmp(property->key, "expect") == 0 && !source->params.count && !ends_elsewhere)
            expect(arena, image, property, run);
    foreign_find_functions(arena, program, run->entry);
}

#include "bench/planner/convention.h"

#include "bench/codegen/backend.h"

static unsigned register_number(const target_t *target, const property_t *property, const char *name)
{
    unsigned count;
    const register_info_t *registers = target->backend->registers(&count);
    for (unsigned index = 0; index < count; index++)
        if (g_ascii_strcasecmp(registers[index].name, name) == 0)
            return index;
    fail_at(property->place, "%s: the %s has no register \"%s\"", property->key, target->name, name);
}

const char *convention_register_name(const target_t *target, register_set_t set)
{
    unsigned count;
    return target->backend->registers(&count)[__builtin_ctzll(set)].name;
}

register_set_t convention_registers(arena_t *arena, const strategy_t *strategy, const char *key)
{
    const property_t *property = strategy_property(strategy, key);
    register_set_t set = 0;
    if (!property)
        return set;
    for (char **name = arena_split(arena, property->value, ", \t"); *name; name++)
        if (strcmp(*name, "none") != 0)
            set |= (register_set_t)1 << register_number(strategy->target, property, *name);
    return set;
}

register_groups_t convention_register_groups(arena_t *arena, const strategy_t *strategy, const char *key)
{
    const property_t *property = strategy_property(strategy, key);
    register_groups_t groups = {0};
    if (!property)
        return groups;
    for (char **group = arena_split(arena, property->value, ","); *group; group++) {
        register_list_t *list = VECTOR_ADD(arena, groups);
        for (char **name = arena_split(arena, *group, " \t"); *name; name++) {
            unsigned number = register_number(strategy->target, property, *name);
            if (list->count == G_N_ELEMENTS(list->items) || list->set >> number & 1)
                fail_at(property->place, "%s: a group holds one value, in at most four different registers",
                        key);
            list->items[list->count++] = (uint8_t)number;
            list->set |= (register_set_t)1 << number;
        }
    }
    return groups;
}

static void read_frame(convention_t *convention, const program_stacks_t *stacks)
{
    const strategy_t *strategy = convention->strategy;
    const char *frame = strategy_text(strategy, "frame", "hardware");
    const property_t *declared = strategy_property(strategy, "frame");
    place_t place = declared ? declared->place : (place_t){strategy->path, 1, 0};

    convention->is_static = strcmp(frame, "static") == 0;
    convention->near = strategy_choice(strategy, "static-space", CHOICES("ram", "near"));
    convention->near_limit_cells = strategy_count(strategy, "near-limit", 16);
    if (convention->near && strategy->target->near_ram.end == 0)
        fail_at(strategy_property(strategy, "static-space")->place, "the %s has no near memory",
                strategy->target->name);
    if (convention->is_static)
        return;

    convention->stack = stacks_find(stacks, frame);
    if (convention->stack < 0)
        fail_at(place, "frame: expected `static`, `hardware` or a declared stack, found \"%s\"", frame);
    if (convention->stack == 0 && !strategy->target->hardware_stack_in_memory)
        fail_at(place, "the %s's hardware stack cannot hold frames; declare a stack and name it in `frame:`",
                strategy->target->name);
    convention->base = (frame_base_t)strategy_choice(strategy, "base", CHOICES("stack", "link", "locals"));
    convention->bias_cells = strategy_number(strategy, "bias", 0);
    convention->link_cells = strategy_count(strategy, "link", 0);
    convention->callee_cleans = strategy_choice(strategy, "cleanup", CHOICES("caller", "callee"));
    convention->result_on_stack = strategy_choice(strategy, "result", CHOICES("registers", "stack"));
}

convention_t convention_read(arena_t *arena, const strategy_t *strategy, program_stacks_t *stacks)
{
    strategy_check_keys(strategy, CHOICES("frame", "base", "bias", "link", "static-space", "near-limit",
                                          "cleanup", "regargs", "argument-registers", "result-registers",
                                          "result", "preserved", "reserved", "restores", "scratch", "saves"));
    stacks_declare(arena, stacks, strategy);
    convention_t convention = {
        .strategy = strategy,
        .register_arguments = strategy_count(strategy, "regargs", 0),
        .argument_groups = convention_register_groups(arena, strategy, "argument-registers"),
        .result_groups = convention_register_groups(arena, strategy, "result-registers"),
        .preserved = convention_registers(arena, strategy, "preserved"),
        .restored = convention_registers(arena, strategy, "restores"),
        .scratch = convention_registers(arena, strategy, "scratch"),
        .pushes_registers = strategy_choice(strategy, "saves", CHOICES("push", "frame")) == 0,
    };
    read_frame(&convention, stacks);
    return convention;
}

static void read_holds(arena_t *arena, banking_t *banking, const program_stacks_t *stacks)
{
    const property_t *holds = strategy_property(banking->strategy, "holds");
    if (!holds)
        return;
    for (char **word = arena_split(arena, holds->value, ", \t"); *word; word++) {
        char *equals = strchr(*word, '=');
        if (!equals)
            fail_at(holds->place, "holds: expected a stack and its cells, as in `hardware=1`, found \"%s\"",
                    *word);
        *equals = '\0';
        int stack = stacks_find(stacks, *word);
        if (stack < 0)
            fail_unsupported("%s keeps the way back on the stack `%s`, which this frame strategy lacks",
                             banking->strategy->name, *word);
        banking->held_cells[stack] =
            (unsigned)property_number(&(property_t){"holds", NULL, equals + 1, holds->place}, 0, 64);
    }
}

banking_t banking_read(arena_t *arena, const strategy_t *strategy, program_stacks_t *stacks)
{
    strategy_check_keys(strategy, CHOICES("banked", "registers", "return-registers", "restores", "reserved",
                                          "holds", "within-bank", "align"));
    stacks_declare(arena, stacks, strategy);
    banking_t banking = {
        .strategy = strategy,
        .banked = banking_is_banked(strategy),
        .near_within_bank = strategy_choice(strategy, "within-bank", CHOICES("far", "near")),
        .registers = convention_registers(arena, strategy, "registers"),
        .restored = convention_registers(arena, strategy, "restores"),
    };
    banking.direct_from_common = asm_library_macro(strategy->library, "call_from_common") != NULL;
    banking.return_registers = strategy_property(strategy, "return-registers")
                                   ? convention_registers(arena, strategy, "return-registers")
                                   : banking.registers;
    banking.registers |= banking.return_registers;
    read_holds(arena, &banking, stacks);
    return banking;
}

bool banking_is_banked(const strategy_t *strategy)
{
    return strategy_choice(strategy, "banked", CHOICES("yes", "no")) == 0;
}

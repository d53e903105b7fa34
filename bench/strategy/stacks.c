#include "bench/strategy/stacks.h"

program_stacks_t stacks_new(arena_t *arena, const target_t *target)
{
    program_stacks_t stacks = {0};
    *VECTOR_ADD(arena, stacks) = (program_stack_t){
        .name = "hardware",
        .watch.pointer = EMU_POINTER_HARDWARE,
        .watch.space = target->hardware_stack_space,
        .watch.grows_up = target->hardware_stack_grows_up,
        .watch.points_at_free = target->hardware_stack_points_at_free,
    };
    return stacks;
}

int stacks_find(const program_stacks_t *stacks, const char *name)
{
    for (size_t index = 0; index < stacks->count; index++)
        if (strcmp(stacks->items[index].name, name) == 0)
            return (int)index;
    return -1;
}

static void set_pointer(program_stack_t *stack, const target_t *target, const char *name)
{
    char upper[16] = "";
    for (size_t index = 0; index + 1 < sizeof upper && name[index]; index++)
        upper[index] = g_ascii_toupper(name[index]);
    /* Only a CPU whose calls keep off the memory has index registers to spare for a stack. */
    int index = target->hardware_stack_in_memory ? -1 : emu_register_index(target->cpu, upper);
    stack->watch.pointer = index >= 0 ? EMU_POINTER_REGISTER : EMU_POINTER_MEMORY;
    stack->watch.pointer_register = MAX(index, 0);
    stack->pointer_symbol = index >= 0 ? NULL : name;
}

static void read_field(program_stack_t *stack, const target_t *target, const property_t *field)
{
    enum { SIZE, ALIGN, ANSWER, POINTER, WIDTH, ORDER, SPACE, GROWS, POINTS };
    property_t key = {.key = "stack", .value = field->key, .place = field->place};
    int which = property_choice(
        &key, CHOICES("size", "align", "answer", "pointer", "width", "order", "space", "grows", "points"));
    if (which > ANSWER && strcmp(stack->name, "hardware") == 0)
        fail_at(field->place, "the hardware stack's `%s` cannot be chosen", field->key);

    switch (which) {
    case SIZE: stack->wanted_cells = (uint32_t)property_number(field, 1, UINT16_MAX); break;
    case ALIGN: stack->align_cells = (uint32_t)property_number(field, 1, UINT16_MAX); break;
    case ANSWER: stack->holds_answer = property_choice(field, CHOICES("no", "yes")); break;
    case POINTER: set_pointer(stack, target, field->value); break;
    case WIDTH: stack->watch.pointer_cells = (uint8_t)property_number(field, 1, 2); break;
    case ORDER: stack->watch.pointer_big_endian = property_choice(field, CHOICES("little", "big")); break;
    case GROWS: stack->watch.grows_up = property_choice(field, CHOICES("down", "up")); break;
    case POINTS: stack->watch.points_at_free = property_choice(field, CHOICES("last", "free")); break;
    default:
        if (strlen(field->value) != 1 || !target_space(target, field->value[0], &stack->watch.space) ||
            (stack->watch.space != EMU_DATA && stack->watch.space != EMU_INTERNAL))
            fail_at(field->place, "space: the %s has no RAM named \"%s\"", target->name, field->value);
    }
}

static void read_fields(arena_t *arena, program_stack_t *stack, const target_t *target,
                        const property_t *declaration)
{
    stack->place = declaration->place;
    for (char **word = arena_split(arena, declaration->value, ", \t"); *word; word++) {
        char *equals = strchr(*word, '=');
        if (!equals)
            fail_at(declaration->place, "stack: expected field=value, found \"%s\"", *word);
        *equals = '\0';
        read_field(stack, target, &(property_t){*word, NULL, equals + 1, declaration->place});
    }
}

static bool same_pointer(const program_stack_t *a, const program_stack_t *b)
{
    return g_strcmp0(a->pointer_symbol, b->pointer_symbol) == 0 &&
           a->watch.pointer_register == b->watch.pointer_register;
}

static bool same_layout(const emu_stack_t *a, const emu_stack_t *b)
{
    return a->space == b->space && a->grows_up == b->grows_up && a->points_at_free == b->points_at_free &&
           a->pointer_cells == b->pointer_cells && a->pointer_big_endian == b->pointer_big_endian;
}

static void add_software_stack(arena_t *arena, program_stacks_t *stacks, const target_t *target,
                               const property_t *declaration)
{
    program_stack_t stack = {
        .name = declaration->name,
        .watch.pointer_cells = 1,
        .watch.pointer_big_endian = target->big_endian,
        .watch.space = EMU_DATA,
    };
    read_fields(arena, &stack, target, declaration);
    if (stack.watch.pointer == EMU_POINTER_HARDWARE)
        fail_at(stack.place, "stack %s needs `pointer=`", stack.name);

    int index = stacks_find(stacks, stack.name);
    if (index >= 0) {
        if (!same_pointer(&stack, &stacks->items[index]) ||
            !same_layout(&stack.watch, &stacks->items[index].watch))
            fail_unsupported("two of the strategies declare the stack `%s` differently", stack.name);
        return;
    }
    if (stacks->count == EMU_MAX_STACKS)
        fail_at(stack.place, "more than the limit of %d software stacks", EMU_MAX_STACKS - 1);
    *VECTOR_ADD(arena, *stacks) = stack;
}

static bool is_replaced(const strategy_t *strategy, const property_t *declaration)
{
    VECTOR_EACH (later, strategy->properties)
        if (later > declaration && strcmp(later->key, "stack") == 0 &&
            g_strcmp0(later->name, declaration->name) == 0)
            return true;
    return false;
}

void stacks_declare(arena_t *arena, program_stacks_t *stacks, const strategy_t *strategy)
{
    VECTOR_EACH (property, strategy->properties) {
        if (strcmp(property->key, "stack") != 0 || is_replaced(strategy, property))
            continue;
        if (!property->name)
            fail_at(property->place, "a stack needs a name, as in `stack data: pointer=psp`");
        if (strcmp(property->name, "hardware") == 0)
            read_fields(arena, &stacks->items[0], strategy->target, property);
        else
            add_software_stack(arena, stacks, strategy->target, property);
    }
}

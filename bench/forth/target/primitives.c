/* Reads the primitives in a Forth strategy's header:
 *
 *     operand any: t1 t2 stack literal
 *     primitive plus: + ( left:d right:any -- left' ) commutes
 *     shuffle swap: swap ( a b -- b a )
 */
#include "bench/forth/target/model.h"

typedef struct {
    arena_t *arena;
    model_t *model;
    GHashTable *classes; /* the places that each `operand` line names */
    const property_t *line;
    char **next; /* the line's words */
} reader_t;

static const struct {
    const char *word;
    forth_role_t role;
} roles[] = {
    {"lit", ROLE_LITERAL},   {"branch", ROLE_JUMP},    {"?branch", ROLE_BRANCH}, {"(?do)", ROLE_BRANCH},
    {"(loop)", ROLE_BRANCH}, {"(+loop)", ROLE_BRANCH}, {"exit", ROLE_EXIT},      {"execute", ROLE_EXECUTE},
};

static forth_role_t role_of(const char *word)
{
    for (size_t index = 0; index < G_N_ELEMENTS(roles); index++)
        if (strcmp(roles[index].word, word) == 0)
            return roles[index].role;
    return ROLE_PLAIN;
}

static unsigned parse_places(const reader_t *reader, const char *text)
{
    unsigned places = 0;
    for (char **name = arena_split(reader->arena, text, "| \t"); *name; name++) {
        int index = model_find_register(reader->model, *name);
        unsigned named = index != NO_REGISTER ? 1U << index
                                              : GPOINTER_TO_UINT(g_hash_table_lookup(reader->classes, *name));
        if (!named)
            fail_at(reader->line->place, "%s is not a register, an `operand` class, stack, literal or number",
                    *name);
        places |= named;
    }
    return places;
}

static int find_input(const form_t *form, const char *name)
{
    for (unsigned index = 0; index < form->input_count; index++)
        if (strcmp(form->inputs[index].name, name) == 0)
            return (int)index;
    return -1;
}

/* Reads `name` or `name:places` items up to the closing word. */
static unsigned parse_operands(reader_t *reader, operand_t *operands, const char *closer)
{
    unsigned count = 0;
    for (; *reader->next && strcmp(*reader->next, closer) != 0; reader->next++) {
        if (count == MODEL_MAX_OPERANDS)
            fail_at(reader->line->place, "a stack effect has at most %d cells on each side",
                    MODEL_MAX_OPERANDS);
        char *name = *reader->next;
        char *colon = strchrnul(name, ':');
        unsigned places = parse_places(reader, *colon ? colon + 1 : "register");
        *colon = '\0';
        operands[count++] =
            (operand_t){name, arena_printf(reader->arena, "%s_in", name), places, .source = -1};
    }
    if (!*reader->next)
        fail_at(reader->line->place, "expected %s in the stack effect", closer);
    reader->next++;
    return count;
}

static void change_input(operand_t *input)
{
    input->changed = true;
    input->places &= IN_REGISTERS;
}

/* An output named as an input is that cell; with a prime it is a new value in that input's register. */
static void link_output(const reader_t *reader, form_t *form, operand_t *output)
{
    size_t length = strlen(output->name);
    bool primed = length > 1 && output->name[length - 1] == '\'';
    output->source = find_input(form, arena_strndup(reader->arena, output->name, length - primed));
    output->is_new = primed || output->source < 0;
    output->places &= IN_REGISTERS;
    if (primed && output->source < 0)
        fail_at(reader->line->place, "%s has no input of that name", output->name);
    if (primed)
        change_input(&form->inputs[output->source]);
    if (output->is_new && !form->body)
        fail_at(reader->line->place, "the output %s is not one of the inputs, and no macro %s makes it",
                output->name, reader->line->name);
}

static void parse_changes(const reader_t *reader, form_t *form, const char *list)
{
    for (char **name = arena_split(reader->arena, list, ","); *name; name++) {
        int input = find_input(form, *name);
        if (input >= 0)
            change_input(&form->inputs[input]);
        else
            form->changes |= parse_places(reader, *name) & IN_REGISTERS;
    }
}

/* The same form with its top two inputs the other way round. */
static form_t commuted(const reader_t *reader, form_t form)
{
    if (form.input_count < 2)
        fail_at(reader->line->place, "only a primitive with two inputs or more commutes");
    int top = (int)form.input_count - 1;
    operand_t second = form.inputs[top - 1];
    form.inputs[top - 1] = form.inputs[top];
    form.inputs[top] = second;
    for (operand_t *output = form.outputs; output < form.outputs + form.output_count; output++)
        if (output->source >= top - 1)
            output->source = 2 * top - 1 - output->source;
    return form;
}

static const asm_macro_t *find_macro(const reader_t *reader, const char *name, const char *suffix)
{
    return asm_library_macro(reader->model->strategy->library,
                             arena_printf(reader->arena, "%s%s", name, suffix));
}

static void find_bodies(const reader_t *reader, const primitive_t *primitive, form_t *form)
{
    if (strcmp(reader->line->key, "shuffle") == 0)
        return;
    const char *name = reader->line->name;
    for (char **word = reader->next; *word; word++)
        name = g_str_has_prefix(*word, "macro=") ? strchr(*word, '=') + 1 : name;
    bool passes_control = primitive->role != ROLE_PLAIN && primitive->role != ROLE_LITERAL;
    form->body = find_macro(reader, name, "");
    form->go = passes_control ? find_macro(reader, name, "_go") : NULL;
    if (passes_control ? !form->go : !form->body)
        fail_at(reader->line->place, "there is no macro %s%s", name, passes_control ? "_go" : "");
}

static void parse_setting(const reader_t *reader, form_t *form, char *word)
{
    char *value = strchr(word, '=');
    if (!value || !value[1])
        fail_at(reader->line->place,
                "expected commutes, flushes, reuses, in-line or name=value, found \"%s\"", word);
    *value++ = '\0';
    if (strcmp(word, "changes") == 0) {
        parse_changes(reader, form, value);
    } else if (strcmp(word, "macro") != 0) {
        if (form->setting_count == MODEL_MAX_SETTINGS)
            fail_at(reader->line->place, "a primitive has at most %d settings", MODEL_MAX_SETTINGS);
        form->settings[form->setting_count++] = (asm_binding_t){word, .text = value};
    }
}

/* The registers that an output is sure to take. */
static unsigned sure_register(const form_t *form, const operand_t *output)
{
    unsigned places = output->source < 0 ? output->places : form->inputs[output->source].places;
    return __builtin_popcount(places) == 1 ? places : 0;
}

static void check_outputs(const reader_t *reader, const primitive_t *primitive, const form_t *form)
{
    if (primitive->role == ROLE_LITERAL && (form->input_count != 0 || form->output_count != 1))
        fail_at(reader->line->place, "lit takes nothing and leaves one cell");
    for (const operand_t *later = form->outputs; later < form->outputs + form->output_count; later++) {
        for (const operand_t *earlier = form->outputs; earlier < later; earlier++) {
            bool share_input = later->source >= 0 && later->source == earlier->source;
            if (later->is_new && earlier->is_new &&
                (share_input || sure_register(form, later) & sure_register(form, earlier)))
                fail_at(reader->line->place, "two outputs need the same register");
        }
    }
}

static void add_form(const reader_t *reader, primitive_t *primitive, form_t form)
{
    const form_t *first = primitive->forms.count ? primitive->forms.items : NULL;
    if (first && (first->input_count != form.input_count || first->output_count != form.output_count))
        fail_at(reader->line->place, "%s has another stack effect on line %u", primitive->word,
                primitive->place.line);
    for (unsigned index = 0; index < form.input_count && !first; index++)
        if (!(form.inputs[index].places & IN_REGISTERS))
            fail_at(reader->line->place, "the first form of %s must accept each input in a register",
                    primitive->word);
    *VECTOR_ADD(reader->arena, primitive->forms) = form;
}

static void read_form(reader_t *reader, primitive_t *primitive)
{
    form_t form = {0};
    find_bodies(reader, primitive, &form);
    form.input_count = parse_operands(reader, form.inputs, "--");
    form.output_count = parse_operands(reader, form.outputs, ")");
    for (unsigned index = 0; index < form.output_count; index++)
        link_output(reader, &form, &form.outputs[index]);

    bool commutes = false;
    for (char **word = reader->next; *word; word++) {
        if (strcmp(*word, "commutes") == 0)
            commutes = true;
        else if (strcmp(*word, "flushes") == 0)
            form.flushes = true;
        else if (strcmp(*word, "reuses") == 0)
            form.reuses = true;
        else if (strcmp(*word, "in-line") == 0)
            primitive->in_line = true;
        else
            parse_setting(reader, &form, *word);
    }
    for (unsigned index = 0; index < form.input_count && form.flushes; index++)
        form.inputs[index].places &= ~(unsigned)IN_STACK;
    check_outputs(reader, primitive, &form);
    add_form(reader, primitive, form);
    if (commutes)
        add_form(reader, primitive, commuted(reader, form));
}

static primitive_t *new_primitive(const reader_t *reader, const char *word, forth_role_t role)
{
    model_t *model = reader->model;
    primitive_t *primitive = ARENA_NEW(reader->arena, primitive_t);
    *primitive = (primitive_t){word,
                               reader->line->name,
                               (uint32_t)model->primitives.count,
                               role,
                               .in_line = role != ROLE_PLAIN,
                               .place = reader->line->place};
    /* Forms are large and most primitives have one, so a vector's usual first room would be wasted. */
    primitive->forms.items = ARENA_NEW(reader->arena, form_t);
    primitive->forms.capacity = 1;
    for (unsigned in = 0; in < MODEL_MAX_STATES; in++)
        for (unsigned out = 0; out < MODEL_MAX_STATES; out++)
            if (model_has_state(model, in) && model_has_state(model, out))
                primitive->hand_written[in][out] = find_macro(
                    reader, primitive->label, (char[]){'_', (char)('0' + in), '_', (char)('0' + out), '\0'});
    *VECTOR_ADD(reader->arena, model->primitives) = primitive;
    g_hash_table_insert(model->by_word, (gpointer)word, primitive);
    return primitive;
}

static void read_primitive(reader_t *reader)
{
    char **words = arena_split(reader->arena, reader->line->value, " \t");
    char **opener = words;
    while (*opener && strcmp(*opener, "(") != 0)
        opener++;
    if (!*opener || opener == words)
        fail_at(reader->line->place, "expected a Forth word and then its stack effect in parentheses");
    *opener = NULL;
    reader->next = opener + 1;

    const char *word = arena_own(reader->arena, g_strjoinv(" ", words), g_free);
    primitive_t *primitive = g_hash_table_lookup(reader->model->by_word, word);
    read_form(reader, primitive ? primitive : new_primitive(reader, word, role_of(opener[-1])));
}

static bool declares_primitive(const property_t *line)
{
    return strcmp(line->key, "primitive") == 0 || strcmp(line->key, "shuffle") == 0;
}

static void add_class(reader_t *reader, const char *name, unsigned places)
{
    g_hash_table_insert(reader->classes, (gpointer)name, GUINT_TO_POINTER(places));
}

void model_read_primitives(arena_t *arena, model_t *model)
{
    reader_t reader = {arena, model, .classes = arena_table(arena, g_str_hash, g_str_equal)};
    add_class(&reader, "register", (1U << model->register_count) - 1);
    add_class(&reader, "stack", IN_STACK);
    add_class(&reader, "number", IN_NUMBER);
    add_class(&reader, "literal", IN_NUMBER | IN_ADDRESS);
    model->by_word = arena_table(arena, g_str_hash, g_str_equal);

    GHashTable *last_lines = arena_table(arena, g_str_hash, g_str_equal);
    VECTOR_EACH (line, model->strategy->properties) {
        bool is_class = strcmp(line->key, "operand") == 0;
        if ((is_class || declares_primitive(line)) && !line->name)
            fail_at(line->place, "expected a name between `%s` and the colon", line->key);
        reader.line = line;
        if (is_class)
            add_class(&reader, line->name, parse_places(&reader, line->value));
        else if (declares_primitive(line))
            g_hash_table_insert(last_lines, (gpointer)line->name, (gpointer)line);
    }
    VECTOR_EACH (line, model->strategy->properties) {
        reader.line = line;
        if (declares_primitive(line) && g_hash_table_lookup(last_lines, line->name) == line)
            read_primitive(&reader);
    }

    const property_t transition = {
        "shuffle", "transition", "(transition) ( -- )", {.file = model->strategy->path}};
    reader.line = &transition;
    read_primitive(&reader);
    model->transition = model_primitive(model, "(transition)");
}

/* random-c SEED               prints a random C program
 * random-c --host FIRST LAST  prints one program for the host's compiler, which prints "SEED ANSWER" for each
 *
 * The programs are well defined and give the same answer whether int has 16 bits or 32: arithmetic that may
 * wrap is unsigned, every value is cast to a type of exact width, and only functions that write nothing but
 * their own locals are called inside expressions. Calls nest at most seven deep. */
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { TYPE_COUNT = 6, ARRAY_LENGTH = 4, MOST_PLACES = 128, MOST_FUNCTIONS = 7, MOST_PARAMETERS = 8 };
enum { HIGHEST_LEVEL = 3, MOST_STATEMENTS_RUN = 1500, PARAMETER_BUDGET_BYTES = 12 };

typedef struct {
    const char *name;
    unsigned bits;
    bool is_signed;
} type_t;

static const type_t types[TYPE_COUNT] = {
    {"uint8_t", 8, false}, {"int8_t", 8, true},     {"uint16_t", 16, false},
    {"int16_t", 16, true}, {"uint32_t", 32, false}, {"int32_t", 32, true},
};

typedef enum { SCALAR, ARRAY, RECORD } shape_t;
enum { IS_CONST = 1, IS_SHARED = 2, IS_BIT_FIELD = 4 };

/* Something in scope. A pointer counts as the array that it points to. */
typedef struct {
    char name[40];
    shape_t shape;
    const type_t *type;
    unsigned flags;
} place_t;

typedef struct {
    place_t parameters[MOST_PARAMETERS], result;
    unsigned parameter_count, level, statements_run;
    bool is_pure, is_recursive, has_pointer;
} function_t;

typedef struct {
    GRand *random;
    char prefix[16]; /* of the names at file scope; "@" in a pattern */
    const type_t *field_types[3];
    place_t places[MOST_PLACES];
    function_t functions[MOST_FUNCTIONS + 1], *current;
    unsigned place_count, name_count, indent;
    unsigned repeats; /* of the statement being written */
    bool is_in_loop;
} generator_t;

static void expression(generator_t *generator, const type_t *type, int depth);
static void block(generator_t *generator, int depth);

static unsigned below(generator_t *generator, size_t limit)
{
    return (unsigned)g_rand_int_range(generator->random, 0, (gint32)limit);
}

#define ONE_OF(generator, array) ((array)[below(generator, G_N_ELEMENTS(array))])

static const type_t *any_type(generator_t *generator)
{
    static const int weighted[] = {0, 0, 0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 5};
    return &types[ONE_OF(generator, weighted)];
}

static void constant(generator_t *generator, const type_t *type)
{
    uint32_t power = 1U << below(generator, type->bits), any = g_rand_int(generator->random);
    const uint32_t values[] = {any % 3, any % 12, any % 256, power, power - 1, -(any % 5), any, any};
    printf("(%s)0x%XU", type->name, ONE_OF(generator, values) & (UINT32_MAX >> (32 - type->bits)));
}

/* Prints a pattern, in which $t is the type and $u an unsigned type that holds it; $s is an expression of the
 * type, $e one of any type and $m one of the same signedness; $k is a constant, $c a shift count, $d a
 * divisor, $i an index and $r a relation. */
static void expand(generator_t *generator, const char *pattern, const type_t *type, int depth)
{
    static const char *const relations[] = {"==", "!=", "<", "<=", ">", ">="};
    static const int divisors[] = {1, 2, 3, 4, 7, 8, 10, 16, 64, 100};
    for (; *pattern; pattern++) {
        if (*pattern == '@') {
            fputs(generator->prefix, stdout);
            continue;
        }
        if (*pattern != '$') {
            putchar(*pattern);
            continue;
        }
        unsigned count_limit = MAX(type->bits, 16);
        switch (*++pattern) {
        case 't': fputs(type->name, stdout); break;
        case 'u': fputs(type->bits == 32 ? "uint32_t" : "unsigned", stdout); break;
        case 's': expression(generator, type, depth - 1); break;
        case 'e': expression(generator, any_type(generator), depth - 1); break;
        case 'm':
            expression(generator, &types[(any_type(generator) - types) / 2 * 2 + type->is_signed], depth - 1);
            break;
        case 'k': constant(generator, type); break;
        case 'r': fputs(ONE_OF(generator, relations), stdout); break;
        case 'd': printf("%d", ONE_OF(generator, divisors)); break;
        case 'i':
            expand(generator,
                   below(generator, 2)   ? "$e & 3"
                   : below(generator, 2) ? "0"
                                         : "3",
                   type, MIN(depth, 1));
            break;
        default:
            if (below(generator, 3))
                printf("%u", below(generator, count_limit));
            else
                expand(generator, count_limit == 16 ? "($e & 15)" : "($e & 31)", type, depth);
        }
    }
}

/* A place of that shape, and of that type if one is given, without the flags. NULL if there is none. */
static const place_t *find_place(generator_t *generator, shape_t shape, const type_t *type,
                                 unsigned barred_flags)
{
    /* The latest are the locals, which are favoured. */
    unsigned count = generator->place_count,
             skipped = below(generator, below(generator, 2) ? count : MIN(count, 5));
    for (unsigned tried = 0; tried < count; tried++) {
        const place_t *place = &generator->places[count - 1 - (skipped + tried) % count];
        if (place->shape == shape && (!type || place->type == type) && !(place->flags & barred_flags))
            return place;
    }
    return NULL;
}

static unsigned unwritable(const generator_t *generator)
{
    return IS_CONST | (generator->current->is_pure ? IS_SHARED : 0);
}

static const place_t *find_integer(generator_t *generator, unsigned barred_flags)
{
    const place_t *array = below(generator, 4) ? NULL : find_place(generator, ARRAY, NULL, barred_flags);
    return array ? array : find_place(generator, SCALAR, NULL, barred_flags);
}

static void mention(generator_t *generator, const place_t *place, int depth)
{
    expand(generator, place->name, place->type, 0);
    if (place->shape == ARRAY)
        expand(generator, depth > 0 ? "[$i]" : "[1]", place->type, depth);
}

/* An earlier function that may be called here within the limits, or NULL. */
static const function_t *find_callee(generator_t *generator, bool must_be_pure)
{
    function_t *caller = generator->current;
    if (caller == generator->functions || caller->is_recursive)
        return NULL;
    const function_t *callee =
        &generator->functions[below(generator, (size_t)(caller - generator->functions))];
    unsigned statements_run = caller->statements_run + generator->repeats * callee->statements_run;
    bool is_main = caller == &generator->functions[MOST_FUNCTIONS];
    if ((must_be_pure && !callee->is_pure) || (!is_main && callee->level + 1 >= HIGHEST_LEVEL) ||
        statements_run > MOST_STATEMENTS_RUN)
        return NULL;
    caller->statements_run = statements_run;
    caller->level = MAX(caller->level, callee->level + 1);
    return callee;
}

static void call(generator_t *generator, const function_t *callee, int depth)
{
    printf("%s%s%td(", generator->prefix, callee->has_pointer && below(generator, 2) ? "to_f" : "f",
           callee - generator->functions);
    for (unsigned index = 0; index < callee->parameter_count; index++) {
        const place_t *parameter = &callee->parameters[index];
        fputs(index ? ", " : "", stdout);
        if (callee->is_recursive && index == 0)
            expand(generator, callee == generator->current ? "depth - 1" : "$s & 3", parameter->type, 1);
        else if (parameter->shape == SCALAR)
            expression(generator, parameter->type, depth - 1);
        else
            expand(
                generator,
                find_place(generator, parameter->shape, parameter->type, ~parameter->flags & IS_CONST)->name,
                NULL, 0);
    }
    putchar(')');
}

static void leaf(generator_t *generator, const type_t *type, int depth)
{
    const place_t *place = below(generator, 5) ? find_integer(generator, 0) : NULL;
    if (!place) {
        constant(generator, type);
        return;
    }
    if (place->type != type || place->flags & IS_BIT_FIELD)
        printf("(%s)", type->name);
    mention(generator, place, depth);
}

static void expression(generator_t *generator, const type_t *type, int depth)
{
    static const char *const patterns[] = {
        "($t)(($u)$e + ($u)$e)",
        "($t)(($u)$s + ($u)$k)",
        "($t)(($u)$e - ($u)$e)",
        "($t)(($u)$e * ($u)$e)",
        "($t)(($u)$m * ($u)$k)",
        "($t)(($u)$e & ($u)$e)",
        "($t)($s & $k)",
        "($t)(($u)$e | ($u)$e)",
        "($t)($s ^ $s)",
        "($t)(($u)$e << $c)",
        "($t)($s >> $c)",
        "($t)-($u)$e",
        "($t)~$s",
        "($t)$e",
        "($t)$e",
        "($t)($s / $d)",
        "($t)($s % $d)",
        "($t)($s / ($t)(($s & ~3) | 1))",
        "($t)($s % ($t)(($s & ~3) | 1))",
        "($t)($s $r $m)",
        "($t)!$e",
        "($t)(_Bool)$e",
        "($t)($e && $e)",
        "($t)($s $r $k || $e)",
        "($t)($m $r $m ? $s : $s)",
        "($t)($e ? $k : $k)",
    };
    const function_t *callee = depth > 0 && !below(generator, 6) ? find_callee(generator, true) : NULL;
    if (callee) {
        printf("(%s)", type->name);
        call(generator, callee, depth);
        fputs(callee->result.shape == RECORD ? ".second" : "", stdout);
    } else if (depth <= 0 || !below(generator, 5)) {
        leaf(generator, type, depth);
    } else {
        expand(generator, ONE_OF(generator, patterns), type, depth);
    }
}

static void add_place(generator_t *generator, place_t place)
{
    static const char *const fields[] = {"first", "second", "items", "low", "middle", "high"};
    generator->places[generator->place_count++] = place;
    for (unsigned index = 0; place.shape == RECORD && index < G_N_ELEMENTS(fields); index++) {
        place_t field = {.shape = index == 2 ? ARRAY : SCALAR,
                         .type = index < 3 ? generator->field_types[index] : &types[2 + index % 2],
                         .flags = place.flags | (index < 3 ? 0 : IS_BIT_FIELD)};
        g_snprintf(field.name, sizeof field.name, "%s.%s", place.name, fields[index]);
        add_place(generator, field);
    }
}

static place_t new_place(generator_t *generator, shape_t shape, const type_t *type, unsigned flags)
{
    place_t place = {.shape = shape, .type = shape == RECORD ? NULL : type, .flags = flags};
    g_snprintf(place.name, sizeof place.name, "%s%c%u", generator->current ? "" : "@", "vas"[shape],
               generator -> name_count++);
    return place;
}

static void start_line(const generator_t *generator)
{
    printf("\n%*s", 4 * (int)generator->indent, "");
}

static void line(generator_t *generator, const char *pattern, const type_t *type, int depth)
{
    start_line(generator);
    expand(generator, pattern, type, depth);
}

static void print_type(generator_t *generator, const place_t *place)
{
    fputs(place->flags & IS_CONST ? "const " : "", stdout);
    expand(generator, place->shape == RECORD ? "struct @record " : "$t ", place->type, 0);
}

static void declare(generator_t *generator, shape_t shape, const type_t *type, unsigned flags)
{
    place_t place = new_place(generator, shape, type, flags);
    start_line(generator);
    fputs(shape == SCALAR && !(flags & IS_CONST) && !below(generator, 12) ? "volatile " : "", stdout);
    print_type(generator, &place);
    expand(generator, place.name, type, 0);
    if (shape == SCALAR)
        expand(generator, generator->current ? " = $s;" : " = $k;", type, 2);
    else if (shape == ARRAY)
        expand(generator, below(generator, 3) ? "[4] = {$k, $k, $k, $k};" : "[4] = {[2] = $k};", type, 0);
    else
        expand(generator, " = {$k, $k, {$k, $k}, 5, -3, .high = 9};", any_type(generator), 0);
    add_place(generator, place);
}

/* Points to one of two arrays, which may lie in different kinds of memory. */
static void declare_pointer(generator_t *generator)
{
    const type_t *type = any_type(generator);
    const place_t *first = find_place(generator, ARRAY, type, 0),
                  *second = find_place(generator, ARRAY, type, 0);
    place_t pointer = new_place(generator, ARRAY, type, first->flags | second->flags);
    start_line(generator);
    print_type(generator, &pointer);
    char *pattern = g_strdup_printf("*%s = $e ? %s : %s;", pointer.name, first->name, second->name);
    expand(generator, pattern, type, 1);
    g_free(pattern);
    add_place(generator, pointer);
}

static void assignment(generator_t *generator)
{
    static const char *const updates[] = {" ^= $s;", " |= $s;", " &= $s;", " >>= $c;",
                                          " += $s;", " -= $s;", "++;",     "--;"};
    const place_t *place = find_integer(generator, unwritable(generator));
    bool may_wrap = !place->type->is_signed && !(place->flags & IS_BIT_FIELD);
    start_line(generator);
    mention(generator, place, 1);
    expand(generator,
           below(generator, 2) ? " = $s;" : updates[below(generator, may_wrap ? G_N_ELEMENTS(updates) : 3)],
           place->type, 3);
}

static void call_statement(generator_t *generator)
{
    const function_t *callee = find_callee(generator, generator->current->is_pure);
    if (!callee)
        return;
    const place_t *place = find_place(generator, callee->result.shape, NULL, unwritable(generator));
    start_line(generator);
    if (place) {
        mention(generator, place, 0);
        fputs(" = ", stdout);
    }
    call(generator, callee, 2);
    putchar(';');
}

static void loop(generator_t *generator, int depth)
{
    static const char *const headers[] = {
        "for ($t # = 0; # < 3; #++)",
        "for ($t # = 3; # > 0; #--)",
        "for ($t # = 1; # <= 5; # += 2)",
        "for ($t # = 0; # < ($e & 3); ++#)",
        "for ($t # = $e & 3; #--;)",
        "for ($t # = 125; # != 127; #++)",
        "for (int16_t # = 253; # < 256; #++)",
        "for (int16_t # = -2; # < 3; # += 2)",
        "for (uint16_t # = 254; # <= 256; #++)",
        "for (int32_t # = $e & 1; # < 300; # += 127)",
        "for (uint8_t # = 0; #++ < 3;)",
    };
    place_t counter = new_place(generator, SCALAR, any_type(generator), IS_CONST);
    GString *header = g_string_new(ONE_OF(generator, headers));
    for (const type_t *type = types; type < types + TYPE_COUNT; type++)
        if (g_str_has_prefix(header->str + strlen("for ("), type->name))
            counter.type = type;
    g_string_replace(header, "#", counter.name, 0);
    line(generator, header->str, counter.type, 1);
    g_string_free(header, TRUE);

    bool was_in_loop = generator->is_in_loop;
    add_place(generator, counter);
    generator->is_in_loop = true;
    generator->repeats *= 3;
    block(generator, depth - 1);
    generator->repeats /= 3;
    generator->is_in_loop = was_in_loop;
    generator->place_count--;
}

static void switch_statement(generator_t *generator)
{
    const type_t *type = any_type(generator);
    unsigned stride = below(generator, 3) ? 1 : 9;
    line(generator, stride == 1 ? "switch ($s % 8) {" : "switch ($s & 127) {", type, 2);
    for (int count = 1 + (int)below(generator, 10), value = type->is_signed ? -2 : 0; count > 0; count--) {
        start_line(generator);
        printf(count == 3 ? "default:" : "case %d:", value);
        value += (int)(stride + below(generator, 4) / 3);
        generator->indent++;
        line(generator, below(generator, 2) ? "sum += 3;" : "sum ^= (uint16_t)$e;", type, 1);
        if (below(generator, 4))
            line(generator, "break;", type, 0);
        generator->indent--;
    }
    line(generator, "}", type, 0);
}

/* Steps a pointer and an index along an array. */
static void walk(generator_t *generator)
{
    const place_t *array = find_place(generator, ARRAY, NULL, 0);
    char *pattern = g_strdup_printf(
        below(generator, 2)
            ? "for (const $t *item = %s; item < %s + 3;) sum = sum * 3U + (unsigned)*item++;"
            : "for (uint8_t at = $e & 1; at < 3;) { sum += (uint16_t)%s[at++]; sum ^= (uint16_t)%s[at]; }",
        array->name, array->name);
    line(generator, pattern, array->type, 1);
    g_free(pattern);
}

/* Jumps over a block, or into the middle of one. */
static void forward_goto(generator_t *generator, int depth)
{
    unsigned label = generator->name_count++;
    line(generator, "if ($s $r $m)", any_type(generator), 1);
    printf(" goto l%u;", label);
    line(generator, "if ($e) {", any_type(generator), 1);
    block(generator, depth - 1);
    printf(" l%u:", label);
    block(generator, depth - 1);
    putchar('}');
}

static void copy_record(generator_t *generator)
{
    const place_t *to = find_place(generator, RECORD, NULL, unwritable(generator)),
                  *from = find_place(generator, RECORD, NULL, 0);
    if (!to)
        return;
    line(generator, to->name, NULL, 0);
    fputs(" = ", stdout);
    expand(generator, from->name, NULL, 0);
    putchar(';');
}

static void statement(generator_t *generator, int depth)
{
    static const char *const tests[] = {"if ($s $r $m)", "if ($s $r $k)", "if ($e)", "if ($s $r $s && $e)",
                                        "if (!($s & $k) || $m $r $m)"};
    const type_t *type = any_type(generator);
    generator->current->statements_run += generator->repeats;
    switch (below(generator, depth > 0 ? 17 : 10)) {
    case 0:
    case 1: call_statement(generator); break;
    case 2: line(generator, "sum = sum * 3U + (unsigned)$e;", type, 3); break;
    case 3: copy_record(generator); break;
    case 4:
        if (generator->is_in_loop)
            line(generator, below(generator, 2) ? "if ($s $r $k) break;" : "if ($s $r $m) continue;", type,
                 1);
        break;
    case 5: walk(generator); break;
    case 10:
    case 11:
    case 12:
        line(generator, ONE_OF(generator, tests), type, 2);
        block(generator, depth - 1);
        if (below(generator, 2)) {
            fputs(" else", stdout);
            block(generator, depth - 1);
        }
        break;
    case 13:
    case 14: loop(generator, depth); break;
    case 15: switch_statement(generator); break;
    case 16: forward_goto(generator, depth); break;
    default: assignment(generator);
    }
}

static void block(generator_t *generator, int depth)
{
    fputs(" {", stdout);
    generator->indent++;
    for (unsigned count = 1 + below(generator, 3); count > 0; count--)
        statement(generator, depth);
    generator->indent--;
    line(generator, "}", NULL, 0);
}

/* Folds every integer from the first place on into the sum, so that no wrong value goes unseen. */
static void sum_places(generator_t *generator, unsigned first)
{
    for (const place_t *place = generator->places + first; place < generator->places + generator->place_count;
         place++) {
        if (place->shape == RECORD || place->flags & IS_CONST || !below(generator, 4))
            continue;
        line(generator, "sum = sum * 3U + (unsigned)(", NULL, 0);
        mention(generator, place, 0);
        fputs(place->type->bits == 32 && below(generator, 2) ? " >> 16);" : ");", stdout);
    }
}

static void choose_signature(generator_t *generator, function_t *function)
{
    function->is_recursive = function == generator->functions && !below(generator, 3);
    function->is_pure = below(generator, 2);
    function->has_pointer = !below(generator, 4);
    function->level = function->is_recursive;
    function->result = new_place(generator, function->is_recursive || below(generator, 8) ? SCALAR : RECORD,
                                 any_type(generator), 0);
    if (function->is_recursive)
        function->parameters[function->parameter_count++] = (place_t){"depth", SCALAR, &types[0], IS_CONST};
    unsigned wanted = below(generator, function->is_recursive ? 3
                                       : below(generator, 3)  ? 4
                                                              : MOST_PARAMETERS + 1);
    for (unsigned bytes = 0; function->parameter_count < wanted && bytes < PARAMETER_BUDGET_BYTES;) {
        shape_t shape = function->is_recursive || below(generator, 4) ? SCALAR
                        : below(generator, 4)                         ? ARRAY
                                                                      : RECORD;
        unsigned flags = shape != ARRAY ? 0 : IS_SHARED | (below(generator, 2) ? IS_CONST : 0);
        place_t parameter = new_place(generator, shape, any_type(generator), flags);
        function->parameters[function->parameter_count++] = parameter;
        bytes += shape == SCALAR ? parameter.type->bits / 8 : shape == ARRAY ? 3 : PARAMETER_BUDGET_BYTES;
    }
}

static void print_signature(generator_t *generator, const function_t *function, const char *declarator)
{
    fputs("\n\nstatic ", stdout);
    print_type(generator, &function->result);
    expand(generator, declarator, NULL, 0);
    printf("%td%s(%s", function - generator->functions, declarator[0] == '(' ? ")" : "",
           function->parameter_count ? "" : "void");
    for (const place_t *parameter = function->parameters;
         parameter < function->parameters + function->parameter_count; parameter++) {
        fputs(parameter > function->parameters ? ", " : "", stdout);
        print_type(generator, parameter);
        printf("%s%s", parameter->shape == ARRAY ? "*" : "", parameter->name);
    }
    putchar(')');
}

static void body(generator_t *generator, unsigned statement_count)
{
    const function_t *function = generator->current;
    fputs("\n{", stdout);
    generator->indent = generator->repeats = 1;
    line(generator, "uint16_t sum = $k;", &types[2], 0);
    for (unsigned count = 1 + below(generator, function->is_recursive ? 1 : 3); count > 0; count--)
        declare(generator, SCALAR, any_type(generator), 0);
    if (!function->is_recursive && !below(generator, 3))
        declare(generator, below(generator, 3) ? ARRAY : RECORD, &types[below(generator, 4)], 0);
    if (!function->is_recursive && !below(generator, 3))
        declare_pointer(generator);
    for (; statement_count > 0; statement_count--)
        statement(generator, 2);
}

static void define_function(generator_t *generator, function_t *function)
{
    unsigned global_count = generator->place_count;
    generator->current = function;
    choose_signature(generator, function);
    print_signature(generator, function, "@f");
    for (unsigned index = 0; index < function->parameter_count; index++)
        add_place(generator, function->parameters[index]);
    body(generator, 1 + below(generator, 4));
    bool has_pointer = function->has_pointer;
    if (function->is_recursive) {
        function->has_pointer = false;
        line(generator, "if (depth > 0) sum += (uint16_t)", NULL, 0);
        call(generator, function, 1);
        putchar(';');
        function->statements_run *= 4;
    }
    sum_places(generator, global_count);
    if (function->result.shape == RECORD)
        line(generator, "return (struct @record){$s, sum, .middle = $k};\n}", any_type(generator), 2);
    else
        line(generator, "return ($t)(($u)$s + sum);\n}", function->result.type, 2);
    if ((function->has_pointer = has_pointer)) {
        print_signature(generator, function, "(*@to_f");
        printf(" = %sf%td;", generator->prefix, function - generator->functions);
    }
    generator->place_count = global_count;
}

static void define_globals(generator_t *generator)
{
    for (size_t index = 0; index < G_N_ELEMENTS(generator->field_types); index++)
        generator->field_types[index] = index == 2 ? &types[below(generator, 2)] : any_type(generator);
    printf("\nstruct %srecord {\n    %s first;\n    %s second;\n    %s items[%d];\n", generator->prefix,
           generator->field_types[0]->name, generator->field_types[1]->name, generator->field_types[2]->name,
           ARRAY_LENGTH);
    for (unsigned index = 0; index < 3; index++)
        printf("    %s int %s : %u;\n", index == 1 ? "signed" : "unsigned",
               (const char *[]){"low", "middle", "high"}[index], 1 + below(generator, 9));
    fputs("};\n", stdout);
    for (const type_t *type = types; type < types + TYPE_COUNT; type++) {
        declare(generator, SCALAR, type, IS_SHARED);
        declare(generator, ARRAY, type, IS_SHARED);
        if (below(generator, 2))
            declare(generator, below(generator, 4) ? ARRAY : SCALAR, type, IS_SHARED | IS_CONST);
    }
    declare(generator, RECORD, NULL, IS_SHARED);
    declare(generator, RECORD, NULL, IS_SHARED | (below(generator, 2) ? IS_CONST : 0));
}

static void print_program(uint32_t seed, bool is_for_host)
{
    generator_t generator = {.random = g_rand_new_with_seed(seed)};
    if (is_for_host)
        g_snprintf(generator.prefix, sizeof generator.prefix, "p%u_", seed);
    printf("/* Random program %u. */\n#include <stdint.h>\n", seed);
    define_globals(&generator);
    for (unsigned index = 0; index < MOST_FUNCTIONS; index++)
        define_function(&generator, &generator.functions[index]);
    generator.current = &generator.functions[MOST_FUNCTIONS];
    printf("\n\nint %smain(void)", generator.prefix);
    body(&generator, 3);
    for (int count = 0; count < 4; count++)
        call_statement(&generator);
    sum_places(&generator, 0);
    line(&generator, "return (int16_t)sum;\n}\n", NULL, 0);
    g_rand_free(generator.random);
}

static bool read_seed(const char *text, guint64 *seed)
{
    return g_ascii_string_to_unsigned(text, 10, 0, UINT32_MAX, seed, NULL);
}

int main(int count, char **words)
{
    guint64 first, last;
    if (count == 2 && read_seed(words[1], &first)) {
        print_program((uint32_t)first, false);
        return 0;
    }
    if (count != 4 || !g_str_equal(words[1], "--host") || !read_seed(words[2], &first) ||
        !read_seed(words[3], &last)) {
        fputs("usage: random-c SEED, or random-c --host FIRST LAST\n", stderr);
        return 2;
    }
    for (guint64 seed = first; seed <= last; seed++)
        print_program((uint32_t)seed, true);
    puts("\n#include <stdio.h>\n\nint main(void)\n{");
    for (guint64 seed = first; seed <= last; seed++)
        printf("    printf(\"%u 0x%%04X\\n\", p%u_main() & 0xFFFF);\n", (unsigned)seed, (unsigned)seed);
    puts("}");
    return 0;
}

/* Control structures. They have a stack of their own, which says what was opened where. */
#include "bench/base/limits.h"
#include "bench/forth/host/host.h"

static uint32_t next_index(forth_host_t *host)
{
    if (!host->defining)
        host_fail(host, "a control structure is used outside any definition");
    return (uint32_t)host->defining->ops.count;
}

static uint32_t compile(forth_host_t *host, const char *name)
{
    return host_compile(host, host_kernel_word(host, name));
}

static void aim(forth_host_t *host, uint32_t branch, uint32_t target)
{
    host->defining->ops.items[branch].target = target;
}

static control_t *open_control(forth_host_t *host, control_kind_t kind, const char *opener, uint32_t index)
{
    if (host->controls.count == LIMIT_NESTING)
        host_fail(host, "control structures nest more than %d deep", LIMIT_NESTING);
    control_t *control = VECTOR_ADD(host->arena, host->controls);
    *control = (control_t){kind, opener, host->source.place, .index = index};
    return control;
}

static control_t *innermost(forth_host_t *host, control_kind_t kind, const char *closer)
{
    static const char *const openers[] = {"IF", "BEGIN", "DO", "CASE", "OF"};
    if (host->controls.count == 0)
        host_fail(host, "%s has no %s before it", closer, openers[kind]);
    control_t *control = &host->controls.items[host->controls.count - 1];
    if (control->kind != kind)
        host_fail(host, "%s does not close the %s on line %u", closer, control->opener, control->place.line);
    return control;
}

static control_t close_control(forth_host_t *host, control_kind_t kind, const char *closer)
{
    control_t control = *innermost(host, kind, closer);
    host->controls.count--;
    return control;
}

static void resolve_exits(forth_host_t *host, const control_t *control)
{
    VECTOR_EACH (branch, control->exits)
        aim(host, *branch, next_index(host));
}

void host_check_controls(forth_host_t *host)
{
    if (host->controls.count == 0)
        return;
    const control_t *control = &host->controls.items[host->controls.count - 1];
    fail_at(control->place, "%s is not closed in the definition of %s", control->opener,
            host->defining->name);
}

static void word_if(forth_host_t *host)
{
    open_control(host, CONTROL_FORWARD, "IF", compile(host, "?branch"));
}

static void word_ahead(forth_host_t *host)
{
    open_control(host, CONTROL_FORWARD, "AHEAD", compile(host, "branch"));
}

static void word_else(forth_host_t *host)
{
    control_t control = close_control(host, CONTROL_FORWARD, "ELSE");
    open_control(host, CONTROL_FORWARD, "IF ... ELSE", compile(host, "branch"))->place = control.place;
    aim(host, control.index, next_index(host));
}

static void word_then(forth_host_t *host)
{
    aim(host, close_control(host, CONTROL_FORWARD, "THEN").index, next_index(host));
}

static void word_begin(forth_host_t *host)
{
    open_control(host, CONTROL_BACKWARD, "BEGIN", next_index(host));
}

static void branch_back(forth_host_t *host, const char *branch, const char *closer)
{
    uint32_t target = close_control(host, CONTROL_BACKWARD, closer).index;
    aim(host, compile(host, branch), target);
}

static void word_until(forth_host_t *host)
{
    branch_back(host, "?branch", "UNTIL");
}

static void word_again(forth_host_t *host)
{
    branch_back(host, "branch", "AGAIN");
}

static void word_while(forth_host_t *host)
{
    control_t begin = close_control(host, CONTROL_BACKWARD, "WHILE");
    open_control(host, CONTROL_FORWARD, "WHILE", compile(host, "?branch"));
    open_control(host, begin.kind, begin.opener, begin.index)->place = begin.place;
}

static void word_repeat(forth_host_t *host)
{
    branch_back(host, "branch", "REPEAT");
    if (host->controls.count == 0)
        host_fail(host, "REPEAT has no WHILE before it");
    aim(host, close_control(host, CONTROL_FORWARD, "REPEAT").index, next_index(host));
}

static void word_do(forth_host_t *host)
{
    open_control(host, CONTROL_DO, "DO", compile(host, "(do)") + 1);
}

static void word_question_do(forth_host_t *host)
{
    uint32_t branch = compile(host, "(?do)");
    control_t *control = open_control(host, CONTROL_DO, "?DO", branch + 1);
    *VECTOR_ADD(host->arena, control->exits) = branch;
}

static void close_loop(forth_host_t *host, const char *branch, const char *closer)
{
    control_t control = close_control(host, CONTROL_DO, closer);
    aim(host, compile(host, branch), control.index);
    resolve_exits(host, &control);
}

static void word_loop(forth_host_t *host)
{
    close_loop(host, "(loop)", "LOOP");
}

static void word_plus_loop(forth_host_t *host)
{
    close_loop(host, "(+loop)", "+LOOP");
}

static void word_leave(forth_host_t *host)
{
    for (size_t depth = host->controls.count; depth-- > 0;) {
        control_t *control = &host->controls.items[depth];
        if (control->kind == CONTROL_DO) {
            compile(host, "unloop");
            *VECTOR_ADD(host->arena, control->exits) = compile(host, "branch");
            return;
        }
    }
    host_fail(host, "LEAVE is outside any DO loop");
}

static void word_case(forth_host_t *host)
{
    open_control(host, CONTROL_CASE, "CASE", next_index(host));
}

static void word_of(forth_host_t *host)
{
    innermost(host, CONTROL_CASE, "OF");
    compile(host, "over");
    compile(host, "=");
    open_control(host, CONTROL_OF, "OF", compile(host, "?branch"));
    compile(host, "drop");
}

static void word_endof(forth_host_t *host)
{
    /* A program may make an OF of its own from IF. */
    bool is_if =
        host->controls.count && host->controls.items[host->controls.count - 1].kind == CONTROL_FORWARD;
    control_t test = close_control(host, is_if ? CONTROL_FORWARD : CONTROL_OF, "ENDOF");
    control_t *whole = innermost(host, CONTROL_CASE, "ENDOF");
    *VECTOR_ADD(host->arena, whole->exits) = compile(host, "branch");
    aim(host, test.index, next_index(host));
}

static void word_endcase(forth_host_t *host)
{
    control_t control = close_control(host, CONTROL_CASE, "ENDCASE");
    compile(host, "drop");
    resolve_exits(host, &control);
}

static control_t *pop_control_position(forth_host_t *host)
{
    unsigned below_top = forth_unsigned(host_pop(host));
    if (below_top >= host->controls.count)
        host_fail(host, "only %zu control structures are open", host->controls.count);
    return &host->controls.items[host->controls.count - 1 - below_top];
}

static void word_control_pick(forth_host_t *host)
{
    control_t control = *pop_control_position(host);
    open_control(host, control.kind, control.opener, control.index);
}

static void word_control_roll(forth_host_t *host)
{
    control_t *position = pop_control_position(host);
    control_t *top = &host->controls.items[host->controls.count - 1];
    control_t control = *position;
    memmove(position, position + 1, (size_t)(top - position) * sizeof control);
    *top = control;
}

const host_word_t host_control_words[] = {
    {"if", word_if, .flags = WORD_COMPILING},
    {"ahead", word_ahead, .flags = WORD_COMPILING},
    {"else", word_else, .flags = WORD_COMPILING},
    {"then", word_then, .flags = WORD_COMPILING},
    {"endif", word_then, .flags = WORD_COMPILING},
    {"begin", word_begin, .flags = WORD_COMPILING},
    {"until", word_until, .flags = WORD_COMPILING},
    {"again", word_again, .flags = WORD_COMPILING},
    {"while", word_while, .flags = WORD_COMPILING},
    {"repeat", word_repeat, .flags = WORD_COMPILING},
    {"do", word_do, .flags = WORD_COMPILING},
    {"?do", word_question_do, .flags = WORD_COMPILING},
    {"loop", word_loop, .flags = WORD_COMPILING},
    {"+loop", word_plus_loop, .flags = WORD_COMPILING},
    {"leave", word_leave, .flags = WORD_COMPILING},
    {"case", word_case, .flags = WORD_COMPILING},
    {"of", word_of, .flags = WORD_COMPILING},
    {"endof", word_endof, .flags = WORD_COMPILING},
    {"endcase", word_endcase, .flags = WORD_COMPILING},
    {"cs-pick", .run = word_control_pick},
    {"cs-roll", .run = word_control_roll},
    {0},
};

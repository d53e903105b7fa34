/* Turns a word's operations into actions. Constants, variables and the kernel's short words are replaced by
 * what they stand for. A strategy that optimises also has literals folded and sequences fused. */
#include "bench/forth/target/actions.h"

enum { LONGEST_FUSED = 3, FOLDING_CELLS = 8 };

typedef struct {
    arena_t *arena;
    const model_t *model;
    action_list_t actions;
} lowering_t;

/* The literals on top of the stack. */
typedef struct {
    forth_cell_t cells[FOLDING_CELLS];
    size_t count;
} known_t;

static action_t *from_end(const lowering_t *lowering, size_t back)
{
    return back < lowering->actions.count ? &lowering->actions.items[lowering->actions.count - 1 - back]
                                          : NULL;
}

static const primitive_t *primitive_for(const model_t *model, const forth_word_t *word)
{
    if (word->ops.count == 0)
        return model_required_primitive(model, word->name);
    return word->flags & WORD_KERNEL ? model_primitive(model, word->name) : NULL;
}

static bool fold_operator(known_t *known, forth_operator_t *compute)
{
    if (known->count < 2)
        return false;
    forth_cell_t right = known->cells[--known->count];
    forth_cell_t *left = &known->cells[known->count - 1];
    bool were_numbers = left->kind == CELL_NUMBER && right.kind == CELL_NUMBER;
    *left = compute(*left, right);
    /* How addresses compare on the host says nothing of the target. */
    return were_numbers || left->kind == CELL_ADDRESS;
}

static bool fold_shuffle(known_t *known, const form_t *form)
{
    if (known->count < form->input_count ||
        known->count - form->input_count + form->output_count > FOLDING_CELLS)
        return false;
    known->count -= form->input_count;
    known_t before = *known;
    for (unsigned index = 0; index < form->output_count; index++)
        known->cells[known->count++] = before.cells[before.count + (size_t)form->outputs[index].source];
    return true;
}

/* Does the operation now, if it needs only what is known. */
static bool fold(const model_t *model, known_t *known, const forth_op_t *op)
{
    const forth_word_t *word = op->word;
    if (word->role == ROLE_LITERAL && known->count < FOLDING_CELLS) {
        known->cells[known->count++] = op->value;
        return true;
    }
    if (word->compute)
        return fold_operator(known, word->compute);
    if (word->flags & WORD_EXPANDS) {
        for (size_t index = 0; index + 1 < word->ops.count; index++)
            if (!fold(model, known, &word->ops.items[index]))
                return false;
        return true;
    }
    const primitive_t *primitive = word->role == ROLE_PLAIN ? primitive_for(model, word) : NULL;
    return primitive && !primitive->forms.items->body && fold_shuffle(known, primitive->forms.items);
}

static bool try_folding(lowering_t *lowering, const forth_op_t *op, place_t place)
{
    size_t literals = 0;
    while (literals < MIN(FOLDING_CELLS / 2, lowering->actions.count) &&
           action_role(from_end(lowering, literals)) == ROLE_LITERAL)
        literals++;
    known_t known = {.count = literals};
    for (size_t index = 0; index < literals; index++)
        known.cells[index] = from_end(lowering, literals - 1 - index)->literal;
    if (literals == 0 || op->word->role != ROLE_PLAIN || !fold(lowering->model, &known, op))
        return false;

    action_t literal = {from_end(lowering, 0)->primitive, .label = NO_LABEL, .place = place};
    lowering->actions.count -= literals;
    for (size_t index = 0; index < known.count; index++) {
        literal.literal = known.cells[index];
        *VECTOR_ADD(lowering->arena, lowering->actions) = literal;
    }
    return true;
}

static bool is_word(const action_t *action, const char *word)
{
    return action && action->primitive && strcmp(action->primitive->word, word) == 0;
}

/* Joins the last action with those before it, if the strategy has one primitive for them all. */
static void fuse(lowering_t *lowering)
{
    action_t last = *from_end(lowering, 0);
    for (; is_word(&last, "?branch") && is_word(from_end(lowering, 1), "0="); lowering->actions.count--)
        last.inverted = !last.inverted;
    const char *words = last.primitive->word;
    size_t fused = 0;
    for (size_t back = 1; back < LONGEST_FUSED; back++) {
        const action_t *earlier = from_end(lowering, back);
        if (!earlier || !earlier->primitive || earlier->primitive->role != ROLE_PLAIN)
            break;
        words = arena_printf(lowering->arena, "%s %s", earlier->primitive->word, words);
        const primitive_t *primitive = model_primitive(lowering->model, words);
        if (primitive) {
            last.primitive = primitive;
            fused = back;
        }
    }
    lowering->actions.count -= fused;
    *from_end(lowering, 0) = last;
}

static void lower(lowering_t *lowering, const forth_op_t *op, place_t place)
{
    if (lowering->model->optimises && try_folding(lowering, op, place))
        return;
    const forth_word_t *word = op->word;
    const primitive_t *primitive = primitive_for(lowering->model, word);
    if (!primitive && word->flags & WORD_EXPANDS) {
        for (size_t index = 0; index + 1 < word->ops.count; index++)
            lower(lowering, &word->ops.items[index], place);
        return;
    }
    int label = forth_has_target(word->role) ? (int)op->target : NO_LABEL;
    *VECTOR_ADD(lowering->arena, lowering->actions) =
        (action_t){primitive, primitive ? NULL : word, op->value, label, .place = place};
    if (primitive && lowering->model->optimises && primitive->role != ROLE_LITERAL)
        fuse(lowering);
}

action_list_t actions_of_word(arena_t *arena, const model_t *model, const forth_program_t *program,
                              const forth_word_t *word)
{
    lowering_t lowering = {arena, .model = model};
    if (primitive_for(model, word)) {
        /* A primitive's execution token is that of a definition that holds it. */
        lower(&lowering, &(forth_op_t){.word = program->words.items[word->index]}, word->place);
        lower(&lowering, &(forth_op_t){.word = program->basics.exit}, word->place);
        return lowering.actions;
    }

    bool *is_target = ARENA_ARRAY(arena, bool, word->ops.count);
    VECTOR_EACH (op, word->ops)
        if (forth_has_target(op->word->role))
            is_target[op->target] = true;
    for (size_t index = 0; index < word->ops.count; index++) {
        const forth_op_t *op = &word->ops.items[index];
        if (is_target[index])
            *VECTOR_ADD(arena, lowering.actions) = (action_t){.label = (int)index, .place = op->place};
        if (lowering.actions.count == 0 || action_falls_through(from_end(&lowering, 0)))
            lower(&lowering, op, op->place);
    }
    return lowering.actions;
}

/* Where the call instruction's own stack is short, finds the definitions that must keep their return address
 * somewhere else: those that recurse or run an execution token, and those with too many calls beneath them.
 * The words nearest the leaves, which run most often, keep the plain call. */
#include "bench/forth/target/generator.h"

/* The most entries that a call made by the definition takes. */
static unsigned entries_beneath(const generator_t *generator, const definition_t *definition,
                                const unsigned *entries_of_word, bool *recurses)
{
    unsigned most = 0, limit = generator->model->hardware_calls;
    VECTOR_EACH (stretch, definition->stretches) {
        const action_t *action = &stretch->actions[stretch->count - 1];
        if (action->callee == definition->word)
            *recurses = true;
        else if (action->callee)
            most = MAX(most, entries_of_word[action->callee->index] ?: limit);
        else if (action_role(action) == ROLE_EXECUTE)
            most = limit;
    }
    return most;
}

/* A word comes after those that it calls. Of any other, and of a token, the worst is assumed. */
void generator_find_deep(generator_t *generator)
{
    size_t word_count = generator->program->words.count;
    unsigned *entries_of_word = ARENA_ARRAY(generator->arena, unsigned, word_count);
    for (size_t index = 0; index < word_count; index++) {
        definition_t *definition = generator->definition_of_word[index];
        if (!definition)
            continue;
        bool recurses = false;
        unsigned beneath = entries_beneath(generator, definition, entries_of_word, &recurses);
        definition->deep = recurses || beneath == generator->model->hardware_calls;
        entries_of_word[index] = definition->deep ? MAX(beneath, 1) : beneath + 1;
    }
}

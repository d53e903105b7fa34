/* The path of a C workload: cpp, tokens, trees, the intermediate form. */
#include "bench/cc/preprocess.h"
#include "bench/cc/tree.h"

const ir_program_t *cc_compile(arena_t *arena, const target_t *target, const cc_input_t *input,
                               string_list_t *files_read)
{
    g_assert(input->files.count > 0);
    const types_t *types = types_new(arena, target);
    symbol_list_t definitions = {0};
    VECTOR_EACH (path, input->files) {
        *VECTOR_ADD(arena, *files_read) = *path;
        const char *text = cc_preprocess_in_batch(arena, target, input, *path);
        cc_parse(types, cc_tokenize(arena, text, &input->params, files_read), &definitions);
    }
    cc_require_params_used(arena, input, files_read);
    return cc_link(types, &definitions, (place_t){.file = input->files.items[0]});
}

#include "bench/ir/pass.h"

/* Drops the code after a jump or a return. */
void ir_improve(pass_t *pass)
{
    size_t kept = 0;
    bool is_reached = true;
    VECTOR_EACH (instruction, pass->function->code) {
        if (!is_reached && instruction->op != IR_LABEL)
            continue;
        is_reached = ir_falls_through(instruction);
        pass->function->code.items[kept++] = *instruction;
    }
    pass->function->code.count = kept;
}

/* The part of code generation that all CPUs share: the program's sections, data, start-up code and static
 * frames, and the calls of strategy macros. A back end fills in each function's body through these. */
#pragma once

#include "bench/codegen/backend.h"
#include "bench/codegen/handler.h"
#include "bench/planner/plan.h"

typedef struct codegen_symbols codegen_symbols_t;

struct codegen {
    arena_t *arena;
    asm_unit_t *unit;
    const target_t *target;
    const plan_t *plan;
    const plan_function_t *function; /* being generated, */
    const convention_t *convention;  /* and its convention */
    asm_symbol_t **labels;           /* its IR labels */
    uint32_t local_cells;            /* as given to codegen_set_locals */
    codegen_symbols_t *symbols;
};

/* Generates and links a whole program. With `sizes_only` it has no image, and its code need not fit. */
program_t *codegen_program(arena_t *arena, const plan_t *plan, const emu_machine_t *machine,
                           const handler_t *handler, bool sizes_only);

/* The address in an IR_GLOBAL or IR_FUNCTION operand, without a tag. */
asm_value_t codegen_address(codegen_t *gen, ir_operand_t operand);

/* Fixes the size of the function's locals; call it once, before anything below. A static frame may keep its
 * objects apart, in ordinary RAM (see objects_near); otherwise far_object_cells is 0. */
void codegen_set_locals(codegen_t *gen, uint32_t local_cells, uint32_t far_object_cells);

/* Frames on a stack: the lowest address of the block of locals, or of arguments, less the frame's base.
 * pushed_cells is what has been pushed on the frame's stack since `enter`. */
int32_t codegen_locals_offset(const codegen_t *gen, uint32_t pushed_cells);
int32_t codegen_arguments_offset(const codegen_t *gen, uint32_t pushed_cells);

/* Static frames: the lowest addresses of those blocks. The arguments are the function's own or a callee's. */
asm_value_t codegen_static_locals(codegen_t *gen);
asm_value_t codegen_static_far_objects(codegen_t *gen);
asm_value_t codegen_static_arguments(codegen_t *gen, const plan_interface_t *interface);

/* Bindings, written as BINDINGS({"count", .value = asm_number(2)}, {"source", .text = "r7"}). */
typedef struct {
    const asm_binding_t *items;
    size_t count;
} bindings_t;

#define BINDINGS(...)                                                                                        \
    ((bindings_t){(const asm_binding_t[]){__VA_ARGS__},                                                      \
                  sizeof((const asm_binding_t[]){__VA_ARGS__}) / sizeof(asm_binding_t)})
#define NO_BINDINGS ((bindings_t){0})

/* Expands a macro that the strategy must have, under the cause, and gives the registers that it writes. */
register_set_t codegen_macro(codegen_t *gen, const strategy_t *strategy, const char *name, cause_t cause,
                             bindings_t bindings);
/* Fails, at that macro, if it wrote any of the live registers. `holding` says what they held. */
void codegen_check_clobbers(const codegen_t *gen, const strategy_t *strategy, const char *name,
                            register_set_t written, register_set_t live, const char *holding);

/* Fails, at the header's line with that key, if there is one and it names any refused register. */
void codegen_refuse_registers(const codegen_t *gen, const strategy_t *strategy, const char *key,
                              register_set_t refused, const char *reason);

/* `enter`, offered `locals`, `args` (both in cells), `leaf` and the extras. Gives the registers written, less
 * those that the header says are put back. */
register_set_t codegen_enter(codegen_t *gen, bindings_t extras);
/* `leave` and then the bank strategy's `return` or `return_far`, or the frame's `leave_return` for both if it
 * has one and the function is not far. Each is also offered `drop`, the cells of arguments that are its to
 * remove (the return's, if they are on the hardware stack), and the return `held`. May be used repeatedly. */
void codegen_leave(codegen_t *gen, bindings_t extras);

/* The call itself, once the arguments are in place: `call_near`, `call_far` or `call_from_common`, offered
 * `target`, `from` and `to` (select values; `from` is -1 in the common area), or `call_pointer`, for which
 * the back end has put the pointer where its CPU's macro expects it. Each is also offered the extras. */
void codegen_call(codegen_t *gen, const ir_instruction_t *call, const plan_interface_t *interface,
                  bindings_t extras);

/* A run-time routine or pseudo-register, by name. */
asm_value_t codegen_runtime(codegen_t *gen, const char *name);

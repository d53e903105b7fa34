/* Expands a strategy's macros, either into the program or only to learn what they cost. A cost is worked out
 * once for each strategy, macro and set of arguments. */
#pragma once

#include "bench/forth/target/model.h"

enum { SPELL_MAX_BINDINGS = 3 * MODEL_MAX_OPERANDS + MODEL_MAX_SETTINGS + 5 };

typedef struct {
    const model_t *model;
    const strategy_t *runtime;
    asm_unit_t *unit;
    asm_unit_t *scratch;           /* where macros are measured */
    register_set_t base_registers; /* those that `stack_point` sets */
    bool deep;                     /* of the definition that is being written out */

    bool measuring; /* nothing goes into the program, and the cost mounts up */
    cost_t cost;
} speller_t;

spell_memo_t *spell_memo_new(arena_t *arena);
speller_t *speller_new(const model_t *model, const strategy_t *runtime, asm_unit_t *unit);

/* Gives the CPU's registers that are written. No macro is no code. The text of a binding must last as long as
 * the strategy. */
register_set_t spell(speller_t *speller, const asm_macro_t *macro, cause_t cause,
                     const asm_binding_t *bindings, size_t count);

/* The last two arguments of spell(). */
#define WITH(...)                                                                                            \
    (const asm_binding_t[]){__VA_ARGS__}, sizeof((const asm_binding_t[]){__VA_ARGS__}) / sizeof(asm_binding_t)
#define NUMBER(name, number) ((asm_binding_t){name, .value = asm_number((int32_t)(number))})
#define ADDRESS(name, symbol) ((asm_binding_t){name, .value = asm_address(symbol, 0)})

void spell_start_measuring(speller_t *speller);
cost_t spell_stop_measuring(speller_t *speller);

/* Packs what has been spelled since the record, or the whole section if that is NULL. */
void spell_pack(const speller_t *speller, const asm_record_t *after);
/* Packed code costs less than its macros do apart, so it is measured by writing it where it does no harm. */
speller_t spell_start_rehearsal(speller_t *speller);
cost_t spell_stop_rehearsal(const speller_t *rehearsal);

/* The costs of a primitive's variants, kept for all the strategy's cells. */
bool spell_recall_costs(const model_t *model, const primitive_t *primitive, costs_t *costs);
void spell_keep_costs(const model_t *model, const primitive_t *primitive, const costs_t *costs);

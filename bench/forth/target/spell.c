#include "bench/forth/target/spell.h"

struct spell_memo {
    GMutex lock;
    GHashTable *expansions; /* a set of expansion_t */
    GHashTable *variants;   /* costs_t by primitive */
};

typedef struct {
    cost_t cost;
    register_set_t writes;
    /* The key. */
    const asm_macro_t *macro;
    size_t count;
    intptr_t arguments[SPELL_MAX_BINDINGS]; /* a text's address, a number, or ANY_SYMBOL */
} expansion_t;

enum { ANY_SYMBOL = INT32_MIN };

static guint hash_expansion(gconstpointer key)
{
    const expansion_t *expansion = key;
    guint hash = g_direct_hash(expansion->macro);
    for (size_t index = 0; index < expansion->count; index++)
        hash = hash * 31 + (guint)expansion->arguments[index];
    return hash;
}

static gboolean same_expansion(gconstpointer left_key, gconstpointer right_key)
{
    const expansion_t *left = left_key, *right = right_key;
    return left->macro == right->macro && left->count == right->count &&
           memcmp(left->arguments, right->arguments, left->count * sizeof *left->arguments) == 0;
}

spell_memo_t *spell_memo_new(arena_t *arena)
{
    spell_memo_t *memo = ARENA_NEW(arena, spell_memo_t);
    g_mutex_init(&memo->lock);
    memo->expansions = arena_own(arena, g_hash_table_new_full(hash_expansion, same_expansion, g_free, NULL),
                                 (GDestroyNotify)g_hash_table_destroy);
    memo->variants = arena_own(arena, g_hash_table_new_full(NULL, NULL, NULL, g_free),
                               (GDestroyNotify)g_hash_table_destroy);
    return memo;
}

static bool recall(spell_memo_t *memo, GHashTable *table, const void *key, void *copy, size_t bytes)
{
    g_mutex_lock(&memo->lock);
    const void *kept = g_hash_table_lookup(table, key);
    if (kept)
        memcpy(copy, kept, bytes);
    g_mutex_unlock(&memo->lock);
    return kept;
}

bool spell_recall_costs(const model_t *model, const primitive_t *primitive, costs_t *costs)
{
    return recall(model->memo, model->memo->variants, primitive, costs, sizeof *costs);
}

void spell_keep_costs(const model_t *model, const primitive_t *primitive, const costs_t *costs)
{
    g_mutex_lock(&model->memo->lock);
    g_hash_table_insert(model->memo->variants, (gpointer)primitive, g_memdup2(costs, sizeof *costs));
    g_mutex_unlock(&model->memo->lock);
}

static asm_unit_t *scratch_unit(speller_t *speller)
{
    if (!speller->scratch) {
        speller->scratch = asm_unit_new(speller->unit->arena, speller->unit->target, &speller->unit->machine);
        asm_use_library(speller->scratch, speller->model->strategy->library);
        asm_use_library(speller->scratch, speller->runtime->library);
    }
    return speller->scratch;
}

/* Each instruction counts once, in its shortest form. */
static cost_t cost_of_section(const target_t *target, const asm_section_t *section)
{
    cost_t cost = {.possible = true};
    for (const asm_record_t *record = section->first; record; record = record->next) {
        bool runs = record->kind == ASM_INSTRUCTION;
        cost.bytes += (runs ? target->isa->shortest(record) : record->count) * target->code_cell_bytes;
        cost.cycles += runs ? target->isa->effects(record).cycles : 0;
    }
    return cost;
}

static void measure_anew(speller_t *speller, expansion_t *expansion, const asm_binding_t *bindings)
{
    asm_unit_t *unit = scratch_unit(speller);
    asm_binding_t own[SPELL_MAX_BINDINGS];
    for (size_t index = 0; index < expansion->count; index++) {
        own[index] = bindings[index];
        if (expansion->arguments[index] == ANY_SYMBOL)
            own[index].value = asm_address(asm_new_label(unit), 0);
    }
    const asm_section_t *section = asm_open_section(unit, "measured", ASM_SECTION_CODE, 0);
    expansion->writes = asm_expand(unit, expansion->macro, own, expansion->count);
    expansion->cost = cost_of_section(unit->target, section);

    spell_memo_t *memo = speller->model->memo;
    size_t used_bytes = offsetof(expansion_t, arguments) + expansion->count * sizeof *expansion->arguments;
    g_mutex_lock(&memo->lock);
    g_hash_table_add(memo->expansions, g_memdup2(expansion, used_bytes));
    g_mutex_unlock(&memo->lock);
}

static register_set_t measure(speller_t *speller, const asm_macro_t *macro, const asm_binding_t *bindings,
                              size_t count)
{
    expansion_t expansion = {.macro = macro, .count = count};
    for (size_t index = 0; index < count; index++) {
        const asm_binding_t *binding = &bindings[index];
        expansion.arguments[index] = binding->text                   ? (intptr_t)binding->text
                                     : asm_is_number(binding->value) ? binding->value.addend
                                                                     : ANY_SYMBOL;
    }
    spell_memo_t *memo = speller->model->memo;
    if (!recall(memo, memo->expansions, &expansion, &expansion, offsetof(expansion_t, macro)))
        measure_anew(speller, &expansion, bindings);
    speller->cost.bytes += expansion.cost.bytes;
    speller->cost.cycles += expansion.cost.cycles;
    return expansion.writes;
}

register_set_t spell(speller_t *speller, const asm_macro_t *macro, cause_t cause,
                     const asm_binding_t *bindings, size_t count)
{
    g_assert(count <= SPELL_MAX_BINDINGS);
    if (!macro)
        return 0;
    if (speller->measuring)
        return measure(speller, macro, bindings, count);
    speller->unit->cause = cause;
    return asm_expand(speller->unit, macro, bindings, count);
}

void spell_start_measuring(speller_t *speller)
{
    speller->measuring = true;
    speller->cost = (cost_t){.possible = true};
}

cost_t spell_stop_measuring(speller_t *speller)
{
    speller->measuring = false;
    return speller->cost;
}

void spell_pack(const speller_t *speller, const asm_record_t *after)
{
    if (speller->model->steps && !speller->measuring)
        speller->unit->target->isa->pack(speller->unit->section, after, speller->model->steps);
}

speller_t spell_start_rehearsal(speller_t *speller)
{
    asm_unit_t *unit = scratch_unit(speller);
    asm_open_section(unit, "measured", ASM_SECTION_CODE, 0);
    return (speller_t){speller->model, speller->runtime, unit, .base_registers = speller->base_registers};
}

cost_t spell_stop_rehearsal(const speller_t *rehearsal)
{
    return cost_of_section(rehearsal->unit->target, rehearsal->unit->section);
}

speller_t *speller_new(const model_t *model, const strategy_t *runtime, asm_unit_t *unit)
{
    speller_t *speller = ARENA_NEW(unit->arena, speller_t);
    *speller = (speller_t){model, runtime, .unit = unit};
    spell_start_measuring(speller);
    register_set_t written = spell(speller, model->macros.point, CAUSE_BODY, NULL, 0);
    spell_stop_measuring(speller);
    const asm_isa_t *isa = unit->target->isa;
    for (unsigned index = 0; index < isa->register_count; index++) {
        bool is_flag = isa->registers[index].bytes == 0;
        speller->base_registers |= is_flag ? 0 : written & (register_set_t)1 << index;
    }
    return speller;
}

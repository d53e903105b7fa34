#include "bench/sweep/agreement.h"

static bool has_answer(const row_t *row)
{
    return row->status == STATUS_OK && row->has_result;
}

static uint64_t vote_weight(const cell_group_t *group, const combination_t *combination)
{
    const strategy_t *strategy = combination->strategy, *bank = combination->bank;
    if (!strategy || strategy->kind == STRATEGY_TOOLCHAIN || !strategy->built_in || (bank && !bank->built_in))
        return 1;
    bool baseline = strcmp(strategy->name, group->source.workload->kind->baseline) == 0 &&
                    (!bank || !banking_is_banked(bank));
    return (uint64_t)(2 + baseline) << 32;
}

static uint64_t votes_for(const cell_group_t *group, const row_t *rows, uint32_t answer)
{
    uint64_t votes = 0;
    for (size_t index = 0; index < group->combinations.count; index++)
        if (has_answer(&rows[index]) && rows[index].result == answer)
            votes += vote_weight(group, &group->combinations.items[index]);
    return votes;
}

void agreement_check(arena_t *arena, const cell_group_t *group, row_t *rows)
{
    size_t count = group->combinations.count;
    const row_t *leader = NULL, *rival = NULL;
    uint64_t most = 0;
    for (const row_t *row = rows; row < rows + count; row++) {
        if (!has_answer(row) || (leader && row->result == leader->result))
            continue;
        uint64_t votes = votes_for(group, rows, row->result);
        if (votes > most) {
            leader = row;
            rival = NULL;
            most = votes;
        } else if (votes == most) {
            rival = row;
        }
    }
    for (row_t *row = rows; leader && row < rows + count; row++) {
        const row_t *other = row->result == leader->result ? rival : leader;
        if (!has_answer(row) || !other)
            continue;
        row->status = STATUS_WRONG;
        row->note = arena_printf(arena, "main gave 0x%04X, but 0x%04X under %s", row->result, other->result,
                                 choice_name(arena, other->strategy, other->bank));
    }
}

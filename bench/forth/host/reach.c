/* Finds what `main` can reach through calls, tokens and addresses, and checks that the target can have it
 * all. What the kernel does wrong is reported at the line of the workload that led there. */
#include "bench/forth/host/host.h"

typedef struct {
    const char *name; /* of the word that the workload used */
    place_t place;
} blame_t;

/* A word or a region whose contents are still to be looked at. */
typedef struct {
    forth_word_t *word;
    forth_region_t *region;
    blame_t blame;
} pending_t;

typedef struct {
    forth_host_t *host;
    bool *word_seen;
    VECTOR(pending_t) pending;
} reach_t;

static void reach_word(reach_t *reach, forth_word_t *word, blame_t blame)
{
    if (word->ops.count == 0 && !(word->flags & WORD_PRIMITIVE))
        fail_at(blame.place, "main reaches %s, which needs %s on the target", blame.name,
                word->flags & WORD_OUTPUT ? "input or output" : "a compiler");
    if (reach->word_seen[word->index])
        return;
    reach->word_seen[word->index] = word->used = true;
    *VECTOR_ADD(reach->host->arena, reach->pending) = (pending_t){word, .blame = blame};
}

static void reach_cell(reach_t *reach, forth_cell_t cell, blame_t blame)
{
    forth_program_t *program = reach->host->program;
    if (cell.kind == CELL_UNPLACEABLE)
        fail_at(blame.place,
                "%s holds a number worked out from an address or token while loading; those change when the "
                "program is linked, so work it out when it runs",
                blame.name);
    if (cell.kind == CELL_TOKEN) {
        forth_word_t *word = program->words.items[cell.owner];
        if (word->flags & WORD_IN_PLACE)
            fail_at(blame.place, "%s works only inside a definition, and has no token on the target",
                    word->name);
        word->ticked = true;
        reach_word(reach, word, (blame_t){word->name, blame.place});
    }
    if (cell.kind == CELL_ADDRESS && !program->regions.items[cell.owner].contents) {
        forth_region_t *region = &program->regions.items[cell.owner];
        region->contents = reach->host->memory + region->start;
        *VECTOR_ADD(reach->host->arena, reach->pending) = (pending_t){.region = region};
    }
}

static void look_into_word(reach_t *reach, const forth_word_t *word, blame_t outer)
{
    bool own = !(word->flags & WORD_KERNEL);
    /* A call that cannot be made says more than the literals before it would. */
    VECTOR_EACH (op, word->ops)
        reach_word(reach, op->word, own ? (blame_t){op->word->name, op->place} : outer);
    VECTOR_EACH (op, word->ops)
        reach_cell(reach, op->value, own ? (blame_t){word->name, op->place} : outer);
}

/* >BODY on the target searches a table of tokens and addresses, which can be made only now. */
static void fill_body_table(forth_host_t *host)
{
    forth_program_t *program = host->program;
    forth_region_t *table = &program->regions.items[host_kernel_word(host, "(bodies)")->body.owner];
    if (!table->contents)
        return;
    forth_cell_t *contents =
        ARENA_ARRAY(host->arena, forth_cell_t, 2 * program->cell_units * program->words.count);
    table->contents = contents;
    VECTOR_EACH (word, program->words) {
        if ((*word)->ticked && (*word)->body.kind == CELL_ADDRESS) {
            host_split_cell(host, host_token(*word), contents + table->units);
            host_split_cell(host, (*word)->body, contents + table->units + program->cell_units);
            table->units += 2 * program->cell_units;
        }
    }
}

void host_reach(forth_host_t *host)
{
    forth_program_t *program = host->program;
    reach_t reach = {host, .word_seen = ARENA_ARRAY(host->arena, bool, program->words.count)};
    reach_word(&reach, program->words.items[program->main->index], (blame_t){"main", program->main->place});
    for (size_t next = 0; next < reach.pending.count; next++) {
        pending_t item = reach.pending.items[next];
        if (item.word)
            look_into_word(&reach, item.word, item.blame);
        for (uint32_t offset = 0; item.region && offset < item.region->units; offset++)
            reach_cell(&reach, item.region->contents[offset],
                       (blame_t){item.region->name, item.region->place});
    }
    fill_body_table(host);
}

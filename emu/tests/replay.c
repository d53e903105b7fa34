/* replay CPU < vectors.csv: runs instruction tests and prints each mismatch.
 *
 * A row is name,regs_in,mem_in,regs_out,mem_out,cycles. Registers are NAME=HEX or NAME=HEX/MASK and cells are
 * SPACE:ADDRESS=HEX, separated by spaces. The cycles must be met exactly, and nothing else may change. */
#include "emu/emu.h"

#include <csv.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME, REGISTERS_IN, MEMORY_IN, REGISTERS_OUT, MEMORY_OUT, CYCLES, COLUMN_COUNT };
enum { MAX_CYCLES = 1000000, MAX_REGISTERS = 256 };

static const struct {
    const char *name;
    const char *space_letters; /* by emu_space_t */
} cpus[EMU_CPU_COUNT] = {
    [EMU_6800] = {"6800", "M"},
    [EMU_6801] = {"6801", "M"},
    [EMU_8051] = {"8051", "CXIS"},
    [EMU_ADSP21XX] = {"adsp21xx", "PD-I"},
};

typedef struct {
    emu_machine_t machine;
    emu_t *emu;
    emu_t *model; /* never runs, and only holds what is expected */
    char *fields[COLUMN_COUNT];
    int field_count;
    bool row_failed;
    unsigned passed, failed;
} replay_t;

typedef struct {
    char name[24];
    uint32_t value, mask;
    int index; /* of a register */
    emu_space_t space;
    emu_address_t address;
} item_t;

#define COMPLAIN(replay, format, ...)                                                                        \
    ((replay)->row_failed = true, printf("%s: " format "\n", (replay)->fields[NAME], __VA_ARGS__))

static bool identify(const replay_t *replay, item_t *item, bool is_cell)
{
    emu_cpu_t cpu = replay->machine.cpu;
    if (!is_cell) {
        item->index = emu_register_index(cpu, item->name);
        return item->index >= 0;
    }
    const char *letter = strchr(cpus[cpu].space_letters, item->name[0]);
    if (!letter || item->name[1] != ':')
        return false;
    char *end;
    item->space = letter - cpus[cpu].space_letters;
    item->address = strtoul(item->name + 2, &end, 16);
    return end > item->name + 2 && !*end && (item->address & 0xFFFF) < emu_space_cells(cpu, item->space);
}

/* False at the end of the field, or at something unreadable, which fails the row. */
static bool next_item(replay_t *replay, const char **text, item_t *item, bool is_cell)
{
    *text += strspn(*text, " ");
    if (!**text)
        return false;
    *item = (item_t){.mask = UINT32_MAX};
    size_t length = strcspn(*text, "= ");
    if ((*text)[length] == '=' && length > 0 && length < sizeof item->name) {
        const char *digits = *text + length + 1;
        char *end;
        memcpy(item->name, *text, length);
        item->value = strtoul(digits, &end, 16);
        if (*end == '/')
            item->mask = strtoul(end + 1, &end, 16);
        if (end > digits && (*end == ' ' || !*end) && identify(replay, item, is_cell)) {
            *text = end;
            return true;
        }
    }
    COMPLAIN(replay, "cannot read \"%.*s\"", (int)strcspn(*text, " "), *text);
    return false;
}

static void load(replay_t *replay)
{
    item_t item;
    if (!emu_recycle(replay->emu, &replay->machine) || !emu_recycle(replay->model, &replay->machine))
        abort();
    for (const char *text = replay->fields[REGISTERS_IN]; next_item(replay, &text, &item, false);) {
        emu_set(replay->emu, item.index, item.value);
        emu_set(replay->model, item.index, item.value);
    }
    for (const char *text = replay->fields[MEMORY_IN]; next_item(replay, &text, &item, true);) {
        emu_poke(replay->emu, item.space, item.address, item.value);
        emu_poke(replay->model, item.space, item.address, item.value);
    }
}

/* A sweep runs to a breakpoint. One here ends the decoded block too, so that the block fits the budget and is
 * not stepped. */
static void run(replay_t *replay)
{
    item_t item;
    for (const char *text = replay->fields[REGISTERS_OUT]; next_item(replay, &text, &item, false);)
        if (strcmp(item.name, "PC") == 0)
            emu_set_breakpoint(replay->emu, item.value, true);

    char *end;
    uint64_t cycles = strtoull(replay->fields[CYCLES], &end, 10), elapsed = 0;
    if (*end || cycles == 0 || cycles > MAX_CYCLES) {
        COMPLAIN(replay, "cycles must be from 1 to %d, not \"%s\"", MAX_CYCLES, replay->fields[CYCLES]);
        return;
    }
    for (uint64_t before = UINT64_MAX; elapsed < cycles && elapsed != before;) {
        before = elapsed;
        emu_run(replay->emu, cycles - elapsed);
        elapsed = emu_totals(replay->emu).cycles;
    }
    if (elapsed != cycles)
        COMPLAIN(replay, "took %" PRIu64 " cycles, expected %" PRIu64, elapsed, cycles);
}

static void compare(replay_t *replay, const item_t *item, uint32_t actual)
{
    if ((actual ^ item->value) & item->mask)
        COMPLAIN(replay, "%s is %" PRIX32 ", expected %" PRIX32, item->name, actual, item->value);
}

static void check(replay_t *replay)
{
    item_t item;
    bool listed[MAX_REGISTERS] = {0};
    for (const char *text = replay->fields[REGISTERS_OUT]; next_item(replay, &text, &item, false);) {
        if (strcmp(item.name, "PC") == 0)
            item.value &= 0xFFFF; /* some vectors give the address after FFFF as 10000 */
        compare(replay, &item, emu_get(replay->emu, item.index));
        emu_set(replay->model, item.index, emu_get(replay->emu, item.index)); /* some are also cells */
        listed[item.index] = true;
    }
    for (const char *text = replay->fields[MEMORY_OUT]; next_item(replay, &text, &item, true);) {
        compare(replay, &item, emu_peek(replay->emu, item.space, item.address));
        emu_poke(replay->model, item.space, item.address, emu_peek(replay->emu, item.space, item.address));
    }
    for (int index = 0; index < emu_register_count(replay->machine.cpu); index++)
        if (!listed[index] && emu_get(replay->emu, index) != emu_get(replay->model, index))
            COMPLAIN(replay, "%s changed to %" PRIX32, emu_register_name(replay->machine.cpu, index),
                     emu_get(replay->emu, index));
    if (emu_find_difference(replay->emu, replay->model, &item.space, &item.address))
        COMPLAIN(replay, "%c:%04" PRIX32 " changed to %" PRIX32,
                 cpus[replay->machine.cpu].space_letters[item.space], item.address,
                 emu_peek(replay->emu, item.space, item.address));
}

static void add_field(void *text, size_t length, void *context)
{
    replay_t *replay = context;
    if (replay->field_count < COLUMN_COUNT) {
        replay->fields[replay->field_count] = strndup(text ? text : "", length);
        if (!replay->fields[replay->field_count])
            abort();
    }
    replay->field_count++;
}

static bool is_header(const replay_t *replay)
{
    return replay->field_count == COLUMN_COUNT && strcmp(replay->fields[REGISTERS_IN], "regs_in") == 0;
}

static void replay_row(replay_t *replay)
{
    replay->row_failed = false;
    if (replay->field_count != COLUMN_COUNT)
        COMPLAIN(replay, "has %d fields, expected %d", replay->field_count, COLUMN_COUNT);
    if (!replay->row_failed)
        load(replay);
    if (!replay->row_failed)
        run(replay);
    if (!replay->row_failed)
        check(replay);
    replay->failed += replay->row_failed;
    replay->passed += !replay->row_failed;
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    replay_t *replay = context;
    if (!is_header(replay))
        replay_row(replay);
    for (int i = 0; i < replay->field_count && i < COLUMN_COUNT; i++)
        free(replay->fields[i]);
    replay->field_count = 0;
}

static bool read_vectors(replay_t *replay)
{
    struct csv_parser parser;
    char buffer[1 << 16];
    bool readable = csv_init(&parser, 0) == 0;
    while (readable && !feof(stdin)) {
        size_t size = fread(buffer, 1, sizeof buffer, stdin);
        readable = !ferror(stdin) && csv_parse(&parser, buffer, size, add_field, end_row, replay) == size;
    }
    csv_fini(&parser, add_field, end_row, replay);
    csv_free(&parser);
    return readable;
}

int main(int argc, char **argv)
{
    emu_cpu_t cpu = 0;
    while (argc == 2 && cpu < EMU_CPU_COUNT && strcmp(argv[1], cpus[cpu].name) != 0)
        cpu++;
    if (argc != 2 || cpu == EMU_CPU_COUNT) {
        fputs("usage: replay 6800|6801|8051|adsp21xx < vectors.csv\n", stderr);
        return 2;
    }

    replay_t replay = {.machine = emu_default_machine(cpu)};
    replay.machine.bank_mask = 0;
    replay.emu = emu_new(&replay.machine);
    replay.model = emu_new(&replay.machine);
    bool complete = replay.emu && replay.model && read_vectors(&replay) && replay.passed + replay.failed > 0;
    if (!complete)
        fputs("replay: could not read vectors from standard input\n", stderr);
    printf("%u passed, %u failed\n", replay.passed, replay.failed);
    emu_free(replay.emu);
    emu_free(replay.model);
    return !complete || replay.failed > 0;
}

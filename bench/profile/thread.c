#include "bench/profile/thread.h"

enum { THREAD_CELLS = 1 << 16 };

struct thread {
    const emu_t *emu;
    const forth_code_t *code;
    thread_site_t **sites; /* by address */
    bool has_nested, knows_lead;
    uint32_t pointer_at_main;
    uint16_t lead; /* how far the pointer is past the entry that it has dispatched */
};

static void add_sites(thread_t *thread, const atlas_t *atlas, const forth_definition_t *definition)
{
    profile_t *profile = atlas->profile;
    const asm_record_t *record = definition->body->first;
    VECTOR_EACH (shown, definition->sites) {
        while (record && (!record->note || !record->size_cells))
            record = record->next;
        if (!record || record->note != shown->note)
            continue;
        thread_site_t *site = ARENA_NEW(atlas->arena, thread_site_t);
        site->function = &profile->functions.items[atlas_spot(atlas, definition->entry->address).function];
        site->address = site->next_address = record->address;
        for (; record && record->note == shown->note; record = record->next)
            for (uint32_t cell = 0; cell < record->size_cells; cell++)
                thread->sites[site->next_address++ % THREAD_CELLS] = site;
        g_hash_table_insert(profile->site_counts, (void *)shown, &site->count);
    }
}

thread_t *thread_new(const atlas_t *atlas, const forth_code_t *code)
{
    thread_t *thread = ARENA_NEW(atlas->arena, thread_t);
    thread->emu = atlas->emu;
    thread->sites = ARENA_ARRAY(atlas->arena, thread_site_t *, THREAD_CELLS);
    thread->code = code;
    if (!code->thread_pointer)
        fail("to be profiled, threaded code needs a `thread-pointer:` line in its strategy");
    VECTOR_EACH (definition, code->definitions)
        add_sites(thread, atlas, *definition);
    return thread;
}

static void find_lead(thread_t *thread, uint32_t pointer)
{
    const thread_site_t *site = thread->sites[(uint16_t)(pointer - 1)],
                        *at = thread->sites[(uint16_t)pointer];
    site = site && (!at || at->function == site->function) ? site : at;
    thread->lead = site ? (uint16_t)(pointer - site->address) : 0;
    thread->knows_lead = true;
}

/* The pointer's first move after the call of main is to main's first entry, which shows its lead. */
thread_site_t *thread_site(thread_t *thread, bool nests)
{
    uint32_t pointer = forth_read_thread_pointer(thread->code->thread_pointer, thread->emu);
    if (!thread->has_nested)
        thread->pointer_at_main = pointer;
    thread->has_nested |= nests;
    if (!thread->knows_lead && pointer == thread->pointer_at_main)
        return NULL;
    if (!thread->knows_lead)
        find_lead(thread, pointer);
    return thread->sites[(uint16_t)(pointer - thread->lead)];
}

/* A compiled program is known in advance. Someone else's shows its functions and trampolines only as it runs,
 * so its profile starts again until a run brings no news. */
#include "bench/profile/tracker.h"

enum { MAX_SURVEYS = 12, FIRST_SURVEY_CYCLES = 200000, MAX_OUTPUT_BYTES = 1 << 20 };

typedef struct {
    atlas_t *atlas;
    findings_t *findings;
} survey_t;

static void keep_output(void *context, uint8_t byte)
{
    GString *output = context;
    if (output->len < MAX_OUTPUT_BYTES)
        g_string_append_c(output, (char)byte);
}

static void check_scanned(void *context, emu_address_t address, uint64_t count, uint64_t cycles)
{
    (void)count, (void)cycles;
    const survey_t *survey = context;
    if (!(atlas_spot(survey->atlas, address).flags & SPOT_SCANNED) && atlas_scan(survey->atlas, address))
        findings_add(survey->findings, survey->findings->instructions, address);
}

/* False if the run was given up, having been without news for as long again as it took to bring them. */
static bool follow_span(run_t *run, atlas_t *atlas, findings_t *findings)
{
    depths_t *depths = atlas->profile->depths;
    uint64_t next_survey = findings ? FIRST_SURVEY_CYCLES : UINT64_MAX, news_before = 0;
    for (bool more = true; more;) {
        more = run_some(run,
                        depths->samples ? depths->sample_cycles : next_survey - emu_totals(run->emu).cycles);
        if (more)
            depths_sample(depths);
        if (!findings || (more && emu_totals(run->emu).cycles < next_survey))
            continue;
        emu_visit_counts(run->emu, check_scanned, &(survey_t){atlas, findings});
        if (findings->news && (!more || findings->news == news_before))
            return false;
        news_before = findings->news;
        next_survey = 2 * emu_totals(run->emu).cycles;
    }
    return true;
}

static void add_count(void *context, emu_address_t address, uint64_t count, uint64_t cycles)
{
    const atlas_t *atlas = context;
    spot_t spot = atlas_spot(atlas, address);
    profile_function_t *function = &atlas->profile->functions.items[spot.function];
    if (!(spot.flags & SPOT_SHARED))
        function->cause_cycles[spot.cause] += cycles;
    if (function->is_shared)
        function->shared_cycles += cycles;
    function->ran |= function->is_shared || !(spot.flags & SPOT_SHARED);
    g_hash_table_insert(atlas->profile->counts, GUINT_TO_POINTER(address),
                        arena_copy(atlas->arena, &(profile_count_t){count, cycles}, sizeof(profile_count_t)));
}

static void add_counts(atlas_t *atlas)
{
    profile_t *profile = atlas->profile;
    profile->cycles = emu_totals(atlas->emu).cycles;
    emu_visit_counts(atlas->emu, add_count, atlas);
    VECTOR_EACH (function, profile->functions) {
        for (int cause = 0; cause < CAUSE_COUNT; cause++)
            function->self_cycles += function->cause_cycles[cause];
        function->ran |= function->calls || function->self_cycles;
    }
}

static profile_t *new_profile(arena_t *arena, const program_t *program)
{
    profile_t *profile = ARENA_NEW(arena, profile_t);
    profile->has_causes = program->instructions.count > 0;
    profile->counts = arena_table(arena, NULL, NULL);
    profile->site_counts = arena_table(arena, NULL, NULL);
    profile->output = arena_string(arena);
    return profile;
}

const profile_t *profile_run(arena_t *arena, emu_t *emu, const program_t *program,
                             const run_options_t *run_options, const profile_options_t *options, row_t *row)
{
    findings_t known = {arena_table(arena, NULL, NULL), arena_table(arena, NULL, NULL),
                        arena_table(arena, NULL, NULL), arena_table(arena, NULL, NULL), 0};
    for (int survey = 0;; survey++) {
        findings_t *findings = !program->compiled && survey < MAX_SURVEYS ? &known : NULL;
        run_t run = run_prepare(arena, emu, program, run_options);
        profile_t *profile = new_profile(arena, program);
        atlas_t *atlas = atlas_new(arena, emu, program, &known, profile);
        known.news = 0;
        profile->depths = depths_new(arena, profile->program, emu, options && options->samples_depth);
        emu_set_output(emu, keep_output, profile->output);

        tracker_t *tracker = tracker_start(atlas, findings);
        bool is_whole = follow_span(&run, atlas, findings);
        tracker_stop(tracker);
        if (is_whole) {
            depths_finish(profile->depths);
            add_counts(atlas);
            run_finish(&run, row);
            return profile;
        }
    }
}

profile_count_t profile_count_at(const profile_t *profile, emu_address_t address)
{
    const profile_count_t *count = g_hash_table_lookup(profile->counts, GUINT_TO_POINTER(address));
    return count ? *count : (profile_count_t){0};
}

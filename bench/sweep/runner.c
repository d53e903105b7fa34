/* A thread takes the next group, loads its source and runs its cells, so that only a few sources are in
 * memory at once. When no group is left to take, it helps with those that are still open. */
#include "bench/sweep/runner.h"

#include "bench/base/progress.h"
#include "bench/base/threads.h"
#include "bench/sweep/agreement.h"

typedef struct {
    cell_group_t *group;
    row_t *rows;
    arena_t *arena; /* of the loaded source */
    bool loaded;
    size_t taken, finished; /* cells */
} job_t;

typedef struct {
    const runner_options_t *options;
    job_t *jobs;
    size_t job_count;
    progress_t progress;

    GMutex lock; /* over the jobs' counts and all below */
    GCond source_loaded;
    arena_t *arena;
    GStringChunk *strings;
    size_t next_job;
    const row_t *failed_row; /* the first, in the grid's order, that met bad input */
    failure_t failure;
} runner_t;

typedef struct {
    runner_t *runner;
    worker_t *worker;
    job_t *job;
    size_t index;
} task_t;

static void note_failure(runner_t *runner, const row_t *row, const failure_t *failure)
{
    if (!runner->failed_row || row < runner->failed_row) {
        runner->failed_row = row;
        runner->failure = *failure;
    }
}

static const char *keep(runner_t *runner, const char *text)
{
    return text ? g_string_chunk_insert_const(runner->strings, text) : NULL;
}

/* With the lock held. */
static void finish_cell(runner_t *runner, job_t *job, row_t *row)
{
    row->workload_hash = keep(runner, row->workload_hash);
    row->image_hash = keep(runner, row->image_hash);
    row->note = keep(runner, row->note);
    progress_advance(&runner->progress, 1);
    if (++job->finished == job->group->combinations.count) {
        arena_free(job->arena);
        job->arena = NULL;
    }
}

static void load_source(void *context)
{
    job_t *job = context;
    if (job->group->source.loaded)
        return;
    bool toolchains_only = true;
    VECTOR_EACH (combination, job->group->combinations)
        toolchains_only &= combination->strategy && combination->strategy->kind == STRATEGY_TOOLCHAIN;
    source_load(job->arena, &job->group->source, toolchains_only);
}

/* These two start and end with the lock held, and work without it. */
static void open_job(runner_t *runner, job_t *job)
{
    failure_t failure;
    g_mutex_unlock(&runner->lock);
    job->arena = arena_new();
    bool loaded = attempt(load_source, job, &failure);
    g_mutex_lock(&runner->lock);

    /* A workload that is too large for the CPU is so under every strategy. */
    while (!loaded && job->taken < job->group->combinations.count) {
        cell_t cell = grid_cell(job->group, job->taken);
        row_t *row = &job->rows[job->taken++];
        *row = cell_row(&cell);
        if (!row_takes_failure(runner->arena, row, &failure))
            note_failure(runner, row, &failure);
        finish_cell(runner, job, row);
    }
    job->loaded = true;
    g_cond_broadcast(&runner->source_loaded);
}

static void measure_cell(void *context)
{
    task_t *task = context;
    cell_t cell = grid_cell(task->job->group, task->index);
    task->job->rows[task->index] = task->runner->options->measure(task->worker, &cell);
}

static void run_cells(runner_t *runner, worker_t *worker, job_t *job)
{
    /* Cells before a failed one still run, so that the same failure is reported whatever the timing. */
    while (job->taken < job->group->combinations.count &&
           (!runner->failed_row || &job->rows[job->taken] < runner->failed_row)) {
        task_t task = {runner, worker, job, job->taken++};
        failure_t failure;
        g_mutex_unlock(&runner->lock);
        bool measured = attempt(measure_cell, &task, &failure);
        g_mutex_lock(&runner->lock);
        if (!measured)
            note_failure(runner, &job->rows[task.index], &failure);
        finish_cell(runner, job, &job->rows[task.index]);
    }
}

static void work(void *context)
{
    runner_t *runner = context;
    arena_t *arena = arena_new();
    worker_t *worker = worker_new(arena);
    g_mutex_lock(&runner->lock);
    while (runner->next_job < runner->job_count && !runner->failed_row) {
        job_t *job = &runner->jobs[runner->next_job++];
        open_job(runner, job);
        run_cells(runner, worker, job);
    }
    for (job_t *job = runner->jobs; job < runner->jobs + runner->next_job; job++) {
        while (!job->loaded)
            g_cond_wait(&runner->source_loaded, &runner->lock);
        run_cells(runner, worker, job);
    }
    g_mutex_unlock(&runner->lock);
    arena_free(arena);
}

row_list_t runner_run(arena_t *arena, grid_t grid, const runner_options_t *options)
{
    row_list_t rows = {ARENA_ARRAY(arena, row_t, grid.cell_count), grid.cell_count, grid.cell_count};
    runner_t runner = {
        .options = options,
        .jobs = ARENA_ARRAY(arena, job_t, grid.groups.count),
        .job_count = grid.groups.count,
        .arena = arena,
        .strings = arena_own(arena, g_string_chunk_new(1 << 16), (GDestroyNotify)g_string_chunk_free),
    };
    row_t *next_rows = rows.items;
    for (size_t index = 0; index < runner.job_count; index++) {
        runner.jobs[index] = (job_t){.group = &grid.groups.items[index], .rows = next_rows};
        next_rows += grid.groups.items[index].combinations.count;
    }

    g_mutex_init(&runner.lock);
    g_cond_init(&runner.source_loaded);
    progress_begin(&runner.progress, options->progress_noun ? options->progress_noun : "cells",
                   grid.cell_count);
    threads_run(MIN(options->thread_count, grid.cell_count), work, &runner);
    progress_end(&runner.progress);
    g_cond_clear(&runner.source_loaded);
    g_mutex_clear(&runner.lock);

    for (job_t *job = runner.jobs; job < runner.jobs + runner.job_count; job++)
        if (job->arena)
            arena_free(job->arena);
    if (runner.failed_row)
        fail_again(&runner.failure);
    for (job_t *job = runner.jobs; job < runner.jobs + runner.job_count; job++)
        agreement_check(arena, job->group, job->rows);
    rows_sort(rows);
    return rows;
}

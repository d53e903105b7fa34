/* A profile as text, and in other programs' formats. */
#pragma once

#include "bench/profile/profile.h"
#include "bench/results/table.h"

/* A profile with its row, and the emulator as the run left it. */
typedef struct {
    arena_t *arena;
    const profile_t *profile;
    row_t row;
    emu_t *emu;
    bool as_written; /* an assembly file or an image, and not a workload that was compiled */
} report_t;

typedef VECTOR(const profile_function_t *) function_list_t;

/* summary.c. One screen: the functions that took most cycles, the stacks' peaks, and interrupts. */
void report_summary(const report_t *report, GString *out);
/* What the summary left out. */
void report_details(const report_t *report, GString *out);

/* annotate.c. The code of the functions that ran and match the glob, with counts and cycles. */
void report_listing(const report_t *report, GString *out, const char *glob);

/* formats.c */
void report_csv(const report_t *report, GString *out);
void report_callgrind(const report_t *report, GString *out);
void report_folded(const report_t *report, GString *out);

/* compare.c. The second less the first, by function and cause. */
void report_difference(const report_t *first, const report_t *second, GString *out);
void report_difference_csv(const report_t *first, const report_t *second, GString *out);

/* depth_plot.c. The profiles must have samples. `second` may be NULL. */
void report_plot(const report_t *first, const report_t *second, const char *path);

/* For the files above. */
void report_heading(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
void report_figure(table_t *table, uint64_t figure);

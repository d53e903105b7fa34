/* A line of progress on standard error, if that is a terminal. Any thread may advance it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *what; /* "cells" */
    size_t total, done;
    bool shown;
    gint64 drawn_at;
    GMutex lock;
} progress_t;

void progress_begin(progress_t *progress, const char *what, size_t total);
void progress_advance(progress_t *progress, size_t count);
/* Wipes the line. */
void progress_end(progress_t *progress);

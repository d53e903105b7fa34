/* Turns the emulator's events into calls, jumps and returns, and charges the cycles between them. */
#pragma once

#include "bench/profile/atlas.h"

typedef struct tracker tracker_t;

/* Observes the emulator from now on. With `findings`, it adds what it learns of someone else's program. */
tracker_t *tracker_start(const atlas_t *atlas, findings_t *findings);
void tracker_stop(tracker_t *tracker);

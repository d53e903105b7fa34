/* What a run shows about whether someone's stacks are safe: their worst case, and the code that it missed. */
#pragma once

#include "bench/profile/depths.h"

/* The deepest main line and handlers, their sum, and whether there is room for it. */
void safety_append_depths(arena_t *arena, GString *out, const depths_t *depths);

/* The functions of which nothing ran, by the emulator's counts. Tables and texts are left out. */
string_list_t safety_never_ran(arena_t *arena, const program_t *program, emu_t *emu);
void safety_append_never_ran(arena_t *arena, GString *out, string_list_t names, size_t most);

/* What the commands' tables become for a reader. Each list of commands ends with NULL. */
#pragma once

#include "bench/commands/command.h"

#include <stdio.h>

void help_print_overview(FILE *out, const command_t *const *commands);
void help_print_command(arena_t *arena, const command_t *command);
void help_print_manual(arena_t *arena, const command_t *const *commands);
void help_print_completion(arena_t *arena, const command_t *const *commands);

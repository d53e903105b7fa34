/* The options that say what counts as a regression, which diff and nightly share. */
#pragma once

#include "bench/commands/command.h"
#include "bench/results/diff.h"

extern const option_t regression_options[];

diff_options_t regression_options_of(const arguments_t *arguments);

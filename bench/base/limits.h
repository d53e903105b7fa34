/* Limits on input, all far above real use. docs/limits.md lists them. */
#pragma once

enum {
    LIMIT_SOURCE_BYTES = 16 << 20,   /* a source, strategy, image or map, also after preprocessing */
    LIMIT_RESULTS_BYTES = 512 << 20, /* a CSV file */
    LIMIT_ARENA_BYTES = 1 << 30,     /* memory for one workload, cell or command */
    LIMIT_NESTING = 256,             /* expressions, blocks, declarators and control structures */
    LIMIT_MACRO_DEPTH = 64,
    LIMIT_INCLUDE_DEPTH = 32,
    LIMIT_STATEMENTS = 1000000, /* that the assembler reads for one program, expansions included */
    LIMIT_FORTH_STEPS = 50000000,
    LIMIT_SWEEP_CELLS = 1000000,
};

#define LIMIT_MAX_CYCLES 1000000000000 /* that --max-cycles may ask for */

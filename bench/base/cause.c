#include "bench/base/cause.h"

const char *const cause_names[CAUSE_COUNT] = {"body",   "call", "args",     "frame",
                                              "locals", "bank", "dispatch", "spill"};

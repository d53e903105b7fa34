/* Whether a cell survives interrupts, and what one costs. */
#pragma once

#include "bench/sweep/cell.h"

/* As cell_measure, and then the runs that give the irq columns. */
row_t interrupts_measure(worker_t *worker, const cell_t *cell);

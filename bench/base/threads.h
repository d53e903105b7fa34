/* Running one function on several threads. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Calls work(context) on so many threads, this one among them, and waits for all. It must not fail. With
 * too little memory for them all, fewer threads share the work. */
void threads_run(size_t count, void (*work)(void *context), void *context);

/* Runs the whole program's work, and sees that it and every later thread have a stack of the usual size,
 * whatever `ulimit -s` says. False if there is no memory for that. */
bool threads_run_first(void (*work)(void *context), void *context);

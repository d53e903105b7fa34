/* Running one function on several threads. */
#pragma once

#include <stddef.h>

/* Calls work(context) on so many threads, this one among them, and waits for all. It must not fail. With
 * too little memory for them all, fewer threads share the work. */
void threads_run(size_t count, void (*work)(void *context), void *context);

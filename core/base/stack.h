/* The stack that every thread of the program has. Walks over a tree recurse, and the limits on
 * nesting are chosen so that they fit in it. */
#ifndef CT_BASE_STACK_H
#define CT_BASE_STACK_H

#include <pthread.h>
#include <stdbool.h>

/* As pthread_create(), with such a stack. False if there is no thread to be had. */
bool ct_stack_start_thread(pthread_t *thread, void *(*run)(void *), void *argument);
/* For the main thread: calls `run` on such a stack, whatever `ulimit -s` says, and waits for it.
 * `run` gets the signals that the caller would. */
void ct_stack_call(void (*run)(void *), void *argument);

#endif

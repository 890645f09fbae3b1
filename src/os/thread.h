// Threads for work that touches nothing of Lisp's: the collector does not know of them, and they
// take no signals.
#ifndef TILELISP_OS_THREAD_H
#define TILELISP_OS_THREAD_H

#include <stdbool.h>

// Systems differ in what they give by default: macOS only half a mebibyte.
enum { THREAD_STACK_BYTES = 8 << 20 };

typedef struct Thread Thread;

// Calls WORK(DATA) in a new thread. Returns NULL if there is none to be had.
Thread *thread_start(void (*work)(void *data), void *data);

// Waits at most MILLISECONDS. Returns true, having freed THREAD, if its work is done.
bool thread_join_within(Thread *thread, int milliseconds);

// Leaves THREAD to finish, and to free itself.
void thread_abandon(Thread *thread);

#endif

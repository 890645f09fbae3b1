// Stacks of our own. The one that a process starts with may be small, and need not grow.
#ifndef TILELISP_OS_STACK_H
#define TILELISP_OS_STACK_H

#include <stddef.h>

// The most bytes that ulimit -v and -d let this process map.
size_t address_space(void);

// Address space that costs memory only where it is used. Without it, the process ends.
void *map_stack(size_t bytes);

// Moves for good to the stack of BYTES at MEMORY, and calls BODY, which must end the process.
_Noreturn void run_on_stack(void *memory, size_t bytes, void (*body)(void));

#endif

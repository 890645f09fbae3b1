// Large blocks of memory outside the Lisp heap, which go back to the system when they are freed.
#ifndef TILELISP_OS_BLOCK_H
#define TILELISP_OS_BLOCK_H

#include <stddef.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

// Zeroed memory that starts a cache line, in huge pages if it is large and the system has them.
// Null if there is none.
void *block_allocate(size_t bytes);
void block_free(void *block, size_t bytes);

#endif

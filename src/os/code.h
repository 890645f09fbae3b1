// Memory for machine code, which is never writable and executable at once.
#ifndef TILELISP_OS_CODE_H
#define TILELISP_OS_CODE_H

#include <stdbool.h>
#include <stddef.h>

// These return NULL or false if the system refuses. The second is for plain data.
void *os_map_code(size_t bytes);
void *os_map_data(size_t bytes);

// Makes the BYTES at CODE writable, or else executable.
bool os_protect_code(void *code, size_t bytes, bool is_writable);

// To be called for what has been written, before it runs.
void os_flush_code(void *start, void *end);

#endif

// How much of the machine this process may use. In a container, that is the container's share.
#ifndef TILELISP_OS_MACHINE_H
#define TILELISP_OS_MACHINE_H

#include <pthread.h>
#include <stddef.h>

// How many threads can run at once: at least 1.
int os_cores(void);

// Has a new THREAD begin on another core than the caller's, where the system allows that.
void os_start_elsewhere(pthread_t thread);

// In bytes: all the memory, and what could still be taken without swapping or being killed.
size_t os_total_memory(void);
size_t os_free_memory(void);

// Advice on mapped pages, which a system may ignore. What discarded pages hold is unspecified.
void os_prefer_huge_pages(void *start, size_t bytes);
void os_discard_pages(void *start, size_t bytes);

#endif

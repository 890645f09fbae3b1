// A small block comes from malloc, and a large one is mapped.
#include "os/block.h"

#include "os/machine.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { SMALL_BLOCK = HUGE_PAGE / 4 };

static size_t whole_pages(size_t bytes) {
    return (bytes + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
}

void *block_allocate(size_t bytes) {
    if (bytes < SMALL_BLOCK) {
        void *block = aligned_alloc(CACHE_LINE, (bytes / CACHE_LINE + 1) * CACHE_LINE);
        return block ? memset(block, 0, bytes) : NULL;
    }
    size_t size = whole_pages(bytes);
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) return NULL;
    os_prefer_huge_pages(block, size);
    return block;
}

void block_free(void *block, size_t bytes) {
    if (bytes < SMALL_BLOCK)
        free(block);
    else if (block)
        munmap(block, whole_pages(bytes));
}

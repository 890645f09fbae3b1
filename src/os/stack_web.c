// stack.h in a browser. C's stack there holds only the variables whose address is taken. The rest
// are on a stack of the engine's, which the collector is shown through Asyncify.
#include "os/host.h"
#include "os/stack.h"

#include <stdlib.h>
#include <unistd.h>

// Emscripten's names.
void set_stack_pointer(void *top) __asm__("_emscripten_stack_restore");
void emscripten_scan_registers(void (*scan)(void *start, void *end));

size_t address_space(void) {
    return (size_t)2 << 30;
}

// Emscripten's mmap clears its pages, and so makes them cost memory.
void *map_stack(size_t bytes) {
    enum { ALIGNMENT = 16 };
    char *memory = sbrk((intptr_t)(bytes / ALIGNMENT + 2) * ALIGNMENT);
    if ((intptr_t)memory == -1) abort();
    return memory + -(uintptr_t)memory % ALIGNMENT;
}

void run_on_stack(void *memory, size_t bytes, void (*body)(void)) {
    set_stack_pointer((char *)memory + bytes);
    body();
    abort();
}

// The collector calls this. Every address fits 32 bits, and a local may hold it in 32 or in 64.
void emscripten_scan_registers(void (*scan)(void *start, void *end)) {
    const uint32_t *end = host_spill_locals();
    for (const uint32_t *next = host_spilt_locals(); next < end; next++) {
        uintptr_t word = *next;
        scan(&word, &word + 1);
    }
}

// stack.h in a browser. C's stack there holds only the variables whose address is taken. The rest
// are on a stack of the engine's, which must be measured, and shown to the collector.
#include "os/host.h"
#include "os/stack.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

// The first two are Emscripten's names. The host calls the third.
void set_stack_pointer(void *top) __asm__("_emscripten_stack_restore");
void emscripten_scan_registers(void (*scan)(void *start, void *end));
void descend(int most);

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

// The engine's stack has no address, and an overflow of it cannot be resumed. But the room on it
// can be counted, by recursing until it overflows in a function that has nothing to lose. When that
// room is short, the position on our own stack is given as lower than it is, in proportion. So the
// usual checks see the overflow coming, and lend its handlers room as they always do.

// In bytes of our stack: how deep it may be with no count, and how far it may move between counts.
// A byte of it stands for up to twenty of the engine's, which has half a megabyte or more.
enum { SHALLOW_BYTES = 10 << 10, BYTES_BETWEEN_COUNTS = 1 << 10 };

uintptr_t shallow_stack_end;
static uintptr_t stack_end;
static int short_room; // in calls of descend: half of what there was at the start
static volatile int calls_made;

// Each call holds this much in locals, so that it takes the same room however the engine optimises.
typedef uint64_t Ballast __attribute__((vector_size(256)));
static volatile Ballast ballast;

void descend(int most) {
    Ballast held = ballast;
    if (++calls_made < most) descend(most);
    ballast = held;
}

static int count_room(int most) {
    calls_made = 0;
    host_try_descent(most);
    return calls_made;
}

// Short room is spread over the last 5/16 of our stack, where checks lend the last 7/32.
uintptr_t deep_stack_position(uintptr_t position) {
    static uintptr_t roomy_position;
    if (labs((long)(position - roomy_position)) < BYTES_BETWEEN_COUNTS) return position;
    int room = count_room(short_room);
    roomy_position = room < short_room ? 0 : position;
    uintptr_t lower = stack_end + (size_t)C_STACK_SIZE * 5 / 16 * (size_t)room / (size_t)short_room;
    return room < short_room && lower < position ? lower : position;
}

void run_on_stack(void *memory, size_t bytes, void (*body)(void)) {
    stack_end = (uintptr_t)memory;
    shallow_stack_end = stack_end + bytes - SHALLOW_BYTES;
    short_room = count_room(INT_MAX) / 2;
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

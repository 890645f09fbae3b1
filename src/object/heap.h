// Allocation, on top of the Boehm collector.
//
// An object stays alive while a Value or a pointer to its very start is in static data, the VM
// stack or a scanned object; on the C stack any pointer into it will do. Memory from malloc is
// not scanned. When the heap is full, these functions signal a storage-condition.
#ifndef TILELISP_OBJECT_HEAP_H
#define TILELISP_OBJECT_HEAP_H

#include "object/value.h"

enum { GRANULE = 16, SMALL_GRANULES = 8 };

// Free objects of each small size, chained through their first words.
extern void *free_lists[SMALL_GRANULES + 1];

// STACK_START is the highest address of the C stack, or NULL for the one that the system gave.
void heap_initialize(void *stack_start);

// All that has been allocated since the start.
size_t bytes_allocated(void);

// The most that the heap may hold: unless set, half of the machine's or the container's memory.
size_t heap_limit(void);
void set_heap_limit(size_t bytes);

// To be called after a throw. If the heap has been full, lets go of what only dead frames hold.
void recover_heap(void);

// Spaces collections out in proportion to the bytes of stack that each must scan.
void note_stack_size(size_t bytes);

void *refill_free_list(size_t granules);
void *allocate_large(size_t bytes);

// Memory that holds no pointers: it is neither scanned nor cleared.
void *allocate_raw(size_t bytes);

// Scanned memory, cleared.
static inline void *allocate(size_t bytes) {
    if (bytes > (size_t)SMALL_GRANULES * GRANULE) return allocate_large(bytes);
    size_t granules = bytes == 0 ? 1 : (bytes + GRANULE - 1) / GRANULE;
    void **object = free_lists[granules];
    if (UNLIKELY(object == NULL)) object = refill_free_list(granules);
    free_lists[granules] = *object;
    *object = NULL;
    return object;
}

// Gives back MEMORY, which one of these functions returned for BYTES (allocate_raw only for
// more than the small sizes), and to which nothing
// will refer again. The collector would find that out too. This is for scratch memory that is taken
// so often that the heap would swell between collections.
void release_memory(void *memory, size_t bytes);

static inline void *allocate_object(ObjectType type, size_t bytes) {
    Header *header = allocate(bytes);
    header->type = type;
    return header;
}

static inline Value cons(Value car, Value cdr) {
    Cons *cell = allocate(sizeof(Cons));
    cell->car = car;
    cell->cdr = cdr;
    return tag_pointer(cell, TAG_CONS);
}

Value make_vector(size_t length, Value fill);

// A string whose characters the caller must set.
Value make_string(size_t length);

// An instance whose slots all hold 0.
Value make_structure(const Layout *layout);

#endif

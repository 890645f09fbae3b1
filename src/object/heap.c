// The collector's settings, the free lists, and what happens when the heap is full.
//
// The collector is conservative and moves nothing, so C code keeps values in plain variables. It
// knows an object only by its start or a tagged address, never by a pointer into its middle, and
// does not look into memory from malloc. Some of the limit is held back, so that a handler can run
// once the heap is full.
#include "object/heap.h"

#include "object/elements.h"
#include "object/symbol.h"
#include "os/machine.h"
#include "os/stack.h"

#include <gc/gc.h>
#include <gc/gc_mark.h>
#include <stdlib.h>

#define MEBIBYTE ((size_t)1 << 20)

// The least that is allocated between two collections: see space_collections.
#define COLLECTION_FLOOR (4 * MEBIBYTE)
#define HIGHEST_FLOOR (48 * MEBIBYTE)
#define GARBAGE_PER_LIVE_BYTE 10

// The size of a huge page, and of the smallest heap that is given them.
#define HUGE_PAGE (2 * MEBIBYTE)
#define HUGE_HEAP (8 * HUGE_PAGE)

// How much is split off for the collector to find quickly, in its blocks of 4 KiB: see
// take_stretch.
#define STRETCH_BLOCKS 16
#define STRETCH_SIZE ((size_t)STRETCH_BLOCKS << 12)

// A full heap needs room for its handlers, for the report, and for the form that then empties it.
// That much is kept in reserve. Once it is spent the heap grows by as much each time, up to a most.
#define RESERVE_SIZE MEBIBYTE
#define LOAN_MOST (64 * MEBIBYTE)

// Address space for all but the heap: the stacks, the program, and the loans above.
#define OTHER_MEMORY (448 * MEBIBYTE)

void *free_lists[SMALL_GRANULES + 1];

static size_t limit, live_bytes, stack_bytes, stretch_bytes;
static void *reserve;
static bool was_full;

// The collector's own variables include the address where it last grew the heap. Taken for a root,
// that would keep alive a list that once filled the heap.
static int may_hold_roots(const char *library, void *start, size_t size) {
    (void)start, (void)size;
    return strstr(library, "libgc.") == NULL;
}

// These are the ways that versions 8.0 and 8.2 of the collector share.
static void start_collector(void *stack_start) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    GC_stackbottom = stack_start;
#pragma GCC diagnostic pop
    // Threads that help to mark would slow the start, and be lost in a fork.
    setenv("GC_MARKERS", "1", true);
    GC_set_handle_fork(1); // on macOS, a child's thread has another name
    GC_INIT();
    unsetenv("GC_MARKERS");
}

// Huge pages make a large heap cheaper both to grow and to mark. A small one would waste them.
// The collector tells only the bounds of its heap, so the advice reaches whatever lies between.
static void note_growth(GC_word heap_size) {
    if (heap_size < HUGE_HEAP) return;
    char *start = GC_least_plausible_heap_addr, *end = GC_greatest_plausible_heap_addr;
    start += -(uintptr_t)start % HUGE_PAGE;
    os_prefer_huge_pages(start, (size_t)(end - start));
}

void heap_initialize(void *stack_start) {
    // With interior pointers on, a cons would be padded to 32 bytes.
    GC_set_all_interior_pointers(0);
    GC_set_dont_precollect(1);
    GC_set_warn_proc(GC_ignore_warn_proc);
    GC_register_has_static_roots_callback(may_hold_roots);
    GC_set_on_heap_resize(note_growth);
    start_collector(stack_start);
    GC_expand_hp(COLLECTION_FLOOR); // so that a short program never collects
    for (size_t tag = TAG_CONS; tag <= TAG_STRUCTURE; tag += 2) GC_register_displacement(tag);
    GC_set_free_space_divisor(1);
    note_stack_size(0);
    set_heap_limit(os_total_memory() / 2);
}

size_t bytes_allocated(void) {
    return GC_get_total_bytes() - stretch_bytes;
}

size_t heap_limit(void) {
    return limit;
}

// Under ulimit -v or -d, a heap that took all there is would leave none to report that with.
// The collector's own tables need some too.
void set_heap_limit(size_t bytes) {
    size_t space = address_space();
    size_t room =
        (space > OTHER_MEMORY ? (space - OTHER_MEMORY) / 4 * 3 : 0) + 2 * COLLECTION_FLOOR;
    limit = bytes < room ? bytes : room;
    GC_set_max_heap_size(limit);
}

// Later frames do not overwrite all that dead ones left, and one old pointer keeps a whole list.
__attribute__((noinline)) static void clear_dead_frames(void) {
    char frames[1 << 15];
    memset(frames, 0, sizeof frames);
    __asm__ volatile("" : : "r"(frames) : "memory"); // or the compiler would leave that out
}

void recover_heap(void) {
    if (was_full) clear_dead_frames();
    was_full = false;
}

static size_t smaller(size_t one, size_t other) {
    return one < other ? one : other;
}

// Each collection marks all that lives, so the more there is, the rarer they should be. But garbage
// that fits the processor's cache is cheaper to make, and fresh pages cost time that a short
// program never wins back. In a large heap the collector's own rule takes over: twice what lives.
static void space_collections(void) {
    size_t wanted = smaller(GARBAGE_PER_LIVE_BYTE * live_bytes, bytes_allocated() / 2);
    size_t allowed = smaller(HIGHEST_FLOOR, limit / 8);
    GC_set_min_bytes_allocd(COLLECTION_FLOOR + smaller(wanted, allowed) + stack_bytes);
}

void note_stack_size(size_t bytes) {
    stack_bytes = bytes;
    space_collections();
}

// Only in a heap that is on its way to the limit.
static void keep_reserve(void) {
    if (reserve != NULL) return;
    size_t room = GC_get_free_bytes() + GC_get_unmapped_bytes();
    if (GC_get_heap_size() > limit / 8 && room > 2 * RESERVE_SIZE)
        reserve = GC_malloc_atomic(RESERVE_SIZE);
}

static void follow_collections(void) {
    static GC_word last_seen;
    if (last_seen == GC_get_gc_no()) return;
    live_bytes = GC_get_memory_use();
    space_collections();
    keep_reserve();
    last_seen = GC_get_gc_no();
}

static void grow_past_limit(void) {
    size_t size = GC_get_heap_size() + GC_get_unmapped_bytes();
    if (size > limit + LOAN_MOST) fail_fatally("out of memory, again and again");
    GC_set_max_heap_size((size > limit ? size : limit) + RESERVE_SIZE);
    GC_expand_hp(RESERVE_SIZE);
}

// BYTES is the request that failed. A large one may fail where there is room for small ones.
static _Noreturn void raise_heap_exhausted(size_t bytes) {
    if (reserve == NULL && bytes < RESERVE_SIZE) grow_past_limit();
    GC_free(reserve);
    reserve = NULL;
    was_full = true;
    raise_condition(SYMBOL("STORAGE-CONDITION"), NIL,
                    "out of memory: the heap is limited to ~d MiB (see --memory)",
                    from_size(limit / MEBIBYTE));
}

#ifdef COLLECT_OFTEN
// A build for finding objects that C code fails to hold. It starts by collecting at every
// allocation, and slows down only as far as it must for long programs and large heaps to finish.
static void collect_often(void) {
    static size_t allocations, next;
    if (++allocations < next) return;
    GC_gcollect();
    next = allocations + (1 + allocations / 4096) * (1 + GC_get_memory_use() / (MEBIBYTE / 2));
}
#define ALLOCATE_MANY GC_malloc
#else
static void collect_often(void) {
}
#define ALLOCATE_MANY GC_malloc_many
#endif

static void *allocate_with(void *(*allocator)(size_t), size_t bytes) {
    collect_often();
    if (bytes > limit) raise_heap_exhausted(bytes);
    void *memory = allocator(bytes);
    if (memory == NULL) {
        GC_gcollect();
        memory = allocator(bytes);
    }
    if (memory == NULL) raise_heap_exhausted(bytes);
    follow_collections();
    return memory;
}

// For each block of cells, the collector goes through its lists of free stretches from the shortest
// up, and most of a heap lies on the last of sixty. So now and then a short stretch is split off:
// taken, fenced by the next block, and given back. The blocks after that are found at once.
static void *take_stretch(void) {
    static unsigned blocks_left;
    if (blocks_left-- > 0) return NULL;
    blocks_left = STRETCH_BLOCKS;
    if (GC_get_heap_size() > limit / 2) return NULL; // a failure would cost several collections
    return GC_malloc_atomic(STRETCH_SIZE);
}

void *refill_free_list(size_t granules) {
    void *stretch = take_stretch();
    void *cells = allocate_with(ALLOCATE_MANY, granules * GRANULE);
    if (stretch != NULL) {
        GC_free(stretch);
        stretch_bytes += STRETCH_SIZE;
    }
    return cells;
}

void *allocate_large(size_t bytes) {
    return allocate_with(GC_malloc, bytes);
}

void *allocate_raw(size_t bytes) {
    return allocate_with(GC_malloc_atomic, bytes);
}

void release_memory(void *memory, size_t bytes) {
    if (bytes > (size_t)SMALL_GRANULES * GRANULE) {
        if (GC_base(memory) != NULL) GC_free(memory); // or else it is a part of the image
        return;
    }
    size_t granules = (bytes + GRANULE - 1) / GRANULE;
    memset(memory, 0, granules * GRANULE);
    *(void **)memory = free_lists[granules];
    free_lists[granules] = memory;
}

// The size of an object with COUNT elements, or more than any heap if that overflows.
static size_t size_with_elements(size_t header, size_t count, size_t element) {
    return count > (SIZE_MAX - header) / element ? SIZE_MAX : header + count * element;
}

Value make_vector(size_t length, Value fill) {
    size_t bytes = size_with_elements(sizeof(Vector), length, sizeof(Value));
    Vector *vector = allocate_object(TYPE_VECTOR, bytes);
    vector->length = length;
    for (size_t index = 0; fill != 0 && index < length; index++) vector->items[index] = fill;
    return from_object(vector);
}

Value make_string(size_t length) {
    String *string = allocate_raw(size_with_elements(sizeof(String), length, sizeof(uint32_t)));
    string->header = (Header){TYPE_STRING, ELEMENT_CHARACTER};
    string->length = length;
    return from_object(string);
}

Value make_structure(const Layout *layout) {
    Structure *structure = allocate(sizeof(Structure) + layout->slot_count * sizeof(Value));
    structure->layout = layout;
    return tag_pointer(structure, TAG_STRUCTURE);
}

// On Apple silicon the pages are mapped with MAP_JIT, and each thread sees them as either writable
// or executable. Elsewhere their protection is changed.
#include "os/code.h"

#include <sys/mman.h>

#if defined(__APPLE__) && defined(__aarch64__)
#include <libkern/OSCacheControl.h>
#include <pthread.h>
#define HAS_JIT_SWITCH
#endif

static void *map(size_t bytes, int protection, int flags) {
    void *memory = mmap(NULL, bytes, protection, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void *os_map_data(size_t bytes) {
    return map(bytes, PROT_READ | PROT_WRITE, MAP_NORESERVE);
}

#ifdef HAS_JIT_SWITCH

void *os_map_code(size_t bytes) {
    return map(bytes, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_JIT);
}

bool os_protect_code(void *code, size_t bytes, bool is_writable) {
    (void)code, (void)bytes;
    pthread_jit_write_protect_np(!is_writable);
    return true;
}

void os_flush_code(void *start, void *end) {
    sys_icache_invalidate(start, (size_t)((char *)end - (char *)start));
}

#else

void *os_map_code(size_t bytes) {
    return os_map_data(bytes);
}

bool os_protect_code(void *code, size_t bytes, bool is_writable) {
    return mprotect(code, bytes, PROT_READ | (is_writable ? PROT_WRITE : PROT_EXEC)) == 0;
}

void os_flush_code(void *start, void *end) {
    __builtin___clear_cache(start, end);
}

#endif

// A change of context, not a thread: so the interpreter stays the main thread, which is the one
// that takes signals and whose state a parent sees.
#ifdef __APPLE__
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#endif

#include "os/stack.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <ucontext.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif

size_t address_space(void) {
    struct rlimit all = {.rlim_cur = RLIM_INFINITY}, data = all;
    (void)getrlimit(RLIMIT_AS, &all);
    (void)getrlimit(RLIMIT_DATA, &data);
    return all.rlim_cur < data.rlim_cur ? all.rlim_cur : data.rlim_cur;
}

static _Noreturn void fail(void) {
    perror("tilelisp: error: no memory for the stack");
    exit(EXIT_FAILURE);
}

void *map_stack(size_t bytes) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (memory == MAP_FAILED) fail();
    return memory;
}

void run_on_stack(void *memory, size_t bytes, void (*body)(void)) {
    static ucontext_t context;
    if (mprotect(memory, (size_t)sysconf(_SC_PAGESIZE), PROT_NONE) != 0) fail();
    if (getcontext(&context) != 0) fail();
    context.uc_stack = (stack_t){.ss_sp = memory, .ss_size = bytes};
#ifdef __APPLE__
    // Its makecontext clears all the stack that it is told of, and needs only the top.
    enum { TOP = 1 << 16 };
    context.uc_stack = (stack_t){.ss_sp = (char *)memory + bytes - TOP, .ss_size = TOP};
#endif
    makecontext(&context, body, 0);
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_start_switch_fiber(NULL, memory, bytes);
    __sanitizer_finish_switch_fiber(NULL, NULL, NULL);
#endif
    setcontext(&context);
    fail();
}

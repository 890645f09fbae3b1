// machine.h on Linux: the lesser of what the host has and what the control groups allow.
#include "os/cgroups_linux.h"
#include "os/machine.h"

#include <sched.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#define OWN_GROUPS "/proc/self/cgroup", "/sys/fs/cgroup"

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

// A batch asks for each board, and so the files are read only once.
int os_cores(void) {
    static _Atomic int known;
    int cores = known;
    if (cores != 0) return cores;
    cpu_set_t usable;
    int count = sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : 1;
    known = cores = (int)least((size_t)count, cgroup_cores(OWN_GROUPS));
    return cores;
}

// Linux may queue a thread behind its maker for milliseconds, which is longer than many searches.
void os_start_elsewhere(pthread_t thread) {
    cpu_set_t usable, others;
    int here = sched_getcpu();
    if (here < 0 || sched_getaffinity(0, sizeof usable, &usable) != 0) return;
    others = usable;
    CPU_CLR((size_t)here, &others);
    if (pthread_setaffinity_np(thread, sizeof others, &others) == 0)
        pthread_setaffinity_np(thread, sizeof usable, &usable);
}

size_t os_total_memory(void) {
    size_t host = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    return least(host, cgroup_total_memory(OWN_GROUPS));
}

size_t os_free_memory(void) {
    size_t kibibytes = read_amount("/proc", "meminfo", "MemAvailable:");
    return least(kibibytes == SIZE_MAX ? os_total_memory() : kibibytes * 1024,
                 cgroup_free_memory(OWN_GROUPS));
}

void os_prefer_huge_pages(void *start, size_t bytes) {
    madvise(start, bytes, MADV_HUGEPAGE);
}

void os_discard_pages(void *start, size_t bytes) {
    madvise(start, bytes, MADV_DONTNEED);
}

// machine.h and process.h on any system but Linux, macOS above all.
#include "os/machine.h"
#include "os/process.h"
#include "os/thread.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

int os_cores(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : (int)count;
}

void os_start_elsewhere(pthread_t thread) {
    (void)thread;
}

size_t os_total_memory(void) {
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}

// POSIX has no way to ask.
size_t os_free_memory(void) {
    return os_total_memory() / 2;
}

void os_prefer_huge_pages(void *start, size_t bytes) {
    (void)start, (void)bytes;
}

void os_discard_pages(void *start, size_t bytes) {
    (void)mmap(start, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1,
               0);
}

static pid_t parent;

// An orphan is given another parent.
static void watch_parent(__attribute__((unused)) void *nothing) {
    enum { PAUSE_MILLISECONDS = 200 };
    while (getppid() == parent) poll(NULL, 0, PAUSE_MILLISECONDS);
    kill(getpid(), SIGKILL);
}

void os_end_with_parent(void) {
    parent = getppid();
    Thread *watcher = thread_start(watch_parent, NULL);
    if (watcher != NULL) thread_abandon(watcher);
}

// POSIX has no call for this.
bool os_own_program(char *path) {
#ifdef __APPLE__
    char name[PATH_MAX];
    return _NSGetExecutablePath(name, &(uint32_t){sizeof name}) == 0 &&
           realpath(name, path) != NULL;
#else
    return realpath("/proc/self/exe", path) != NULL;
#endif
}

void os_restart(char *const *arguments) {
    char path[PATH_MAX];
    if (os_own_program(path)) execv(path, arguments);
}

void os_forget_environment(void) {
    environ[0] = NULL;
}

bool os_process_usage(__attribute__((unused)) pid_t child, ProcessUsage *usage) {
    *usage = (ProcessUsage){.is_asleep = true};
    return true;
}

int os_scratch_file(void) {
    FILE *file = tmpfile();
    if (file == NULL) return -1;
    int descriptor = dup(fileno(file));
    (void)fclose(file);
    return descriptor;
}

bool os_can_confine(void) {
    return false;
}

bool os_confine(void) {
    errno = ENOSYS;
    return false;
}

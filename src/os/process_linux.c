// process.h on Linux: /proc to watch a child, and a seccomp filter to confine it.
#include "os/process.h"

#include <errno.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

void os_end_with_parent(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

bool os_own_program(char *path) {
    return realpath("/proc/self/exe", path) != NULL;
}

// The first name holds even if the file has been replaced. The second serves under an emulator.
void os_restart(char *const *arguments) {
    execv("/proc/self/exe", arguments);
    execvp(program_invocation_name, arguments);
}

void os_forget_environment(void) {
    clearenv();
}

bool os_process_usage(pid_t child, ProcessUsage *usage) {
    enum { STATE = 3, USER_TICKS = 14, SYSTEM_TICKS = 15, RESIDENT_PAGES = 24 }; // see proc(5)
    char path[32], line[1024] = "";
    (void)snprintf(path, sizeof path, "/proc/%d/stat", (int)child);
    FILE *file = fopen(path, "re");
    *usage = (ProcessUsage){.is_asleep = true};
    if (file == NULL) return errno == ENOENT; // a chroot may have no /proc
    char *name_end = fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
    (void)fclose(file);
    if (name_end == NULL) return false;
    long fields[RESIDENT_PAGES + 1] = {0};
    char *rest = name_end + strlen(") S");
    for (int i = STATE + 1; i <= RESIDENT_PAGES; i++) fields[i] = strtol(rest, &rest, 10);
    double ticks = (double)(fields[USER_TICKS] + fields[SYSTEM_TICKS]);
    *usage = (ProcessUsage){.seconds = ticks / (double)sysconf(_SC_CLK_TCK),
                            .bytes = (size_t)(fields[RESIDENT_PAGES] * sysconf(_SC_PAGESIZE)),
                            .is_asleep = name_end[2] == 'S'};
    return true;
}

int os_scratch_file(void) {
    return memfd_create("scratch", 0);
}

// Confinement

// System calls have other numbers on each architecture, which the filter must therefore check.
#if defined(__x86_64__)
#define OWN_ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define OWN_ARCHITECTURE AUDIT_ARCH_AARCH64
#else
#define OWN_ARCHITECTURE 0
#endif

enum { LAST_OWN_DESCRIPTOR = 3 }; // the standard streams and the channel

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define PERMIT BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
#define REFUSE BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES)
#define ALLOW(name) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##name, 0, 1), PERMIT
#define ALLOW_ON_OWN_DESCRIPTORS(name)                                                             \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##name, 0, 4), LOAD(args[0]),                          \
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, LAST_OWN_DESCRIPTOR, 0, 1), REFUSE, PERMIT

// clang-format off
static struct sock_filter allowed_calls[] = {
    LOAD(arch), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, OWN_ARCHITECTURE, 1, 0), REFUSE,
    LOAD(nr),
    ALLOW_ON_OWN_DESCRIPTORS(read), ALLOW_ON_OWN_DESCRIPTORS(write),
    ALLOW_ON_OWN_DESCRIPTORS(recvfrom), ALLOW_ON_OWN_DESCRIPTORS(sendto),
#ifdef SYS_poll
    ALLOW(poll),
#endif
    ALLOW(ppoll), ALLOW(futex), ALLOW(sched_yield), ALLOW(getrandom), ALLOW(getcwd),
    ALLOW(brk), ALLOW(mmap), ALLOW(mremap), ALLOW(munmap), ALLOW(mprotect), ALLOW(madvise),
    ALLOW(rt_sigaction), ALLOW(rt_sigprocmask), ALLOW(rt_sigreturn), ALLOW(sigaltstack),
    ALLOW(clock_gettime), ALLOW(gettimeofday), ALLOW(getrusage), ALLOW(setitimer),
    ALLOW(clock_nanosleep), ALLOW(nanosleep), ALLOW(restart_syscall),
    ALLOW(getpid), ALLOW(gettid), ALLOW(exit), ALLOW(exit_group),
    REFUSE,
};
// clang-format on

// A kernel that has filters objects only to the missing one. An emulator refuses the request.
bool os_can_confine(void) {
    return OWN_ARCHITECTURE != 0 && syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, NULL) != 0 &&
           errno == EFAULT;
}

// The filter goes on every thread, whichever library may have started one.
bool os_confine(void) {
    struct sock_fprog program = {sizeof allowed_calls / sizeof *allowed_calls, allowed_calls};
    return os_can_confine() && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_TSYNC, &program) == 0;
}

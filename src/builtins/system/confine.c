// Confining the process that runs a submission. Lisp code can call any builtin and set any
// variable, so each step here is one that nothing can undo.

#include "builtins/builtin.h"
#include "object/text.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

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

// Enough to compute, tell the time and answer. Nothing here opens a file, starts a process,
// sends a signal or reaches a network.
// clang-format off
static struct sock_filter allowed_calls[] = {
    LOAD(arch), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, OWN_ARCHITECTURE, 1, 0), REFUSE,
    LOAD(nr),
    ALLOW_ON_OWN_DESCRIPTORS(read), ALLOW_ON_OWN_DESCRIPTORS(write),
    ALLOW_ON_OWN_DESCRIPTORS(recvfrom), ALLOW_ON_OWN_DESCRIPTORS(sendto),
    ALLOW_ON_OWN_DESCRIPTORS(ftruncate),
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

static bool is_confined;

// Output goes to a file in memory, and the kernel ends a process that writes past its limit.
static bool limit_output(size_t bytes) {
    int file = memfd_create("output", 0);
    struct rlimit size = {bytes, bytes}, nothing = {0, 0};
    return file >= 0 && fcntl(file, F_SETFL, O_APPEND) == 0 && dup2(file, STDOUT_FILENO) >= 0 &&
           dup2(file, STDERR_FILENO) >= 0 && setrlimit(RLIMIT_FSIZE, &size) == 0 &&
           setrlimit(RLIMIT_CORE, &nothing) == 0 && signal(SIGXFSZ, SIG_DFL) != SIG_ERR;
}

static bool limit_system_calls(void) {
    struct sock_fprog program = {COUNT_OF(allowed_calls), allowed_calls};
    errno = ENOSYS;
    return OWN_ARCHITECTURE != 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

BUILTIN(confine_process, "confine-process", "output-bytes",
        "Takes from this process, for good, its environment, all files and other processes.\n"
        "Its output is discarded, and ends it if it passes OUTPUT-BYTES.") {
    is_confined = true;
    clearenv();
    if (!limit_output(check_index(args[0])) || !limit_system_calls())
        raise_error("this system cannot confine a process: ~a", string_from_utf8(strerror(errno)));
    return NIL;
}

BUILTIN(renew_output_allowance, "renew-output-allowance", "",
        "Lets a confined process print as much again as CONFINE-PROCESS allowed.") {
    return from_bool(is_confined && ftruncate(STDOUT_FILENO, 0) == 0);
}

BUILTIN(redirect_library_calls, "redirect-library-calls", "name function",
        "In a confined process, makes the library call FUNCTION wherever it calls NAME.") {
    Symbol *symbol = check_symbol(args[0]);
    if (!is_confined) raise_error("only a confined process can redirect the library's calls");
    symbol->original = resolve_function(args[1]);
    return NIL;
}

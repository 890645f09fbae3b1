// Only what macOS has too: so setitimer, and not timer_create.
#include "os/signals.h"

#include "os/stack.h"

#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { MICROSECONDS = 1000000, HANDLER_STACK_BYTES = 1 << 18 };

static void provide_handler_stack(void) {
    static bool is_provided;
    if (is_provided) return;
    is_provided = true;
    stack_t stack = {.ss_sp = map_stack(HANDLER_STACK_BYTES), .ss_size = HANDLER_STACK_BYTES};
    sigaltstack(&stack, NULL);
}

void os_catch_signal(int number, void (*handler)(int number), bool is_forced) {
    provide_handler_stack();
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_ONSTACK}, inherited;
    sigfillset(&action.sa_mask);
    sigaction(number, NULL, &inherited);
    if (is_forced || inherited.sa_handler == SIG_DFL) sigaction(number, &action, NULL);
}

void os_succumb_to_signal(int number) {
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    (void)raise(number);
}

int64_t os_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * MICROSECONDS + now.tv_nsec / 1000;
}

static struct timeval duration(int64_t microseconds) {
    return (struct timeval){microseconds / MICROSECONDS,
                            (suseconds_t)(microseconds % MICROSECONDS)};
}

// A delay of zero turns the timer off.
void os_set_timer(int64_t moment, int64_t interval) {
    int64_t now = os_clock(), delay = moment == NEVER ? 0 : moment > now ? moment - now + 1 : 1;
    setitimer(ITIMER_REAL, &(struct itimerval){duration(interval), duration(delay)}, NULL);
}

void os_set_ticks(int64_t interval, void (*handler)(int number)) {
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){duration(interval), duration(interval)}, NULL);
}

// In pieces that a pipe with any room takes whole.
bool os_write_at_once(int descriptor, const void *bytes, size_t size) {
    struct pollfd request = {descriptor, POLLOUT, 0};
    for (const char *next = bytes; size > 0 && poll(&request, 1, 0) > 0;) {
        ssize_t written = write(descriptor, next, size < PIPE_BUF ? size : PIPE_BUF);
        if (written <= 0) break;
        next += written;
        size -= (size_t)written;
    }
    return size == 0;
}

// Ctrl-C and the timer only raise a flag: lib/system/interrupts.lisp decides what they stop.
//
// But a last write to a full pipe looks at no flag. So when the whole run is to end, a second timer
// ends the process if nothing else has.
#include "cli/signals.h"

#include "builtins/builtin.h"
#include "io/stream.h"
#include "number/number.h"

#include <limits.h>
#include <math.h>
#include <poll.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { MICROSECONDS = 1000000, LONGEST_SECONDS = 100000000 };
enum { REPEAT_MICROSECONDS = 200000, GRACE_SECONDS = 1 };
enum { STATUS_TIMED_OUT = 124, STATUS_INTERRUPTED = 130 };

static timer_t last_resort;
static const Stream *output;
static volatile sig_atomic_t survives_ctrl_c, was_interrupted;

// In pieces that a pipe with any room takes whole.
static void write_without_waiting(int descriptor, const void *bytes, size_t size) {
    struct pollfd request = {descriptor, POLLOUT, 0};
    for (const char *next = bytes; size > 0 && poll(&request, 1, 0) > 0;) {
        ssize_t written = write(descriptor, next, size < PIPE_BUF ? size : PIPE_BUF);
        if (written <= 0) return;
        next += written;
        size -= (size_t)written;
    }
}

static void end_abruptly(__attribute__((unused)) int number) {
    const char *message = was_interrupted ? "tilelisp: interrupted\n" : "tilelisp: timed out\n";
    const ByteBuffer *unwritten = &output->outgoing;
    write_without_waiting(STDOUT_FILENO, unwritten->bytes + unwritten->start,
                          unwritten->end - unwritten->start);
    write_without_waiting(STDERR_FILENO, message, strlen(message));
    _exit(was_interrupted ? STATUS_INTERRUPTED : STATUS_TIMED_OUT);
}

static void note_signal(int number) {
    if (pending_interrupt != SIGINT) pending_interrupt = number;
    if (number != SIGINT || survives_ctrl_c || was_interrupted) return;
    was_interrupted = true;
    timer_settime(last_resort, 0, &(struct itimerspec){.it_value.tv_sec = GRACE_SECONDS}, NULL);
}

// Without SA_RESTART, so that a signal also ends a wait for input.
void signals_initialize(void) {
    output = as_stream(output_stream(NIL));
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGVTALRM};
    timer_create(CLOCK_MONOTONIC, &event, &last_resort);
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = end_abruptly}, NULL);
    struct sigaction action = {.sa_handler = note_signal}, inherited;
    sigaction(SIGALRM, &action, NULL);
    sigaction(SIGINT, NULL, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaction(SIGINT, &action, NULL);
}

// Never zero, which would turn a timer off; but zero for NIL.
static struct timeval delay_of(Value seconds, int extra_seconds) {
    if (seconds == NIL) return (struct timeval){0};
    double bounded = fmin(fmax(number_to_double(seconds), 0), LONGEST_SECONDS);
    int64_t microseconds = (int64_t)((bounded + extra_seconds) * MICROSECONDS) + 1;
    return (struct timeval){microseconds / MICROSECONDS, microseconds % MICROSECONDS};
}

BUILTIN(set_timer, "set-timer", "seconds",
        "Has ON-INTERRUPT called in SECONDS and five times a second thereafter, or never if NIL.") {
    struct itimerval timer = {{0, REPEAT_MICROSECONDS}, delay_of(args[0], 0)};
    setitimer(ITIMER_REAL, &timer, NULL);
    if (pending_interrupt == SIGALRM && args[0] == NIL) pending_interrupt = 0;
    return NIL;
}

BUILTIN(set_last_resort, "set-last-resort", "seconds",
        "Ends the process a second after SECONDS, whatever it is doing, or never if NIL.") {
    struct timeval delay = delay_of(args[0], GRACE_SECONDS);
    struct itimerspec timer = {.it_value = {delay.tv_sec, delay.tv_usec * 1000}};
    timer_settime(last_resort, 0, &timer, NULL);
    return NIL;
}

BUILTIN(survive_ctrl_c, "survive-ctrl-c", "",
        "Keeps Ctrl-C from ever ending the process abruptly.") {
    survives_ctrl_c = true;
    return NIL;
}

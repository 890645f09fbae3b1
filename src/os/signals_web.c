// signals.h in a browser, which cannot interrupt running code. So the program asks: whenever it
// waits, and at every so many polls. The page's Stop button is SIGINT.
#include "os/host.h"
#include "os/signals.h"

#include <poll.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

enum { POLLS_BETWEEN_CLOCKS = 10000, MICROSECONDS_BETWEEN_PAUSES = 50000 };

int polls_left;

static void (*handlers[NSIG])(int number);

typedef struct {
    int64_t moment, interval;
} Timer;

static Timer alarm_timer = {NEVER, 0}, tick_timer = {NEVER, 0};

void os_catch_signal(int number, void (*handler)(int number), bool is_forced) {
    (void)is_forced;
    handlers[number] = handler;
}

void os_succumb_to_signal(int number) {
    _exit(128 + number);
}

int64_t os_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

void os_set_timer(int64_t moment, int64_t interval) {
    alarm_timer = (Timer){moment, interval};
}

void os_set_ticks(int64_t interval, void (*handler)(int number)) {
    handlers[SIGPROF] = handler;
    tick_timer = (Timer){interval == 0 ? NEVER : os_clock() + interval, interval};
}

bool os_write_at_once(int descriptor, const void *bytes, size_t size) {
    return write(descriptor, bytes, size) == (ssize_t)size;
}

static void signal_if_due(Timer *timer, int number) {
    int64_t now = os_clock();
    if (now < timer->moment) return;
    timer->moment = now + timer->interval;
    handlers[number](number);
}

static int64_t next_pause;

bool os_await(int milliseconds, Want want) {
    Event event = host_wait(milliseconds, want);
    next_pause = os_clock() + MICROSECONDS_BETWEEN_PAUSES;
    if (event == EVENT_STOP) handlers[SIGINT](SIGINT);
    signal_if_due(&alarm_timer, SIGALRM);
    return event == EVENT_READY;
}

// A pause has a second use. A browser optimises a hot function only for its next call, and the
// dispatch loop would have no next call if the stack were not rebuilt.
void os_deliver_signals(void) {
    polls_left = POLLS_BETWEEN_CLOCKS;
    signal_if_due(&tick_timer, SIGPROF);
    signal_if_due(&alarm_timer, SIGALRM);
    if (os_clock() >= next_pause) os_await(0, WANT_NOTHING);
}

// The linker puts these in place of Emscripten's, which cannot wait.

int poll_host(struct pollfd *requests, nfds_t count, int milliseconds) __asm__("__wrap_poll");
int sleep_in_host(const struct timespec *time, struct timespec *left) __asm__("__wrap_nanosleep");

// Every other descriptor is a file in memory, which is always ready.
int poll_host(struct pollfd *requests, nfds_t count, int milliseconds) {
    if (count == 1 && requests->fd == STDIN_FILENO) return os_await(milliseconds, WANT_INPUT);
    return (int)count;
}

int sleep_in_host(const struct timespec *time, struct timespec *left) {
    (void)left;
    os_await((int)(time->tv_sec * 1000 + time->tv_nsec / 1000000), WANT_NOTHING);
    return 0;
}

// However the process ends, its output comes out and the files that it was replacing come back.
//
// Ctrl-C, a request to end and the timer only raise a flag, and lib/running/interrupts.lisp decides
// what they stop. But a last write to a full pipe looks at no flag. So when the whole run is to
// end, the timer's handler ends it a second later if nothing else has. That is the last resort. It
// and a crash save what they can from within the handler.
#include "cli/signals.h"

#include "builtins/builtin.h"
#include "io/stream.h"
#include "number/number.h"
#include "os/signals.h"
#include "vm/call.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum { MICROSECONDS = 1000000, REPEAT = MICROSECONDS / 5, GRACE = MICROSECONDS };
enum { LONGEST_SECONDS = 90000000, STATUS_TIMED_OUT = 124, STATUS_INTERRUPTED = 130 };

static _Atomic int64_t next_alarm = NEVER, last_resort = NEVER;
static volatile sig_atomic_t survives_ctrl_c;
static volatile sig_atomic_t ending_signal; // the one that has asked the whole run to end, or 0

static void schedule(void) {
    os_set_timer(next_alarm < last_resort ? next_alarm : last_resort, REPEAT);
}

static void crash(int number) {
    streams_rescue();
    os_succumb_to_signal(number);
}

// This runs in a signal's handler, so it may neither allocate nor use stdio.
static void end_abruptly(void) {
    if (ending_signal != 0 && ending_signal != SIGINT) {
        crash(ending_signal);
        return;
    }
    const char *message = ending_signal ? "tilelisp: interrupted\n" : "tilelisp: timed out\n";
    streams_rescue();
    os_write_at_once(STDERR_FILENO, message, strlen(message));
    _exit(ending_signal ? STATUS_INTERRUPTED : STATUS_TIMED_OUT);
}

static void note_alarm(int number) {
    if (os_clock() >= last_resort) end_abruptly();
    // The timer may take the place of a profiler's tick, which is negative, but not of a request.
    if (pending_interrupt <= 0) pending_interrupt = number;
}

static void note_request(int number) {
    pending_interrupt = number;
    if (ending_signal != 0 || (number == SIGINT && survives_ctrl_c)) return;
    ending_signal = number;
    last_resort = os_clock() + GRACE;
    schedule();
}

static void note_tick(__attribute__((unused)) int number) {
    if (pending_interrupt == 0) pending_interrupt = PROFILER_TICK;
}

void signals_initialize(void) {
    static const int requests[] = {SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2};
    static const int crashes[] = {SIGQUIT, SIGABRT, SIGSEGV, SIGBUS, SIGILL, SIGFPE};
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        os_catch_signal(requests[i], note_request, false);
    for (size_t i = 0; i < COUNT_OF(crashes); i++) os_catch_signal(crashes[i], crash, false);
    os_catch_signal(SIGALRM, note_alarm, true);
}

void signals_exit(int status) {
    if (ending_signal != 0 && ending_signal != SIGINT) os_succumb_to_signal(ending_signal);
    exit(status);
}

static int64_t moment_after(Value seconds, int64_t extra) {
    if (seconds == NIL) return NEVER;
    double bounded = fmin(fmax(number_to_double(seconds), 0), LONGEST_SECONDS);
    return os_clock() + (int64_t)(bounded * (double)MICROSECONDS) + extra;
}

BUILTIN(set_timer, "set-timer", "seconds",
        "Has ON-INTERRUPT called in SECONDS and five times a second thereafter, or never if NIL.") {
    next_alarm = moment_after(args[0], 0);
    schedule();
    if (pending_interrupt == SIGALRM && args[0] == NIL) pending_interrupt = 0;
    return NIL;
}

BUILTIN(set_ticks, "set-ticks", "on",
        "Has ON-INTERRUPT called after every 2 ms of processor time, unless ON is NIL.\n"
        "For tests, :ALWAYS has it called at every instruction that can take a sample.") {
    is_always_ticking = args[0] == KEYWORD("ALWAYS");
    os_set_ticks(args[0] == NIL || is_always_ticking ? 0 : MICROSECONDS / 500, note_tick);
    if (is_always_ticking) note_tick(0);
    return NIL;
}

BUILTIN(set_last_resort, "set-last-resort", "seconds",
        "Ends the process a second after SECONDS, whatever it is doing, or never if NIL.") {
    if (ending_signal == 0) last_resort = moment_after(args[0], GRACE);
    schedule();
    return NIL;
}

BUILTIN(survive_ctrl_c, "survive-ctrl-c", "",
        "Keeps Ctrl-C from ever ending the process abruptly.") {
    survives_ctrl_c = true;
    return NIL;
}

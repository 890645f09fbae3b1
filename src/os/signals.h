// Signals, and the timers. All but os_catch_signal may be called in a signal's handler.
#ifndef TILELISP_OS_SIGNALS_H
#define TILELISP_OS_SIGNALS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Has HANDLER called for the signal NUMBER, even on a full stack. The signal then also ends a wait
// for input. One that is ignored, as under nohup, or caught already, is left so unless IS_FORCED.
void os_catch_signal(int number, void (*handler)(int number), bool is_forced);

// Has the signal NUMBER end the process, as if it had never been caught. In that signal's own
// handler, this happens when the handler returns.
void os_succumb_to_signal(int number);

// A browser has no signals. There their handlers are called from os_deliver_signals, and every
// loop that may be long calls that if os_signals_are_due.
#ifdef __wasm__
#define SIGNALS_ARE_POLLED true
#else
#define SIGNALS_ARE_POLLED false
#endif
extern int polls_left;
#define os_signals_are_due() (SIGNALS_ARE_POLLED && __builtin_expect(--polls_left < 0, 0))
void os_deliver_signals(void);

// Microseconds since some fixed moment.
int64_t os_clock(void);

// Sends SIGALRM at the MOMENT of os_clock and every INTERVAL after it, or never for NEVER.
#define NEVER INT64_MAX
void os_set_timer(int64_t moment, int64_t interval);

// Has HANDLER called after every INTERVAL microseconds of processor time, or never for 0.
void os_set_ticks(int64_t interval, void (*handler)(int number));

// Writes as much as DESCRIPTOR takes with no wait for a reader, and tells whether that was all.
bool os_write_at_once(int descriptor, const void *bytes, size_t size);

#endif

// What WebAssembly asks of the page that runs it. src/web/lisp/machine.ts has the other side.
//
// A browser lets no code block, and hides a function's locals from the collector. Asyncify answers
// both: it can unwind the whole stack into memory, and later rebuild it from there.
#ifndef TILELISP_OS_HOST_H
#define TILELISP_OS_HOST_H

#include <stdbool.h>
#include <stdint.h>

// What the program waits for, besides the time and Stop: nothing, standard input, or an entry at
// the prompt that host_prompt has named.
typedef enum { WANT_NOTHING, WANT_INPUT, WANT_ENTRY } Want;
typedef enum { EVENT_NONE, EVENT_READY, EVENT_STOP } Event;

// Lets the page run for at most MILLISECONDS.
Event host_wait(int milliseconds, Want want);

// Leaves the locals of every running function in memory, as 32-bit words that end at the result.
const uint32_t *host_spill_locals(void);
const uint32_t *host_spilt_locals(void); // where they start

// Calls descend(MOST), which is in stack_web.c, and returns even if the engine's stack overflows.
void host_try_descent(int most);

// Errors will know the entry by its NUMBER. IS_NESTED is for a prompt within a program, as at
// BREAK.
void host_prompt(const char *prompt, int number, bool is_nested);

// The bytes of the entry that is ready, or -1 for the end of the input; and the bytes themselves.
int host_entry_size(void);
void host_take_entry(char *bytes);

// The same as host_wait, but it calls the handlers of signals. Tells whether WANT is ready.
bool os_await(int milliseconds, Want want);

#endif

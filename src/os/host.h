// What WebAssembly asks of the page that runs it. src/web/lisp/machine.ts has the other side.
//
// A browser lets no code block, and hides a function's locals from the collector. Asyncify answers
// both: it can unwind the whole stack into memory, and later rebuild it from there.
#ifndef TILELISP_OS_HOST_H
#define TILELISP_OS_HOST_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __wasm__
#define FROM_HOST(name) __attribute__((import_module("host"), import_name(name)))
#else
#define FROM_HOST(name) // for the lint, which sees every file as the native compiler does
#endif

// What the program waits for, besides the time and Stop: nothing, standard input, or an entry at
// the prompt that host_prompt has named.
typedef enum { WANT_NOTHING, WANT_INPUT, WANT_ENTRY } Want;
typedef enum { EVENT_NONE, EVENT_READY, EVENT_STOP } Event;

// Lets the page run for at most MILLISECONDS.
FROM_HOST("wait") Event host_wait(int milliseconds, Want want);

// Leaves the locals of every running function in memory, as 32-bit words that end at the result.
FROM_HOST("spill_locals") const uint32_t *host_spill_locals(void);
FROM_HOST("spilt_locals") const uint32_t *host_spilt_locals(void); // where they start

// IS_NESTED is true for a prompt within a program, such as that of BREAK.
FROM_HOST("prompt") void host_prompt(const char *prompt, bool is_nested);

// The bytes of the entry that is ready, or -1 for the end of the input; and the bytes themselves.
FROM_HOST("entry_size") int host_entry_size(void);
FROM_HOST("take_entry") void host_take_entry(char *bytes);

// The same as host_wait, but it calls the handlers of signals. Tells whether WANT is ready.
bool os_await(int milliseconds, Want want);

#endif

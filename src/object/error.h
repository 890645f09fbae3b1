// Signalling errors from C, and the checks that keep long or deep C code stoppable.
//
// An error runs Lisp handlers and then leaves by longjmp, so C code must hold nothing that the
// collector would not free, unless it runs under with_cleanup (vm/unwind.h).
#ifndef TILELISP_OBJECT_ERROR_H
#define TILELISP_OBJECT_ERROR_H

#include "object/value.h"
#include "os/signals.h"
#include "os/stack.h"

#include <signal.h>

// A MESSAGE is a Lisp format string, in lower case and without a full stop. It is followed by one
// Value for each ~a, ~s, ~d and ~{...~} in it.
_Noreturn void raise_error(const char *message, ...);
_Noreturn void raise_program_error(const char *message, ...);

// Blames the part of a form that is the car of CELL. If CELL is NIL, nothing that the message
// quotes is taken for a part. See lib/diagnostics/faulty-parts.lisp.
_Noreturn void raise_program_error_at(Value cell, const char *message, ...);

// TYPE names a condition type, and INITARGS is a property list for its slots.
_Noreturn void raise_condition(Value type, Value initargs, const char *message, ...);

// A type-error with a message of its own. TYPE is a type specifier.
_Noreturn void raise_wrong_type(Value datum, Value type, const char *message, ...);

// Says "DATUM is not DESCRIPTION". TYPE is the text of a type specifier:
// raise_type_error(value, "(integer 0)", "a non-negative integer").
_Noreturn void raise_type_error(Value datum, const char *type, const char *description);

// For when Lisp cannot go on: saves what it can of the output, and exits with MESSAGE.
_Noreturn void fail_fatally(const char *message);

// Returns VALUE as an index, count or size, if it is a non-negative fixnum.
static inline size_t check_index(Value value) {
    if (UNLIKELY(!is_fixnum(value) || as_fixnum(value) < 0))
        raise_type_error(value, "(integer 0)", "a non-negative integer");
    return (size_t)as_fixnum(value);
}

// A signal handler sets this to the number of its signal. Every loop that a program can make long
// or endless must call poll_interrupt, which clears it and calls (sys::on-interrupt NUMBER).
// A tick of the profiler is the one negative value. It waits for the end of the instruction, since
// C code that polls is ready to be left, but not for Lisp to run beneath it and return.
extern volatile sig_atomic_t pending_interrupt;
enum { PROFILER_TICK = -1 };
void handle_interrupt(void);

static inline void poll_interrupt(void) {
    if (os_signals_are_due()) os_deliver_signals();
    if (UNLIKELY(pending_interrupt > 0)) handle_interrupt();
}

// The handlers of an overflow run on top of the full stack, so each stack keeps some room to lend
// them, and their handlers in turn. With none left, the process ends with status 1.
enum { STACK_LOANS = 6 };
_Noreturn void raise_stack_overflow(bool has_room);

// Moves to a large C stack, sets up the heap, and calls BODY, which must end the process.
_Noreturn void run_with_heap(void (*body)(void));

// For a program that must stay on its own stack, of which BYTES lie below START.
void guard_c_stack(void *start, size_t bytes);

// Every C function that recurses on a program's data must call check_c_stack, which signals a
// storage-condition when the stack is nearly full.
extern uintptr_t c_stack_limit;
_Noreturn void raise_c_stack_overflow(void);

// Takes back the room lent to the handlers of an overflow, once they have been left.
void restore_c_stack_limit(void);

static inline void check_c_stack(void) {
    if (UNLIKELY(stack_position() < c_stack_limit)) raise_c_stack_overflow();
}

#endif

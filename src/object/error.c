// Handing errors and interrupts over to Lisp, and guarding the C stack.
#include "object/error.h"

#include "io/printer.h"
#include "io/reader.h"
#include "io/stream.h"
#include "object/hooks.h"
#include "object/list.h"
#include "object/symbol.h"
#include "object/text.h"
#include "os/stack.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

volatile sig_atomic_t pending_interrupt;
uintptr_t c_stack_limit;

static Value message_arguments(const char *message, va_list arguments) {
    ListBuilder found = EMPTY_LIST_BUILDER;
    bool iterating = false;
    for (const char *next = message; (next = strchr(next, '~')) != NULL; next += 2) {
        if (!iterating && strchr("asd{", next[1])) list_add(&found, va_arg(arguments, Value));
        if (next[1] == '{' || next[1] == '}') iterating = next[1] == '{';
    }
    return found.head;
}

// The build has no condition system until it has loaded one.
static _Noreturn void fail_without_conditions(Value description) {
    Value stream = symbol_value(SYMBOL("*ERROR-OUTPUT*"));
    print_value(stream, cons(KEYWORD("ERROR"), description), true);
    stream_write_utf8(stream, "\n");
    stream_flush(stream);
    exit(EXIT_FAILURE);
}

static _Noreturn void signal_error(Value type, Value initargs, const char *message, Value values) {
    Value control = string_from_utf8(message);
    if (!has_hook(HOOK_SIGNAL_ERROR)) fail_without_conditions(cons(control, values));
    CALL_HOOK(SIGNAL_ERROR, type, control, values, initargs);
    abort(); // signal-error never returns
}

#define RAISE(type, initargs, message)                                                             \
    va_list arguments;                                                                             \
    va_start(arguments, message);                                                                  \
    Value values = message_arguments(message, arguments);                                          \
    va_end(arguments);                                                                             \
    signal_error(type, initargs, message, values)

void raise_condition(Value type, Value initargs, const char *message, ...) {
    RAISE(type, initargs, message);
}

void raise_error(const char *message, ...) {
    RAISE(SYMBOL("SIMPLE-ERROR"), NIL, message);
}

void raise_program_error(const char *message, ...) {
    RAISE(SYMBOL("PROGRAM-ERROR"), NIL, message);
}

void raise_program_error_at(Value cell, const char *message, ...) {
    RAISE(SYMBOL("PROGRAM-ERROR"), LIST(SYMBOL("FAULTY-CELL"), cell), message);
}

void raise_wrong_type(Value datum, Value type, const char *message, ...) {
    Value initargs = LIST(KEYWORD("DATUM"), datum, KEYWORD("EXPECTED-TYPE"), type);
    RAISE(SYMBOL("TYPE-ERROR"), initargs, message);
}

void raise_type_error(Value datum, const char *type, const char *description) {
    raise_wrong_type(datum, read_system_form(type), "~s is not ~a", datum,
                     string_from_utf8(description));
}

void fail_fatally(const char *message) {
    streams_finish(true);
    (void)fprintf(stderr, "tilelisp: error: %s\n", message);
    exit(EXIT_FAILURE);
}

void handle_interrupt(void) {
    int number = pending_interrupt;
    pending_interrupt = 0;
    CALL_HOOK(ON_INTERRUPT, from_fixnum(number));
}

// Stacks

static uintptr_t c_stack_end, c_stack_loan;

static uintptr_t usual_c_stack_limit(void) {
    return c_stack_end + (STACK_LOANS + 1) * c_stack_loan;
}

void guard_c_stack(void *start, size_t bytes) {
    c_stack_end = (uintptr_t)start - bytes;
    c_stack_loan = bytes / 32;
    c_stack_limit = usual_c_stack_limit();
}

static void (*program)(void);
static char *c_stack_start;

static void start_program(void) {
    heap_initialize(c_stack_start);
    program();
}

void run_with_heap(void (*body)(void)) {
    // Under a tight ulimit, the other stacks leave little for this one.
    size_t bytes = address_space() < (size_t)5 * C_STACK_SIZE ? C_STACK_SIZE / 16 : C_STACK_SIZE;
    char *memory = map_stack(bytes);
    program = body;
    c_stack_start = memory + bytes;
    guard_c_stack(c_stack_start, bytes);
    run_on_stack(memory, bytes, start_program);
}

void restore_c_stack_limit(void) {
    if (stack_position() > usual_c_stack_limit()) c_stack_limit = usual_c_stack_limit();
}

void raise_stack_overflow(bool has_room) {
    if (!has_room) fail_fatally("stack overflow in the handlers of one");
    raise_condition(SYMBOL("STACK-OVERFLOW"), NIL,
                    "stack overflow: the recursion or nesting is too deep");
}

void raise_c_stack_overflow(void) {
    c_stack_limit -= c_stack_loan;
    raise_stack_overflow(c_stack_limit > c_stack_end);
}

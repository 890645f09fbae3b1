// Makes a libFuzzer target of the Lisp file LISP_TARGET, which is loaded in the package SYSTEM.
//
// Its (fuzz-one FILE) gets each input as a file. A Lisp error is a proper answer to bad input; the
// target reports a wrong result by calling (fuzz-failure). An input that asks for much work is
// interrupted as by Ctrl-C, so a time-out means a loop that does not poll.
#include "compiler/compiler.h"
#include "image/runtime.h"
#include "io/reader.h"
#include "io/stream.h"
#include "vm/unwind.h"
#include "vm/vm.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#ifndef LISP_TARGET
#define LISP_TARGET "reader.lisp"
#endif

enum { HEAP_BYTES = 256 << 20, STACK_BYTES = 48 << 20, PATIENCE_MICROSECONDS = 100000 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static int descriptor;
static Value run_one;

static Value evaluate_text(const char *text) {
    return evaluate(read_system_form(text), NIL, T);
}

static void interrupt(int number) {
    pending_interrupt = number;
}

static void set_timer(long microseconds) {
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = microseconds}, NULL);
    pending_interrupt = 0;
}

static void load_target(void) {
    Value stream = open_input_file(LISP_TARGET);
    bind_special(SYMBOL("*PACKAGE*"), roots.system);
    for (Value form; (form = read_form(stream, NIL)) != MISSING;) evaluate(form, NIL, T);
    unbind_specials(1);
    stream_close(stream);
}

static void start(void) {
    heap_initialize(NULL);
    guard_c_stack(__builtin_frame_address(0), STACK_BYTES);
    runtime_initialize();
    set_heap_limit(HEAP_BYTES);
    descriptor = memfd_create("input", 0);
    (void)signal(SIGVTALRM, interrupt);
    as_symbol(SYMBOL("ON-INTERRUPT"))->original =
        evaluate_text("(lambda (number) (throw 'outcome nil))");
    evaluate_text("(defun fuzz-failure () (throw 'outcome :failed))");
    load_target();
    run_one =
        evaluate_text("(lambda (descriptor)"
                      "  (catch 'outcome"
                      "    (handler-case (fuzz-one (format nil \"/dev/fd/~d\" descriptor))"
                      "      (error (condition)"
                      "        (write-to-string condition :escape nil :circle t :level 20)))))");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (run_one == 0) start();
    if (ftruncate(descriptor, 0) != 0 || pwrite(descriptor, data, size, 0) != (ssize_t)size)
        abort();
    set_timer(PATIENCE_MICROSECONDS);
    Value outcome = CALL(run_one, from_fixnum(descriptor));
    set_timer(0);
    if (outcome == KEYWORD("FAILED")) abort();
    return 0;
}

// The program's entry point. The command line itself is in lib/commands/main.lisp.
#include "cli/signals.h"
#include "image/runtime.h"
#include "object/hooks.h"
#include "object/text.h"
#include "vm/vm.h"

static char **words;

static void run(void) {
    runtime_initialize();
    signals_initialize();
    ListBuilder arguments = EMPTY_LIST_BUILDER;
    for (char **word = words; *word != NULL; word++) list_add(&arguments, string_from_utf8(*word));
    signals_exit((int)as_fixnum(CALL_HOOK(RUN_PROGRAM, arguments.head)));
}

int main(int argc, char **argv) {
    words = argv + (argc > 0);
    run_with_heap(run);
}

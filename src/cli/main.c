// The program's entry point. The command line itself is in lib/commands/main.lisp.
#include "cli/signals.h"
#include "image/runtime.h"
#include "object/text.h"
#include "os/process.h"
#include "vm/vm.h"

int main(int argc, char **argv) {
    os_started_as = argv[0];
    runtime_initialize();
    signals_initialize();
    ListBuilder arguments = EMPTY_LIST_BUILDER;
    for (int i = 1; i < argc; i++) list_add(&arguments, string_from_utf8(argv[i]));
    return (int)as_fixnum(CALL_LIBRARY("RUN-PROGRAM", arguments.head));
}

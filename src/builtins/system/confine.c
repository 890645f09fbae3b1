// Confining the process that runs a submission. Lisp code can call any builtin and set any
// variable, so confining is a step that nothing can undo.

#include "builtins/builtin.h"
#include "object/text.h"
#include "os/process.h"

#include <errno.h>
#include <sys/resource.h>
#include <unistd.h>

BUILTIN(can_confine_p, "can-confine-p", "", "True if this system can confine a process.") {
    return from_bool(os_can_confine());
}

BUILTIN(confine_process, "confine-process", "unconfined",
        "Takes from this process, for good, its environment, its standard error and, unless\n"
        "UNCONFINED, all files and other processes.") {
    struct rlimit nothing = {0, 0};
    os_forget_environment();
    os_end_with_parent();
    if (setrlimit(RLIMIT_CORE, &nothing) != 0 || dup2(STDOUT_FILENO, STDERR_FILENO) < 0 ||
        (args[0] == NIL && !os_confine()))
        raise_error("this system cannot confine a process: ~a", string_from_utf8(strerror(errno)));
    return NIL;
}

BUILTIN(redirect_library_calls, "redirect-library-calls", "name function",
        "Makes the library call FUNCTION wherever it calls NAME.") {
    Symbol *symbol = check_symbol(args[0]);
    Value function = resolve_function(args[1]);
    note_redefinition(symbol);
    symbol->original = function;
    return NIL;
}

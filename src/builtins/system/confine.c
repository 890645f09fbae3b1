// Confining the process that runs a submission. Lisp code can call any builtin and set any
// variable, so each step here is one that nothing can undo.

#include "builtins/builtin.h"
#include "object/text.h"
#include "os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

static bool is_confined;

// Output goes to a file with no name, and the kernel ends a process that writes past its limit.
static bool limit_output(size_t bytes) {
    int file = os_scratch_file();
    struct rlimit size = {bytes, bytes}, nothing = {0, 0};
    return file >= 0 && fcntl(file, F_SETFL, O_APPEND) == 0 && dup2(file, STDOUT_FILENO) >= 0 &&
           dup2(file, STDERR_FILENO) >= 0 && setrlimit(RLIMIT_FSIZE, &size) == 0 &&
           setrlimit(RLIMIT_CORE, &nothing) == 0 && signal(SIGXFSZ, SIG_DFL) != SIG_ERR;
}

BUILTIN(can_confine_p, "can-confine-p", "", "True if this system can confine a process.") {
    return from_bool(os_can_confine());
}

BUILTIN(confine_process, "confine-process", "output-bytes &optional unconfined",
        "Takes from this process, for good, its environment and, unless UNCONFINED, all files\n"
        "and other processes. Its output is discarded, and ends it if it passes OUTPUT-BYTES.") {
    is_confined = true;
    os_forget_environment();
    os_end_with_parent();
    if (!limit_output(check_index(args[0])) || (!is_true(args[1]) && !os_confine()))
        raise_error("this system cannot confine a process: ~a", string_from_utf8(strerror(errno)));
    return NIL;
}

BUILTIN(renew_output_allowance, "renew-output-allowance", "",
        "Lets a confined process print as much again as CONFINE-PROCESS allowed.") {
    return from_bool(is_confined && ftruncate(STDOUT_FILENO, 0) == 0);
}

BUILTIN(redirect_library_calls, "redirect-library-calls", "name function",
        "In a confined process, makes the library call FUNCTION wherever it calls NAME.") {
    Symbol *symbol = check_symbol(args[0]);
    if (!is_confined) raise_error("only a confined process can redirect the library's calls");
    Value function = resolve_function(args[1]);
    note_redefinition(symbol);
    symbol->original = function;
    return NIL;
}

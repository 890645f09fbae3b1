// What the browser has in place of src/cli/editor.c: the page's own prompt.
#include "builtins/builtin.h"
#include "object/hooks.h"
#include "object/text.h"
#include "os/host.h"

BUILTIN(edit_entry, "edit-entry", "prompt",
        "Lets the user type whole forms after PROMPT. Returns their text, or NIL for Ctrl-D.") {
    enum { PATIENCE_MILLISECONDS = 60000 };
    int number = (int)as_fixnum(symbol_value(LISP_VARIABLE(ENTRY_COUNT))) + 1;
    host_prompt(string_to_utf8(args[0]), number, symbol_value(LISP_VARIABLE(STOP)) != NIL);
    while (!os_await(PATIENCE_MILLISECONDS, WANT_ENTRY)) poll_interrupt();
    int size = host_entry_size();
    if (size < 0) return NIL;
    char *entry = allocate_raw((size_t)size + 1);
    host_take_entry(entry);
    entry[size] = '\0';
    return string_from_utf8(entry);
}

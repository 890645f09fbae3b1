// What this Lisp runs on and with: the machine, the environment's variables, and memory.
#include "builtins/builtin.h"
#include "object/text.h"

#include <gc/gc.h>
#include <stdlib.h>
#include <sys/utsname.h>

enum { MEBIBYTE_BITS = 20 };

BUILTIN(implementation_type, "lisp-implementation-type", "", "Returns the name of this Lisp.") {
    return string_from_utf8("tilelisp");
}

BUILTIN(implementation_version, "lisp-implementation-version", "",
        "Returns the version of tilelisp.") {
    return string_from_utf8(PACKAGE_VERSION);
}

BUILTIN(getenv, "ext:getenv", "name",
        "Returns the value of the environment variable NAME, or NIL if it is not set.\n"
        "Example:\n"
        "  (getenv \"NO_SUCH_VARIABLE\") ;=> NIL") {
    const char *value = getenv(string_to_utf8(args[0]));
    return value == NULL ? NIL : string_from_utf8(value);
}

BUILTIN(posix_getenv, "ext:posix-getenv", "name",
        "The same as GETENV, under the name that SBCL gives it.\n"
        "Example:\n"
        "  (posix-getenv \"NO_SUCH_VARIABLE\") ;=> NIL") {
    return lisp_getenv(args, count);
}

BUILTIN(environment_variable, "environment-variable", "name",
        "Returns the value of the environment variable NAME, or NIL if it is unset or empty.") {
    const char *value = getenv(string_to_utf8(args[0]));
    return value == NULL || value[0] == '\0' ? NIL : string_from_utf8(value);
}

BUILTIN(system_names, "system-names", "",
        "Returns a property list of the names of the :SYSTEM, :RELEASE, :HOST and :PROCESSOR.") {
    struct utsname names = {0};
    uname(&names);
    return LIST(KEYWORD("SYSTEM"), string_from_utf8(names.sysname), KEYWORD("RELEASE"),
                string_from_utf8(names.release), KEYWORD("HOST"), string_from_utf8(names.nodename),
                KEYWORD("PROCESSOR"), string_from_utf8(names.machine));
}

// Memory

BUILTIN(set_memory_limit, "set-memory-limit", "mebibytes", "Limits the heap to MEBIBYTES.") {
    size_t mebibytes = check_index(args[0]), most = SIZE_MAX >> (MEBIBYTE_BITS + 2);
    set_heap_limit((mebibytes < most ? mebibytes : most) << MEBIBYTE_BITS);
    return NIL;
}

BUILTIN(gc, "ext:gc", "&rest options",
        "Collects garbage now, as before a timing. OPTIONS are ignored.\n"
        "Example:\n"
        "  (gc :full t) ;=> NIL") {
    GC_gcollect();
    return NIL;
}

BUILTIN(bytes_allocated, "bytes-allocated", "", "Returns the bytes allocated since the start.") {
    return from_size(bytes_allocated());
}

BUILTIN(
    heap_usage, "heap-usage", "",
    "Returns the bytes of the heap in use, the most there may be, and the collections so far.") {
    return RETURN_VALUES(from_size(GC_get_memory_use()), from_size(heap_limit()),
                         from_size(GC_get_gc_no()));
}

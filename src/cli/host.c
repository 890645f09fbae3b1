// What the top level needs from the process: its terminal, environment, memory and streams.
#include "builtins/builtin.h"
#include "compiler/compiler.h"
#include "io/source.h"

#include <gc/gc.h>
#include <stdlib.h>
#include <unistd.h>
#include <uniwidth.h>

enum { MEBIBYTE_BITS = 20 };

BUILTIN(terminal_p, "terminal-p", "descriptor", "True if the file DESCRIPTOR is a terminal.") {
    return from_bool(isatty((int)check_index(args[0])));
}

BUILTIN(terminal_stream_p, "terminal-stream-p", "stream", "True if STREAM writes to a terminal.") {
    return from_bool(as_stream(output_stream(args[0]))->is_terminal);
}

BUILTIN(environment_variable, "environment-variable", "name",
        "Returns the value of the environment variable NAME, or NIL if it is unset or empty.") {
    const char *value = getenv(string_to_utf8(args[0]));
    return value == NULL || value[0] == '\0' ? NIL : string_from_utf8(value);
}

BUILTIN(set_memory_limit, "set-memory-limit", "mebibytes", "Limits the heap to MEBIBYTES.") {
    size_t mebibytes = check_index(args[0]), most = SIZE_MAX >> (MEBIBYTE_BITS + 2);
    set_heap_limit((mebibytes < most ? mebibytes : most) << MEBIBYTE_BITS);
    return NIL;
}

BUILTIN(open_source, "open-source", "name text",
        "Returns a stream that reads TEXT, and gives NAME as the file in its positions.") {
    Value stream = make_string_input(string_text(args[1]));
    as_stream(stream)->source = register_source(args[0], args[1]);
    return stream;
}

BUILTIN(position_at_line, "position-at-line", "position line",
        "Returns the position of the start of LINE, in the same source as POSITION.") {
    size_t source = check_index(args[0]) >> (LINE_BITS + COLUMN_BITS);
    return make_position(source, check_index(args[1]), 1);
}

BUILTIN(replace_function, "replace-function", "name function",
        "Makes the user's calls of NAME go to FUNCTION, without counting as a definition.") {
    as_symbol(function_symbol(args[0]))->function = resolve_function(args[1]);
    return args[0];
}

BUILTIN(character_width, "character-width", "character",
        "Returns how many columns CHARACTER takes on a terminal.") {
    int width = uc_width(check_character(args[0]), "UTF-8");
    return from_fixnum(width < 0 ? 0 : width);
}

BUILTIN(set_transcript, "set-transcript", "stream",
        "Copies all that passes through the standard streams to STREAM, or to none if NIL.") {
    set_transcript(args[0]);
    return NIL;
}

BUILTIN(output_lost_p, "output-lost-p", "stream", "True if writing to STREAM has ever failed.") {
    return from_bool(as_stream(output_stream(args[0]))->write_errno != 0);
}

BUILTIN(finish_streams, "finish-streams", "",
        "Writes out all pending output. Returns NIL, or the reason why some was lost.") {
    int error = streams_finish();
    return error == 0 ? NIL : string_from_utf8(strerror(error));
}

BUILTIN(implementation_type, "lisp-implementation-type", "", "Returns the name of this Lisp.") {
    return string_from_utf8("tilelisp");
}

BUILTIN(implementation_version, "lisp-implementation-version", "",
        "Returns the version of tilelisp.") {
    return string_from_utf8(PACKAGE_VERSION);
}

BUILTIN(gc, "ext:gc", "&rest options",
        "Collects garbage now, as before a timing. OPTIONS are ignored.\n"
        "Example:\n"
        "  (gc :full t) ;=> NIL") {
    GC_gcollect();
    return NIL;
}

BUILTIN(bytes_allocated, "bytes-allocated", "", "Returns the bytes allocated since the start.") {
    return from_size(GC_get_total_bytes());
}

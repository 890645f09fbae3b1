// Gray streams: instances of a program's own classes, whose methods do the reading and writing.
//
// The rest of the C code knows only Streams. So each such instance has a stand-in, a Stream of the
// kind STREAM_GRAY, which check_stream returns in its place. The stand-in holds no characters: it
// passes every operation on to lib/systems/gray-streams.lisp, which calls the generic function.
#ifndef TILELISP_IO_GRAY_STREAM_H
#define TILELISP_IO_GRAY_STREAM_H

#include "io/stream.h"
#include "object/hooks.h"
#include "object/symbol.h"

// The stand-in for OBJECT, or NIL if that is not a Gray stream.
Value gray_stand_in(Value object);

static inline bool is_gray(Value stream) {
    return as_stream(stream)->kind == STREAM_GRAY;
}

// STREAM as a program knows it, which for a stand-in is its instance.
static inline Value visible_stream(Value stream) {
    return is_gray(stream) ? as_stream(stream)->parts : stream;
}

// Has the stand-in STREAM do OPERATION, which is the name of a keyword, with any arguments.
#define ASK_GRAY(stream, operation)                                                                \
    CALL_HOOK(GRAY_OPERATION, KEYWORD(operation), as_stream(stream)->parts)
#define TELL_GRAY(stream, operation, ...)                                                          \
    CALL_HOOK(GRAY_OPERATION, KEYWORD(operation), as_stream(stream)->parts, __VA_ARGS__)

// The code of a method's RESULT, which is a character or :EOF.
int32_t gray_character(Value result);

// The column that the stream's method gives, or 0 if that does not know.
size_t gray_column(Value stream);

#endif

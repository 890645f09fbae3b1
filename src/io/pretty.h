// Line filling for *print-pretty*: a stream that holds text back until it knows where to break it.
//
// Each function but make_pretty_stream does nothing to a stream of another kind, so one piece of
// code prints both ways.
#ifndef TILELISP_IO_PRETTY_H
#define TILELISP_IO_PRETTY_H

#include "io/stream.h"

typedef enum {
    BREAK_FILL,  // if what follows does not fit on the line, or what came before took several
    BREAK_LINEAR // if the block does not fit on one line
} BreakKind;

// A stream that lays its text out on TARGET, in lines of WIDTH columns.
Value make_pretty_stream(Value target, size_t width);

// Sends on whatever is still held back.
void pretty_finish(Value stream);

// A block's later lines start at the column where it began.
void pretty_begin(Value stream);
void pretty_end(Value stream);

// Makes them start at the present column instead.
void pretty_align(Value stream);

// Marks a place where the line may end. Spaces before a line's end are dropped.
void pretty_break(Value stream, BreakKind kind);

// For stream.c, which calls these on pretty streams alone.
void pretty_write(Value stream, Text text);
size_t pretty_column(Value stream);

#endif

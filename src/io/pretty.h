// The pretty printer's streams, which hold text back until they know where to break it.
//
// Each function but make_pretty_stream does nothing to a stream of another kind, so one piece of
// code prints both ways.
#ifndef TILELISP_IO_PRETTY_H
#define TILELISP_IO_PRETTY_H

#include "io/stream.h"

// When a line ends at a break.
typedef enum {
    BREAK_FILL,   // if what follows does not fit on the line, or what came before took several
    BREAK_LINEAR, // if the block does not fit on one line
    BREAK_MISER,  // the same, but only in a block that starts near the margin
    BREAK_MANDATORY
} BreakKind;

// A miser width of 0 is none.
typedef struct {
    size_t width, miser_width, line_limit;
} Page;

typedef struct {
    int32_t column, step;
    bool is_relative, is_in_section;
} Tab;

// A stream that lays its text out on TARGET.
Value make_pretty_stream(Value target, Page page);

// Sends on whatever is still held back.
void pretty_finish(Value stream);

// A block's later lines start at the column where it began, with the last PREFIX_LENGTH characters
// that were written. SUFFIX closes it if the line limit cuts it short.
void pretty_begin(Value stream, size_t prefix_length, const char *suffix);
void pretty_end(Value stream);

// Makes them start AMOUNT further on than the block, or than the present column if IS_FROM_HERE.
void pretty_indent(Value stream, bool is_from_here, int64_t amount);

// Marks a place where the line may end. Spaces before a line's end are dropped.
void pretty_break(Value stream, BreakKind kind);
void pretty_tab(Value stream, Tab tab);

// Whether the line limit has been reached, so that nothing more will be shown.
bool pretty_is_full(Value stream);

// The spaces that TAB makes at COLUMN, on any stream.
size_t tab_size(Tab tab, size_t column);

// For stream.c, which calls these on pretty streams alone.
void pretty_write(Value stream, Text text);
size_t pretty_column(Value stream);

#endif

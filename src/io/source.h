// The registry of sources: what the source number in a position (position.h) stands for.
#ifndef TILELISP_IO_SOURCE_H
#define TILELISP_IO_SOURCE_H

#include "io/stream.h"
#include "object/position.h"

// Returns a new source number. TEXT is the whole source, or a stream that keeps its text, or NIL
// if NAME is a file that holds it.
size_t register_source(Value name, Value text);

// The position of PLACE in STREAM, or NIL if the stream is neither a file nor given a source.
Value stream_position(Stream *stream, Place place);

size_t position_line(Value position);
size_t position_column(Value position);

// These return a string, or NIL if it is not known.
Value position_source_name(Value position);
Value position_source_text(Value position);

#endif

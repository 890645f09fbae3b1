// What the builtins for streams, input and output share.
#ifndef TILELISP_BUILTINS_TEXT_STREAMS_H
#define TILELISP_BUILTINS_TEXT_STREAMS_H

#include "io/stream.h"

// The part of STRING between the arguments START and END, either of which may be MISSING.
Text bounded_text(Value string, Value start, Value end);

// A stream that reads that part. Its offset is an index into the whole of STRING.
Value open_string(Value string, Value start, Value end);

#endif

// The reader: from characters to Lisp data.
//
// Input that stops within a form signals end-of-file, so that a prompt can ask for more. Other
// faults signal reader-error. Each has a :position if the stream has a source (source.h).
#ifndef TILELISP_IO_READER_H
#define TILELISP_IO_READER_H

#include "object/value.h"

// Reads the next form from STREAM, or returns MISSING at its end. POSITIONS is NIL, or a table
// (position.h) that receives the place of every list read.
Value read_form(Value stream, Value positions);

// The same, and sets *START to the position of the form's first character, or to NIL.
Value read_located_form(Value stream, Value positions, Value *start);

// Passes over the next form or comment without making anything of it. For that and for each of its
// parts, pushes a list (kind depth start end) on the cdr of SPANS: see lib/syntax/scanning.lisp.
void scan_item(Value stream, Value spans);

// Reads forms up to the character CLOSER, and returns a list of them.
Value read_forms_until(Value stream, uint32_t closer);

// These do what the standard syntax does after the character MODEL, and after #, NUMBER and LETTER.
// FIRST is the character that stood in MODEL's place. They return MISSING for a comment.
Value read_standard_macro(Value stream, uint32_t first, uint32_t model);
Value read_standard_sharp(Value stream, uint32_t letter, Value number);

// Reads the first form of TEXT as the library's source is read, in the package SYSTEM.
Value read_system_form(const char *text);

// Whether CHARACTER is white space in the standard syntax, and in that of *readtable*.
bool is_whitespace(int32_t character);
bool is_readtable_whitespace(int32_t character);

// Whether CHARACTER may stand in a symbol's name without being escaped, in the standard syntax.
bool is_constituent(uint32_t character);

// The value of *read-base* or *print-base*: 10 if it is unbound.
unsigned radix_variable(Value symbol);

#endif
